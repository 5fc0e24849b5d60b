"""Gathering the modifiers that bear on a stat or a roll, and adding them up."""

import itertools
import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from engine.base.dice import LARGEST
from engine.base.text import fold, listed, quote
from engine.games.condition import Modifier
from engine.rules.scene import Scene
from engine.rules.scope import Occasion, Scope
from engine.rules.sheet import Active
from engine.state.creature import Creature
from engine.state.prompt import Doubt

Answers = Mapping[str, bool]
ANY_TRAIT = "*"


@dataclass(slots=True)
class Part:
    """One modifier of one condition, as far as the bot can settle it."""

    scope: Scope
    modifier: Modifier
    add: int
    doubts: tuple[Doubt, ...]

    @property
    def name(self) -> str:
        return quote(self.scope.active.name if self.scope.active.key[0] != "|" else self.scope.scene.game.name)

    @property
    def proviso(self) -> str:
        return "".join(f" {doubt.words(doubt.wanted)}" for doubt in self.doubts)

    def holds(self, answers: Answers) -> bool:
        """A fact with no answer is taken as it usually is, or else as not holding."""
        return all(answers.get(doubt.key, bool(doubt.usually)) == doubt.wanted for doubt in self.doubts)


def gather(
    scene: Scene,
    creature: Creature,
    stats: Collection[str] | None,
    occasion: Occasion,
    extra: Iterable[Active] = (),
) -> list[Part]:
    """The parts for any of `stats`, or for everything. `extra` are conditions that it only counts as having."""
    parts, wanted = [], set(stats or ())
    borrowed = ((active, modifier) for active in extra for modifier in active.condition.modifiers)
    for active, modifier in itertools.chain(scene.sheet(creature).modifiers, borrowed):
        if stats is not None and wanted.isdisjoint(modifier.stat):
            continue
        scope = Scope(scene, creature, active, occasion)
        doubts = scope.doubts(modifier.when) if modifier.when else ()
        if doubts is not None and modifier.traits and occasion.trait != ANY_TRAIT:
            if occasion.trait is None:
                doubts += (_which_trait(modifier),)
            elif fold(occasion.trait) not in map(fold, modifier.traits):
                continue
        add = scope.amount(modifier.add) or 0
        if doubts is not None and (add or not modifier.add or modifier.note or modifier.edge):
            parts.append(Part(scope, modifier, add, doubts))
    return parts


def _which_trait(modifier: Modifier) -> Doubt:
    traits = quote(listed(modifier.traits, "or"))
    return Doubt(traits, True, f"if it is {traits}", f"if it isn't {traits}", f"Is it {traits}?", usually=False)


def stacked(parts: Iterable[Part]) -> list[Part]:
    """Without the lesser bonuses and penalties of each kind."""
    loose, best = [], dict[tuple[str, bool], Part]()
    for part in parts:
        if not (part.modifier.kind and part.add):
            loose.append(part)
        elif abs(part.add) > abs(best.setdefault(key := (part.modifier.kind, part.add > 0), part).add):
            best[key] = part
    return [*loose, *best.values()]


@dataclass(slots=True)
class Net:
    """What a roll comes to."""

    points: int = 0
    units: dict[str, int] = field(default_factory=dict)
    bonus: int = 0  # the points, and what the units are worth
    edge: int = 0  # 1 keeps the highest die, and -1 the lowest
    dice: int = 1
    cancelled: bool = False
    results: set[str] = field(default_factory=set)

    def natural(self, faces: Sequence[int]) -> int:
        return (min if self.edge < 0 else max)(faces[: self.dice])


def net(scene: Scene, parts: Iterable[Part], answers: Answers) -> Net:
    total, edges = Net(), dict[str, int]()
    for part in stacked(part for part in parts if part.holds(answers)):
        modifier = part.modifier
        if modifier.unit:
            total.units[modifier.unit] = total.units.get(modifier.unit, 0) + part.add
            total.bonus += part.add * scene.game.file.units[modifier.unit].worth
        else:
            total.points += part.add
            total.bonus += part.add
        if modifier.edge:
            edges[modifier.edge] = max(edges.get(modifier.edge, 0), modifier.dice)
        if modifier.result:
            total.results.add(modifier.result)
    total.cancelled = len(edges) == 2
    if len(edges) == 1:
        total.edge, total.dice = (1 if "advantage" in edges else -1), max(edges.values())
    return total


def open_doubts(parts: Iterable[Part], known: Answers) -> list[Doubt]:
    """The facts that still matter, the truly open ones first."""
    doubts = {
        doubt.key: doubt
        for part in parts
        if all(known.get(each.key, each.wanted) == each.wanted for each in part.doubts)
        for doubt in part.doubts
        if doubt.key not in known
    }
    return sorted(doubts.values(), key=lambda doubt: doubt.usually is not None)


def ways(doubts: Sequence[Doubt]) -> list[dict[str, bool]]:
    """Every way in which the facts could fall, the likeliest first."""
    choices = [(doubt.usually is not False, doubt.usually is False) for doubt in doubts]
    return [dict(zip((doubt.key for doubt in doubts), way, strict=True)) for way in itertools.product(*choices)]


def scale_of(parts: Iterable[Part]) -> float:
    """Their product, kept finite however many there are."""
    scale = 1.0
    for part in parts:
        if part.modifier.scale is not None:
            scale = min(scale * part.modifier.scale, LARGEST)
    return scale


def rounded(scene: Scene, number: float) -> int:
    number = max(-LARGEST, min(number, LARGEST))
    return math.ceil(number) if scene.game.file.rounding == "up" else math.floor(number)


def result(scene: Scene, key: str, base: int, parts: Sequence[Part]) -> int:
    """A stat after its modifiers: scale, then add, then cap, then set."""
    value = rounded(scene, base * scale_of(parts))
    for part in stacked(parts):
        floor = part.modifier.floor
        value = value + part.add if floor is None else max(value + part.add, min(value, floor))
    value = min([value, *limits(parts, "cap")])
    value = min(limits(parts, "set"), default=value)
    declared = scene.game.file.stats.get(key)
    return value if not declared or declared.floor is None else max(value, declared.floor)


def limits(parts: Sequence[Part], kind: str) -> list[int]:
    found = (part.scope.amount(getattr(part.modifier, kind)) for part in parts)
    return [value for value in found if value is not None]
