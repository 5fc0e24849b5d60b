"""Opening an encounter, getting ready, and closing it."""

import pytest

from tests.driver import roster
from tests.seats import refused, seat, turns


async def end(table):
    await table.gm("/encounter end")
    return await table.gm.press("Confirm")


async def test_a_fight_can_be_set_up_with_the_three_buttons(table):
    await table.gm("/encounter start")
    await table.gm("/combatant add name:Ogre hp:40")
    await table.ana.submit(await table.ana.press("Join"), name="Mira", hp="20")
    table.roll(4)
    rolled = await table.ana.press("Roll initiative")
    assert rolled.field("No initiative yet") == ["Ogre"]
    await refused(table, table.ana.press("Begin"), "Only the GM")
    table.roll(9)
    await table.gm.press("Begin")
    assert await turns(table, 2) == ["Ogre", "Mira"]


async def test_roll_initiative_rolls_once_and_only_for_ones_own(table):
    await table.gm("/encounter start")
    await table.ana("/join name:Mira")
    await table.gm("/combatant add name:Ogre")
    assert (await table.gm.press("Roll initiative")).field("No initiative yet") == ["Mira"]
    await refused(table, table.gm.press("Roll initiative"), "Still to roll: Mira")
    await refused(table, table.stranger.press("Roll initiative"), "/join")


async def test_the_fight_begins_once_and_needs_someone_in_it(table):
    opened = await table.gm("/encounter start")
    await refused(table, table.gm.press("Begin"), "Nobody is in the order", "/join")
    await table.ana("/join name:Mira")
    await refused(table, table.ana("/turn end"), "has not begun", "/turn start")
    await table.gm.press("Begin", on=opened)
    await refused(table, table.gm.press("Begin", on=opened), "already in round 1")
    await refused(table, table.gm("/encounter start"), "already under way")


@pytest.mark.parametrize("typed", ["1d20+3", "D20 + 3", "+3"])
async def test_a_formula_is_remembered_and_its_roll_is_not(table, typed):
    await table.gm("/encounter start")
    table.roll(10)
    assert "= 13" in await table.ana(f"/join name:Mira initiative:{typed}")
    await end(table)
    assert (await table.gm("/encounter start")).field("No initiative yet") == ["Mira"]
    table.roll(5)
    assert "= 8" in await table.gm("/turn start")


async def test_a_formula_given_between_fights_waits_for_the_next(table):
    await seat(table, "Mira 15 player:@ana")
    await end(table)
    assert "will roll 1d20+2" in await table.ana("/join name:Mira initiative:+2")
    assert table.dice.rolled == []


async def test_a_returning_character_takes_its_initiative_and_keeps_its_wounds(table):
    await seat(table, "Mira 15 player:@ana")
    await table.gm("/hp damage target:Mira amount:3")
    await end(table)
    await seat(table, "Ogre 10", begin=False)
    await table.ana("/join name:mira hp:20 initiative:4")
    await table.gm("/turn start")
    assert await turns(table, 2) == ["Ogre", "Mira"]
    assert await table.hp("Mira") == 17


async def test_joining_never_takes_over_or_doubles_a_character(fight):
    await refused(fight, fight.ben("/join name:Mira"), "isn't yours")
    await refused(fight, fight.ana("/join name:Mira"), "already here")


async def test_joining_brings_a_character_back(fight):
    await fight.ben("/away")
    assert "is back" in await fight.ben("/join name:Tor")


@pytest.mark.parametrize(("hp", "expected"), [("30", "17/30"), ("10", "10/10"), ("20/20", "20/20"), ("5 / 25", "5/25")])
async def test_a_new_maximum_keeps_the_wounds_unless_current_hp_is_given(fight, hp, expected):
    await fight.gm("/hp damage target:Mira amount:3")
    await fight.gm(f"/combatant edit target:Mira hp:{hp}")
    assert f"HP {expected}" in await fight.status("Mira")


@pytest.mark.parametrize("typed", ["Critical Engagement", "critical", "CRIT"])
async def test_the_stakes_can_change_in_mid_fight(fight, typed):
    await fight.end_turns()
    assert "Critical Engagement" in await fight.gm(f"/encounter start stakes:{typed}")
    assert "now Standard" in await fight.gm("/encounter start stakes:standard encounter")
    assert await turns(fight, 2) == ["Ogre", "Tor"]


async def test_the_end_asks_first_keeps_the_characters_and_lists_what_still_runs(fight):
    await fight.add("Tor", "Exhaustion 2")
    await refused(fight, fight.gm("/encounter end"), "Confirm")
    assert "Exhaustion 2" in await fight.gm.press("Confirm")
    assert roster((await fight.gm("/encounter show")).text) == ["Mira", "Tor"]
    await refused(fight, fight.gm("/encounter end"), "no encounter")


async def test_an_old_confirmation_does_not_end_a_new_encounter(fight):
    asked = await fight.gm("/encounter end")
    await end(fight)
    await fight.gm("/encounter start")
    await refused(fight, fight.gm.press("Confirm", on=asked), "already ended")


async def test_each_channel_is_a_table_of_its_own(fight):
    first, fight.channel = fight.channel, fight.guild.create_text_channel("other")
    await fight.ben("/encounter start")
    await refused(fight, fight.ben("/hp damage target:Mira amount:1"), "Nobody here")
    fight.channel = first
    await refused(fight, fight.ben("/turn start"), "Only the GM")


async def test_status_shows_ones_own_character_by_default(fight):
    assert "Tor · HP 20/20" in await fight.ben("/status")
    await refused(fight, fight.stranger("/status"), "target", "/join")
