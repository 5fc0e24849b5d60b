"""No button that was posted for one table acts on another."""

import pytest

from tests.homebrew.kit import bring_in, export, go_to_new_channel
from tests.store.test_damaged import damage_newest

GONE = "no longer here"


async def another_fight(table):
    """Its creatures and its turn have the ids that those of `table.fight` have."""
    await table.gm("/encounter start")
    await table.gm("/combatant add name:Bram hp:30 initiative:15 player:@ana")
    await table.gm("/combatant add name:Troll hp:50 initiative:10")
    return await table.gm("/turn start")


async def import_another(table):
    home = await go_to_new_channel(table)
    await another_fight(table)
    data, table.channel = await export(table), home
    await bring_in(table.gm, data)
    await table.gm.press("Confirm")


async def test_each_tables_buttons_work_only_while_it_is_here(table):
    ours = await table.fight()
    await import_another(table)
    theirs = await table.gm("/encounter show")
    undone = await table.gm("/undo")
    await table.restart()
    assert GONE in await table.gm.press("End turn", on=theirs)
    assert "Mira's turn" in table.tracker
    await table.gm.press("Redo", on=undone)
    assert GONE in await table.gm.press("End turn", on=ours)
    assert "Troll's turn" in await table.gm.press("End turn", on=theirs)
    for _ in range(2):
        await table.gm("/undo")
    assert "Ogre's turn" in await table.gm.press("End turn", on=ours)
    assert "Mira" in await table.ana.press("My status", on=table.channel.pinned_messages()[0])


async def test_looks_and_open_forms_belong_to_their_table_too(table):
    await table.fight()
    status, added = await table.status("Mira"), await table.add("Mira", "Dazed")
    form = await table.gm.press("Add Test", on=added)
    await import_another(table)
    assert GONE in await table.gm.press("Share", on=status)
    assert GONE in await table.gm.press("Add Test", on=added)
    assert GONE in await table.gm.submit(form, tg="12")


async def test_a_deleted_tables_buttons_spare_the_one_that_moves_in(table):
    home = await go_to_new_channel(table)
    await another_fight(table)
    table.channel = home
    old = await table.fight()
    await table.gm("/table delete")
    await table.gm.press("Confirm")
    moved = await table.gm("/table move from:other")
    assert GONE in await table.gm.press("End turn", on=old)
    assert "Troll's turn" in await table.gm.press("End turn", on=moved)


async def test_a_table_that_moves_back_ignores_the_buttons_of_one_that_came_between(table):
    await table.fight()
    home = await go_to_new_channel(table)
    await table.gm("/table move from:table")
    table.channel = home
    between = await another_fight(table)
    await table.gm("/table delete")
    await table.gm.press("Confirm")
    await table.gm("/table move from:other")
    assert GONE in await table.gm.press("End turn", on=between)
    assert "Mira's turn" in table.tracker


async def test_a_new_start_after_undoing_to_nothing_is_another_table(table):
    old = await table.gm("/encounter start")
    await table.gm("/undo")
    await table.gm("/encounter start")
    assert GONE in await table.ana.press("Join", on=old)


async def test_many_imports_later_an_old_button_is_still_refused(table):
    await table.fight()
    await import_another(table)
    theirs = await table.gm("/encounter show")
    for command in ("/undo", "/redo") * 26 + ("/undo",):
        await table.gm(command)
    assert GONE in await table.gm.press("End turn", on=theirs)


@pytest.mark.logs_errors
async def test_a_lost_changes_buttons_spare_the_creature_that_gets_its_id(table):
    await table.fight()
    await table.gm("/combatant add name:Imp hp:5 initiative:1")
    status = await table.status("Imp")
    await damage_newest(table.url)
    await table.restart()
    await table.gm("/party")
    repaired = await table.gm.press("last good state")
    await table.gm("/combatant add name:Wolf hp:5 initiative:1")
    assert GONE in await table.gm.press("Share", on=status)
    assert "Ogre's turn" in await table.ana.press("End turn", on=repaired)


@pytest.mark.parametrize(("kind", "done"), [("delete", "erased"), ("import", "Import a table")])
async def test_a_confirmation_is_asked_again_once_play_has_gone_on(table, kind, done):
    await table.fight()
    await (table.gm("/table delete") if kind == "delete" else bring_in(table.gm, await export(table)))
    await table.ana("/hp damage target:Ogre amount:5")
    assert "has changed since I asked" in await table.gm.press("Confirm")
    assert await table.hp("Ogre") == 35
    seen = await table.gm.press("Confirm")
    assert done in (seen if kind == "delete" else await table.gm("/history"))
