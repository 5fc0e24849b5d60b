"""/table delete, /forget-me and the removal of the bot really erase, as the database's files show."""

import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from tests.homebrew.kit import addition, bring_in, export, go_to_new_channel, go_to_new_server, hexed, upload

DAY = 86400


def stored(table):
    """All that the database's files give up to someone who searches their bytes, free pages and log included."""
    raw = b"".join(path.read_bytes() for path in Path(table.folder).glob("test.db*"))
    found = [raw]
    with closing(sqlite3.connect(table.url)) as database:
        rows = [line.encode() for line in database.iterdump()]
        states = [state for (state,) in database.execute("SELECT state FROM step")]
    found += [*rows, *map(zlib.decompress, filter(None, states))]
    return b"\n".join(found)


def states(table, holding=""):
    """The start of each stored state, compressed, as it would lie in a page that was freed but not wiped."""
    with closing(sqlite3.connect(table.url)) as database:
        found = [state for (state,) in database.execute("SELECT state FROM step")]
    return [state[:80] for state in found if str(holding).encode() in zlib.decompress(state)]


def traces(table, *things):
    found = stored(table)
    return [each for each in things if (each if isinstance(each, bytes) else str(each).encode()) in found]


async def test_delete_asks_and_then_leaves_no_trace_in_the_file(table):
    await table.fight()
    await table.add("Mira", "Dazed", "note:A private joke")
    await bring_in(table.gm, await export(table))  # never confirmed, so it waits behind its button
    things = ["Mira", "A private joke", table.ana.id, table.gm.id, table.channel.id, *states(table)]

    assert "can't be undone" in await table.gm("/table delete")
    assert traces(table, *things) == things
    assert "erased" in await table.gm.press("Confirm")
    assert traces(table, *things) == []
    assert table.tracker == ""
    for command in ("/undo", "/history", "/table export"):
        assert "no table" in await table.gm(command)


async def test_delete_spares_other_tables_and_the_shelf(table):
    await table.fight()
    first = await go_to_new_channel(table)
    await upload(table.gm, hexed())
    await table.gm("/table delete")
    await table.gm.press("Confirm")
    table.channel = first
    await table.gm("/homebrew use name:Extras")
    assert "AP -2" in await table.add("Mira", "Hexed")


async def test_only_a_gm_or_a_manager_deletes(table):
    await table.ana("/encounter start")
    await table.ben("/join name:Tomas")
    assert "Only the GM" in await table.ben("/table delete")
    await table.gm("/table delete")
    assert "erased" in await table.gm.press("Confirm")


async def test_a_table_that_was_undone_to_nothing_can_still_be_erased(table):
    await table.ana("/encounter start")
    await table.ana("/undo")
    await table.ana("/table delete")
    await table.ana.press("Confirm")
    assert traces(table, table.ana.id) == []


async def test_an_old_confirmation_does_not_erase_a_newer_table(table):
    await table.fight()
    data = await export(table)
    question = await table.gm("/table delete")
    await bring_in(table.gm, data)
    await table.gm.press("Confirm")
    await table.gm.press("Confirm", on=question)
    assert await table.hp("Mira") == 20


async def test_forget_me_leaves_no_trace_in_the_file(table):
    await upload(table.ana, addition("[conditions.Hexed]", "Her own rules"))
    await table.ana("/encounter prepare name:Ambush creature:Bandit")
    await go_to_new_server(table)
    await table.fight()
    await table.add("Ogre", "Frightened", "source:Mira tg:10")
    await table.gm("/condition add target:Mira name:Unheard of")  # its offer waits behind a button
    await table.ana("/hp damage target:Ogre amount:3")
    await table.ana("/turn end")
    hers = states(table, holding=table.ana.id)
    things = ["Mira", "Her own rules", "Bandit", table.ana.id, *hers]

    assert "2 tables" in await table.ana("/forget-me")
    assert traces(table, *things) == things
    assert "erased" in await table.ana.press("Confirm")
    assert traces(table, *things) == []
    assert "Mira" not in table.tracker
    assert "from someone" in await table.status("Ogre")
    assert await table.hp("Ogre") == 37


async def test_the_fight_goes_on_when_the_acting_player_is_forgotten(table):
    await table.fight()
    await table.ana("/forget-me")
    await table.ana.press("Confirm")
    await table.restart()
    assert "Ogre's turn" in table.tracker
    assert "Round 2" in await table.end_turns()


async def test_a_forgotten_gm_leaves_the_players_their_table(table):
    await table.ben("/encounter start")
    await table.ana("/join name:Mira hp:20")
    await table.ben("/forget-me")
    await table.ben.press("Confirm")
    assert traces(table, table.ben.id) == []
    assert "Mira" in await table.ana("/party")
    await table.gm("/table gm")
    assert "Mira's turn" in await table.gm("/turn start")


async def test_homebrew_that_runs_without_end_cannot_keep_someone(table):
    await table.fight()
    endless = 'triggers = { on = ["turn_start", "damaged"], when = "round > 0", do = { damage = 1 } }'
    await upload(table.gm, addition(f"[conditions.Hexed]\n{endless}"))
    await table.add("Ogre", "Hexed")
    await table.ana("/forget-me")
    assert "erased" in await table.ana.press("Confirm")
    assert traces(table, "Mira", table.ana.id) == []
    assert await table.conditions("Ogre") == {"Hexed"}


async def test_forget_me_works_in_a_direct_message(table):
    await table.fight()
    user = table.ana.actor.user
    question = await user.slash("forget-me")
    await user.click(question.response.message, label="Confirm")
    assert traces(table, "Mira") == []


@pytest.fixture
async def sweep(table):
    await table.fight()
    await upload(table.gm, hexed())
    await table.gm("/encounter prepare name:Ambush creature:Bandit")

    async def sweep(day, *, listed=False, ours=True):
        await table.engine.background.sweep_servers(day * DAY, [table.guild.id] * listed, lambda guild: ours)
        return traces(table, "Mira", "Hexed", "Bandit", table.guild.id, table.ana.id)

    return sweep


async def test_a_servers_data_goes_30_days_after_the_bot_is_removed(table, sweep):
    old = states(table)
    assert len(await sweep(100)) == 5
    await table.engine.background.note_servers(110 * DAY, gone=[table.guild.id])
    assert len(await sweep(129.9)) == 5
    assert await sweep(130) == []
    assert traces(table, *old) == []
    assert "no table" in await table.gm("/party")


async def test_coming_back_in_time_stops_the_count(table, sweep):
    await sweep(100)
    await table.engine.background.note_servers(120 * DAY, here=[table.guild.id])
    assert len(await sweep(140)) == 5


async def test_a_server_that_discord_still_lists_is_kept_as_in_an_outage(table, sweep):
    await table.engine.background.note_servers(100 * DAY, gone=[table.guild.id])
    assert len(await sweep(200, listed=True)) == 5


async def test_another_processs_server_is_not_taken_for_gone(sweep):
    await sweep(100, ours=False)
    assert len(await sweep(200, ours=False)) == 5
