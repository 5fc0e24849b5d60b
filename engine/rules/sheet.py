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
    def types(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(part.type for part in self.parts if part.type))

    @property
    def sources(self) -> list[int]:
        return list(dict.fromkeys(part.source for part in self.parts if part.source))

    @property
    def secret(self) -> bool:
        return all(part.secret for part in self.parts)

    @property
    def telling(self) -> bool:
        """Whether what it does would give a secret away."""
        return any(part.secret for part in self.parts) if self.condition.stacking == "add" else self.secret


@dataclass
class Sheet:
    actives: dict[str, Active]
    max_hp: int
    barred: Mapping[str, Active | None]  # conditions that it can't gain, and why; None for its own immunity

    @cached_property
    def live(self) -> list[Active]:
        return [active for active in self.actives.values() if not active.suppressed_by]

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(active.condition.key for active in self.live)

    @cached_property
    def out(self) -> bool:
        return any(active.condition.out for active in self.live)

    @cached_property
    def dead(self) -> bool:
        return any(active.condition.dead for active in self.live)

    @cached_property
    def modifiers(self) -> list[tuple[Active, Modifier]]:
        return [
            (active, modifier)
            for active in self.live
            for modifier in active.condition.modifiers
            if modifier.reaches(active.value)
        ]

    @cached_property
    def sources(self) -> list[int]:
        return [source for active in self.live for source in active.sources]

    @cached_property
    def signature(self) -> str | None:
        """Equal for two sheets whose modifiers come to the same; None if that depends on HP, time or others' stats."""
        if not all(active.condition.steady for active in self.live):
            return None
        return repr(
            [
                (
                    each.key,
                    each.value,
                    each.total,
                    [(p.name, p.type, p.form, p.dice, p.source, p.origin) for p in each.parts],
                )
                for each in self.live
            ]
        )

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
    return Active(condition, key_of(condition, effect), [effect], [effect], total=effect.value)


def sheet(game: Game, creature: Creature, *, secrets: bool = True) -> Sheet:
    """Without `secrets`, it is the sheet that the creature would have if its secret conditions did not exist."""
    key = (game, secrets or not creature.has_secrets)
    found: Sheet | None = creature.memo.get(key)
    if found is None:
        stored = [effect for effect in creature.effects if secrets or not effect.secret]
        found = creature.memo[key] = _derive(game, creature, stored)
    return found


def _derive(game: Game, creature: Creature, stored: list[Effect]) -> Sheet:
    max_hp, from_hp = 0, []
    if creature.max_hp is not None:
        changes = (
            fixed(modifier, effect.value)
            for effect in stored
            for modifier in game.max_hp_modifiers.get(effect.condition, ())
        )
        max_hp = max(0, creature.max_hp + sum(changes))
        from_hp = [Effect(each.key) for each in game.thresholds if creature.hp <= max_hp * (each.hp or 0)]
    # A word that is both a damage type and an alias, such as Poison, is stored as the type alone.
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
        active.parts.append(effect)
        active.total = active.total + effect.value if condition.stacking == "add" else max(active.total, effect.value)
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
