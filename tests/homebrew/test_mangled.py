"""Mangled homebrew gets a clear refusal or works, and never crashes, then or in play."""

import copy
import os
import random
import tomllib

import pytest
import tomli_w

from engine.commands.condition.add import AddCondition
from engine.commands.condition.lookup import ConditionInfo
from engine.commands.homebrew.upload import Upload
from engine.games.loader import SHIPPED, shipped_text, verify
from engine.games.mistakes import Mistakes
from engine.games.parsing import as_text
from tests.homebrew.kit import EXAMPLES, SALVAGE
from tests.homebrew.mangling import do, mangle, mangle_bytes, open_fight, places_in, play_on
from tests.properties.club import channels
from tests.properties.moves import Moves

SEEDS = range(int(os.environ.get("SEEDS", "8")))
SMALL = [SALVAGE, *EXAMPLES.values()]
GAMES = [tomllib.loads(text) for text in (SALVAGE, *map(shipped_text, SHIPPED))]
DONORS = places_in([*GAMES, *map(tomllib.loads, EXAMPLES.values())])


def verdict(data):
    """The file, or None once its refusal has proved fit to read."""
    try:
        return verify(as_text(data))
    except Mistakes as mistakes:
        found = mistakes.found
    assert found
    assert not [
        each for each in found if any(jargon in each for jargon in ("Input should", "function-", "instance of"))
    ]
    return None


@pytest.mark.parametrize("seed", SEEDS)
def test_a_mangled_file_is_taken_or_refused_in_plain_words(seed):
    chance = random.Random(seed)
    for _ in range(20):
        text = chance.choice(SMALL)
        verdict(mangle_bytes(chance, text.encode()))
        tree = tomllib.loads(text)
        for _ in range(chance.randint(1, 2) + len(tree) // 3):
            if tree:
                mangle(chance, tree, DONORS)
        verdict(tomli_w.dumps(tree).encode())


def drifted(chance):
    """A game after many small changes, each of which the loader took."""
    tree = copy.deepcopy(GAMES[0])
    for _ in range(60):
        mangle(chance, changed := copy.deepcopy(tree), DONORS)
        if (file := verdict(tomli_w.dumps(changed).encode())) and file.id:
            tree = changed
    return tree


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_mangled_game_that_is_taken_plays(tmp_path, seed):
    moves = Moves(seed)
    tree = drifted(moves)
    async with channels(tmp_path, 1) as [channel]:
        channel.log.append(text := tomli_w.dumps(tree))
        assert (await do(channel, Upload(text=text))).changed
        await open_fight(channel)
        for condition in (await channel.view()).game.offered:
            await do(channel, ConditionInfo(name=condition.name))
            await do(channel, AddCondition(target=moves.choice(("Mira", "Ogre")), name=condition.name))
        await play_on(channel, moves, 50)
        # The same fight goes on under other rules.
        await do(channel, Upload(text=tomli_w.dumps(drifted(moves))))
        await play_on(channel, moves, 30)
