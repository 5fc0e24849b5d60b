"""What a creature's own `resist`, `vulnerable` and `types` say about a type of damage."""

from collections.abc import Sequence

from engine.base.text import fold
from engine.games.game import Game
from engine.state.creature import Creature


def rated(entry: str) -> tuple[str, int]:
    """An entry is a type, with a number in a game that has them: "Fire 2"."""
    kind, _, number = entry.rpartition(" ")
    return (kind, int(number)) if kind and number.isascii() and number.isdigit() else (entry, 0)


def rating(game: Game, creature: Creature, key: str, types: Sequence[str]) -> int | None:
    """The highest number among the entries that cover the types. None if none does."""
    entries = map(rated, creature.lists.get(key, ()))
    return max((number for kind, number in entries if game.covers([kind], types)), default=None)


def defense_change(game: Game, creature: Creature, types: Sequence[str]) -> int:
    if game.file.damage.resistance != "defends":
        return 0
    weakness = rating(game, creature, "vulnerable", types)
    return rating(game, creature, "resist", types) or 0 if weakness is None else -weakness


def goes_by_type(game: Game, creature: Creature) -> bool:
    """Whether its defense depends on the type of damage."""
    entries = (*creature.lists.get("resist", ()), *creature.lists.get("vulnerable", ()))
    return game.file.damage.resistance == "defends" and any(rated(each)[1] for each in entries)


def matchup(game: Game, creature: Creature, kind: str) -> str:
    """Two of a creature's types may cancel each other."""
    if not (chart := game.file.damage.matchups.get(fold(kind))):
        return ""
    own = {*map(fold, creature.lists.get("types", ()))}
    if own.intersection(chart.none):
        return "no effect"
    steps = len(own.intersection(chart.strong)) - len(own.intersection(chart.weak))
    word = "super effective" if steps > 0 else "resisted"
    return f"{'doubly ' if abs(steps) > 1 else ''}{word}" if steps else ""
