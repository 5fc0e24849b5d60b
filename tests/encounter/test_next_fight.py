"""What one fight leaves to the next, and what it must not."""

import pytest

from tests.degrees.steps import end_encounter, has, hit, next_fight, remove
from tests.seats import refused, seat, stored

CRITICAL = "Critical Engagement"


@pytest.mark.parametrize("between", ["/time pass duration:3 days", "/rest long", "/party"])
@pytest.mark.parametrize("stakes", ["Standard", CRITICAL])
async def test_someone_healed_after_a_fight_starts_the_next_on_their_feet(fight, between, stakes):
    await hit(fight, "Mira", 20)
    await fight.add("Mira", "Wounded 5")
    await end_encounter(fight)
    await hit(fight, "Mira", 1)
    await fight.gm("/hp heal target:Mira amount:20")
    await fight.gm(between)
    await next_fight(fight, stakes)
    assert await fight.conditions("Mira") == {"Injury 1"}


async def test_passing_time_ends_the_scene(fight):
    await end_encounter(fight)
    for name in ("Wounded 2", "Mind Lock", "Prone", "Exhaustion"):
        await fight.add("Mira", name)
    await fight.gm("/time pass duration:10 minutes")
    assert await fight.conditions("Mira") == {"Exhaustion 1"}


@pytest.mark.parametrize(
    ("game", "count", "limit"),
    [("degrees", "Wounded", 5), ("degrees", "Exhaustion", 10), ("mythcraft", "Death Points", 8)],
)
async def test_the_revived_are_one_short_of_dying_again(table, game, count, limit):
    await table.fight(game)
    if game == "degrees":
        await table.gm(f"/encounter start stakes:{CRITICAL}")
    await table.add("Mira", f"{count} {limit}")
    assert f"{count} drops to {limit - 1}" in await remove(table, "Mira", "Dead")
    await table.gm("/hp heal target:Mira amount:20")
    await table.end_turns(2)
    assert (await has(table, "Mira", f"{count} {limit - 1}"), await table.hp("Mira")) == (True, 20)
    await table.add("Mira", count)
    assert await has(table, "Mira", "Dead")


async def test_reviving_from_doom_lowers_the_doom(fight):
    await fight.gm("/combatant edit target:Mira stats:ablative=2")
    await fight.add("Mira", "Doom", "value:sufficient")
    await remove(fight, "Mira", "Dead")
    await fight.gm("/hp heal target:Mira amount:20")
    await fight.end_turns(3)
    assert await fight.conditions("Mira") == {"Doom 6", "Wounded 6", "Prone", "Injury 1"}


async def test_someone_brought_round_is_not_knocked_out_again_unhurt(fight):
    await fight.add("Mira", "Wounded 5")
    await remove(fight, "Mira", "Knocked Out")
    await fight.end_turns(3)
    assert await fight.conditions("Mira") == {"Wounded 4"}


POSITIONS = [
    *(("degrees", name) for name in ("Flanked", "Unaware")),
    *(("mythcraft", name) for name in ("Flanking", "Engaged", "Cover")),
]


@pytest.mark.parametrize(("game", "name"), POSITIONS)
async def test_a_position_ends_with_the_encounter(table, game, name):
    await table.fight(game)
    await table.add("Mira", name)
    await end_encounter(table)
    assert await table.conditions("Mira") == set()


@pytest.mark.parametrize(("game", "name"), [*POSITIONS, ("degrees", "Grappled"), ("mythcraft", "Grappled")])
@pytest.mark.parametrize("leaving", ["/combatant remove target:Ogre", "/away target:Ogre"])
async def test_a_position_or_a_hold_ends_when_its_source_leaves(table, game, name, leaving):
    await table.fight(game)
    await table.add("Mira", name, "source:Ogre")
    await table.gm(leaving)
    assert await table.conditions("Mira") == set()


@pytest.mark.parametrize("game", ["degrees", "mythcraft"])
@pytest.mark.parametrize("then", ["/rest long", "/encounter start"])
async def test_whoever_can_rise_does_so_between_fights(table, game, then):
    await seat(table, "Mira 15 player:@ana", "Tor 5 player:@ben", game=game)
    await end_encounter(table)
    await table.add("party", "Prone")
    await table.add("Tor", "Petrified")
    await table.gm(then)
    assert [await has(table, name, "Prone") for name in ("Mira", "Tor")] == [False, True]


@pytest.mark.parametrize(
    ("game", "hold"), [("degrees", "Grappled"), *(("mythcraft", each) for each in ("Grappled", "Pinned", "Restrained"))]
)
async def test_a_grappler_at_zero_hp_lets_go(table, game, hold):
    await table.fight(game)
    await table.add("Mira", hold, "source:Ogre")
    await hit(table, "Ogre", 40)
    assert await table.conditions("Mira") == set()


