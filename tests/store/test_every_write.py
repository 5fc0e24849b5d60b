"""A failure at any write leaves memory, the disk and the reply in agreement, and the request can be made again."""

import itertools
from contextlib import contextmanager

import pytest
from sqlalchemy import event
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import SQLModel

from engine.store.database import StoreError
from tests.databases import sql
from tests.driver import Table
from tests.homebrew.kit import bring_in, export, go_to_new_channel, hexed, upload
from tests.store.test_damaged import damage_newest

pytestmark = pytest.mark.logs_errors

TRACKER = "UPDATE channel SET board"


class DiskFull(SQLAlchemyError):
    sqlstate = "53100"


@contextmanager
def failing(table, nth):
    """Fails the nth statement or commit that writes, other than a tracker's. Yields a list of what failed."""
    database, count, failed = table.engine.repo.database, itertools.count(1), []
    engine, run = database.engine.sync_engine, database.writer.run

    def attempt(statement, wire=False):
        if not statement.startswith(("SELECT", "PRAGMA", "BEGIN", TRACKER)) and next(count) == nth:
            failed.append(statement)
            raise StoreError("the disk failed") if wire else DiskFull("the disk failed")

    async def wired(statement, values):
        attempt(statement, wire=True)
        return await run(statement, values)

    def executing(connection, cursor, statement, *_):
        connection.info["last"] = statement
        attempt(statement)

    def committing(connection):
        if not connection.info.get("last", "").startswith(TRACKER):
            attempt("COMMIT")

    listeners = {"before_cursor_execute": executing, "commit": committing}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database.writer, "run", wired)
        for name, listener in listeners.items():
            event.listen(engine, name, listener)
        yield failed
        for name, listener in listeners.items():
            event.remove(engine, name, listener)


async def disk(table):
    queries = {name: f"SELECT * FROM {name}" for name in SQLModel.metadata.tables}
    queries["channel"] = "SELECT id, guild FROM channel"
    return {name: set(await sql(table.url, query)) for name, query in queries.items()}


async def opening(table):
    await go_to_new_channel(table)
    return lambda: table.gm("/encounter start")


async def joining(table):
    return lambda: table.ben("/join name:Bram hp:9")


async def undoing_beneath_a_secret(table):
    await table.ana("/hp damage target:Ogre amount:5")
    await table.add("Mira", "Dazed", "secret:yes")
    return lambda: table.ana("/undo")


async def redoing_beneath_a_secret(table):
    await table.ana("/hp damage target:Ogre amount:5")
    await table.ana("/undo")
    await table.add("Mira", "Dazed", "secret:yes")
    return lambda: table.ana("/redo")


async def moving(table):
    await go_to_new_channel(table)
    return lambda: table.gm("/table move from:table")


async def importing(table):
    await upload(table.gm, hexed())
    data = await export(table)
    await go_to_new_channel(table)
    await table.gm("/encounter start")
    await bring_in(table.gm, data)
    return lambda: table.gm.press("Confirm")


async def deleting(table):
    await table.gm("/table delete")
    return lambda: table.gm.press("Confirm")


async def confirming(table):
    await table.gm("/encounter end")
    return lambda: table.gm.press("Confirm")


async def repairing(table):
    await table.gm("/hp damage target:Mira amount:3")
    await damage_newest(table.url)
    await table.restart()
    await table.gm("/party")
    return lambda: table.gm.press("last good state")


REQUESTS = [
    opening, joining, undoing_beneath_a_secret, redoing_beneath_a_secret, moving, importing, deleting, confirming,
    repairing,
]  # fmt: skip


@pytest.mark.parametrize("prepare", REQUESTS)
async def test_a_request_is_stored_whole_or_not_at_all(url, tmp_path, prepare):
    async with Table(url, tmp_path) as table:
        await table.fight()
        request = await prepare(table)
        before, shown = await disk(table), (await table.gm("/gm")).text
        for nth in itertools.count(1):
            with failing(table, nth) as failed:
                seen = await request()
            if not failed:
                break
            assert seen.private
            assert "nothing changed" in seen, failed
            assert await disk(table) == before, failed
            assert (await table.gm("/gm")).text == shown
        assert nth > 1
        assert (await disk(table))["step"] != before["step"]
        shown = (await table.gm("/gm")).text
        await table.restart()
        assert (await table.gm("/gm")).text == shown


async def keeping_fresh(table):
    await table.gm("/hp damage target:Ogre amount:5")
    await table.gm("/encounter save name:Cave")
    return "fresh instead", "prepared"


async def correcting_a_prepared_name(table):
    await table.gm("/encounter save name:Cavern")
    await table.gm("/encounter prepare name:Cavren drop:Ogre")
    return "Cavern", "prepared"


async def correcting_a_beasts_name(table):
    await table.gm("/bestiary save target:Ogre")
    await table.gm("/bestiary remove name:Orge")
    return "Ogre", "beast"


async def removing_homebrew(table):
    await table.gm("/homebrew create name:Hexed penalty:-1 attacks")
    await table.gm("/homebrew remove name:Hex")
    return "Confirm", "homebrew"


async def replacing_homebrew(table):
    await table.gm("/homebrew create name:Hexed penalty:-1 attacks")
    await table.gm("/homebrew create name:Hexed penalty:-2 attacks")
    return "Confirm", "homebrew"


@pytest.mark.parametrize(
    "offer",
    [keeping_fresh, correcting_a_prepared_name, correcting_a_beasts_name, removing_homebrew, replacing_homebrew],
)
async def test_a_one_press_button_is_used_up_only_with_what_it_stores_beyond_the_table(fight, offer):
    label, changes = await offer(fight)
    before = await disk(fight)
    for nth in itertools.count(1):
        with failing(fight, nth) as failed:
            seen = await fight.gm.press(label)
        if (after := await disk(fight))[changes] != before[changes]:
            break
        assert "nothing changed" in seen
        assert after == before, failed
    assert nth > 1
    assert before["pending"].isdisjoint(after["pending"])


async def test_forgetting_says_that_it_failed_until_all_is_erased(url, tmp_path):
    async with Table(url, tmp_path) as table:
        await table.fight()
        await table.ana("/forget-me")
        before, nth = await disk(table), 1
        while (now := await disk(table))["step"] == before["step"]:
            assert now == before
            with failing(table, nth):
                assert "some of it may be left" in (seen := await table.ana.press("Confirm"))
            nth += 1
        assert "Ogre's turn" in seen.announced
        assert "is erased" in await table.ana.press("Confirm")
        assert (await disk(table))["seat"] == {(table.gm.id, table.channel.id)}


async def test_an_answer_that_leads_to_another_question_is_used_up(table):
    await table.fight()
    first = await table.gm("/table delete")
    await table.gm("/hp damage target:Mira amount:3")
    await table.gm.press("Confirm")
    assert "already been answered" in await table.gm.press("Confirm", on=first)
