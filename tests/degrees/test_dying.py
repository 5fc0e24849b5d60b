"""Dying, Wounded, Injuries and Doom."""

import pytest

from tests.degrees.steps import DYING, effects, end_encounter, has, hit, next_fight, remove, set_hp


@pytest.fixture
async def down(fight):
    await hit(fight, "Mira", 25)
    return fight


async def heal(table, amount=15):
    return await table.gm(f"/hp heal target:Mira amount:{amount}")


async def test_the_blow_that_causes_dying_adds_no_wounded(fight):
    await hit(fight, "Mira", 99, "critical:yes")
    assert await fight.conditions("Mira") == DYING
    assert await fight.hp("Mira") == 0


async def test_a_special_effect_can_cause_dying(fight):
    await fight.add("Mira", "Dying")
    assert await fight.conditions("Mira") == DYING
    assert await fight.hp("Mira") == 0


async def test_a_dying_character_keeps_their_turns_and_each_brings_wounded(down):
    await down.end_turns()
    assert await down.conditions("Mira") == DYING
    assert (await down.end_turns()).pings == {"ana"}
    assert await down.conditions("Mira") == DYING | {"Wounded 1"}


@pytest.mark.parametrize(
    ("options", "degrees"),
    [("attack:ranged", 1), ("attack:no", 1), ("attack:ranged critical:yes", 2), ("attack:melee", 2)],
)
async def test_damage_while_dying_wounds_once_or_twice_if_critical(down, options, degrees):
    await hit(down, "Mira", 1, options)
    assert await down.prompts() == []
    assert f"Wounded {degrees}" in await down.conditions("Mira")


@pytest.mark.parametrize(("answer", "degrees"), [("melee", 2), ("ranged", 1)])
async def test_the_bot_asks_whether_a_hit_on_the_dying_was_within_aoc(down, answer, degrees):
    await hit(down, "Mira", 1)
    await down.gm.press(answer)
    assert f"Wounded {degrees}" in await down.conditions("Mira")


async def test_damage_that_is_prevented_does_not_wound(down):
    await down.add("Mira", "Damage Down Fire 5")
    await hit(down, "Mira", 5, "type:fire attack:melee")
    assert not await has(down, "Mira", "Wounded")


async def test_burning_while_dying_wounds(down):
    await down.add("Mira", "Burned")
    await down.end_turns()
    assert "Wounded 2" in await down.conditions("Mira")


async def test_anyone_can_stabilise_and_then_turns_bring_no_wounded(down):
    await down.ben("/join name:Bram hp:10 initiative:1")
    await down.ben.press("Stabilised", on=await down.ben("/status target:Mira"))
    await down.end_turns(3)
    assert await down.conditions("Mira") == DYING | {"Stabilised"}


async def test_damage_ends_stabilised(down):
    await down.add("Mira", "Stabilised")
    await hit(down, "Mira", 1, "attack:no")
    assert await down.conditions("Mira") == DYING | {"Wounded 1"}


async def test_only_the_dying_can_be_stabilised(fight):
    assert "not Dying" in await fight.add("Mira", "Stabilised")
    assert await fight.conditions("Mira") == set()


async def test_healing_ends_dying_and_with_no_wounded_brings_no_injury(down):
    await down.add("Mira", "Stabilised")
    await heal(down)
    assert await down.conditions("Mira") == {"Prone"}


@pytest.mark.parametrize(
    ("before", "penalty", "injuries"),
    [([], 3, 1), (["Stabilised"], 1, 1), (["Injury 2"], 9, 3), (["Injury 2", "Stabilised"], 4, 3)],
)
async def test_healing_from_zero_while_wounded_calls_for_an_injury(down, before, penalty, injuries):
    for name in ("Wounded 3", *before):
        await down.add("Mira", name)
    assert f"Injury table, at a penalty of -{penalty}" in await heal(down)
    assert await down.conditions("Mira") == {"Prone", "Wounded 3", f"Injury {injuries}"}


async def test_healing_above_zero_brings_no_injury(fight):
    await fight.add("Mira", "Wounded 2")
    await set_hp(fight, "Mira", 1)
    assert (await heal(fight)).news == ["Mira: heals 15 · HP 1 → 16", "╰ Bloodied and Desperation end"]


@pytest.mark.parametrize(("stakes", "fate"), [("Standard", "Knocked Out"), ("Critical Engagement", "Dead")])
async def test_the_fifth_degree_of_wounded_depends_on_the_stakes(fight, stakes, fate):
    await fight.gm(f"/encounter start stakes:{stakes}")
    assert (await fight.add("Mira", "Wounded 4")).changes() == ["Trait Tests -4"]
    assert ("Final Moment" in await fight.add("Mira", "Wounded")) == (fate == "Dead")
    assert await fight.conditions("Mira") == {"Wounded 5", fate, "Incapacitated"}


async def test_being_knocked_out_is_announced_once(fight):
    await fight.add("Mira", "Wounded 5")
    assert (await fight.add("Mira", "Wounded")).news == ["Mira: 🩹 Wounded 6 ●●●●● (was 5)"]


