"""The `stats` option: `ap=4 speed=9 immune=Fire`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from engine.base.dice import LARGEST, whole
from engine.base.errors import Refusal
from engine.base.matching import did_you_mean, nearest, several, word
from engine.base.text import echo, fold, listed, plain, quote, squash
from engine.changes.reading import UnknownCondition, find_condition
from engine.games.game import Game
from engine.rules.scene import Scene
from engine.state.creature import Creature

LISTS = ("resist", "vulnerable", "immune")
_ALSO = {
    "resistance": "resist",
    "resistant": "resist",
    "resists": "resist",
    "vulnerability": "vulnerable",
    "immunity": "immune",
    "immunities": "immune",
    "type": "types",
}
_KEY = re.compile(r"(?:^|[ ,;])([^\W\d]\w*)(?: ?[=:] ?| (?=[-+]?\d))")
_MOST_STATS, _MOST_WORDS = 60, 30
_NOTHING = ("", "none", "-")


def stat_keys(scene: Scene) -> list[str]:
    typed = [key for key, stat in scene.game.file.stats.items() if not stat.derived]
    return [*typed, *map(squash, scene.traits), *LISTS]


def with_stats(scene: Scene, creature: Creature, typed: str) -> Creature:
    """Keys that are not typed keep their values; `key=none` clears one."""
    stats, lists = dict(creature.stats), dict(creature.lists)
    for key, value in _pairs(scene, plain(typed)):
        declared = scene.game.file.stats.get(key)
        if fold(value) in _NOTHING:
            stats.pop(key, None)
            lists.pop(key, None)
        elif key in LISTS or (declared and declared.kind == "words"):
            lists[key] = _words(scene.game, key, value)
        elif declared and declared.named and not re.search(r"\d", value):
            stats[key] = declared.named[word(value, declared.named, quote(declared.label))]
        else:
            stats[key] = whole(re.sub(r"(?i) ?(m|ft|feet)$", "", value), f"`{key}`", -LARGEST)
    if max(len(stats), len(lists)) > _MOST_STATS:
        raise Refusal(f"A creature can have {_MOST_STATS} stats at most. Clear some with `key=none`.")
    return replace(creature, stats=stats, lists=lists)


def _pairs(scene: Scene, text: str) -> Iterator[tuple[str, str]]:
    keys = stat_keys(scene)
    before, *pairs = _KEY.split(text)
    if before:
        raise Refusal(f"I can't read {echo(before)} in `stats`. Write pairs such as `{keys[0]}=4 immune=Fire`.")
    for name, value in zip(pairs[::2], pairs[1::2], strict=True):
        key = fold(name) if fold(name) in keys else _ALSO.get(fold(name), squash(name))
        if key in ("hp", "initiative") and key not in keys:
            raise Refusal(f"{echo(name)} has an option of its own. Take it out of `stats`, and give it as `{key}`.")
        if key not in keys:
            hint = did_you_mean(name, keys) or f" It has {listed(f'`{each}`' for each in keys[:40])}."
            raise Refusal(f"{quote(scene.game.name)} has no stat {echo(name)}.{hint}")
        yield key, value.strip(" ,;.")


def _words(game: Game, key: str, typed: str) -> tuple[str, ...]:
    parts = several(typed)
    if len(parts) > _MOST_WORDS:
        raise Refusal(f"`{key}` takes {_MOST_WORDS} words at most. Leave some out.")
    read = _immunities if key == "immune" else Game.damage_types
    return tuple(dict.fromkeys(each for part in parts for each in read(game, part)))


def _immunities(game: Game, typed: str) -> tuple[str, ...]:
    """A word that is both, such as Poison, is the damage type."""
    if fold(typed) in map(fold, game.damage_words):
        return game.damage_types(typed)
    try:
        return (find_condition(game, typed).condition.name,)
    except UnknownCondition:
        words = [each for each in typed.split() if fold(each) != "damage"]
        if 1 < len(words) <= _MOST_WORDS:
            return tuple(found for each in words for found in _immunities(game, each))
        if nearest(typed, game.names, 0.7):
            raise
    return game.damage_types(typed)


def shown_stats(scene: Scene, creature: Creature) -> str:
    declared, traits = scene.game.file.stats, {squash(trait): trait for trait in scene.traits}
    parts = []
    for key, value in creature.stats.items():
        stat = declared.get(key)
        named = next((name.title() for name, number in stat.named.items() if number == value), value) if stat else value
        parts.append(f"{stat.label if stat else traits.get(key, key)} {named}")
    return " · ".join(parts + [f"{key.title()}: {', '.join(words)}" for key, words in creature.lists.items()])
