"""Each example in docs/homebrew.md, read from that page and played."""

import re

from tests.homebrew.kit import DOCS, EXAMPLES, mistakes, upload

GUIDE = (DOCS / "homebrew.md").read_text("utf-8")


async def fight_with(table, example):
    await table.fight()
    assert "is in force here" in await upload(table.gm, EXAMPLES[example])


async def test_the_create_command_makes_a_playable_condition(table):
    await table.fight()
    await table.gm(re.search(r"^    (/homebrew create .+)", GUIDE, re.MULTILINE)[1])
    assert "Attack Rolls -2" in await table.add("Mira", "Hexed")
    assert "3 rounds" in await table.status("Mira")
    table.roll(5)
    ended = await table.ana("/turn end")
    assert "5 Fire damage" in ended
    assert "Physique TG 13" in ended
    await table.ana.press("Passed")
    assert await table.conditions("Mira") == set()


async def test_a_file_adds_one_condition_and_replaces_another(table):
    await fight_with(table, "House rules")
    await table.add("Mira", "Hexed")
    await table.add("Mira", "Prone")
    assert (await table.status("Mira")).field("Effects") == ["Speed halved (Prone)", "Attack Rolls -2 (Hexed)"]
    assert "only halves your Speed" in await table.ana("/condition info name:prone")
    table.roll(3)
    assert "3 Necrotic damage" in await table.ana("/turn end")


def test_the_sample_mistakes_are_the_real_wording():
    text = EXAMPLES["House rules"].replace("duration", "duraton").replace('damage = "1d4"', 'apply = "Dazd"')
    assert mistakes(text) == re.findall(r"^    (conditions\..+)", GUIDE, re.MULTILINE)


async def test_a_value_keeps_the_highest_and_drops_by_one_each_turn(table):
    await fight_with(table, "Dread")
    for value in (2, 3, 1):
        await table.add("Mira", f"Dread {value}")
    assert "All d20 rolls -3" in await table.status("Mira")
    for left in ({"Dread 2"}, {"Dread 1"}, set()):
        await table.end_turns(2)
        assert await table.conditions("Mira") == left


async def test_bonuses_of_one_kind_do_not_stack(table):
    await fight_with(table, "Typed bonuses")
    for name, total in (("Blessed", 1), ("Heroic", 2), ("Aided", 3)):
        assert f"Attack Rolls +{total}" in await table.add("Mira", name)
    assert "+3" in await table.ana("/check attack target:Ogre")
    await table.gm("/condition remove target:Mira name:Heroic")
    assert "Attack Rolls +2 (Blessed, Aided)" in await table.status("Mira")


async def test_a_save_moves_a_poison_up_or_down_its_stages(table):
    await fight_with(table, "Spider Venom")
    assert (await table.add("Mira", "Spider Venom")).changes() == []
    for answer, stage, dice in (
        ("Failed", 2, "1d6"),
        ("Failed", 3, "2d6"),
        ("Failed", 3, "2d6"),
        ("Inspired", 1, "1d4"),
    ):
        assert "Endurance TG 15" in await table.end_turns()
        await table.ana.press(answer)
        assert await table.conditions("Mira") == {f"Spider Venom {stage}"}
        assert ("Trait Tests -2" in await table.status("Mira")) == (stage > 1)
        assert dice in await table.end_turns()
    await table.end_turns()
    await table.ana.press("Passed")
    assert await table.conditions("Mira") == set()
    assert await table.hp("Mira") == 20 - 1 - 2 - 2 - 1


async def test_an_effect_ends_at_its_third_success(table):
    await fight_with(table, "Stone Curse")
    await table.add("Mira", "Stone Curse")
    for answer, count in (("Passed", 1), ("Failed", 1), ("Passed", 2)):
        await table.end_turns(2)
        await table.ana.press(answer)
        assert f"{count}/3 successes" in await table.status("Mira")
    await table.end_turns(2)
    await table.ana.press("Passed")
    assert await table.conditions("Mira") == set()


async def test_each_long_rest_lowers_a_level(table):
    await fight_with(table, "Weariness")
    await table.add("Mira", "Weariness 5")
    assert "All d20 rolls -12" in await table.add("Mira", "Weariness 2")
    await table.gm("/encounter end")
    await table.gm.press("Confirm")
    for level in (5, 4):
        await table.gm("/rest long")
        assert await table.conditions("Mira") == {f"Weariness {level}"}


async def test_the_bot_rolls_on_a_supplied_confused_table(table):
    await fight_with(table, "Our tables")
    await table.add("Ogre", "Confused")
    table.roll(5)
    assert "Ogre trips" in await table.ana("/turn end")
    assert "Prone" in await table.conditions("Ogre")


async def test_the_bot_rolls_on_a_supplied_sap_table(table):
    await fight_with(table, "Our tables")
    table.roll(6)
    assert "1d6" in await table.add("Mira", "Sap")
    assert "Determination -1" in await table.status("Mira")


async def test_the_bot_rolls_on_a_supplied_injury_table_at_the_penalty(table):
    await fight_with(table, "Our tables")
    await table.gm("/hp damage target:Mira amount:20")
    await table.add("Mira", "Wounded 2")
    table.roll(7)
    assert "A cracked rib" in await table.gm("/hp heal target:Mira amount:20")
    assert "Exhaustion 1" in await table.conditions("Mira")
