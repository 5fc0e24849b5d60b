"""The conditions in force on a creature. Implied, suppressed and HP conditions are derived here, never stored."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from engine.base.text import fold, squash
from engine.games.condition import Condition, Modifier
from engine.games.game import Game
from engine.state.creature import Creature, Effect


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


def sheet(game: Game, creature: Creature, *, secrets: bool = True) -> Sheet:
    """Without `secrets`, it is the sheet that the creature would have if its secret conditions did not exist."""
    key = (game, secrets or not creature.has_secrets)
    found: Sheet | None = creature.memo.get(key)
    if found is None:
        stored = [effect for effect in creature.effects if secrets or not effect.secret]
        found = creature.memo[key] = _derive(game, creature, stored)
    return found


def carry_over(game: Game, before: Creature, after: Creature) -> bool:
    """Most damage and healing changes no condition. Then the sheet is reused, and this returns True."""
    old = sheet(game, before)
    alike = after.effects is before.effects and after.stats is before.stats and after.lists is before.lists
    if not alike or after.has_secrets or after.max_hp != before.max_hp or not 0 <= after.hp <= old.max_hp or old.dead:
        return False
    if _thresholds(game, before.hp, old.max_hp) != _thresholds(game, after.hp, old.max_hp):
        return False
    after.memo[game, True] = old
    return True


def _thresholds(game: Game, hp: int, max_hp: int) -> list[str]:
    return [each.key for each in game.thresholds if hp <= max_hp * (each.hp or 0)]


def _derive(game: Game, creature: Creature, stored: list[Effect]) -> Sheet:
    max_hp, from_hp = 0, []
    if creature.max_hp is not None:
        changes = (
            fixed(modifier, effect.value)
            for effect in stored
            for modifier in game.max_hp_modifiers.get(effect.condition, ())
        )
        max_hp = max(0, creature.max_hp + sum(changes))
        from_hp = [Effect(key) for key in _thresholds(game, creature.hp, max_hp)]
    barred: dict[str, Active | None] = {fold(name): None for name in creature.lists.get("immune", ())}
    actives = _expand(game, stored, from_hp, barred, {})
    quiet: dict[str, Active] = {}
    for active in actives.values():
        if active.condition.holds_off:
            barred |= dict.fromkeys(active.condition.blocks, active)
            quiet |= dict.fromkeys((*active.condition.suppresses, *active.condition.pauses), active)
    if any(active.condition.key in barred or active.condition.key in quiet for active in actives.values()):
        actives = _expand(game, stored, from_hp, barred.keys() - quiet.keys(), quiet)
    for active in actives.values():
        if (value := active.condition.value) and value.ignores:
            active.ignored = max(0, min(active.total, creature.stats.get(value.ignores, 0)))
    if game.file.always.modifiers:
        actives[""] = lone(game, Effect(""))
    return Sheet(actives, max_hp, barred)


def _expand(
    game: Game, stored: Sequence[Effect], from_hp: Sequence[Effect], barred: Collection[str], quiet: dict[str, Active]
) -> dict[str, Active]:
    actives: dict[str, Active] = {}
    brought: set[tuple[object, ...]] = set()
    work = [(effect, "", True) for effect in (*stored, *from_hp)]
    for position, (effect, cause, escalates) in enumerate(work):  # grows as conditions imply others
        if effect.condition in barred:
            continue
        condition = game.condition(effect.condition)
        key = key_of(condition, effect)
        active = actives.get(key) or actives.setdefault(key, Active(condition, key))
        active.add(effect)
        active.harmless += effect.value * (not escalates)
        if position < len(stored):
            active.stored.append(effect)
        elif cause and cause not in active.causes:
            active.causes.append(cause)
        if holder := quiet.get(effect.condition):
            active.suppressed_by, active.paused = holder.name, effect.condition in holder.condition.pauses
            continue
        for implied in condition.implies:
            target = game.condition(implied.name)
            scales = implied.value and implied.value.names and position < len(stored)
            source = effect.source if target.source else 0
            once = (effect.condition, implied.name, source, effect.secret, position if scales else None)
            if once not in brought:
                brought.add(once)
                part = Effect(
                    implied.name,
                    implied.degrees(effect.value, target),
                    form=effect.form if effect.form in target.forms else "",
                    source=source,
                    origin=(effect.origin or effect.type) if target.source else "",
                    secret=effect.secret,
                )
                work.append((part, condition.name, implied.escalates))
    return actives
