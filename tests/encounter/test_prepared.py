"""Encounters that are prepared in private."""

import pytest

from tests.driver import roster
from tests.seats import refused, turns

WOLVES = "/encounter prepare name:Night Ambush creature:Wolf count:2 hp:11 initiative:12 group:Pack"


async def test_preparing_is_private_and_leaves_the_table_alone(fight):
    await refused(fight, fight.gm(WOLVES), "Wolf ×2")
    await refused(fight, fight.gm("/encounter prepare name:night ambush creature:Witch hidden:yes"), "Wolf ×2", "Witch")


async def test_loading_opens_an_encounter_in_any_channel_of_the_server(table):
    await table.gm(WOLVES)
    await table.restart()
    table.channel = table.guild.create_text_channel("other")
    loaded = await table.gm("/encounter load name:night")
    assert loaded.private
    assert "[Begin]" in loaded.announced
    assert "11" not in loaded.announced.replace(str(table.gm.id), "")
    assert await table.hp("Wolf 2") == 11


async def test_loading_in_mid_fight_brings_reinforcements(fight):
    await fight.gm(WOLVES)
    await fight.gm("/encounter prepare name:Night Ambush creature:Ogre hp:30 initiative:20")
    await fight.gm.press("Load here")
    assert await turns(fight, 6) == ["Mira", "Pack", "Ogre", "Tor", "Ogre 2", "Mira"]


async def test_loading_again_numbers_on_and_rolls_anew(fight):
    await fight.gm("/encounter prepare name:Rat hp:1d6 count:2")
    await fight.gm("/encounter load name:Rat")
    fight.roll(5)
    await fight.gm("/encounter load name:Rat")
    assert (await fight.hp("Rat 1"), await fight.hp("Rat 3")) == (1, 5)


async def test_a_load_is_one_step_to_undo(fight):
    await fight.gm(WOLVES)
    await fight.gm("/encounter load name:Night Ambush")
    await fight.gm("/undo")
    assert roster((await fight.gm("/encounter show")).text) == ["Mira", "Ogre", "Tor"]


async def test_prepared_encounters_are_their_makers_alone(fight):
    await fight.gm(WOLVES)
    assert await fight.gm.suggest("/encounter load name:amb") == ["Night Ambush"]
    assert await fight.ana.suggest("/encounter load name:amb") == []
    assert "Wolf" not in await refused(fight, fight.ana("/encounter prepare name:Night Ambush"), "prepared nothing")
    await fight.ana(WOLVES)
    await refused(fight, fight.ana("/encounter load name:Night Ambush"), "Only the GM")


async def test_a_creature_can_be_replaced_or_dropped(fight):
    await fight.gm(WOLVES)
    replaced = await fight.gm("/encounter prepare name:Night Ambush creature:Wolf count:5")
    assert replaced.titles == ["🔒 Prepared: Night Ambush"]
    assert replaced.news == ["Wolf ×5 · HP 11 · initiative 12 · group Pack"]
    assert await fight.gm.suggest("/encounter prepare name:Night Ambush drop:w") == ["Wolf"]
    await refused(fight, fight.gm("/encounter prepare name:Night Ambush drop:Bear"), "It has Wolf")
    await fight.gm("/encounter prepare name:Night Ambush drop:wolf")
    await refused(fight, fight.gm("/encounter load name:Night Ambush"), "no creatures")


async def test_deleting_takes_the_whole_name(fight):
    await fight.gm(WOLVES)
    await refused(fight, fight.gm("/encounter prepare name:n delete:yes"), "whole name")
    assert "Deleted" in await fight.gm("/encounter prepare name:night ambush delete:yes")
    await refused(fight, fight.gm("/encounter load name:Night Ambush"), "prepared nothing")


async def test_loading_never_guesses(fight):
    await fight.gm(WOLVES)
    await fight.gm("/encounter prepare name:Night Watch creature:Guard")
    await refused(fight, fight.gm("/encounter load name:night"), "Night Ambush or Night Watch")


@pytest.mark.parametrize("option", ["hp:lots", "initiative:soon", "count:101", "stats:sped=3", "group:all"])
async def test_a_mistake_shows_while_preparing(fight, option):
    mistaken = await fight.gm(f"/encounter prepare name:Den creature:Bear {option}")
    assert (mistaken.private, mistaken.titles) == (True, [])
    await refused(fight, fight.gm("/encounter load name:Den"), "prepared nothing")


async def test_a_load_that_does_not_fit_brings_nobody_and_names_the_creature(fight):
    await fight.gm(WOLVES)
    await fight.gm("/encounter prepare name:Night Ambush creature:Bat count:96")
    await refused(fight, fight.gm("/encounter load name:Night Ambush"), "Bat", "100 creatures")
