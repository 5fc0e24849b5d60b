"""Hordes, shared turns, allies and reserves."""

import re

import pytest

from tests.driver import controls
from tests.seats import refused, seat, turns, whose_turn

HEROES = ("Mira 15 player:@ana group:Heroes", "Tor 3 player:@ben group:heroes", "Ogre 10")
TEAM = ("Pika 15 player:@ana", "Bulba 2 player:@ana reserve:yes", "Onix 10")


async def test_a_count_numbers_its_creatures_and_goes_on_from_the_last(table):
    await seat(table, "Goblin 10 count:3", begin=False)
    assert "Goblin 4–5: joins" in await table.gm("/combatant add name:Goblin count:2")
    assert "Goblin 6: joins" in await table.gm("/combatant add name:Goblin count:1")


async def test_a_taken_name_can_be_numbered(fight):
    await refused(fight, fight.gm("/combatant add name:ogre"), "already a Ogre", "count:1")
    assert "Ogre 2: joins" in await fight.gm("/combatant add name:Ogre count:1")


async def test_each_of_a_count_rolls_its_own_hp(table):
    await seat(table, begin=False)
    table.roll(2, 5)
    await table.gm("/combatant add name:Rat hp:1d6+1 count:2")
    assert (await table.hp("Rat 1"), await table.hp("Rat 2")) == (3, 6)


async def test_a_group_shares_one_turn_and_each_member_gets_its_own_effects(table):
    await seat(table, "Mira 15 player:@ana", "Rat 10 count:3 group:Rats", game="mythcraft")
    await table.add("Rat 1", "Bleeding 2")
    await table.add("Rat 3", "Bleeding 5")
    assert await turns(table, 3) == ["Mira", "Rats", "Mira"]
    assert [await table.hp(f"Rat {n}") for n in (1, 2, 3)] == [18, 20, 15]


async def test_a_newcomer_is_told_that_the_groups_initiative_holds(table):
    await seat(table, "Rat 10 count:2 group:Rats")
    assert "the group's initiative, 10" in await table.gm("/combatant add name:King initiative:18 group:Rats")


async def test_a_group_rolls_one_initiative(table):
    await seat(table, begin=False)
    await table.gm("/combatant add name:Rat count:3 group:Rats initiative:1d20")
    await table.gm("/combatant edit target:Rats initiative:1d12")
    assert table.dice.rolled == ["1d20", "1d12"]


@pytest.mark.parametrize("order", [("ana", "ben"), ("ben", "ana")])
async def test_players_in_a_group_act_in_any_order(table, order):
    assert (await seat(table, *HEROES)).pings == {"ana", "ben"}
    first, second = (getattr(table, name) for name in order)
    assert "Still to act" in await first("/turn end")
    await refused(table, first("/turn end"), "already ended")
    await refused(table, first.press("End turn"), "already ended")
    assert "Ogre's turn" in await second("/turn end")


async def test_the_gm_can_end_one_members_part(table):
    await seat(table, *HEROES)
    await refused(table, table.gm("/turn end target:Ogre"), "Mira, Tor's turn")
    assert "Still to act: Mira" in await table.gm("/turn end target:Tor")


async def test_removing_the_last_member_to_act_moves_on(table):
    await seat(table, *HEROES)
    await table.ana("/turn end")
    await table.gm("/combatant remove target:Tor")
    assert await whose_turn(table) == "Ogre"


async def test_a_member_who_delays_alone_is_back_with_the_group_next_round(table):
    await seat(table, *HEROES)
    await table.ben("/turn delay after:Ogre")
    assert await turns(table, 5) == ["Mira", "Ogre", "Tor", "Heroes", "Ogre"]


async def test_a_whole_group_delays_together(table):
    await seat(table, "Rat 20 count:2 group:Rats", "Mira 15 player:@ana", "Ogre 10")
    await table.gm("/turn delay after:Mira")
    assert await turns(table, 4) == ["Mira", "Rats", "Ogre", "Rats"]


async def test_joining_or_leaving_a_group_gives_no_second_turn(table):
    await seat(table, "Ogre 20", "Mira 15 player:@ana", "Rat 10 count:2 group:Rats")
    await table.end_turns()
    await table.gm("/combatant edit target:Ogre group:Rats")
    assert (await table.end_turns()).titles == ["Rat 1 · Unhurt", "Rat 2 · Unhurt"]
    await table.end_turns()
    await table.gm("/combatant edit target:Ogre group:none")
    assert await turns(table, 4) in (["Mira", "Ogre", "Rats", "Mira"], ["Mira", "Rats", "Ogre", "Mira"])


async def test_a_player_cannot_join_the_gms_group(table):
    await seat(table, "Mira 15 player:@ana", "Rat 10 count:2 group:Rats")
    for line in ("/combatant edit target:Mira group:rats", "/join name:Mira group:Rats", "/join name:Pup group:Rats"):
        await refused(table, table.ana(line), "the GM's")


