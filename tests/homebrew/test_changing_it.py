"""Changing, switching off or removing homebrew never breaks a fight, its history or an export."""

import pytest

from tests.homebrew.kit import EXAMPLES, SALVAGE, addition, bring_in, export, go_to_new_channel, hexed, upload

WAYS_TO_LOSE_IT = {
    "switched off": lambda table: table.gm("/homebrew use name:Extras on:no"),
    "removed": lambda table: table.gm("/homebrew remove name:Extras"),
    "dropped from its file": lambda table: upload(table.gm, addition("[conditions.Other]")),
}
each_way = pytest.mark.parametrize("lose", WAYS_TO_LOSE_IT.values(), ids=WAYS_TO_LOSE_IT)


@pytest.fixture
async def cursed(table):
    await table.fight()
    await upload(table.gm, hexed())
    await table.add("Mira", "Hexed", "duration:2 rounds")
    return table


async def test_a_new_version_applies_at_once_and_undo_brings_the_old_one_back(cursed):
    await upload(cursed.gm, hexed(3))
    assert "AP -3" in await cursed.status("Mira")
    await cursed.restart()
    await cursed.gm("/undo")
    assert "AP -2" in await cursed.status("Mira")
    await cursed.gm("/redo")
    assert "AP -3" in await cursed.status("Mira")


@each_way
async def test_whoever_has_a_lost_condition_keeps_it_until_it_ends(cursed, lose):
    await lose(cursed)
    await cursed.restart()
    assert "AP -2" in await cursed.status("Mira")
    assert "has no condition" in await cursed.add("Ogre", "Hexed")
    await cursed.end_turns(4)
    assert await cursed.conditions("Mira") == set()


@each_way
async def test_a_lost_condition_can_be_removed_and_exported(cursed, lose):
    await lose(cursed)
    data = await export(cursed)
    await go_to_new_channel(cursed)
    await bring_in(cursed.gm, data)
    assert "AP -2" in await cursed.status("Mira")
    await cursed.gm("/condition remove target:Mira name:Hexed")
    assert await cursed.conditions("Mira") == set()


@each_way
async def test_undo_goes_back_through_a_lost_condition(cursed, lose):
    await cursed.gm("/condition remove target:Mira name:Hexed")
    await lose(cursed)
    await cursed.restart()
    for _ in range(2):
        await cursed.gm("/undo")
    assert "AP -2" in await cursed.status("Mira")
    assert "AP -2" in await cursed.add("Ogre", "Hexed")


async def test_changes_to_the_shelf_do_not_reach_another_table(cursed):
    first = await go_to_new_channel(cursed)
    await upload(cursed.gm, hexed(5))
    await cursed.gm("/homebrew remove name:Extras")
    cursed.channel = first
    await cursed.restart()
    assert "AP -2" in await cursed.add("Ogre", "Hexed")
    assert b"add = -2" in await export(cursed)
    assert "no longer in force" in await cursed.gm("/homebrew remove name:Extras")


async def test_a_lingering_condition_keeps_nothing_else_of_its_file_in_force(table):
    await table.fight()
    await upload(table.gm, EXAMPLES["Our tables"] + "[conditions.Hexed]\n[conditions.Winded]\nhp = 0.9")
    await table.add("Mira", "Hexed")
    await table.add("Ogre", "Confused")
    await table.gm("/homebrew use name:Our tables on:no")
    assert "see the book" in await table.end_turns()
    await table.gm("/hp damage target:Mira amount:3")
    assert await table.conditions("Mira") == {"Hexed"}


async def test_switching_off_a_replacement_brings_back_the_games_own_rules(table):
    await table.fight()
    await table.add("Mira", "Dazed 2")
    await upload(table.gm, addition('[conditions.Dazed]\nvalue = {}\nmodifiers = { stat = "speed", add = "-x" }'))
    assert (await table.status("Mira")).field("Effects") == ["Speed -2 (Dazed)"]
    await table.gm("/homebrew use name:Extras on:no")
    assert "AP -2" in await table.status("Mira")


async def test_a_file_that_another_needs_is_not_switched_off(cursed):
    await upload(cursed.gm, addition('[conditions.Damned]\nimplies = "Hexed"', "More"))
    assert 'conditions.Damned.implies: unknown condition "hexed"' in await cursed.gm("/homebrew use name:Extras on:no")
    assert "AP -2" in await cursed.add("Ogre", "Damned")


async def test_a_lingering_condition_whose_table_has_gone_stays_by_name(table):
    await table.fight()
    await upload(table.gm, addition('[tables.Omens]\ndice = "1d4"', "Omens"))
    await upload(table.gm, addition('[conditions.Fated]\ntriggers = { on = "turn_end", do = { roll = "Omens" } }'))
    await table.add("Mira", "Fated")
    for name in ("Extras", "Omens"):
        assert "no longer in force" in await table.gm(f"/homebrew use name:{name} on:no")
    ended = await table.end_turns()
    assert (len(ended.cards), ended.titles) == (1, ["Ogre · Unhurt"])
    assert await table.prompts() == []
    assert await table.conditions("Mira") == {"Fated"}
    await table.gm("/condition remove target:Mira name:Fated")
    assert await table.conditions("Mira") == set()


async def test_a_condition_dropped_from_a_whole_game_lingers_too(table):
    await upload(table.gm, SALVAGE)
    await table.fight("salvage")
    await table.add("Mira", "Tangled")
    await upload(table.gm, SALVAGE.replace("Tangled", "Snared"))
    assert "Swim halved (Tangled)" in await table.status("Mira")
    await table.add("Ogre", "Snared")
    assert "Swim halved (Snared)" in await table.status("Ogre")


async def test_a_waiting_test_whose_trigger_has_gone_can_still_be_answered(table):
    await table.fight()
    trigger = 'triggers = { on = "turn_end", test = { tg = 9 }, failed = { damage = 5 } }'
    await upload(table.gm, addition(f"[conditions.Hexed]\n{trigger}"))
    await table.add("Mira", "Hexed")
    await table.ana("/turn end")
    await upload(table.gm, hexed())
    await table.ana.press("Failed")
    assert await table.hp("Mira") == 20


async def test_a_new_version_that_lowers_maximum_hp_lowers_hp_too(cursed):
    await upload(cursed.gm, addition('[conditions.Hexed]\nmodifiers = { stat = "max_hp", add = -5 }'))
    assert "HP 15/15" in await cursed.status("Mira")
