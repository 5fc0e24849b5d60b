"""Autocomplete for a condition, and what it takes."""

import re
from contextlib import suppress

from engine.base.errors import Refusal
from engine.base.matching import nearest, suggestions
from engine.base.text import fold, squash
from engine.changes.adding import custom_names
from engine.changes.held import choice, picks
from engine.changes.reading import find_condition
from engine.changes.targets import find_many
from engine.games.condition import Condition
from engine.rules.scene import Scene
from engine.views.complete.typed import Filled


def condition(scene: Scene, typed: str, filled: Filled) -> list[str]:
    # A number that was typed after the name stays with it.
    number = match[0] if (match := re.search(r" +\d[\dd+ ]*$", typed)) else ""
    text = typed.removesuffix(number)
    game, bare = scene.game, squash(text)
    found = [each.name for each in game.offered if squash(each.key).startswith(bare)]
    keys = [name for name in game.names if bare in squash(name)] or nearest(text, game.names)
    found += [f"{form.title()} {each.name}".strip() for each, form in map(game.names.__getitem__, keys[:50])]
    return [name + number for name in found]


def new_condition(scene: Scene, typed: str, filled: Filled) -> list[str]:
    """The game's, then the table's custom effects, then the typed name as a new one."""
    known = condition(scene, typed, filled)
    tracked = [name for name in custom_names(scene.public) if squash(typed) in squash(name)]
    if matching := [name for name in (*known, *tracked) if squash(typed) in squash(name)]:
        return [*suggestions(typed, matching), *known]
    with suppress(Refusal):
        # Enter takes the first suggestion, which must not lose a type that came with the name.
        return [typed, *known] if find_condition(scene.game, typed).type else known
    return [*known, typed] if nearest(typed, scene.game.names, 0.7) else [typed, *known]


def held(scene: Scene, typed: str, filled: Filled) -> list[str]:
    with suppress(Refusal):
        creatures = find_many(scene, filled["target"], int(filled["user"])) if filled.get("target") else scene.creatures
        kinds: dict[str, dict[str, None]] = {}
        for creature in creatures:
            for active in (each for each in scene.sheet(creature).conditions if each.stored):
                names = [choice(scene, active)] if creatures[1:] else [*picks(scene, creature, active)]
                kinds.setdefault(active.name, {}).update(dict.fromkeys(names))
        return suggestions(
            typed, [name for base, names in kinds.items() for name in (sorted(names) if len(names) > 1 else [base])]
        )
    return []


def _named(scene: Scene, filled: Filled) -> Condition | None:
    with suppress(Refusal):
        return find_condition(scene.game, filled.get("condition") or filled.get("name", "")).condition
    return None


def value(scene: Scene, typed: str, filled: Filled) -> list[str]:
    if not (named := _named(scene, filled)):
        return []
    numbers = [str(n) for n in range(1, min(named.value.most or 5, 10) + 1)] if named.value else []
    dice = ["1d4", "1d6", "2d6"] if named.value and named.value.kind == "dice" else []
    offered = [each for each in (*numbers, *dice, *named.forms) if each.startswith(fold(typed))]
    return [typed] * bool(typed[:1].isdigit()) + offered


def condition_type(scene: Scene, typed: str, filled: Filled) -> list[str]:
    named = _named(scene, filled)
    return suggestions(
        typed, scene.game.damage_words if not named else scene.type_words(named.type) if named.type else []
    )