async def test_many_targets_get_one_compact_reply(table):
    await seat(table, "Rat 10 count:30 group:Rats")
    seen = await table.add("Rats", "Prone")
    assert len(seen.messages) == 1
    assert re.findall(r"Rat [\d–]+", seen.text) == ["Rat 1–30"] * 3


async def test_roll_all_rolls_every_test_of_the_gms_creatures_once(table):
    await seat(table, "Rat 20 count:4 group:Rats", "Mira 15 player:@ana")
    await table.add("Rats", "Slowed", "test:Physique tg:10")
    ended = await table.end_turns()
    table.roll(15, 2, 10, 9)
    await table.gm.press("Roll all")
    assert [await table.conditions(f"Rat {n}") for n in (1, 2, 3, 4)] == [set(), {"Slowed 1"}] * 2
    await refused(table, table.gm.press_late("Roll all", on=ended), "been answered")
    await refused(table, table.ana.press_late("Roll all", on=ended), "Only the GM")


async def test_auto_roll_rolls_for_the_gms_creatures_and_never_for_players(fight):
    await fight.gm("/table settings auto_roll:yes")
    await fight.add("Mira, Ogre", "Slowed", "test:Physique tg:10")
    fight.roll(15, 15)
    await fight.end_turns(2)
    assert (await fight.conditions("Mira"), await fight.conditions("Ogre")) == ({"Slowed 1"}, set())


async def test_an_ally_counts_as_party_and_outlives_the_fight(table):
    await seat(table, "Mira 15 player:@ana", "Guide 12 ally:yes", "Ogre 10")
    await table.gm("/hp damage target:party amount:3")
    await table.gm("/hp damage target:enemies amount:5")
    await table.gm("/encounter end")
    await table.gm.press("Confirm")
    assert "HP 17/20" in await table.ana("/status target:Guide")
    await refused(table, table.status("Ogre"), "Nobody here")


async def test_a_player_with_several_characters_ends_each_turn_apart(table):
    await seat(table, "Mira 15 player:@ana", "Wolf 12 player:@ana", "Ogre 10")
    assert (await table.ana("/turn end")).pings == {"ana"}
    assert "By Wolf (assumed)" in await table.ana("/hp damage target:Ogre amount:1")


async def test_a_reserve_has_no_turn_and_is_no_part_of_its_group(table):
    await seat(table, "Pika 15 player:@ana group:Team", "Bulba 2 player:@ana group:Team reserve:yes", "Onix 10")
    await table.gm("/hp damage target:Team amount:3")
    assert await table.hp("Bulba") == 20
    assert await turns(table, 3) == ["Pika", "Onix", "Pika"]


async def test_switching_keeps_hp_and_cures_what_switching_cures(table):
    await seat(table, *TEAM, game="odyssey")
    await table.gm("/hp damage target:Pika amount:3")
    await table.add("Pika", "Prone")
    await table.add("Pika", "Blinded")
    await table.ana.press("Bulba", on=await table.ana("/switch"))
    assert await table.hp("Pika") == 17
    assert await table.conditions("Pika") == {"Blinded"}


@pytest.mark.parametrize(("ended", "expected"), [(0, "Bulba Onix Bulba"), (1, "Onix Bulba Onix")])
async def test_switching_grants_no_extra_turn(table, ended, expected):
    await seat(table, *TEAM, game="odyssey")
    await turns(table, ended + 1)
    await table.ana("/switch to:bulba")
    assert await turns(table, 3) == expected.split()


async def test_a_switch_is_offered_on_fainting(table):
    await seat(table, *TEAM, game="odyssey")
    await table.end_turns()
    await table.gm("/hp damage target:Pika amount:20")
    await refused(table, table.stranger.press("Bulba"), "no character")
    await table.ana.press("Bulba")
    assert await turns(table, 2) == ["Onix", "Bulba"]


async def test_one_who_was_switched_out_comes_back_with_a_turn_of_their_own(table):
    await seat(table, *TEAM, game="odyssey")
    await table.ana("/switch out:Pika")
    await table.gm("/combatant edit target:Pika reserve:no")
    assert await whose_turn(table) == "Bulba"
    assert sorted((await turns(table, 5))[2:]) == ["Bulba", "Onix", "Pika"]


async def test_a_switch_never_guesses(table):
    await seat(table, *TEAM, "Squirt 4 player:@ana reserve:yes", "Ash 1 player:@ana", game="odyssey")
    menus = controls((await refused(table, table.ana("/switch"), "Who comes in?")).messages[0])
    assert sorted(each.placeholder for each in menus) == ["Switch Ash for…", "Switch Pika for…"]
    await refused(table, table.ana("/switch to:Bulba"), "out", "Pika or Ash")
    await refused(table, table.ana("/switch out:Pika"), "Bulba or Squirt")
    await refused(table, table.ana("/switch out:Pika to:Onix"), "in reserve")
    await refused(table, table.gm("/switch out:Onix"), "/combatant add reserve:yes")
