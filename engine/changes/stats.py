"""The `stats` option: `ap=4 speed=9 immune=Poisoned`."""

import re
from dataclasses import replace

from engine.base.dice import LARGEST, whole
from engine.base.errors import Refusal
from engine.base.matching import did_you_mean, several, word
from engine.base.text import echo, fold, listed, plain, quote, squash
from engine.changes.reading import find_condition
from engine.rules.scene import Scene
from engine.state.creature import Creature

LISTS = ("resist", "vulnerable", "immune")
_ALSO = {
    "resistance": "resist",
    "resistant": "resist",
    "resists": "resist",
    "vulnerability": "vulnerable",
    "immunity": "immune",
    "type": "types",
}
_NOTHING = ("", "none", "-")


def stat_keys(scene: Scene) -> list[str]:
    typed = [key for key, stat in scene.game.file.stats.items() if not stat.derived]
    return [*typed, *map(squash, scene.traits), *LISTS]


def with_stats(scene: Scene, creature: Creature, typed: str) -> Creature:
    """Keys that are not typed keep their values; `key=none` clears one."""
    if not (text := plain(typed)):
        return creature
    before, *pairs = re.split(r"(?:^|[ ,;]+)(\w+) ?[=:] ?", text)
    if before or not pairs:
        raise Refusal(
            f"I can't read {echo(before or text)} in `stats`. "
            f"Write pairs such as `{stat_keys(scene)[0]}=4 immune=Fire`."
        )
    stats, lists, keys = dict(creature.stats), dict(creature.lists), stat_keys(scene)
    for name, value in zip(pairs[::2], pairs[1::2], strict=True):
        key, value = fold(name) if fold(name) in keys else _ALSO.get(fold(name), squash(name)), value.strip(" ,;")
        if key not in keys:
            hint = did_you_mean(name, keys) or f" It has {listed(f'`{each}`' for each in keys[:40])}."
            raise Refusal(f"{quote(scene.game.name)} has no stat {echo(name)}.{hint}")
        declared = scene.game.file.stats.get(key)
        if fold(value) in _NOTHING:
            stats.pop(key, None)
            lists.pop(key, None)
        elif key in LISTS or (declared and declared.kind == "words"):
            lists[key] = _words(scene, key, value)
        elif declared and declared.named and not re.search(r"\d", value):
            stats[key] = declared.named[word(value, declared.named, quote(declared.label))]
        else:
            stats[key] = whole(re.sub(r"(?i) ?(m|ft|feet)$", "", value), f"`{key}`", -LARGEST)
    if max(len(stats), len(lists)) > 60:
        raise Refusal("A creature can have 60 stats at most.")
    return replace(creature, stats=stats, lists=lists)


def _words(scene: Scene, key: str, typed: str) -> tuple[str, ...]:
    game, found = scene.game, list[str]()
    for part in several(typed)[:30]:
        if key == "immune" and fold(part) not in map(fold, game.damage_words):
            try:
                found.append(find_condition(game, part).condition.name)
                continue
            except Refusal as refusal:
                if "Did you mean" in str(refusal):
                    raise
        found += game.damage_types(part)
    return tuple(dict.fromkeys(found))


def shown_stats(scene: Scene, creature: Creature) -> str:
    declared, traits = scene.game.file.stats, {squash(trait): trait for trait in scene.traits}
    parts = []
    for key, value in creature.stats.items():
        stat = declared.get(key)
        named = next((name.title() for name, number in stat.named.items() if number == value), value) if stat else value
        parts.append(f"{stat.label if stat else traits.get(key, key)} {named}")
    return " · ".join(parts + [f"{key.title()}: {', '.join(words)}" for key, words in creature.lists.items()])
