"""What a second application does. It never weakens, shortens or replaces the first."""

from collections.abc import Sequence
from dataclasses import replace

from engine.derived import clocks
from engine.derived.secrecy import beside, may_affect
from engine.derived.sheet import key_of
from engine.derived.view import TableView
from engine.games.condition import Condition
from engine.state.creature import Effect, Ends


def stacked(view: TableView, effects: Sequence[Effect], new: Effect, since: Ends) -> tuple[Effect, ...]:
    """A creature's effects with one more, which was applied at the moment `since`."""
    condition = view.game.condition(new.condition)
    key = key_of(condition, new)

    def on_its_line(effect: Effect) -> bool:
        return effect.condition == new.condition and key_of(condition, effect) == key

    if condition.adds:
        effects = [
            replace(each, ends=clocks.restarted(view, condition, each.ends, new.ends, since))
            if on_its_line(each) and may_affect(new, each) and not is_floor(view, each)
            else each
            for each in effects
        ]
    twins = beside(new, filter(on_its_line, effects))
    return swapped(effects, twins, _added(condition, twins, new) if condition.adds else _side_by_side(twins, new))


def _added(condition: Condition, twins: Sequence[Effect], new: Effect) -> list[Effect]:
    value = min(new.value, condition.most - sum(twin.value for twin in twins))
    twins = _prolonged(twins, new.value - max(value, 0), new.ends)
    # One that differs from the last only in its value needs no record of its own.
    if twins and (value <= 0 or replace(new, value=twins[-1].value) == twins[-1]):
        return [*twins[:-1], replace(twins[-1], value=twins[-1].value + max(value, 0))]
    return [*twins, replace(new, value=value)]


def _prolonged(twins: Sequence[Effect], surplus: int, ends: Ends | None) -> list[Effect]:
    """Degrees for which the limit leaves no room lend their end to as many that would run out sooner."""
    found = []
    for twin in twins:
        sooner = surplus and not clocks.sure_to_last(twin.ends, ends) and clocks.sure_to_last(ends, twin.ends)
        if not (moved := min(surplus, twin.value) if sooner else 0):
            found.append(twin)
            continue
        surplus -= moved
        parts = replace(twin, value=twin.value - moved), replace(twin, value=moved, ends=ends)
        found += [part for part in parts if part.value]
    return found


def _side_by_side(twins: Sequence[Effect], new: Effect) -> list[Effect]:
    """Of two that differ only in their ends, one that is sure to end first needs no record."""
    same = [twin for twin in twins if replace(twin, ends=new.ends) == new]
    new = next((twin for twin in same if clocks.sure_to_last(twin.ends, new.ends)), new)
    outlasted = [twin for twin in same if clocks.sure_to_last(new.ends, twin.ends)]
    return [*(twin for twin in twins if twin not in outlasted), new]


def is_floor(view: TableView, effect: Effect) -> bool:
    """Whether these are lasting Degrees, which neither a repeat Test nor a later application touches."""
    condition = view.game.condition(effect.condition)
    spared = condition.repeat and condition.repeat.spares_lasting and not effect.test
    return bool(spared) and clocks.outlasts_the_usual(view, condition, effect.ends)


def swapped(effects: Sequence[Effect], old: Sequence[Effect], new: Sequence[Effect]) -> tuple[Effect, ...]:
    """`effects` with `new` in the place of `old`, so that a card's lines keep their order."""
    gone = set(map(id, old))
    first = next((n for n, effect in enumerate(effects) if id(effect) in gone), len(effects))
    return (*effects[:first], *new, *(effect for effect in effects[first:] if id(effect) not in gone))