@pytest.fixture
async def weary(fight):
    await end_encounter(fight)
    await fight.add("party", "Exhaustion 4")
    return fight


async def weariness(table):
    return [int((await table.conditions(name)).pop()[-1]) for name in ("Mira", "Tor")]


async def test_the_gms_rest_takes_in_only_those_who_have_not_had_it(weary):
    await weary.ana("/rest long")
    clock = (await stored(weary)).table.clock
    assert "Mira: has had this rest already" in await weary.gm("/rest long")
    assert (await weariness(weary), (await stored(weary)).table.clock) == ([3, 3], clock)
    await weary.gm("/rest long")
    assert await weariness(weary) == [2, 2]


@pytest.mark.parametrize(("first", "second", "left"), [(["ana", "ben"], "gm", [2, 2]), (["gm"], "ana", [2, 3])])
async def test_a_rest_that_someone_else_has_just_called_is_confirmed(weary, first, second, left):
    for person in first:
        await getattr(weary, person)("/rest long")
    await refused(weary, getattr(weary, second)("/rest long"), "just had this rest")
    await getattr(weary, second).press("Confirm")
    assert await weariness(weary) == left


async def test_a_yes_to_resting_does_not_end_a_later_fight(fight):
    asked = await fight.gm("/rest long")
    await end_encounter(fight)
    await next_fight(fight)
    await refused(fight, fight.gm.press("Confirm", on=asked), "already ended")


async def test_an_old_lobby_does_not_begin_a_later_fight(table):
    lobby = await table.gm("/encounter start")
    await table.ana("/join name:Mira")
    await end_encounter(table)
    await table.gm("/encounter start")
    for label in ("Begin", "Roll initiative"):
        await refused(table, table.gm.press(label, on=lobby), "already ended")


@pytest.mark.parametrize(("game", "harm"), [("degrees", "Burned"), ("mythcraft", "Bleeding 3")])
async def test_the_dead_take_no_damage_and_make_no_tests(table, game, harm):
    await seat(table, "Mira 15 player:@ana", "Tor 5 player:@ben", game=game)
    await table.add("Tor", harm)
    await table.gm("/check test target:Tor tg:10 damage:3")
    await table.add("Tor", "Dead")
    assert [line for line in (await table.end_turns()).text.splitlines() if "Tor" in line] == ["Tor: turn passes"]
    assert (await table.gm("/check test target:party tg:10 damage:3")).pings == {"ana"}
    assert len((await stored(table)).table.prompts) == 1
    await refused(table, hit(table, "Tor", 3), "Tor is Dead")


@pytest.mark.parametrize(("game", "state"), [("degrees", "Dead"), ("mythcraft", "Dead"), ("odyssey", "Fainted")])
async def test_an_attack_by_someone_who_cannot_act_gets_a_warning(table, game, state):
    await table.fight(game)
    await table.add("Mira", state)
    assert f"Mira is {state}, and should not" in await table.ana("/check attack target:Ogre")
    assert f"Mira is {state}, and should not" in await table.ana("/hp damage target:Ogre amount:3")
    assert await table.hp("Ogre") == 37


async def test_someone_healed_while_the_table_gets_ready_does_not_die_of_the_last_fight(fight):
    await hit(fight, "Mira", 20)
    await fight.add("Mira", "Wounded 5")
    await end_encounter(fight)
    await fight.gm(f"/encounter start stakes:{CRITICAL}")
    await fight.gm("/hp heal target:Mira amount:20")
    await fight.gm("/turn start")
    await fight.end_turns(2)
    assert await fight.conditions("Mira") == {"Injury 1"}


@pytest.mark.parametrize(("game", "name"), [("degrees", "Surprised"), ("mythcraft", "Surprised (Partial)")])
async def test_a_surprise_is_of_one_fight(table, game, name):
    await table.fight(game)
    await table.add("Mira", name)
    await end_encounter(table)
    assert await table.conditions("Mira") == set()


async def test_a_correction_from_the_last_fight_does_not_act_on_a_namesake(fight):
    asked = await fight.add("Ogre", "Dazzed")
    await end_encounter(fight)
    await fight.gm("/encounter start")
    await fight.gm("/combatant add name:Ogre hp:99")
    await refused(fight, fight.gm.press("Dazed", on=asked), "already ended")


async def test_what_was_to_end_with_the_turn_under_way_ends_with_the_fight(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Frightened", "source:Ogre")
    await table.gm("/encounter end")
    await table.gm.press("Confirm")
    assert await table.conditions("Mira") == set()
