"""Homebrew that was written before a condition was renamed."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from engine.base.text import fold
from engine.games.amounts import Amount, Expression, Operation, Sum
from engine.games.condition import Condition, Implied, Repeat
from engine.games.facts import Fact
from engine.games.fields import Section
from engine.games.game import Game
from engine.games.gamefile import GameFile, RestRules
from engine.games.parts import Action

# The keys whose values are names of conditions. Facts and amounts can hold one anywhere.
_NAMING: dict[type[Section], tuple[str, ...]] = {
    GameFile: ("passing",),
    RestRules: ("treats",),
    Condition: ("blocks", "suppresses", "pauses", "others_are", "broken_by", "needs", "tied"),
    Implied: ("name",),
    Repeat: ("shares",),
    Action: ("apply", "remove", "reduce"),
}


def with_present_names(file: GameFile, game: Game) -> GameFile:
    """The same file, if it has no former name in it."""
    taken = {"this", *map(fold, game.file.counters)}
    renamed: GameFile = _renamed(file, {old: new for old, new in game.former_names.items() if old not in taken})
    return renamed


def _renamed(part: Any, names: Mapping[str, str], *, naming: bool = False) -> Any:  # noqa: ANN401
    match part:
        case str() if naming:
            return names.get(part, part)
        case list():
            return [_renamed(each, names, naming=naming) for each in part]
        case dict():
            return {key: _renamed(each, names) for key, each in part.items()}
        case Amount():
            return _amount(part, names)
        case Fact(sides=(left, right)):
            return replace(part, sides=(_amount(left, names), _amount(right, names)))
        case Fact(name="has" | "other_has"):
            return replace(part, words=tuple(names.get(word, word) for word in part.words))
        case Section():
            return _section(part, names)
    return part


def _section(part: Section, names: Mapping[str, str]) -> Section:
    kind = type(part)
    old = {key: getattr(part, key) for key in kind.model_fields}
    new = {key: _renamed(old[key], names, naming=key in _NAMING.get(kind, ())) for key in part.model_fields_set}
    # A copy would bring along what the old one has worked out and cached.
    return part if old | new == old else kind.model_construct(part.model_fields_set, **(old | new))


def _amount(amount: Amount, names: Mapping[str, str]) -> Amount:
    def value(name: str) -> str:
        return f"[{names.get(name[1:-1], name[1:-1])}]" if name.startswith("[") else name

    def renamed(part: Expression) -> Expression:
        if isinstance(part, Operation):
            return Operation(part.word, tuple(map(renamed, part.operands)))
        return value(part) if isinstance(part, str) else part

    return Amount(tuple(Sum(step.dice, renamed(step.rest), tuple(map(value, step.names))) for step in amount.steps))
