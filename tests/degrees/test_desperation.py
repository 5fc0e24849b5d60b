"""Desperation's menu."""

import pytest

from tests.degrees.steps import has, hit, set_hp, trait_test


@pytest.fixture
async def desperate(fight):
    await set_hp(fight, "Mira", 5)
    return fight


async def choose(table, option):
    return await table.ana.press(option, on=await table.ana("/status"))


@pytest.mark.parametrize(
    ("option", "degrees", "gain"),
    [
        ("2 AP", 1, "2 more AP, for Disengage, Dodge or Movement only"),
        ("+5", 1, "Trait Tests +4"),
        ("Mark of Fate", 2, "Mark of Fate 1"),
        ("+10", 2, "Trait Tests +8"),
        ("maximum damage", 3, "Damage dealt: the maximum"),
        ("+15", 3, "Trait Tests +12"),
        ("replenish", 4, "all spent AP back"),
        ("Spell Slot", 4, "up to 5th Circle, or up to 7 Soul Points, or up to 5 Psi Points"),
        ("Inspired Event", 4, "automatic Inspired"),
    ],
)
async def test_each_option_costs_degrees_of_wounded(desperate, option, degrees, gain):
    assert gain in await choose(desperate, option)
    assert f"Wounded {degrees}" in await desperate.conditions("Mira")


async def test_the_menu_is_once_on_each_of_their_own_turns(desperate):
    menu = await desperate.ana("/status")
    await desperate.ana.press("2 AP", on=menu)
    assert "once on each of their own turns" in await desperate.ana.press("+5", on=menu)
    await desperate.end_turns()
    assert (await desperate.ana("/status")).buttons == ["Share"]
    await desperate.ana.press("2 AP", on=await desperate.end_turns())
    assert "Wounded 2" in await desperate.conditions("Mira")


async def test_the_unconscious_get_no_menu(desperate):
    await hit(desperate, "Mira", 5)
    assert (await desperate.ana("/status")).buttons == ["Stabilised", "Share"]


async def test_the_bot_warns_before_a_fifth_degree(desperate):
    await desperate.add("Mira", "Wounded 3")
    warning = await choose(desperate, "+10")
    assert warning.private
    assert "Knocked Out" in warning
    assert "Wounded 3" in await desperate.conditions("Mira")
    await desperate.ana.press("Confirm")
    assert {"Wounded 5", "Knocked Out"} <= await desperate.conditions("Mira")


async def test_a_bonus_waits_for_the_next_test_and_is_used_up_by_it(desperate):
    await choose(desperate, "+10")
    await desperate.end_turns(2)
    await desperate.add("Mira", "Silenced", "test:Determination tg:12")
    await desperate.end_turns()
    desperate.roll(4)
    assert "= 12" in await desperate.ana.press("Roll")
    assert not await has(desperate, "Mira", "Silenced")
    assert await trait_test(desperate, "Mira", "Determination") == "-2"


@pytest.mark.parametrize("button", ["Roll", "Passed", "Failed"])
async def test_a_bought_inspired_event_is_automatic(desperate, button):
    await desperate.add("Mira", "Dazed 3", "test:Endurance tg:30")
    await choose(desperate, "Inspired Event")
    await desperate.ana.press(button, on=await desperate.end_turns())
    assert await desperate.conditions("Mira") == {"Dazed 1", "Wounded 4", "Bloodied", "Desperation"}


async def test_maximum_damage_is_for_one_roll(desperate):
    await choose(desperate, "maximum damage")
    await desperate.ana("/hp damage target:Ogre amount:2d6+1")
    assert await desperate.hp("Ogre") == 27
    await desperate.ana("/hp damage target:Ogre amount:2d6+1")
    assert await desperate.hp("Ogre") == 24


async def test_delaying_the_turn_does_not_bring_the_menu_back(desperate):
    await choose(desperate, "2 AP")
    await desperate.ana("/turn delay after:Ogre")
    resumed = await desperate.end_turns()
    assert "Mira's turn · Round 1" in resumed
    assert resumed.buttons == ["End turn", "Attack", "Damage", "Heal", "Condition", "Undo (GM)"]
