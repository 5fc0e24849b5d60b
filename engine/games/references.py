"""Checks that every name in a game's files means something."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from engine.base.errors import Refusal
from engine.base.matching import nearest
from engine.base.text import fold
from engine.games.amounts import VARIABLES, Amount
from engine.games.condition import BUILT_IN_STATS, ROLLS, Action, Condition, Modifier, Trigger
from engine.games.cycles import cycles
from engine.games.facts import FLAGS, KINDS, STATES, Fact
from engine.games.game import Game

_VERBS = ("apply", "remove", "reduce", "damage", "heal", "hp", "initiative", "count", "roll", "release", "say")
_CHANGES = ("add", "scale", "set", "cap", "edge", "result", "absorb")
# What each built-in stat can take; the game's own stats take the first four changes.
_TAKES = dict.fromkeys(ROLLS, ("add", "edge", "result")) | {
    "damage_taken": ("add", "scale", "result", "absorb"),
    "damage_dealt": ("add", "scale", "result"),
}


def check_references(game: Game) -> list[str]:
    return list(dict.fromkeys([*_References(game).of_game(), *cycles(game)]))


class _References:
    def __init__(self, game: Game) -> None:
        self.game, self.file = game, game.file
        self.traits = [*map(fold, game.file.tests.traits)]
        self.stats = [*game.file.stats, *self.traits]
        self.variables = {*VARIABLES, *self.stats, *(f"source.{stat}" for stat in self.stats)}
        self.variables |= {f"[{key}]" for key in game.conditions}
        self.damage = [*map(fold, game.damage_words)]
        self.hints = 200  # enough for any honest file, and a bound on the time that a hostile one takes

    def known(self, place: str, noun: str, names: Sequence[str | None], valid: Collection[str]) -> Iterator[str]:
        for name in names:
            if name is not None and fold(name) not in valid:
                self.hints -= 1
                near = nearest(name, valid, 0, 1) if self.hints > 0 else []
                yield f'{place}: unknown {noun} "{name}"' + (f'; the nearest valid one is "{near[0]}"' if near else "")

    def of_game(self) -> Iterator[str]:
        file = self.file
        yield from self.duration("duration", file.duration)
        for text in (*file.durations, *file.named_durations):
            yield from self.duration("durations", text)
        yield from self.known("initiative.stat", "stat", [file.initiative.stat], self.stats)
        yield from self.known("tests.save_stat", "stat", [file.tests.save_stat], self.stats)
        yield from (f"stats.{key}: that name is built in" for key in file.stats if key in (*BUILT_IN_STATS, *VARIABLES))
        for group, types in file.damage.groups.items():
            yield from self.known(f"damage.groups.{group}", "damage type", types, self.damage)
        for kind, rest in file.rests.items():
            yield from self.known(f"rests.{kind}.includes", "rest", rest.includes, file.rests)
            yield from self.known(f"rests.{kind}.treats", "condition", rest.treats, self.game.conditions)
            yield from self.actions(f"rests.{kind}.do", rest.do, file.always)
        for name, table in file.tables.items():
            if table.rows and not table.dice:
                yield f"tables.{name}.dice: is missing"
            for n, row in enumerate(table.rows, 1):
                yield from self.actions(f"tables.{name}.rows[{n}].do", row.do, file.always)
        yield from self.of_condition("always", file.always)
        for name, condition in file.conditions.items():
            yield from self.of_condition(f"conditions.{name}", condition)

    def of_condition(self, place: str, condition: Condition) -> Iterator[str]:
        conditions = self.game.conditions
        for key in ("blocks", "suppresses", "pauses", "others_are", "broken_by", "needs", "tied"):
            names = getattr(condition, key)
            yield from self.known(
                f"{place}.{key}", "condition", names if isinstance(names, list) else [names], conditions
            )
        yield from self.known(f"{place}.implies", "condition", [each.name for each in condition.implies], conditions)
        yield from self.amounts(f"{place}.implies", [each.value for each in condition.implies], {"x"})
        yield from self.amounts(f"{place}.forms", [form.value for form in condition.forms.values()])
        yield from self.known(f"{place}.asks", "stat", condition.asks, self.stats)
        yield from self.duration(f"{place}.duration", condition.duration)
        if condition.key in condition.blocks:
            yield f"{place}.blocks: a condition can't block itself"
        if condition.value:
            yield from self.known(f"{place}.value.ignores", "stat", [condition.value.ignores], self.stats)
        if condition.type:
            yield from self.known(f"{place}.type.table", "table", [condition.type.table], self.game.tables)
        if condition.repeat:
            yield from self.trait(f"{place}.repeat.trait", [condition.repeat.trait])
            yield from self.known(f"{place}.repeat.shares", "condition", [condition.repeat.shares], conditions)
        for facts in condition.immune_when:
            yield from self.facts(f"{place}.immune_when", facts, condition)
        for n, modifier in enumerate(condition.modifiers, 1):
            yield from self.modifier(f"{place}.modifiers[{n}]", modifier, condition)
        for n, trigger in enumerate(condition.triggers, 1):
            yield from self.trigger(f"{place}.triggers[{n}]", trigger, condition)

    def modifier(self, place: str, modifier: Modifier, owner: Condition) -> Iterator[str]:
        yield from self.known(f"{place}.stat", "stat", modifier.stat, [*BUILT_IN_STATS, *self.stats])
        yield from self.known(f"{place}.unit", "unit", [modifier.unit], self.file.units)
        yield from self.trait(f"{place}.traits", modifier.traits)
        yield from self.facts(f"{place}.when", modifier.when, owner)
        amounts = [modifier.add, modifier.set, modifier.cap, modifier.absorb, modifier.heal]
        # Facts and amounts read these stats, so they can't depend on facts or amounts in turn.
        basic = {"max_hp", "trait", *self.traits} & {*modifier.stat}
        yield from self.amounts(place, amounts, {"x"} if basic else None)
        if basic and modifier.when:
            yield f"{place}.when: a change to {min(basic)} can't depend on facts"
        changes = [key for key in _CHANGES if getattr(modifier, key) is not None]
        if changes and not modifier.stat:
            yield f"{place}.stat: is missing"
        for stat in modifier.stat:
            takes = _TAKES.get(stat, _CHANGES[: 1 if stat in basic else 4])
            yield from (f"{place}.{key}: {stat} takes only {', '.join(takes)}" for key in changes if key not in takes)

    def trigger(self, place: str, trigger: Trigger, owner: Condition) -> Iterator[str]:
        yield from self.facts(f"{place}.when", trigger.when, owner)
        for key in ("do", "passed", "failed"):
            yield from self.actions(f"{place}.{key}", getattr(trigger, key), owner)
        if {"button", "source_button"} & {*trigger.on} and not trigger.label:
            yield f"{place}.label: a button needs one"
        if trigger.test:
            yield from self.trait(f"{place}.test.trait", trigger.test.trait)
            yield from self.amounts(f"{place}.test.tg", [trigger.test.tg])
        elif trigger.passed or trigger.failed:
            yield f"{place}.test: `passed` and `failed` need one"

    def actions(self, place: str, actions: Sequence[Action], owner: Condition) -> Iterator[str]:
        for n, action in enumerate(actions, 1):
            here = f"{place}[{n}]"
            if sum(bool(getattr(action, verb)) for verb in _VERBS) > 1:
                yield f"{here}: an action does one thing; split it"
            for verb in ("apply", "remove", "reduce"):
                if (name := getattr(action, verb)) != "this" or owner is self.file.always:
                    yield from self.known(f"{here}.{verb}", "condition", [name], self.game.conditions)
            yield from self.known(f"{here}.roll", "table", [action.roll], self.game.tables)
            yield from self.facts(f"{here}.when", action.when, owner)
            yield from self.duration(f"{here}.duration", action.duration)
            yield from self.amounts(here, [value for _, value in action if isinstance(value, Amount)])
            if action.damage and not self.file.damage.open:
                yield from self.known(f"{here}.type", "damage type", [action.type], self.damage)

    def facts(self, place: str, facts: Sequence[Fact], owner: Condition) -> Iterator[str]:
        lists = [key for key, stat in self.file.stats.items() if stat.kind == "words"]
        words: Mapping[str, Collection[str]] = {
            **dict.fromkeys(("has", "other_has"), self.game.conditions),
            **({} if self.file.damage.open else dict.fromkeys(("damage", *lists), (*self.damage, "own"))),
            "form": owner.forms,
            "stakes": [*map(fold, self.file.stakes)],
            "rest": self.file.rests,
        }
        for fact in facts:
            if fact.sides:
                yield from self.amounts(place, fact.sides)
            elif not fact.words:
                yield from self.known(place, "fact", [fact.name], [*FLAGS, *STATES, *self.file.facts])
            elif fact.name in words:
                yield from self.known(place, "name", fact.words, words[fact.name])
            else:
                yield from self.known(place, "kind of fact", [fact.name], [*KINDS, *lists])

    def amounts(self, place: str, amounts: Sequence[Amount | None], only: set[str] | None = None) -> Iterator[str]:
        names = sorted(name for amount in amounts if amount for name in amount.names)
        yield from self.known(place, "value", names, only or self.variables)

    def trait(self, place: str, names: Sequence[str | None]) -> Iterator[str]:
        if not self.file.tests.open:
            yield from self.known(place, "Trait", names, self.traits)

    def duration(self, place: str, text: str) -> Iterator[str]:
        try:
            if text and self.game.span(text).whose not in ("", "source"):
                yield f"{place}: a file can name only the bearer's turn or the source's"
        except Refusal as refusal:
            yield f"{place}: " + re.sub(r"[`\\]", "", str(refusal))
