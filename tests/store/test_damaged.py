"""A table whose stored state can't be read."""

import zlib

import pytest

from engine.commands.table.repair import Repair
from tests.databases import sql
from tests.driver import Table
from tests.store.engines import HIT, change, damage_taken, gm, open_table, running

pytestmark = pytest.mark.logs_errors
STATES = {
    "not compressed": b"\x00\xff",
    "not JSON": zlib.compress(b"{"),
    "a later format": zlib.compress(b'{"version":99}'),
    "an unknown game": zlib.compress(b'{"version":1,"table":{"game":"chess"}}'),
}


async def damage_newest(url, state=b"\x00\xff"):
    await sql(url, "UPDATE step SET state = :state WHERE revision = (SELECT max(revision) FROM step)", state=state)


async def is_kept(url, state=b"\x00\xff"):
    return await sql(url, "SELECT count(*) FROM step WHERE state = :state", state=state) == [(1,)]


@pytest.mark.parametrize("state", STATES.values(), ids=STATES)
async def test_it_is_kept_and_stops_no_other_table(url, tmp_path, state, caplog):
    async with Table(url, tmp_path) as table:
        await table.fight()
        await damage_newest(url, state)
        await table.restart()
        for line in ("/turn end", "/status target:Mira", "/encounter start", "/undo"):
            seen = await table.gm(line)
            assert seen.private
            assert "kept for repair" in seen
        assert await table.gm.suggest("/status target:M") == []
        assert f"table={table.channel.id} command=EndTurn" in caplog.text
        table.channel = table.guild.create_text_channel("other")
        assert "Mira's turn" in await table.fight()
        assert await is_kept(url, state)


async def test_the_gm_can_go_on_from_the_last_good_state(table):
    await table.fight()
    await table.gm("/hp damage target:Mira amount:3")
    await table.gm("/hp damage target:Mira amount:4")
    await damage_newest(table.url)
    await table.restart()
    await table.ana("/turn end")
    assert (await table.ana.press("last good state")).private
    await table.gm("/turn end")
    assert "went back 1 change" in await table.gm.press("last good state")
    assert "HP 17/20" in table.tracker
    await table.gm("/undo")
    assert await table.hp("Mira") == 20


async def test_pruning_spares_it(url, tmp_path):
    async with running(url, tmp_path) as engine:
        await open_table(engine)
        await change(engine, HIT)
        await damage_newest(url)
        await engine.run(gm(), Repair())
        for _ in range(200):
            await change(engine, HIT)
        assert await damage_taken(engine) == 200
    assert await is_kept(url)


async def test_unreadable_notes_about_a_tracker_give_a_new_one(table):
    await table.fight()
    await sql(table.url, "UPDATE channel SET board = '[1'")
    await table.restart()
    await table.gm("/hp damage target:Mira amount:3")
    assert "HP 17/20" in table.tracker
