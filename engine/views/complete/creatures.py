"""Autocomplete for the options that name creatures."""

import re
from contextlib import suppress

from engine.base.errors import Refusal
from engine.base.matching import suggestions
from engine.base.text import ranged, squash
from engine.changes.targets import CROWDS, find_many, groups
from engine.changes.turns import yet_to_act
from engine.rules.order import in_order
from engine.rules.scene import Scene
from engine.views.complete.typed import Filled, after_comma


def creature_names(scene: Scene) -> list[str]:
    return [each.name for each in (*in_order(scene), *(each for each in scene.creatures if each.presence != "here"))]


def targets(scene: Scene, typed: str, filled: Filled) -> list[str]:
    names = creature_names(scene)
    if not names:
        return []
    runs = [run for alike in _by_stem(names).values() if alike[1:] and "," not in (run := ranged(alike))]
    many = [*runs, *groups(scene)][:10]
    first = 25 - len(many) - len(CROWDS)
    found = after_comma(typed, [*names[:first], *many, *CROWDS, *names[first:]])
    # Enter takes the first suggestion, which must not replace a range with one of its members.
    return [typed] * _is_range(scene, typed) + found


def _by_stem(names: list[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name in names:
        if match := re.fullmatch(r"(.+) \d+", name):
            found.setdefault(match[1], []).append(name)
    return found


def _is_range(scene: Scene, typed: str) -> bool:
    with suppress(Refusal):
        return bool(re.search(r"\d\D{1,4}\d+$", typed) and find_many(scene, typed))
    return False


def creature(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return suggestions(typed, creature_names(scene))


def acting(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return after_comma(typed, [each.name for each in scene.public.acting])


def to_come(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return suggestions(typed, dict.fromkeys(each.group or each.name for each in yet_to_act(scene)))


def away(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return after_comma(typed, _benched(scene, "away", filled))


def reserve(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return suggestions(typed, _benched(scene, "reserve", filled))


def _benched(scene: Scene, presence: str, filled: Filled) -> list[str]:
    creatures = scene.creatures if scene.secrets else scene.owned_by(int(filled["user"]))
    return [each.name for each in creatures if each.presence == presence]


def mine(scene: Scene, typed: str, filled: Filled) -> list[str]:
    names = [each.name for each in scene.owned_by(int(filled["user"])) if squash(each.name).startswith(squash(typed))]
    return [typed, *names]


def secret(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return after_comma(
        typed, [each.name for each in scene.creatures if scene.secrets and (each.hidden or each.has_secrets)]
    )


def group(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return [typed] * bool(typed.strip()) + suggestions(typed, groups(scene))
