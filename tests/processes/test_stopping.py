"""However the process ends, what it confirmed is there at the next start, once."""

import asyncio
import resource
import sqlite3
from contextlib import closing, suppress

import pytest
from sqlmodel import select

from tests.processes.fights import damage_taken, fight, hit
from tests.processes.standin import until


async def test_sigterm_lets_a_reply_out_and_the_tracker_follows_at_the_next_start(discord):
    bot = await discord.start()
    await fight(discord)
    await until(discord.tracker)
    with closing(sqlite3.connect(discord.folder / "bot.db", timeout=30)) as slow_disk:
        slow_disk.execute("BEGIN IMMEDIATE")
        waiting = asyncio.create_task(hit(discord))
        await asyncio.sleep(0)
        await discord.slash("gm", "help")  # answered after the hit has arrived
        bot.process.terminate()
        await asyncio.sleep(0.1)
    assert "HP 9000 → 8999" in (await waiting).text
    assert await bot.ended() == 0
    assert bot.output.splitlines()[-1].endswith("Stopped")
    assert "Traceback" not in bot.output
    assert not (discord.folder / "bot.db-wal").exists()

    await discord.start()
    await until(lambda: "HP 8999/9000" in discord.tracker())


async def test_sigterm_lets_a_recorded_nudge_out(discord):
    bot = await discord.start()
    await fight(discord)
    await until(discord.tracker)
    limited = discord.fail("POST /channels/.*/messages", 429)
    await discord.slash("gm", "table settings", {"nudge": "1 second"})
    await until(lambda: not limited.times)
    bot.process.terminate()
    assert await bot.ended() == 0
    assert "⏰" in discord.history()[-1]["content"]


async def test_kill_9_loses_nothing_and_doubles_nothing(discord):
    tables = range(discord.tables)
    confirmed = [0 for _ in tables]

    async def play(table):
        with suppress(ConnectionError):
            while "damage" in (await hit(discord, table)).text:
                confirmed[table] += 1

    bot = await discord.start()
    await asyncio.gather(*(fight(discord, table) for table in tables))
    playing = [asyncio.create_task(play(table)) for table in tables]
    await until(lambda: min(confirmed) > 20)
    await bot.kill()
    await discord.start()
    for task in playing:
        task.cancel()
    for table in tables:
        # One change may be stored and not yet confirmed.
        assert await damage_taken(discord, table) - confirmed[table] in (0, 1)
    assert "Round 2" in (await discord.press("ana", "End turn")).text


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_disk_that_takes_no_more_changes_nothing_until_there_is_room(discord):
    bot = await discord.start()
    await fight(discord)
    _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, ((discord.folder / "bot.db-wal").stat().st_size, most))
    refused = await hit(discord)
    assert refused.private
    assert "nothing changed" in refused.text
    assert await damage_taken(discord) == 0
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (most, most))
    assert "HP 9000 → 8999" in (await hit(discord)).text


async def test_the_schedule_lets_go_of_the_database_before_that_closes(table, monkeypatch):
    steps, began = [], asyncio.Event()

    async def slow_to_give_up(_):
        began.set()
        try:
            await asyncio.Event().wait()
        finally:
            await asyncio.sleep(0.01)
            steps.append("gave up")

    monkeypatch.setattr(table.engine.background, "expire_requests", slow_to_give_up)
    table.bot.get_cog("ScheduleCog").sweep.restart()
    await began.wait()
    await table.bot.remove_cog("ScheduleCog")
    assert steps == ["gave up"]


async def test_closing_the_database_waits_for_a_session_that_is_under_way(table):
    database, began = table.engine.repo.database, asyncio.Event()

    async def read_slowly():
        async with database.read() as session:
            began.set()
            await asyncio.sleep(0.05)
            return (await session.exec(select(1))).one()

    reading = asyncio.create_task(read_slowly())
    await began.wait()
    await database.close()
    assert reading.result() == 1
