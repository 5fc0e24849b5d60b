"""Death Points, Fatigued, Suffocating and the three rests."""

import pytest


async def points(table, name="Mira"):
    found = [each for each in await table.conditions(name) if each.startswith("Death Points")]
    return int(found[0].split()[-1]) if found else 0


async def camp(table, hp="16"):
    """Mira, between encounters."""
    await table.gm("/encounter start game:mythcraft")
    await table.gm(f"/combatant add name:Mira hp:{hp} player:@ana")
    await table.gm("/encounter end")
    await table.gm.press("Confirm")


async def test_ending_a_turn_at_0_hp_gives_a_death_point_and_they_keep_their_turns(table):
    await table.fight("mythcraft")
    await table.gm("/hp damage target:Mira amount:20")
    assert await points(table) == 0
    await table.end_turns()
    assert await points(table) == 1
    assert (await table.end_turns()).pings == {"ana"}


async def test_damage_at_0_hp_gives_two(table):
    await table.fight("mythcraft")
    await table.gm("/hp damage target:Mira amount:20")
    await table.gm("/hp damage target:Mira amount:1")
    assert await points(table) == 2


@pytest.mark.parametrize(("hp", "blow", "gained"), [(20, 39, 0), (20, 40, 4), (5, 25, 4), (0, 20, 6)])
async def test_a_hit_that_would_reach_minus_the_maximum_gives_four(table, hp, blow, gained):
    await table.fight("mythcraft")
    await table.gm(f"/hp set target:Mira amount:{hp}")
    await table.gm(f"/hp damage target:Mira amount:{blow}")
    assert (await table.hp("Mira"), await points(table)) == (0, gained)


@pytest.mark.parametrize(("hp", "gained"), [(2, 1), (0, 3)])
async def test_bleeding_comes_before_the_turn_ends_at_0_hp(table, hp, gained):
    await table.fight("mythcraft")
    await table.gm(f"/hp set target:Mira amount:{hp}")
    await table.add("Mira", "Bleeding 2")
    await table.end_turns()
    assert await points(table) == gained


async def test_eight_death_points_kill(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Death Points 7")
    assert "Dead" not in await table.conditions("Mira")
    await table.add("Mira", "Fatigued")
    assert "Dead" in await table.conditions("Mira")
    assert (await table.end_turns(2)).pings == set()


async def test_healing_stops_the_dying_and_keeps_the_points(table):
    await table.fight("mythcraft")
    await table.gm("/hp damage target:Mira amount:40")
    await table.gm("/hp heal target:Mira amount:15")
    await table.end_turns()
    assert await table.conditions("Mira") == {"Death Points 4"}


async def test_each_fatigue_gives_a_death_point(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Fatigued")
    await table.add("Mira", "Fatigue")
    assert await table.conditions("Mira") == {"Fatigued", "Death Points 2"}


@pytest.mark.parametrize(("end", "turns_before"), [(0, 0), (2, 0), (1, 1)])
async def test_suffocating_gives_a_death_point_each_turn_after_end_plus_1_rounds(table, end, turns_before):
    await table.fight("mythcraft", mira=f"end={end}")
    for _ in range(turns_before):
        await table.end_turns()
    await table.add("Mira", "Suffocating")
    await table.end_turns(2 * (end + 1) + turns_before - 1)
    assert await points(table) == 0
    assert "Mira's turn" in await table.end_turns()
    assert await points(table) == 1
    await table.end_turns(2)
    assert await points(table) == 2


async def test_suffocating_asks_for_an_unknown_end(table):
    await table.fight("mythcraft")
    asked = await table.add("Mira", "Suffocating")
    assert "needs their END" in asked
    await table.ana.press("0", on=asked)
    await table.end_turns(2)
    assert await points(table) == 1
    await table.ana.press("Can breathe again")
    assert await table.conditions("Mira") == {"Death Points 1"}


@pytest.mark.parametrize(
    ("rest", "most", "before", "after"),
    [
        ("breath", 16, 0, 1),
        ("breath", 16, 3, 3),
        ("short", 16, 3, 7),
        ("short", 16, 6, 8),
        ("short", 16, 8, 8),
        ("short", 16, 9, 9),
        ("short", 16, 0, 5),
        ("short", 21, 1, 7),
        ("short", 21, 9, 10),
        ("long", 16, 0, 16),
    ],
)
async def test_what_each_rest_heals(table, rest, most, before, after):
    await camp(table, most)
    await table.gm(f"/hp set target:Mira amount:{before}")
    await table.gm(f"/rest {rest}")
    assert await table.hp("Mira") == after


@pytest.mark.parametrize(("rest", "left"), [("breath", 3), ("short", 2), ("long", 0)])
async def test_every_rest_ends_bleeding_and_the_longer_ones_remove_death_points(table, rest, left):
    await camp(table)
    await table.add("Mira", "Bleeding 1d4")
    await table.add("Mira", "Death Points 3")
    await table.ana(f"/rest {rest}")
    assert await table.conditions("Mira") == ({f"Death Points {left}"} if left else set())


@pytest.mark.parametrize(
    ("rest", "left"),
    [("short", {"Fatigued"}), ("long", set()), ("long fed:yes", set()), ("long fed:no", {"Fatigued"})],
)
async def test_the_fatigued_keep_their_death_points_and_lose_fatigued_if_fed(table, rest, left):
    await camp(table)
    await table.add("Mira", "Fatigued")
    await table.gm(f"/rest {rest}")
    assert await table.conditions("Mira") == {"Death Points 1", *left}


@pytest.mark.parametrize(("rest", "minutes"), [("breath", 5), ("short", 60), ("long", 480)])
async def test_how_long_each_rest_takes(table, rest, minutes):
    await camp(table)
    await table.add("Mira", "Slowed", f"duration:{minutes} minutes")
    await table.add("Mira", "Shaken", f"duration:{minutes + 1} minutes")
    await table.gm(f"/rest {rest}")
    assert await table.conditions("Mira") == {"Shaken"}


async def test_a_rest_warns_of_burning_which_it_does_not_end(table):
    await camp(table)
    await table.add("Mira", "Burning 2")
    assert "Burning 2" in await table.gm("/rest breath")
    await table.gm.press("Confirm")
    assert await table.conditions("Mira") == {"Burning 2"}


async def test_the_dead_get_nothing_from_a_rest(table):
    await camp(table)
    await table.add("Mira", "Death Points 8")
    await table.gm("/rest long")
    assert await table.hp("Mira") == 0
    assert "Dead" in await table.conditions("Mira")
