"""Whatever happens to the order, everyone gets one turn in each round."""

import pytest

from tests.seats import refused, seat, turns


async def test_ties_stay_in_order_of_arrival(table):
    await seat(table, "Zed 10", "Abe 10", "Kim 10", "Top 11", "Low -2")
    assert await turns(table, 10) == ["Top", "Zed", "Abe", "Kim", "Low"] * 2


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("add name:Imp initiative:20", "Ogre Tor Imp Mira Ogre"),
        ("add name:Imp initiative:12", "Ogre Tor Mira Imp Ogre"),
        ("add name:Imp initiative:10", "Ogre Imp Tor Mira Ogre"),
        ("add name:Imp initiative:7", "Ogre Imp Tor Mira Ogre"),
        ("add name:Imp", "Ogre Tor Imp Mira Ogre"),
        ("remove target:Mira", "Ogre Tor Ogre Tor"),
        ("remove target:Ogre", "Tor Mira Tor"),
        ("remove target:Tor", "Ogre Mira Ogre"),
        ("remove target:Ogre, Tor", "Mira Mira"),
        ("edit target:Mira initiative:1", "Ogre Tor Ogre Tor Mira"),
        ("edit target:Tor initiative:20", "Ogre Tor Tor Mira Ogre"),
        ("edit target:Ogre initiative:1", "Ogre Tor Mira Tor Ogre"),
        ("edit target:Ogre initiative:20", "Ogre Tor Ogre Mira Tor"),
        ("edit target:Ogre initiative:1d20", "Ogre Tor Mira Tor Ogre"),
        ("edit target:Ogre name:Troll", "Troll Tor Mira Troll"),
        ("edit target:Ogre reserve:yes", "Tor Mira Tor"),
    ],
)
async def test_changing_the_order_in_mid_round_skips_and_repeats_nobody(fight, line, expected):
    await fight.end_turns()
    await fight.gm(f"/combatant {line}")
    assert await turns(fight, len(expected.split())) == expected.split()


async def test_removing_the_acting_creature_tells_the_next_player(fight):
    await fight.end_turns()
    assert (await fight.gm("/combatant remove target:Ogre")).pings == {"ben"}


async def test_the_order_stops_with_nobody_in_it_and_goes_on_later(fight):
    assert "Nobody can act" in await fight.gm("/combatant remove target:all")
    await fight.gm("/combatant add name:Imp initiative:20")
    assert "Imp's turn" in await fight.gm("/turn start")


async def test_a_newcomer_never_shares_a_turn_with_a_stranger(table):
    await seat(table, "Abe 10", "Kim 10", "Zed 5")
    await table.gm("/turn delay after:Kim")
    await table.gm("/turn delay after:Abe")
    await table.gm("/combatant edit target:Zed initiative:10")
    await table.gm("/combatant add name:Imp initiative:10")
    assert sorted(await turns(table, 4)) == ["Abe", "Imp", "Kim", "Zed"]


async def test_a_slot_with_no_hp_keeps_its_turn_and_takes_no_damage(table):
    await seat(table, "Ogre 10", begin=False)
    await table.gm("/combatant add name:Lair initiative:20")
    await table.gm("/turn start")
    await table.gm("/hp damage target:enemies amount:3")
    await refused(table, table.gm("/hp damage target:Lair amount:3"), "no HP", "/combatant edit")
    assert await turns(table, 3) == ["Lair", "Ogre", "Lair"]
    assert await table.hp("Ogre") == 17


async def test_a_delayed_turn_comes_once_and_is_back_in_its_place_next_round(fight):
    await fight.ana("/turn delay after:Ogre")
    assert await turns(fight, 6) == ["Ogre", "Mira", "Tor", "Mira", "Ogre", "Tor"]


async def test_delaying_neither_dodges_nor_repeats_a_turns_effects(table):
    await seat(table, "Tor 20", "Mira 15 player:@ana", "Ogre 10", game="mythcraft")
    await table.add("Mira", "Bleeding 3")
    await table.add("Mira", "Prone", "delay:2")
    await table.end_turns()
    await table.ana("/turn delay after:Ogre")
    assert (await table.end_turns()).pings == {"ana"}
    await table.end_turns()
    assert await table.hp("Mira") == 17
    assert await table.conditions("Mira") == {"Bleeding 3", "Delay 1"}


async def test_a_turn_waits_only_for_someone_still_to_come(fight):
    await fight.end_turns()
    for name in ("Mira", "Ogre"):
        await refused(fight, fight.gm(f"/turn delay after:{name}"), "yet to act", "Choose from Tor")
    await fight.end_turns()
    await refused(fight, fight.ben("/turn delay after:Mira"), "end the turn")


async def test_someone_away_has_no_turns_until_they_are_back(fight):
    await fight.ben("/away")
    assert await turns(fight, 4) == ["Mira", "Ogre", "Mira", "Ogre"]
    await fight.ben("/back")
    assert await turns(fight, 3) == ["Ogre", "Tor", "Mira"]


async def test_going_away_and_coming_back_gives_no_second_turn(fight):
    await fight.ana("/away")
    await fight.ana("/back")
    assert await turns(fight, 3) == ["Ogre", "Tor", "Mira"]


async def test_going_away_dodges_nothing_at_the_turns_end(table):
    await seat(table, "Mira 15 player:@ana", "Ogre 10")
    await table.add("Mira", "Silenced", "duration:end of this turn")
    await table.add("Mira", "Dazed", "test:Physique tg:13")
    assert "Physique TG 13" in await table.ana("/away")
    assert await table.conditions("Mira") == {"Dazed 1"}


async def test_the_party_leaves_out_whoever_is_away(fight):
    await fight.ben("/away")
    await fight.gm("/hp damage target:party amount:3")
    assert (await fight.hp("Mira"), await fight.hp("Tor")) == (17, 20)
    assert "Tor: is back" in await fight.gm("/back target:party")


async def test_away_and_back_say_when_there_is_nobody_to_move(fight):
    await refused(fight, fight.ana("/back"), "None of your characters is away")
    await fight.ana("/away")
    await refused(fight, fight.ana("/away"), "None of your characters is in play")
