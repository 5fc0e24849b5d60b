"""Neither the file nor memory grows without end."""

import asyncio
import gc

from engine.commands.table.delete import DeleteTable
from engine.commands.undo.intents import Redo, Undo
from engine.repository.tables import Loaded
from tests.databases import sql
from tests.store.engines import HIT, change, damage_taken, gm, open_table, running


async def repeat(engine, intent, times):
    for _ in range(times):
        await change(engine, intent)


async def test_old_steps_go_and_a_hundred_can_be_undone_after_a_restart(url, tmp_path):
    async with running(url, tmp_path) as engine:
        await open_table(engine)
        await repeat(engine, HIT, 300)
    [(steps,)] = await sql(url, "SELECT count(*) FROM step")
    assert steps <= 151
    async with running(url, tmp_path) as engine:
        await repeat(engine, Undo(), 100)
        assert await damage_taken(engine) == 200
        assert "nothing to undo" in (await engine.run(gm(), Undo())).reply.text
        await repeat(engine, Redo(), 100)
        assert await damage_taken(engine) == 300


async def test_the_file_stops_growing(tmp_path):
    path, sizes = tmp_path / "bot.db", []
    async with running(path, tmp_path) as engine:
        await open_table(engine)
        for _ in range(3):
            await repeat(engine, HIT, 400)
            sizes += await sql(path, "PRAGMA page_count")
    assert sizes[-1][0] <= sizes[0][0] * 1.15


async def test_unanswered_questions_do_not_pile_up(url, tmp_path, monkeypatch):
    monkeypatch.setattr("engine.store.pending.PENDING_A_CHANNEL", 5)
    async with running(url, tmp_path) as engine:
        await open_table(engine)
        for _ in range(20):
            [confirm] = (await engine.run(gm(), DeleteTable())).reply.controls
        assert await sql(url, "SELECT count(*) FROM pending") == [(6,)]
        assert "erased" in (await engine.press(gm(), confirm.code, {})).reply.text


async def test_idle_tables_leave_memory_and_come_back_whole(tmp_path, monkeypatch):
    def in_memory():
        gc.collect()
        return sum(isinstance(each, Loaded | asyncio.Lock) for each in gc.get_objects())

    monkeypatch.setattr("engine.repository.tables._THINGS_HELD", 220)  # twenty of these tables
    async with running(tmp_path / "bot.db", tmp_path) as engine:
        for channel in range(1, 201):
            await open_table(engine, channel)
            await change(engine, HIT, channel)
            if channel == 30:
                held = in_memory()
        assert in_memory() <= held
        assert await damage_taken(engine, 1) == 1


async def test_an_idle_tracker_leaves_memory(table):
    await table.fight()
    await table.env.advance_time(60)
    assert not table.bot.outbox.trackers._jobs
    await table.gm("/hp damage target:Mira amount:3")
    assert len(table.channel.pinned_messages()) == 1
    assert "HP 17/20" in table.tracker
