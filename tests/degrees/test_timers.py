"""Exactly when a duration ends within a fight."""

import pytest

from tests.degrees.steps import end_encounter, has, next_fight


async def turns_until_it_ends(table, target, name):
    """How many times a turn must end first."""
    for count in range(1, 40):
        if f"{name} ends" in await table.end_turns():
            assert not await has(table, target, name)
            return count
    raise AssertionError(f"{name} did not end")


@pytest.fixture
async def trio(fight):
    """Mira, the Ogre, then a Wolf, with the Ogre acting."""
    await fight.gm("/combatant add name:Wolf hp:10 initiative:5")
    await fight.end_turns()
    return fight


@pytest.mark.parametrize("target", ["Mira", "Ogre", "Wolf"])
async def test_rounds_end_at_the_place_where_they_began(trio, target):
    await trio.add(target, "Silenced", "duration:2 rounds")
    assert await turns_until_it_ends(trio, target, "Silenced") == 6


@pytest.mark.parametrize(
    ("target", "duration", "turns"),
    [
        ("Ogre", "end of next turn", 4),
        ("Ogre", "start of next turn", 3),
        ("Wolf", "end of next turn", 2),
        ("Wolf", "start of next turn", 1),
        ("Wolf", "start of Mira's next turn", 2),
        ("Wolf", "end of Ogre's next turn", 4),
        ("Mira", "end of round", 2),
        ("Mira", "one full round", 4),
    ],
)
async def test_durations_that_name_a_turn(trio, target, duration, turns):
    await trio.add(target, "Silenced", f"duration:{duration}")
    assert await turns_until_it_ends(trio, target, "Silenced") == turns


@pytest.mark.parametrize(("target", "turns"), [("Ogre", 4), ("Wolf", 2), ("Mira", 3)])
async def test_wide_open_lasts_until_their_next_turn_ends(trio, target, turns):
    await trio.add(target, "Wide Open")
    assert await turns_until_it_ends(trio, target, "Wide Open") == turns


async def test_surprised_ends_as_their_first_turn_starts(table):
    await table.fight(begin=False)
    await table.add("all", "Surprised")
    await table.gm("/turn start")
    assert await table.conditions("Mira") == set()
    assert await turns_until_it_ends(table, "Ogre", "Surprised") == 1


@pytest.mark.parametrize(("setting", "turns"), [("", 20), ("minute:6", 12)])
async def test_a_minute_is_ten_rounds_unless_the_table_says_otherwise(fight, setting, turns):
    await fight.gm(f"/table settings {setting}".strip())
    await fight.add("Ogre", "Silenced")
    assert await turns_until_it_ends(fight, "Ogre", "Silenced") == turns


async def test_before_the_first_turn_it_counts_from_the_top_of_round_one(table):
    await table.fight(begin=False)
    await table.add("Ogre", "Silenced", "duration:1 round")
    await table.gm("/turn start")
    assert await turns_until_it_ends(table, "Ogre", "Silenced") == 2


async def test_a_creature_burns_for_exactly_its_rounds(fight):
    await fight.add("Ogre", "Burned", "duration:3 rounds")
    await fight.end_turns(10)
    assert await fight.hp("Ogre") == 40 - 2 * (1 + 3)


@pytest.mark.parametrize("duration", ["1 round", "start of Ogre's next turn", "end of Ogre's next turn"])
async def test_the_place_counts_after_its_creature_has_left(trio, duration):
    await trio.add("Wolf", "Silenced", f"duration:{duration}")
    await trio.end_turns()
    await trio.gm("/combatant remove target:Ogre")
    assert await turns_until_it_ends(trio, "Wolf", "Silenced") == 2


async def test_the_last_place_counts_after_its_creature_has_left(trio):
    await trio.end_turns()
    await trio.add("Mira", "Silenced", "duration:1 round")
    await trio.gm("/combatant remove target:Wolf")
    assert await turns_until_it_ends(trio, "Mira", "Silenced") == 2


@pytest.mark.parametrize(("initiative", "turns"), [(20, 4), (1, 3)])
async def test_the_place_counts_after_its_creature_has_moved(trio, initiative, turns):
    await trio.add("Mira", "Silenced", "duration:1 round")
    await trio.gm(f"/combatant edit target:Ogre initiative:{initiative}")
    assert await turns_until_it_ends(trio, "Mira", "Silenced") == turns


async def test_a_new_degree_restarts_the_minute_for_all(fight):
    await fight.add("Ogre", "Slowed")
    await fight.end_turns(7)
    assert "Slowed 2" in await fight.add("Ogre", "Slowed")
    await fight.end_turns(19)
    assert await fight.conditions("Ogre") == {"Slowed 2"}
    assert await turns_until_it_ends(fight, "Ogre", "Slowed") == 1


@pytest.mark.parametrize(
    ("first", "second", "left"),
    [
        ("3 rounds", "1 minute", "10 rounds"),
        ("3 rounds", "3 rounds", "3 rounds"),
        ("1 minute", "3 rounds", "1 for 10 rounds, 1 for 3 rounds"),
        ("1 minute", "1 day", "1 for 10 rounds, 1 for 1 day"),
        ("15 rounds", "1 minute", "1 for 13 rounds, 1 for 10 rounds"),
    ],
)
async def test_a_restart_is_a_minute_at_most_and_shortens_nothing(fight, first, second, left):
    await fight.add("Mira", "Poisoned", f"duration:{first}")
    await fight.end_turns(4)
    await fight.add("Mira", "Poisoned", f"duration:{second}")
    assert (await fight.status("Mira")).field("Conditions") == [f"🤢 Poisoned 2 · {left}"]


async def test_applying_a_condition_again_refreshes_it(fight):
    await fight.add("Mira", "Silenced")
    await fight.end_turns(4)
    assert "Silenced (refreshed) · 10 rounds" in await fight.add("Mira", "Silenced")


async def test_a_default_duration_never_shortens_a_running_one(fight):
    await fight.add("Mira", "Silenced", "duration:1 hour")
    assert "1 hour" in await fight.add("Mira", "Silenced")


async def test_time_left_carries_into_the_next_fight(fight):
    await fight.add("Mira", "Silenced", "duration:3 rounds")
    await fight.end_turns(2)
    assert "Silenced · 2 rounds" in await end_encounter(fight)
    await next_fight(fight)
    assert await turns_until_it_ends(fight, "Mira", "Silenced") == 4


@pytest.mark.parametrize(("name", "typed"), [("Confused", "1 day"), ("Marked", "encounter")])
async def test_of_a_running_duration_and_a_default_one_the_longer_stays(fight, name, typed):
    await fight.add("Mira", name, f"duration:{typed}")
    await fight.add("Mira", name)
    await end_encounter(fight)
    assert f"{name} · 1 day" in await fight.status("Mira")
