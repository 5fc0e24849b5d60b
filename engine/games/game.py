"""A game ready for play: its files laid over each other, and indexed."""

import math
import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, reduce
from operator import attrgetter
from typing import TypeVar, cast

from engine.base.dice import LARGEST
from engine.base.errors import Refusal
from engine.base.matching import several, word
from engine.base.text import fold, squash
from engine.games.condition import Condition
from engine.games.durations import Span, parse_span, with_dice
from engine.games.fields import Section
from engine.games.gamefile import GameFile

P = TypeVar("P", bound=Section)
_NO_RULES = Condition()
_span = lru_cache(maxsize=1024)(parse_span)


def _overlay(under: P, over: P) -> P:
    """Tables merge by name and lists grow; any other value that `over` states wins."""
    changed = {}
    for field in over.model_fields_set:
        old, new = getattr(under, field), getattr(over, field)
        if isinstance(new, dict):
            replaced = set(map(fold, new))
            new = {name: item for name, item in old.items() if fold(name) not in replaced} | new
        elif isinstance(new, list):
            new = old + [item for item in new if item not in old]
        elif isinstance(new, Section) and old is not None:
            new = _overlay(old, new)
        changed[field] = new
    return cast(P, type(under).model_construct(**(dict(under) | changed)))


def _split_names(text: str, known: Sequence[str]) -> Iterator[str]:
    """Its words one by one, but for those that together are a known name, as "cold iron" may be."""
    names, words = set(map(fold, known)), text.split()
    longest = max((len(name.split()) for name in names), default=1)
    while words:
        size = next((n for n in range(longest, 1, -1) if fold(" ".join(words[:n])) in names), 1)
        yield " ".join(words[:size])
        del words[:size]


class Game:
    def __init__(self, files: Sequence[GameFile], switched_off: Sequence[GameFile] = ()) -> None:
        """`files` are the common one, the game's own, then homebrew.

        A condition that only `switched_off` files define goes on working for whoever has it, but can't be added anew.
        """
        file = reduce(_overlay, [*(each.lingering() for each in switched_off), *files])
        self.file, self.id, self.name, self.words = file, files[1].id or "", files[1].name, file.words
        self.conditions = {fold(name): condition for name, condition in file.conditions.items()}
        self.retired = self.conditions.keys() - {fold(name) for each in files for name in each.conditions}
        current = [each for key, each in self.conditions.items() if key not in self.retired]
        self.tables = {fold(name): (name, table) for name, table in file.tables.items()}
        self.allowances = {key: stat for key, stat in file.stats.items() if stat.allowance}
        self.tags = [key for key, fact in file.facts.items() if fact.tag]
        self.trait_groups = {fold(group): members for group, members in file.tests.groups.items()}
        self.thresholds = [each for each in current if each.hp is not None]
        self.max_hp_modifiers = {
            key: found
            for key, each in self.conditions.items()
            if (found := [modifier for modifier in each.modifiers if "max_hp" in modifier.stat])
        }

        self.roles = {each.role: each for part in files for each in part.conditions.values() if each.role}
        self.offered = sorted((each for each in current if each.role != "custom"), key=attrgetter("helper", "key"))
        self.names = self._names()
        self.texts: dict[Hashable, dict[Hashable, str | None]] = {}  # for `derived.memo`; it goes when the game does
        self._groups = {fold(group): types for group, types in file.damage.groups.items()}

    def _names(self) -> dict[str, tuple[Condition, str]]:
        """Everything that names a condition, with the form that it picks. Real names beat aliases."""
        names = {}
        for each in self.offered:
            names[each.key] = whole = (each, "")
            for alias in each.aliases:
                names.setdefault(fold(alias), whole)
            for called, form in each.form_names.items():
                names.setdefault(f"{called} {each.key}", (each, form))
        return names

    @cached_property
    def former_names(self) -> dict[str, str]:
        """The key that each alias stands for. A renamed condition keeps its old name as an alias."""
        return {name: each.key for name, (each, form) in self.names.items() if not form and name not in self.conditions}

    def condition(self, key: str) -> Condition:
        """One that homebrew no longer defines is kept by name, with no rules."""
        return self.conditions.get(key) or _NO_RULES.model_copy(update={"name": key.title()})

    def repeats(self, condition: Condition, *, save_ends: bool, called: bool = False) -> bool:
        """Whether a Test that is given with it is repeated. A `called` one never replaces the game's fixed save."""
        if called:
            return bool(condition.repeat and not condition.repeat.fixed) or (
                save_ends and self.file.tests.save_tg is None
            )
        return bool(condition.repeat or save_ends or self.file.tests.repeat)

    def span(self, typed: str) -> Span:
        return _span(self.file.named_durations.get(fold(typed), typed))

    @cached_property
    def succeeding(self) -> set[str]:
        """The counters that turn a failed saving throw into a success."""
        return {squash(name) for name, rules in self.file.counters.items() if rules.succeeds}

    @cached_property
    def weight(self) -> int:
        """About how much memory it takes, in the size of a creature's effect."""
        parts = (2 + len(each.modifiers) + len(each.triggers) + len(each.actions) for each in self.conditions.values())
        return 50 + sum(parts) // 2

    def rounded(self, number: float) -> int:
        number = max(-LARGEST, min(number, LARGEST))
        return math.ceil(number) if self.file.rounding == "up" else math.floor(number)

    @cached_property
    def counts_attacks(self) -> bool:
        return any("attacks_made" in each.names for each in (*self.conditions.values(), self.file.always))

    def own_span(self, written: str) -> Span:
        """One in a file, whose dice are rolled each time that it begins."""
        dice, unit = with_dice(written)
        return (
            replace(self.span(f"1 {unit}" if unit not in ("turn", "turns") else "1 round"), dice=dice)
            if dice
            else self.span(written)
        )

    @property
    def grades_every_test(self) -> bool:
        """Whether any Test may be of the better kind, for what the bot knows nothing of to use."""
        return bool(self.words.inspired and not self.words.fumbled)

    @property
    def damage_words(self) -> list[str]:
        return [*self.file.damage.types, *self.file.damage.groups]

    @cached_property
    def damage_to_come(self) -> list[Condition]:
        """The conditions whose value is damage."""
        return [each for each in self.offered if each.value and each.value.damage]

    def damage_types(self, typed: str) -> tuple[str, ...]:
        if not typed:
            return ()
        known = self.damage_words
        parts = several(re.sub(r"(?i)[ -](damage|type)\b", "", typed))
        aliases = self.file.damage.aliases
        parts = [aliases.get(fold(each), each) for part in parts for each in _split_names(part, known)]
        if len(parts) > 8:
            raise Refusal("Give at most 8 damage types.")
        open_ended = self.file.damage.open
        return tuple(dict.fromkeys(word(part, known, "damage type", open_ended=open_ended) for part in parts))

    def covers(self, wanted: Sequence[str], types: Sequence[str]) -> bool:
        """Whether any of `types` is one of `wanted`, or in a group that is."""
        folded = set(map(fold, types))
        return any(key in folded or not folded.isdisjoint(self._groups.get(key, ())) for key in map(fold, wanted))
