"""Autocomplete. Each function gets what the typist may see, their text, and the other options so far."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from zoneinfo import available_timezones

from engine.base.errors import Refusal
from engine.base.matching import nearest, suggestions
from engine.base.text import fold, squash
from engine.changes.correcting import choice
from engine.changes.reading import find_condition
from engine.changes.stats import LISTS, stat_keys
from engine.changes.targets import CROWDS, find_many, groups
from engine.games.condition import Condition
from engine.rules.order import in_order
from engine.rules.scene import Scene

Filled = Mapping[str, str]
Completer = Callable[[Scene, str, Filled], list[str]]


def _after_comma(typed: str, names: list[str]) -> list[str]:
    head, comma, last = typed.rpartition(",")
    chosen = {squash(part) for part in head.split(",")}
    return [
        f"{head}{comma} {name}".lstrip()
        for name in suggestions(last, [each for each in names if squash(each) not in chosen])
    ]


def _names(scene: Scene) -> list[str]:
    return [each.name for each in (*in_order(scene), *(each for each in scene.creatures if each.presence != "here"))]


def targets(scene: Scene, typed: str, filled: Filled) -> list[str]:
    names = _names(scene)
    return _after_comma(typed, [*names[:18], *groups(scene), *CROWDS, *names[18:]]) if names else []


def creature(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return suggestions(typed, _names(scene))


def mine(scene: Scene, typed: str, filled: Filled) -> list[str]:
    names = [each.name for each in scene.owned_by(int(filled["user"])) if squash(each.name).startswith(squash(typed))]
    return [typed, *names]


def reserve(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return suggestions(typed, [each.name for each in scene.creatures if each.presence == "reserve"])


def secret(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return _after_comma(
        typed, [each.name for each in scene.creatures if scene.secrets and (each.hidden or each.has_secrets)]
    )


def group(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return [typed] * bool(typed.strip()) + suggestions(typed, groups(scene))


def condition(scene: Scene, typed: str, filled: Filled) -> list[str]:
    # A number that was typed after the name stays with it.
    text, number = re.fullmatch(r"(.*?)( +\d[\dd+ ]*)?", typed, re.DOTALL).groups("")  # type: ignore[union-attr]
    game, bare = scene.game, squash(text)
    found = [each.name for each in game.offered if squash(each.key).startswith(bare)]
    keys = [name for name in game.names if bare in squash(name)] or nearest(text, game.names)
    found += [f"{form.title()} {each.name}".strip() for each, form in map(game.names.__getitem__, keys[:50])]
    return [name + number for name in found]


def held(scene: Scene, typed: str, filled: Filled) -> list[str]:
    with suppress(Refusal):
        creatures = find_many(scene, filled["target"], int(filled["user"])) if filled.get("target") else scene.creatures
        actives = [
            active
            for each in creatures
            for active in scene.sheet(each).actives.values()
            if active.stored and active.newest.condition
        ]
        kinds: dict[str, set[str]] = {}
        for active in actives:
            kinds.setdefault(active.name, set()).add(choice(scene, active))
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


def damage_type(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return _after_comma(typed, scene.game.damage_words)


def trait(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return suggestions(typed, scene.traits or [scene.game.file.tests.save])


def _lengths(typed: str, units: tuple[str, ...]) -> list[str]:
    match = re.fullmatch(r"(\d{1,6}) ?([a-z]*)", fold(typed))
    return (
        [f"{match[1]} {unit}{'s' * (match[1] != '1')}" for unit in units if f"{unit}s".startswith(match[2])]
        if match
        else []
    )


def duration(scene: Scene, typed: str, filled: Filled) -> list[str]:
    file = scene.game.file
    turns = [f"{edge} of {name}'s next turn" for name in _names(scene) for edge in ("end", "start")] if typed else []
    return _lengths(typed, ("round", "minute", "hour", "day")) or suggestions(
        typed, [*file.named_durations, *file.durations, *turns]
    )


def time(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return _lengths(typed, ("minute", "hour", "day")) or suggestions(
        typed, ["1 minute", "10 minutes", "1 hour", "8 hours", "1 day"]
    )


def stats(scene: Scene, typed: str, filled: Filled) -> list[str]:
    if not (match := re.fullmatch(r"(.*?)(\w+)=((?:[^=\s]*,)?)([^=\s,]*)", typed)):
        head, _, last = typed.rpartition(" ")
        return [f"{head} {key}=".lstrip() for key in suggestions(last, stat_keys(scene)) if f"{key}=" not in fold(head)]
    game, key = scene.game, fold(match[2])
    declared = game.file.stats.get(key)
    words = [*declared.named] if declared else []
    if key in LISTS or (declared and declared.kind == "words"):
        words = [*game.damage_words, *(each.name for each in game.offered if key == "immune")]
    return [f"{match[1]}{match[2]}={match[3]}{each}" for each in suggestions(match[4], words)] or [typed]


def stakes(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return suggestions(typed, scene.game.file.stakes)


@cache
def _zones() -> list[str]:
    return sorted(available_timezones())


def timezone(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return suggestions(typed, _zones())


def penalty(scene: Scene, typed: str, filled: Filled) -> list[str]:
    words, stats = scene.game.words, scene.game.file.stats
    amount = match[0].strip() if (match := re.match(r" *[-+−]?\d+", typed)) else "-1"
    labels = [words.tests, words.attack, "all rolls", *(stat.label for stat in stats.values() if stat.kind == "number")]
    offered = [f"{amount} {label}" for label in labels] + [f"{words.disadvantage} on {label}" for label in labels[:3]]
    return suggestions(typed, offered)
