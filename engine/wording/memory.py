"""Remembers text that depends only on what a creature's conditions are, since a fight shows it again and again."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import FIFOCache

from engine.derived.view import TableView
from engine.state.creature import Creature

T = TypeVar("T")
_known = FIFOCache[Hashable, Any](4000)


def remembered(view: TableView, creature: Creature, what: Hashable, work_out: Callable[[], T]) -> T:
    """`work_out` may read the creature's modifiers and stats, and the names of their sources."""
    sheet = view.sheet(creature)
    if sheet.signature is None:
        return work_out()
    sources = map(view.table.creatures.get, sheet.sources)
    key = (
        what,
        sheet.signature,
        view.game.serial,
        view.secrets,
        view.table.settings.traits,
        view.banded(creature),
        bool(creature.player),
        *creature.stats.items(),
        *(source and (source.name, source.hidden) for source in sources),
        view.game.facts_name_bearer and (creature.name, creature.hidden),
    )
    try:
        found: T = _known[key]
    except KeyError:
        found = _known[key] = work_out()
    return found
