"""When the database fails, the user is told that nothing changed, and that is true."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from engine.store.database import Unsure
from tests.databases import SERVER, opened, sql
from tests.driver import Table

pytestmark = pytest.mark.logs_errors
HIT = "/hp damage target:Mira amount:3"


@asynccontextmanager
async def locked(table):
    async with opened(table.url) as database, database.engine.connect() as connection:
        await connection.exec_driver_sql("BEGIN IMMEDIATE" if database.file else "LOCK step IN EXCLUSIVE MODE")
        yield


@asynccontextmanager
async def read_only(table):
    """Until the bot opens a new connection, as it does after a failure. File modes don't stop root."""
    database = table.engine.repo.database
    await database.writer.run(
        "PRAGMA query_only = ON" if database.file else "SET default_transaction_read_only = on", ()
    )
    yield


@asynccontextmanager
async def failing_commits(table):
    """A deferred constraint, so that the insert succeeds and its commit does not."""
    database = table.engine.repo.database
    if database.file:
        await database.writer.run("PRAGMA foreign_keys = ON", ())
        await sql(table.url, "CREATE TABLE trap (id INTEGER REFERENCES channel DEFERRABLE INITIALLY DEFERRED)")
        await sql(table.url, "CREATE TRIGGER trap AFTER INSERT ON step BEGIN INSERT INTO trap VALUES (0); END")
        yield
        await sql(table.url, "DROP TRIGGER trap")
    else:
        trap = "CONSTRAINT trap FOREIGN KEY (channel) REFERENCES departure DEFERRABLE INITIALLY DEFERRED NOT VALID"
        await sql(table.url, f"ALTER TABLE step ADD {trap}")
        yield
        await sql(table.url, "ALTER TABLE step DROP CONSTRAINT trap")


@pytest.mark.parametrize("failure", [locked, read_only, failing_commits])
async def test_a_change_that_cannot_be_stored_did_not_happen(url, tmp_path, failure, monkeypatch, caplog):
    monkeypatch.setattr("engine.store.database.LOCKED_FOR", 0.1)
    async with Table(url, tmp_path) as table:
        await table.fight()
        async with failure(table):
            seen = await table.gm(HIT)
            assert seen.private
            assert "nothing changed" in seen
            assert await table.hp("Mira") == 20
        assert f"table={table.channel.id} command=/hp damage the database failed" in caplog.text
        assert "HP 20/20" in table.tracker
        assert "HP 20 → 17" in await table.gm(HIT)
        await table.restart()
        assert await table.hp("Mira") == 17


async def test_a_full_disk_keeps_exactly_what_was_confirmed(table, caplog):
    await table.fight()
    await table.engine.repo.database.writer.run("PRAGMA max_page_count = 1", ())  # no more than it has now
    left = 20
    while "nothing changed" not in await table.gm("/hp damage target:Mira amount:1"):
        left -= 1
        assert left > 0
    assert "disk is full" in caplog.text
    assert await table.hp("Mira") == left
    await table.restart()
    assert await table.hp("Mira") == left


async def test_a_question_that_cannot_be_stored_is_not_asked(url, tmp_path):
    async with Table(url, tmp_path) as table:
        await table.fight()
        await sql(url, "DROP TABLE pending")
        assert "nothing changed" in await table.gm("/table delete")


@pytest.mark.parametrize(("took", "words", "hp"), [(True, "HP 20 → 17", 17), (False, "can't tell whether", 20)])
async def test_a_connection_that_breaks_during_a_commit_gets_an_honest_reply(table, monkeypatch, took, words, hp):
    await table.fight()
    writer = table.engine.repo.database.writer
    write = writer.run

    async def breaking(*arguments):
        if took:
            await write(*arguments)
        raise Unsure("connection lost")

    with monkeypatch.context() as patch:
        patch.setattr(writer, "run", breaking)
        assert words in await table.gm(HIT)
    assert await table.hp("Mira") == hp


@pytest.mark.parametrize("kind", ["postgres"])
async def test_the_game_goes_on_after_postgresql_has_been_away(url, tmp_path):
    async with Table(url, tmp_path) as table:
        await table.fight()
        name = table.engine.repo.database.url.database
        await sql(SERVER, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        await sql(SERVER, "SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname = :it", it=name)
        assert "nothing changed" in await table.gm(HIT)
        await sql(SERVER, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        assert "HP 20 → 17" in await table.gm(HIT)


@pytest.mark.parametrize("kind", ["postgres"])
async def test_a_statement_that_postgresql_never_answers_is_not_called_a_failure(url):
    async with opened(url) as database:
        with pytest.raises(Unsure):
            await database.writer.run("SELECT pg_terminate_backend(pg_backend_pid())", ())


async def test_on_a_slow_disk_the_reply_is_deferred_and_waits_for_the_commit(table, monkeypatch):
    await table.fight()
    steps, start, said_before = table.engine.repo.steps, len(table.env.http_requests), []
    append = steps.append

    async def slowly(*arguments):
        await asyncio.sleep(0.02)
        stored = await append(*arguments)
        said_before.extend(each.json for each in table.env.http_requests[start:])
        return stored

    monkeypatch.setattr("cogs.delivery.outbox.PATIENCE", 0.001)
    monkeypatch.setattr(steps, "append", slowly)
    assert "HP 20 → 17" in (await table.gm(HIT)).aside
    assert said_before == [{"type": 5, "data": {"flags": 64}}]
