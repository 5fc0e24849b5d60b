"""The conditions in force on a creature. `derive` works them out."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from engine.base.dice import LARGEST
from engine.base.odds import average
from engine.base.text import fold, squash
from engine.games.condition import Condition
from engine.games.game import Game
from engine.games.parts import Modifier
from engine.state.creature import Effect, Test


@dataclass(slots=True)
class Active:
    """One line of a creature's conditions: all the applications that count as the same thing."""

    condition: Condition
    key: str
    lead: Effect  # the one that counts: the strongest or, where values add up, the newest
    parts: list[Effect] = field(default_factory=list)  # stored and derived, oldest first
    stored: list[Effect] = field(default_factory=list)
    causes: list[str] = field(default_factory=list)
    total: int = 0
    ignored: int = 0  # ablative Degrees
    harmless: int = 0  # Degrees that never escalate
    suppressed_by: str = ""
    paused: bool = False
    types: tuple[str, ...] = ()
    sources: tuple[int, ...] = ()
    secret: bool = True  # until a part that is not secret is added
    partial: bool = False  # it holds only some of the line's applications

    def add(self, part: Effect, *, stored: bool = True) -> None:
        """The stored parts come first."""
        condition, displaces = self.condition, stored or not self.stored
        if condition.adds:
            self.lead = part if displaces else self.lead
            self.total = min(self.total + part.value, condition.most)
        else:
            if self.parts and (strength(condition, part), displaces) > (strength(condition, self.lead), False):
                self.lead = part
            self.total = self.lead.value
        self.parts.append(part)
        if stored:
            self.stored.append(part)
        self.secret &= part.secret
        if part.type and part.type not in self.types:
            self.types += (part.type,)
        if part.source and part.source not in self.sources:
            self.sources += (part.source,)

    def only(self, parts: Iterable[Effect]) -> "Active":
        """As it would be with just these of its parts."""
        wanted, stored = set(map(id, parts)), set(map(id, self.stored))
        kept = [part for part in self.parts if id(part) in wanted]
        if len(kept) == len(self.parts):
            return self
        some = Active(self.condition, self.key, kept[0], suppressed_by=self.suppressed_by, partial=True)
        for part in kept:
            some.add(part, stored=id(part) in stored)
        some.causes = self.causes if len(some.stored) < len(kept) else []
        some.ignored = min(self.ignored, some.total)
        return some

    @property
    def variants(self) -> Sequence["Active"]:
        """Its applications, as far as its rules can tell them apart, strongest first. Nearly always there is one."""
        if len(self.parts) == 1 or self.condition.adds:
            return (self,)
        alike: dict[object, list[Effect]] = {variant(self.lead): []}
        for part in sorted(self.parts, key=lambda part: strength(self.condition, part), reverse=True):
            alike.setdefault(variant(part), []).append(part)
        return [self.only(parts) for parts in alike.values()]

    @property
    def value(self) -> int:
        return self.total - self.ignored

    @property
    def level(self) -> int:
        return self.total - self.ignored - self.harmless

    @property
    def name(self) -> str:
        return self.lead.name or self.condition.name

    @property
    def telling(self) -> bool:
        """Whether what it does would give a secret away."""
        if self.condition.adds:
            return any(part.secret for part in self.parts)
        best = (strength(self.condition, self.lead), variant(self.lead))
        return self.lead.secret and all(
            part.secret for part in self.parts if (strength(self.condition, part), variant(part)) == best
        )


def strength(condition: Condition, effect: Effect) -> float:
    """Dice count as their average. A form with no value, such as total cover, is beyond any."""
    if effect.dice:
        return average(effect.dice)
    form = condition.forms.get(effect.form)
    return LARGEST + 1 if form and form.valueless else effect.value


def variant(effect: Effect) -> object:
    return effect.form, bool(effect.value or effect.dice), effect.began


class Basis(NamedTuple):
    """All that a sheet is made from."""

    effects: tuple[Effect, ...]
    from_hp: tuple[str, ...]
    max_hp: int
    stats: tuple[tuple[str, int], ...]
    immune: tuple[str, ...]


class Sheet:
    def __init__(self, basis: Basis, actives: dict[str, Active], barred: Mapping[str, Active | None]) -> None:
        """`barred` are the conditions that it can't gain, and why: None for an immunity of its own."""
        self.basis, self.actives, self.max_hp, self.barred = basis, actives, basis.max_hp, barred
        self.live = [active for active in actives.values() if not active.suppressed_by]
        self.keys = {active.condition.key for active in self.live}
        self.texts: dict[Hashable, str | None] | None = None  # for `derived.memo`
        self.out = self.dead = False

        for active in self.live:
            self.out |= active.condition.out
            self.dead |= active.condition.dead

    @property
    def conditions(self) -> list[Active]:
        """Suppressed ones too, but not the rules that every creature has."""
        return [active for active in self.actives.values() if active.lead.condition]

    @cached_property
    def modifiers(self) -> list[tuple[Active, Modifier]]:
        return [
            (each, modifier)
            for active in self.live
            for each in active.variants
            for modifier in active.condition.modifiers
            if modifier.reaches(each.value)
        ]

    def of(self, condition: str) -> list[Active]:
        return [active for active in self.actives.values() if active.condition.key == condition]

    def trait_change(self, trait: str) -> int:
        return fixed_change(
            (active, modifier)
            for active, modifier in self.modifiers
            if trait in modifier.stat or ("trait" in modifier.stat and squash(active.lead.type) == trait)
        )


def fixed_change(modifiers: Iterable[tuple[Active, Modifier]], stats: Mapping[str, int | None] = {}) -> int:
    """The sum of modifiers that depend on nothing but their values and `stats`. Of a kind, the strongest counts."""
    best: dict[object, int] = {}
    for active, modifier in modifiers:
        add = (modifier.add and modifier.add.number(active.value, {**stats, "x": active.value}.get)) or 0
        kind = (modifier.kind, add > 0) if modifier.kind else (active.key, id(modifier))
        best[kind] = max(best.get(kind, 0), add, key=abs)
    return sum(best.values())


def key_of(condition: Condition, effect: Effect) -> str:
    typed = fold(effect.type) if condition.type and not condition.type.merge else ""
    apart = {"source": effect.source, "separate": effect.slot}.get(condition.stacking, 0)
    return f"{effect.condition}|{fold(effect.name)}|{typed}|{apart}"


def lone(game: Game, effect: Effect) -> Active:
    """An effect seen by itself, whether or not any creature has it."""
    condition = game.condition(effect.condition) if effect.condition else game.file.always
    active = Active(condition, key_of(condition, effect), effect)
    active.add(effect)
    return active


def newest_test(active: Active) -> Test | None:
    return next((effect.test for effect in reversed(active.stored) if effect.test), None)
