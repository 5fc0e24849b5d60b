"""The conditions in force on a creature. `derive` works them out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from engine.base.text import fold, squash
from engine.games.condition import Condition, Modifier
from engine.games.game import Game
from engine.state.creature import Effect


@dataclass(slots=True)
class Active:
    """One line of a creature's conditions: all the applications that count as the same thing."""

    condition: Condition
    key: str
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
    line: str = ""  # its description, once known, if time and other creatures can't change that

    def add(self, part: Effect) -> None:
        self.parts.append(part)
        self.total = self.total + part.value if self.condition.stacking == "add" else max(self.total, part.value)
        self.secret &= part.secret
        if part.type and part.type not in self.types:
            self.types += (part.type,)
        if part.source and part.source not in self.sources:
            self.sources += (part.source,)

    @property
    def value(self) -> int:
        return self.total - self.ignored

    @property
    def level(self) -> int:
        return self.total - self.ignored - self.harmless

    @property
    def newest(self) -> Effect:
        return (self.stored or self.parts)[-1]

    @property
    def name(self) -> str:
        return self.newest.name or self.condition.name

    @property
    def telling(self) -> bool:
        """Whether what it does would give a secret away."""
        return any(part.secret for part in self.parts) if self.condition.stacking == "add" else self.secret


class Sheet:
    def __init__(self, actives: dict[str, Active], max_hp: int, barred: Mapping[str, Active | None]) -> None:
        """`barred` are the conditions that it can't gain, and why: None for an immunity of its own."""
        self.actives, self.max_hp, self.barred = actives, max_hp, barred
        self.live = [active for active in actives.values() if not active.suppressed_by]
        self.keys = {active.condition.key for active in self.live}
        self.out = self.dead = False
        self.sources: list[int] = []
        for active in self.live:
            self.out |= active.condition.out
            self.dead |= active.condition.dead
            self.sources += active.sources

    @property
    def conditions(self) -> list[Active]:
        """Suppressed ones too, but not the rules that every creature has."""
        return [active for active in self.actives.values() if active.newest.condition]

    @cached_property
    def modifiers(self) -> list[tuple[Active, Modifier]]:
        return [
            (active, modifier)
            for active in self.live
            for modifier in active.condition.modifiers
            if modifier.reaches(active.value)
        ]

    @cached_property
    def signature(self) -> str | None:
        """Equal for two sheets whose modifiers come to the same; None if that depends on HP, time or others' stats."""
        words = []
        for each in self.live:
            if not each.condition.steady:
                return None
            words.append(f"{each.key} {each.total} {each.ignored}")
            words += [f"{p.name}\t{p.type}\t{p.form}\t{p.dice}\t{p.source}\t{p.origin}" for p in each.parts]
        return "\n".join(words)

    def of(self, condition: str) -> list[Active]:
        return [active for active in self.actives.values() if active.condition.key == condition]

    def trait_change(self, trait: str) -> int:
        return sum(
            fixed(modifier, active.value)
            for active, modifier in self.modifiers
            if trait in modifier.stat or ("trait" in modifier.stat and squash(active.newest.type) == trait)
        )


def fixed(modifier: Modifier, value: int) -> int:
    """The change made by a modifier that depends on nothing but its condition's value."""
    return (modifier.add and modifier.add.number(value, lambda _: value)) or 0


def key_of(condition: Condition, effect: Effect) -> str:
    typed = fold(effect.type) if condition.type and not condition.type.merge else ""
    apart = effect.source if condition.stacking == "source" else effect.slot
    return f"{effect.condition}|{fold(effect.name)}|{typed}|{apart}"


def lone(game: Game, effect: Effect) -> Active:
    """An effect seen by itself, whether or not any creature has it."""
    condition = game.condition(effect.condition) if effect.condition else game.file.always
    active = Active(condition, key_of(condition, effect), stored=[effect])
    active.add(effect)
    return active
