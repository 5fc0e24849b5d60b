"""Gathering the modifiers that bear on a stat or a roll, and adding them up."""

import itertools
import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from engine.base.dice import LARGEST
from engine.base.text import fold, listed, quote
from engine.derived.derive import sheet
from engine.derived.scope import Occasion, Scope
from engine.derived.sheet import Active
from engine.derived.view import TableView
from engine.games.parts import Modifier
from engine.state.creature import Creature, Effect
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
        return quote(self.scope.active.name if self.scope.active.key[0] != "|" else self.scope.view.game.name)

    @property
    def secret(self) -> bool:
        return self.scope.secret

    @property
    def proviso(self) -> str:
        return "".join(f" {doubt.words(doubt.wanted)}" for doubt in self.doubts)

    def holds(self, answers: Answers) -> bool:
        """A fact with no answer is taken as it usually is, or else as not holding."""
        return all(answers.get(doubt.key, bool(doubt.usually)) == doubt.wanted for doubt in self.doubts)


def gather(view: TableView, creature: Creature, stats: Collection[str] | None, occasion: Occasion) -> list[Part]:
    """The parts for any of `stats`, or for everything. A modifier counts once, by its strongest application."""
    parts, wanted = dict[tuple[str, int], Part](), set(stats or ())
    modifiers = view.sheet(creature).modifiers
    if occasion.other and occasion.facts.get("attack"):
        modifiers = [*modifiers, *_borrowed(view, creature, occasion.other)]
    for active, modifier in modifiers:
        if stats is not None and wanted.isdisjoint(modifier.stat):
            continue
        scope = Scope(view, creature, active, occasion)
        doubts = scope.doubts(modifier.when) if modifier.when else ()
        if doubts is not None and modifier.traits and occasion.trait != ANY_TRAIT:
            if occasion.trait is None:
                doubts += (_which_trait(modifier),)
            elif fold(occasion.trait) not in map(fold, modifier.traits):
                continue
        add = scope.amount(modifier.add) or 0
        if doubts is not None and (add or not modifier.add or modifier.note or modifier.edge):
            parts.setdefault((active.key, id(modifier)), Part(scope, modifier, add, doubts))
    return [*parts.values()]


def _borrowed(view: TableView, creature: Creature, other: Creature) -> list[tuple[Active, Modifier]]:
    """The modifiers of conditions that `creature` counts as having, to the eyes of `other`."""
    who = other.name if view.public.sees(other) else "the other"
    effects = [
        Effect(
            key,
            view.game.condition(key).default_value,
            name=f"{view.game.condition(key).name} ({who} is {each.name})",
            secret=each.secret,
        )
        for each in view.sheet(other).live
        for key in each.condition.others_are
    ]
    if not effects:
        return []
    as_if = sheet(view.game, Creature(creature.id, creature.name, 0, effects=tuple(effects)))
    has = view.sheet(creature).keys
    return [each for each in as_if.modifiers if each[0].lead.condition and each[0].condition.key not in has]


def _which_trait(modifier: Modifier) -> Doubt:
    traits = quote(listed(modifier.traits, "or"))
    return Doubt(traits, True, f"if it is {traits}", f"if it isn't {traits}", f"Is it {traits}?", usually=False)


def stacked(parts: Iterable[Part]) -> list[Part]:
    """Without the lesser bonuses and penalties of each kind, when all of them hold."""
    return _without(list(parts), lambda better, lesser: True)


def counting(parts: Iterable[Part]) -> list[Part]:
    """The same, while facts are open: without those that are outdone whenever they hold."""

    def always_beside(better: Part, lesser: Part) -> bool:
        traits, own = {*better.modifier.traits}, {*lesser.modifier.traits}
        return {*better.doubts} <= {*lesser.doubts} and (not traits or (bool(own) and own <= traits))

    return _without(list(parts), always_beside)


def _without(parts: list[Part], beside: Callable[[Part, Part], bool]) -> list[Part]:
    """What else a lesser one does, such as an edge, still counts."""
    if not (rivals := [part for part in parts if part.modifier.kind and part.add]):
        return parts
    rivals.sort(key=lambda part: -abs(part.add))
    outdone = {
        id(lesser)
        for better, lesser in itertools.combinations(rivals, 2)
        if better.modifier.kind == lesser.modifier.kind and better.add * lesser.add > 0 and beside(better, lesser)
    }
    return [
        replace(part, add=0) if id(part) in outdone else part
        for part in parts
        if id(part) not in outdone or part.modifier.changes != ["add"]
    ]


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


def net(view: TableView, parts: Iterable[Part], answers: Answers, edge: str = "") -> Net:
    """`edge` is one that no condition gives."""
    total, edges = Net(), {edge: 2} if edge else {}
    for part in stacked(part for part in parts if part.holds(answers)):
        modifier = part.modifier
        if modifier.unit:
            total.units[modifier.unit] = total.units.get(modifier.unit, 0) + part.add
            total.bonus += part.add * view.game.file.units[modifier.unit].worth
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


def rounded(view: TableView, number: float) -> int:
    number = max(-LARGEST, min(number, LARGEST))
    return math.ceil(number) if view.game.file.rounding == "up" else math.floor(number)


def result(view: TableView, key: str, base: int, parts: Sequence[Part]) -> int:
    """A stat after its modifiers: scale, then add, then cap, then set."""
    value = rounded(view, base * scale_of(parts))
    for part in stacked(parts):
        floor = part.modifier.floor
        value = value + part.add if floor is None else max(value + part.add, min(value, floor))
    value = min([value, *limits(parts, "cap")])
    value = min(limits(parts, "set"), default=value)
    declared = view.game.file.stats.get(key)
    return value if not declared or declared.floor is None else max(value, declared.floor)


def limits(parts: Sequence[Part], kind: str) -> list[int]:
    found = (part.scope.amount(getattr(part.modifier, kind)) for part in parts)
    return [value for value in found if value is not None]
