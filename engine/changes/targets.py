"""Finding the creatures that a typed target means. Only what the asker can see is ever found or named."""

import re
from collections.abc import Iterable

from engine.base.errors import Refusal
from engine.base.matching import candidates, did_you_mean
from engine.base.text import clean, echo, fold, listed, quote, shorten, squash
from engine.rules.play import Play
from engine.rules.scene import Scene
from engine.state.creature import Creature

CROWDS = ("party", "enemies", "all")
_SAME = {"everyone": "all", "me": "me", "self": "me", "myself": "me"}
_RANGE = re.compile(r"(.+?) ?(\d{1,6}) ?- ?(\d{1,6})")
_REFERENCE = re.compile(r"§(-?\d{1,10})")


def reference(*creatures: Creature) -> str:
    """How a button names creatures, so that it still works after one is renamed."""
    return ",".join(f"§{creature.id}" for creature in creatures)


def is_reserved(name: str) -> bool:
    return squash(name) in CROWDS or name.startswith("§")


def groups(scene: Scene) -> dict[str, list[Creature]]:
    found: dict[str, list[Creature]] = {}
    for creature in scene.creatures:
        if creature.group:
            found.setdefault(creature.group, []).append(creature)
    return found


def find_many(scene: Scene, typed: str, user: int = 0) -> list[Creature]:
    creatures = scene.creatures
    exact = {fold(creature.name): creature for creature in creatures}
    if fold(typed) in exact:
        return [exact[fold(typed)]]
    parts, found, start = [part.strip() for part in clean(typed).split(",")], list[Creature](), 0
    if len(parts) > 200:
        raise Refusal("That is too many names. Use a group, a range such as `Goblin 1-4`, or `enemies`.")
    while start < len(parts):
        # A name may have commas of its own.
        ends = range(min(len(parts), start + 8), start, -1)
        end = next((end for end in ends if fold(", ".join(parts[start:end])) in exact), None)
        if end:
            found.append(exact[fold(", ".join(parts[start:end]))])
        elif part := parts[start]:
            # "Goblin 1, 3" goes on from the name before.
            stem = re.fullmatch(r"(.+) \d+", found[-1].name) if found and re.fullmatch(r"[\d -]+", fold(part)) else None
            found += _find(scene, f"{stem[1]} {part}" if stem else part, user)
        start = end or start + 1
    if not found:
        raise Refusal("Give a target: a name, several with commas, `party`, `enemies` or `all`.")
    return list({creature.id: creature for creature in found}.values())


def _find(scene: Scene, typed: str, user: int) -> list[Creature]:
    creatures = scene.creatures
    if match := _REFERENCE.fullmatch(typed):
        if found := [creature for creature in creatures if creature.id == int(match[1])]:
            return found
        raise Refusal("That creature is no longer at this table.")
    names = groups(scene) | {creature.name: [creature] for creature in creatures}
    word = _SAME.get(squash(typed), squash(typed))
    if not any(squash(name) == squash(typed) for name in names):
        if word in (*CROWDS, "me"):
            return _crowd(scene, word, user)
        if (match := _RANGE.fullmatch(fold(typed))) and (found := _range(creatures, *match.groups())):
            return found
    meant = candidates(typed, names)
    if len(meant) == 1:
        return meant[0]
    if meant:
        options = [name for name, each in names.items() if any(each is one for one in meant)]
        raise Refusal(f"{echo(typed)} could be {_some(options, 'or')}. Type more of the name.")
    if " and " in typed:
        return [creature for part in typed.split(" and ") for creature in _find(scene, part, user)]
    hint = did_you_mean(typed, names) or (
        f" Here are {_some(names, 'and')}." if names else " Add someone with `/join` or `/combatant add`."
    )
    raise Refusal(f"Nobody here is called {echo(typed)}.{hint}")


def _some(names: Iterable[str], last: str) -> str:
    names = [quote(shorten(name, 60)) for name in names]
    return listed(names if len(names) <= 10 else [*names[:9], f"{len(names) - 9} more"], last)


def _crowd(scene: Scene, word: str, user: int) -> list[Creature]:
    present = [creature for creature in scene.creatures if creature.presence == "here"]
    found = {
        "all": present,
        "party": [creature for creature in present if creature.party],
        "enemies": [creature for creature in present if not creature.party],
        "me": [creature for creature in present if user and creature.player == user],
    }[word]
    if not found:
        raise Refusal(f"`{word}` is nobody just now. `/encounter show` lists who is here.")
    return found


def _range(creatures: list[Creature], stem: str, first: str, last: str) -> list[Creature]:
    stems: dict[str, list[Creature]] = {}
    low, high = sorted((int(first), int(last)))
    for creature in creatures:
        if match := re.fullmatch(r"(.+) (\d{1,6})", creature.name):
            stems.setdefault(match[1], []).extend([creature] * (low <= int(match[2]) <= high))
    meant = candidates(stem, stems) or candidates(stem.removesuffix("s"), stems)
    if len(meant) > 1:
        options = [name for name, each in stems.items() if any(each is one for one in meant)]
        raise Refusal(f"{echo(stem)} could be {_some(options, 'or')}. Type more of the name.")
    return meant[0] if meant else []


def find_one(scene: Scene, typed: str, user: int = 0) -> Creature:
    found = find_many(scene, typed, user)
    if len(found) > 1:
        raise Refusal(f"{echo(typed)} means {_some((each.name for each in found), 'and')}. Name just one here.")
    return found[0]


def own(scene: Scene, user: int) -> list[Creature]:
    """Whom the asker most likely speaks for: their acting creature, or a player's characters."""
    gm = user in scene.table.gms
    acting = [each for each in scene.acting if each.player == user or (gm and not each.player)]
    return acting or ([] if gm else [each for each in scene.owned_by(user) if each.presence == "here"])


def targets(play: Play, typed: str) -> list[Creature]:
    """Naming a hidden creature makes the reply private, since anyone can read a public command's options."""
    found = find_many(play.view, typed, play.asker.user)
    if any(creature.hidden for creature in found):
        try:
            seen = {creature.id for creature in find_many(play.public, typed, play.asker.user)}
        except Refusal:
            seen = set()
        play.private |= seen != {creature.id for creature in found if not creature.hidden} or not seen
    return found


def one(play: Play, typed: str) -> Creature:
    creature = find_one(play.view, typed, play.asker.user)
    play.private |= creature.hidden
    return creature


def doer(play: Play, typed: str, victims: list[Creature]) -> tuple[Creature | None, bool]:
    """Who did it, and whether that is an assumption. Nobody is assumed to have done it to themselves."""
    if typed:
        return one(play, typed), False
    likely = own(play.public, play.asker.user)
    sure = len(likely) == 1 and likely[0].id not in {victim.id for victim in victims}
    return (likely[0], True) if sure else (None, False)
