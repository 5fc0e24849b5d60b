"""Homebrew and settings come back with their game."""

from tests.homebrew.kit import SALVAGE, bring_in, export, go_to_new_channel, go_to_new_server, hexed, in_force, upload


async def play(table, game):
    return await table.gm(f"/table settings game:{game}")


async def test_homebrew_is_set_aside_and_comes_back_in_the_version_that_the_table_had(table):
    await upload(table.gm, hexed())
    assert "set aside until this table plays Degrees again: Extras" in await play(table, "mythcraft")
    await table.gm("/homebrew create name:Jinxed")
    await upload(table.gm, hexed(5))
    await play(table, "odyssey")
    assert await in_force(table) == []
    assert "Set aside until this table plays their game again: Extras and Jinxed" in await table.gm("/homebrew list")
    await table.restart()
    assert "now in force here: Jinxed" in await play(table, "mythcraft")
    assert "now in force here: Extras" in await table.gm("/encounter start game:degrees")
    await table.gm("/combatant add name:Mira")
    assert "AP -2" in await table.add("Mira", "Hexed")


async def test_a_file_for_any_game_stays_where_it_fits_and_waits_where_it_does_not(table):
    await upload(table.gm, 'name = "Hard"\n[conditions.Weak]\nimplies = ["Damage Down"]')
    await upload(table.gm, 'name = "Easy"\n[conditions.Lucky]')
    assert await in_force(table) == ["Hard", "Easy"]
    await play(table, "odyssey")
    assert await in_force(table) == ["Easy"]
    await play(table, "degrees")
    assert await in_force(table) == ["Hard", "Easy"]


async def test_what_is_removed_or_switched_off_meanwhile_stays_off(table):
    for name in ("Hexed", "Jinxed", "Vexed"):
        await table.gm(f"/homebrew create name:{name}")
    await play(table, "odyssey")
    await table.gm("/homebrew remove name:Hexed")
    await table.gm("/homebrew use name:Jinxed on:no")
    await play(table, "degrees")
    assert await in_force(table) == ["Vexed"]


async def test_an_export_carries_what_is_set_aside_even_a_whole_game(table):
    await upload(table.gm, SALVAGE)
    await table.gm("/homebrew create name:Hexed")
    await table.gm("/table settings minute:3")
    await play(table, "degrees")
    saved = await export(table)
    await go_to_new_server(table)
    await bring_in(table.gm, saved)
    assert "→ 3 rounds" in await play(table, "Deep Salvage")
    assert await in_force(table) == ["Deep Salvage", "Hexed"]


async def test_a_whole_game_from_the_shelf_sets_the_others_homebrew_aside(table):
    await upload(table.gm, SALVAGE)
    await go_to_new_channel(table)
    await upload(table.gm, hexed())
    for game, books in [("salvage", ["Deep Salvage"]), ("degrees", ["Extras"]), ("salvage", ["Deep Salvage"])]:
        await play(table, game)
        assert await in_force(table) == books
    await table.gm("/undo")
    assert await in_force(table) == ["Extras"]


async def test_each_game_keeps_its_own_settings(table):
    await table.gm("/table settings minute:3 test_dice:2d10 inspired_on:19 traits:Grit, Wits")
    before = (await table.gm("/table settings")).text
    assert "again: minute, testdice, inspiredon and traits" in await play(table, "mythcraft")
    assert "1d20" in await table.gm("/table settings")
    await table.gm("/table settings minute:7")
    await play(table, "degrees")
    assert (await table.gm("/table settings")).text == before
    assert "3 rounds → 7 rounds" in await play(table, "mythcraft")


async def test_it_asks_before_it_forgets_initiative(table):
    await table.gm("/table settings minute:3")
    await table.ana("/join name:Mira initiative:1d12+3")
    assert "clears everyone's remembered initiative" in await play(table, "mythcraft")
    assert "Degrees → MythCraft" in await table.gm.press("Confirm")
