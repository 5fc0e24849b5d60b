"""Autocomplete for a condition, and what it takes."""

import re
from contextlib import suppress

from engine.autocomplete.typed import Filled
from engine.base.errors import Refusal
from engine.base.matching import nearest, suggestions
from engine.base.text import fold, squash
from engine.commands.condition.add import custom_names
from engine.derived.view import TableView
from engine.games.condition import Condition
from engine.reading.conditions import find_condition
from engine.reading.current_conditions import choice, picks
from engine.reading.targets import find_many


def condition(view: TableView, typed: str, filled: Filled) -> list[str]:
    # A number that was typed after the name stays with it.
    number = match[0] if (match := re.search(r" +\d[\dd+ ]*$", typed)) else ""
    text = typed.removesuffix(number)
    game, bare = view.game, squash(text)
    found = [each.name for each in game.offered if squash(each.key).startswith(bare)]
    keys = [name for name in game.names if bare in squash(name)] or nearest(text, game.names)
    found += [f"{form.title()} {each.name}".strip() for each, form in map(game.names.__getitem__, keys[:50])]
    return [name + number for name in found]


def new_condition(view: TableView, typed: str, filled: Filled) -> list[str]:
    """The game's, then the table's custom effects, then the typed name as a new one."""
    known = condition(view, typed, filled)
    tracked = [name for name in custom_names(view.public) if squash(typed) in squash(name)]
    if matching := [name for name in (*known, *tracked) if squash(typed) in squash(name)]:
        return [*suggestions(typed, matching), *known]
    with suppress(Refusal):
        # Enter takes the first suggestion, which must not lose a type that came with the name.
        return [typed, *known] if find_condition(view.game, typed).type else known
    return [*known, typed] if nearest(typed, view.game.names, 0.7) else [typed, *known]


def current_condition(view: TableView, typed: str, filled: Filled) -> list[str]:
    with suppress(Refusal):
        creatures = find_many(view, filled["target"], int(filled["user"])) if filled.get("target") else view.creatures
        kinds: dict[str, dict[str, None]] = {}
        for creature in creatures:
            for active in (each for each in view.sheet(creature).conditions if each.stored):
                names = [choice(view, active)] if creatures[1:] else [*picks(view, creature, active)]
                kinds.setdefault(active.name, {}).update(dict.fromkeys(names))
        return suggestions(
            typed, [name for base, names in kinds.items() for name in (sorted(names) if len(names) > 1 else [base])]
        )
    return []


def _named(view: TableView, filled: Filled) -> Condition | None:
    with suppress(Refusal):
        return find_condition(view.game, filled.get("condition") or filled.get("name", "")).condition
    return None


def value(view: TableView, typed: str, filled: Filled) -> list[str]:
    if not (named := _named(view, filled)):
        return []
    numbers = [str(n) for n in range(1, min(named.value.most or 5, 10) + 1)] if named.value else []
    dice = ["1d4", "1d6", "2d6"] if named.value and named.value.kind == "dice" else []
    offered = [each for each in (*numbers, *dice, *named.forms) if each.startswith(fold(typed))]
    return ([typed] if typed[:1].isdigit() else []) + offered


def condition_type(view: TableView, typed: str, filled: Filled) -> list[str]:
    named = _named(view, filled)
    return suggestions(
        typed, view.game.damage_words if not named else view.type_words(named.type) if named.type else []
    )