async def test_raising_the_stakes_does_not_kill_the_knocked_out(fight):
    await fight.add("Mira", "Wounded 5")
    await fight.gm("/encounter start stakes:Critical Engagement")
    await fight.end_turns(3)
    assert "Dead" not in await fight.conditions("Mira")


async def test_ablative_degrees_count_for_nothing(table):
    await table.fight(mira="ablative=2")
    await table.add("Mira", "Wounded 2")
    assert await effects(table, "Mira") == ""
    assert "Trait Tests -4" in await table.add("Mira", "Wounded 4")
    assert await table.conditions("Mira") == {"Wounded 6"}
    assert "Knocked Out" in await table.add("Mira", "Wounded")


@pytest.mark.parametrize(("degrees", "injured"), [(2, False), (3, True)])
async def test_ablative_degrees_do_not_count_toward_an_injury(table, degrees, injured):
    await table.fight(mira="ablative=2")
    await hit(table, "Mira", 20)
    await table.add("Mira", f"Wounded {degrees}")
    assert ("at a penalty of -1" in await heal(table)) == await has(table, "Mira", "Injury") == injured


@pytest.mark.parametrize(("hp", "stays"), [(1, False), (0, True)])
async def test_wounded_ends_with_the_encounter_for_those_with_hp(fight, hp, stays):
    await fight.add("Mira", "Wounded 5")
    await set_hp(fight, "Mira", hp)
    await end_encounter(fight)
    assert await has(fight, "Mira", "Wounded") == stays
    assert not await has(fight, "Mira", "Knocked Out")


async def test_dooms_degrees_cannot_be_removed(fight):
    await fight.add("Mira", "Doom 2")
    assert "comes from Doom" in await remove(fight, "Mira", "Wounded")
    await fight.add("Mira", "Wounded 1")
    assert "Wounded 3" in await fight.conditions("Mira")
    assert "Wounded 2 stays, from Doom" in await remove(fight, "Mira", "Wounded")
    assert await fight.conditions("Mira") == {"Doom 2", "Wounded 2"}


async def test_dooms_degrees_outlast_the_encounter(fight):
    await fight.add("Mira", "Doom 2")
    await fight.add("Mira", "Wounded 1")
    await end_encounter(fight)
    assert await fight.conditions("Mira") == {"Doom 2", "Wounded 2"}


async def test_dooms_degrees_become_ordinary_when_it_ends(fight):
    await fight.add("Mira", "Doom 2")
    await remove(fight, "Mira", "Doom")
    assert await fight.conditions("Mira") == {"Wounded 2"}
    await remove(fight, "Mira", "Wounded")
    assert await fight.conditions("Mira") == set()


async def test_dooms_degrees_count_toward_the_fifth(fight):
    await fight.add("Mira", "Wounded 1")
    await fight.add("Mira", "Doom 2")
    await fight.add("Mira", "Doom 2")
    assert {"Doom 4", "Wounded 5", "Knocked Out"} <= await fight.conditions("Mira")


@pytest.mark.parametrize(("stakes", "fate"), [("Standard", "Knocked Out"), ("Critical Engagement", "Dead")])
async def test_five_degrees_brought_into_the_next_fight_take_effect_there(fight, stakes, fate):
    await fight.add("Mira", "Doom 5")
    await end_encounter(fight)
    await next_fight(fight, stakes)
    assert fate in await fight.conditions("Mira")


@pytest.mark.parametrize("stakes", ["Standard", "Critical Engagement"])
async def test_sufficient_doom_kills_in_either_kind_of_encounter(table, stakes):
    await table.fight(mira="ablative=1")
    await table.gm(f"/encounter start stakes:{stakes}")
    await table.add("Mira", "Wounded 2")
    assert (await table.add("Mira", "Doom", "value:sufficient")).text.count("Final Moment") == 1
    assert await table.conditions("Mira") == {"Doom 4", "Wounded 6", "Dead", "Incapacitated"}


@pytest.mark.parametrize(
    "command",
    [
        "/hp damage target:Ogre amount:40",
        "/condition add target:Ogre name:Wounded 5",
    ],
)
async def test_the_turns_of_the_fallen_pass_in_one_line_with_their_effects(fight, command):
    await fight.add("Ogre", "Burned")
    await fight.gm(command)
    turn = await fight.end_turns()
    assert "Mira's turn · Round 2" in turn
    (line,) = [line for line in turn.text.splitlines() if "Ogre" in line]
    assert "turn passes" in line
    assert "Fire damage" in line
    assert turn.pings == {"ana"}


async def test_a_turn_under_way_never_ends_by_itself(fight):
    await fight.add("Mira", "Dead")
    assert "Mira's turn" in await fight.gm("/encounter show")


async def test_the_order_stops_when_nobody_can_act(fight):
    await fight.add("all", "Wounded 5")
    assert "Nobody can act" in await fight.end_turns()


async def test_a_characters_fall_is_told_in_full_and_an_enemys_in_a_word(fight):
    assert "now Bloodied, Desperation, Dying, Unconscious, Incapacitated and Prone" in await hit(fight, "Mira", 20)
    assert [line for line in (await hit(fight, "Ogre", 40)).text.splitlines() if "╰" in line] == ["╰ now Dying"]
    assert await fight.conditions("Ogre") == DYING
