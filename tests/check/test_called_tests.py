"""/check test with consequences."""

import pytest

BLAST = "/check test target:party, Ogre trait:Agility tg:13 damage:2d6+1 type:cold half:yes condition:Slowed 2"


async def test_each_owner_is_prompted_and_one_damage_roll_serves_all(table):
    await table.fight()
    await table.ben("/join name:Bat hp:30 initiative:1")
    table.roll(5, 3)
    called = await table.gm(BLAST)
    assert called.pings == {"ana", "ben"}
    assert "a failure means 9 Cold damage and Slowed 2; a success, half damage" in called
    assert await table.hp("Mira") == 20

    assert (await table.ben.press("Mira: Passed", on=called)).private
    await table.ana.press("Failed", on=called)
    await table.ben.press("Bat: Passed")
    await table.status("Ogre")
    table.roll(12)
    await table.gm.press("Roll")
    assert [await table.hp(name) for name in ("Mira", "Bat", "Ogre")] == [11, 26, 31]
    assert [await table.conditions(name) for name in ("Mira", "Bat", "Ogre")] == [{"Slowed 2"}, set(), {"Slowed 2"}]


@pytest.mark.parametrize(
    ("game", "options", "test"),
    [
        ("degrees", "trait:Physique tg:13 condition:Dazed", "Physique TG 13"),
        ("mythcraft", "trait:END tg:13 condition:Dazed duration:save ends", "END DC 13"),
        ("odyssey", "trait:save condition:Stuck duration:save ends", "Save Check DC 10"),
    ],
)
async def test_the_test_becomes_the_conditions_repeat_test(table, game, options, test):
    await table.fight(game)
    await table.gm(f"/check test target:Mira {options}")
    await table.ana.press("Failed")
    assert test in await table.end_turns()
    await table.ana.press("Passed")
    assert await table.conditions("Mira") == set()


async def test_a_condition_with_no_repeat_test_gets_none(table):
    await table.fight()
    await table.gm("/check test target:Mira trait:Agility tg:13 condition:Prone")
    await table.ana.press("Failed")
    assert await table.conditions("Mira") == {"Prone"}
    await table.end_turns()
    assert await table.prompts() == []


@pytest.mark.parametrize(
    ("game", "half", "lost"), [("degrees", "yes", 3), ("mythcraft", "yes", 4), ("degrees", "no", 0)]
)
async def test_a_success_takes_half_as_the_game_rounds_or_else_nothing(table, game, half, lost):
    await table.fight(game)
    await table.gm(f"/check test target:Mira tg:10 damage:7 half:{half}")
    await table.ana.press("Passed")
    assert await table.hp("Mira") == 20 - lost


async def test_both_sides_conditions_change_the_damage_and_it_is_no_attack(table):
    await table.fight("mythcraft")
    await table.add("Mira, Ogre", "Affinity Fire")
    await table.add("Mira", "Unseen")
    await table.gm("/check test target:Mira trait:DEX tg:10 damage:7 fire source:Ogre")
    await table.ana.press("Failed")
    assert await table.hp("Mira") == 15
    assert "Unseen" in await table.conditions("Mira")


@pytest.mark.parametrize(
    ("options", "line"),
    [
        ("damage:1 type:acid condition:Burned", "Burned 1 (Acid)"),
        ("damage:1 acid condition:Burned", "Burned 1 (Acid)"),
        ("damage:1 acid condition:Burned Cold", "Burned 1 (Cold)"),
        ("damage:1 type:cold condition:Frozen", "Frozen ·"),
        ("type:fire condition:Frozen", "Frozen (Fire)"),
        ("type:sight condition:Impaired", "Impaired (Sight)"),
    ],
)
async def test_the_damage_type_passes_only_to_a_condition_that_deals_or_needs_one(table, options, line):
    await table.fight()
    await table.gm(f"/check test target:Mira tg:10 {options}")
    await table.ana.press("Failed")
    assert line in (await table.status("Mira")).field("Conditions")[0]


async def test_the_prompt_counts_penalties_and_the_bonus(table):
    await table.fight()
    await table.add("Mira", "Poisoned 2")
    await table.gm("/check test target:Mira trait:Agility tg:13 bonus:5 damage:4")
    table.roll(10)
    assert "1d20+3 (10) = 13" in await table.ana.press("Roll")
    assert await table.hp("Mira") == 20


async def test_a_horde_answers_with_one_press(table):
    await table.fight()
    await table.gm("/combatant add name:Goblin count:5 hp:9 initiative:1")
    await table.ana("/check test target:Goblin 1-5 trait:Agility tg:13 damage:4 half:yes")
    table.roll(13, 12, 13, 12, 12)
    await table.gm.press("Roll all")
    assert [await table.hp(f"Goblin {n}") for n in range(1, 6)] == [7, 5, 7, 5, 5]


async def test_unanswered_it_is_failed_as_their_next_turn_ends(table):
    await table.fight()
    await table.gm("/check test target:Ogre tg:13 damage:4")
    assert "TG 13" in await table.end_turns()
    assert await table.hp("Ogre") == 40
    await table.end_turns()
    assert await table.hp("Ogre") == 36


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("half:yes", "half needs damage"),
        ("damage:4 duration:1 minute", "need a condition"),
        ("type:fire", "need damage or a condition"),
        ("damage:4 against:Ogre", "against can't go with"),
        ("damage:lots", "can't read"),
        ("damage:2d6 condition:Dazzed", "Did you mean"),
        ("condition:Prone type:fire", "takes no type"),
        ("condition:Bloodied", "comes and goes with HP"),
        ("damage:4 tg:-1", "whole number"),
    ],
)
async def test_bad_options_name_the_cause_and_prompt_nobody(table, options, cause):
    await table.fight()
    refused = await table.gm(f"/check test target:Mira trait:Agility {options}")
    assert refused.private
    assert cause in refused
    assert await table.prompts() == []
