"""/check test: what a Test is rolled at."""

import pytest

from tests.check.answers import answer, check


async def test_the_trait_and_each_penalty_add_up_with_their_reasons(table):
    await table.fight(mira="agility=3")
    for name in ("Poisoned 2", "Slowed 1", "Dazed 3"):
        await table.add("Mira", name)
    checked = await table.ana("/check test target:Mira trait:agility bonus:2")
    assert answer(checked) == ["+2, Disadvantage"]
    assert checked.field("Why") == [
        "• Agility: +3",
        "• bonus: +2",
        "• Poisoned: -2",
        "• Slowed: -1",
        "• Dazed: Disadvantage",
    ]
    assert await check(table, "Mira", "Determination") == ["-2"]


async def test_with_no_trait_what_hangs_on_it_is_an_exception(table):
    await table.fight()
    await table.add("Mira", "Slowed 2")
    assert answer(await table.ana("/check test target:Mira")) == ["+0", "If it is Agility: -2"]


async def test_an_unknown_fact_is_shown_both_ways_down_to_the_verdict(table):
    await table.fight()
    await table.add("Mira", "Frightened 2", "source:Ogre")
    both = ["While they see Ogre: -2", "While they can't see Ogre: +0"]
    assert await check(table, "Mira", "Physique", "tg:13") == both
    table.roll(14)
    rolled = await table.ana.press("Roll")
    assert "while they see Ogre: 1d20-2 (14) = 12 (Frightened -2) ❌ Failed" in rolled
    assert "while they can't see Ogre: 1d20 (14) = 14 ✅ Passed" in rolled


async def test_an_automatic_failure_says_so_whatever_the_die_shows(table):
    await table.fight()
    await table.add("Mira", "Stunned")
    assert await check(table, "Mira", "Determination") == ["+0"]
    assert await check(table, "Mira", "Physique", "tg:5") == ["Fails automatically"]
    table.roll(20)
    assert "Failed" in await table.ana.press("Roll")


@pytest.mark.parametrize(
    ("game", "stats", "options", "face", "verdict"),
    [
        ("degrees", "physique=2", "trait:Physique tg:13", 11, "Passed"),
        ("degrees", "physique=2", "trait:Physique 13", 10, "Failed"),
        ("degrees", "physique=2", "trait:Physique tg:30", 20, "Inspired"),
        ("mythcraft", "str=2", "trait:Strength tg:13", 11, "Passed"),
        ("mythcraft", "str=2", "trait:STR tg:30", 20, "Failed"),
        ("odyssey", "save=2", "trait:save", 8, "Passed"),
        ("odyssey", "save=2", "trait:Save Check", 7, "Failed"),
    ],
)
async def test_roll_meets_the_target_or_fails(table, game, stats, options, face, verdict):
    await table.fight(game, mira=stats)
    assert answer(await table.ana(f"/check test target:Mira {options}")) == ["+2"]
    table.roll(face)
    rolled = await table.ana.press("Roll")
    assert f"1d20+2 ({face}) = {face + 2}" in rolled
    assert verdict in rolled


async def test_with_no_target_number_there_is_no_verdict(table):
    await table.fight()
    await check(table, "Mira", "Physique")
    rolled = await table.ana.press("Roll")
    assert rolled.lines == ["Mira: 🎲 Physique Test: 1d20 (1) = 1"]


async def test_a_desperation_bonus_is_used_up_by_one_test_and_not_by_an_attack(table):
    await table.fight()
    await table.add("Mira", "Desperate Bonus 5")
    await table.ana("/check attack target:Ogre")
    await table.ana.press("Roll")
    assert await check(table, "Mira", "Physique") == await check(table, "Mira", "Agility") == ["+5"]
    table.roll(9)
    assert "= 14" in await table.ana.press("Roll")
    assert await check(table, "Mira", "Physique") == ["+0"]


async def test_those_who_roll_alike_share_a_card_and_each_owner_rolls_their_own(table):
    await table.fight()
    await table.ben("/join name:Bat hp:5 initiative:1")
    await table.add("Ogre", "Poisoned 1")
    checked = await table.gm("/check test target:all trait:Agility tg:10")
    assert "Mira, Bat: Agility TG 10" in checked
    assert "Ogre: Agility TG 10" in checked
    assert (await table.ben.press("Roll for Mira", on=checked)).private
    for person, name in ((table.ana, "Mira"), (table.ben, "Bat"), (table.gm, "Ogre")):
        assert (await person.press(f"Roll for {name}", on=checked)).text.startswith(f"{name}: 🎲")
    assert (await table.ana.press("Roll for Mira", on=checked)).private
    assert len(table.dice.rolled) == 3


async def test_a_charmer_is_also_shown_the_test_against_the_charmed(table):
    await table.fight("mythcraft")
    await table.add("Ogre", "Charmed", "source:Mira")
    strength = await table.ana("/check test target:Mira trait:STR")
    assert (strength.titles, strength.buttons) == (["🎲 Mira: STR check"], ["Roll"])
    checked = await table.ana("/check test target:Mira trait:CHA")
    assert answer(checked) == ["+0"]
    assert "CHA check against Ogre" in checked
    table.roll(4, 16)
    assert "2d20kh1 (4, 16) = 16" in await table.ana.press("Roll against Ogre")
