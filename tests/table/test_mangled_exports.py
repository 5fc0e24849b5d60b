"""A mangled export gets a clear refusal or works, and never crashes, then or in play."""

import json
import os

import pytest

from engine.commands.homebrew.upload import Upload
from engine.commands.table.export_import import ExportTable, ImportTable
from tests.homebrew.kit import EXAMPLES
from tests.homebrew.mangling import ODDITIES, do, mangle, mangle_bytes, open_fight, play_on
from tests.properties.club import GAMES, channels
from tests.properties.moves import Moves


def mangled(chance, data):
    if chance.random() < 0.1:
        return mangle_bytes(chance, data).decode(errors="replace")
    tree = json.loads(data)
    parts = [tree, tree["table"]["encounter"], tree["table"]["prompts"], tree["table"]["creatures"]]
    for _ in range(chance.randint(1, 3)):
        mangle(chance, chance.choice([part for part in parts if part]), odd=(*ODDITIES, None))
    return json.dumps(tree)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "6"))))
async def test_a_mangled_export_is_refused_and_changes_nothing_or_is_taken_and_plays(tmp_path, seed):
    moves = Moves(seed)
    async with channels(tmp_path, 21) as [home, *others]:
        await open_fight(home, GAMES[seed % len(GAMES)])
        await do(home, Upload(text=EXAMPLES["Dread"]))
        await play_on(home, moves, 50)
        [(_, data)] = (await do(home, ExportTable())).reply.files
        for channel in others:
            channel.log = home.log
            outcome = await do(channel, ImportTable(text=mangled(moves, data)))
            if (await channel.loaded()).revision:
                await play_on(channel, moves, 15)
            else:
                assert outcome.reply.private
                assert "that file" in outcome.reply.text.lower()
