"""Default durations, the clock between fights, and the Long Rest."""

import pytest

from tests.degrees.steps import end_encounter, has, hit, next_fight, set_hp

MINUTE = "Burned Charmed Dazed Frightened Impaired Paralysed Poisoned Silenced Slowed Stunned Terror"
NEEDS = {
    "Absorb": "type:Fire",
    "Damage Down": "type:Fire value:1",
    "Damage Up": "type:Fire value:1",
    "Drained": "value:1",
    "Impaired": "type:Sight",
}


async def add(table, name):
    await table.add("Mira", name, NEEDS.get(name, ""))


async def confirmed(table, command):
    seen = await table.gm(command)
    return await table.gm.press("Confirm") if seen.private else seen


@pytest.mark.parametrize("name", MINUTE.split())
async def test_conditions_that_last_a_minute(fight, name):
    await add(fight, name)
    await end_encounter(fight)
    await confirmed(fight, "/time pass duration:9 rounds")
    assert await has(fight, "Mira", name)
    await confirmed(fight, "/time pass duration:6 seconds")
    assert not await has(fight, "Mira", name)


@pytest.mark.parametrize("name", ["Confused", "Frozen", "Mind Lock", "Wounded"])
async def test_conditions_that_last_for_the_encounter(fight, name):
    await add(fight, name)
    await fight.gm("/time pass duration:1 hour")
    assert await has(fight, "Mira", name)
    await end_encounter(fight)
    assert await fight.conditions("Mira") == set()


@pytest.mark.parametrize("name", ["Damage Down", "Damage Drain", "Damage Up", "Doom", "Drained", "Inspired", "Sap"])
async def test_conditions_that_last_until_a_long_rest(fight, name):
    await add(fight, name)
    await end_encounter(fight)
    await fight.gm("/time pass duration:3 days")
    assert await has(fight, "Mira", name)
    assert name in await fight.gm("/rest long")
    assert await fight.conditions("Mira") == set()


@pytest.mark.parametrize(
    "name",
    [
        *["Absorb", "Forced Move", "Grappled", "Incapacitated", "Incorporeal", "Invisible", "Petrified"],
        *["Restrained", "Suppressed", "Unconscious", "Injury"],
    ],
)
async def test_conditions_with_no_duration_last_until_removed(fight, name):
    await add(fight, name)
    await end_encounter(fight)
    await fight.gm("/rest long")
    await fight.gm("/time pass duration:30 days")
    assert await has(fight, "Mira", name)


async def test_marked_lasts_a_day_of_which_a_long_rest_is_eight_hours(fight):
    await fight.add("Mira", "Marked", "source:Ogre")
    await end_encounter(fight)
    assert "16 hours" in await fight.gm("/rest long")
    await fight.gm("/time pass duration:15 hours 59 minutes")
    assert await has(fight, "Mira", "Marked")
    assert "Marked ends" in await fight.gm("/time pass duration:1 minute")


async def test_vulnerability_lasts_until_the_next_encounter_starts(fight):
    await add(fight, "Vulnerability")
    await end_encounter(fight)
    assert await has(fight, "Mira", "Vulnerability")
    assert "Vulnerability ends" in await fight.gm("/encounter start")


@pytest.mark.parametrize("between_fights", [False, True])
async def test_critical_opening_lasts_until_the_next_encounter_ends(fight, between_fights):
    if not between_fights:
        await add(fight, "Critical Opening")
    await end_encounter(fight)
    if between_fights:
        await add(fight, "Critical Opening")
    await next_fight(fight)
    assert await has(fight, "Mira", "Critical Opening")
    await end_encounter(fight)
    assert await fight.conditions("Mira") == set()


@pytest.mark.parametrize("command", ["/time pass duration:1 hour", "/rest long"])
@pytest.mark.parametrize("name", ["Burned", "Dying"])
async def test_passing_time_asks_first_if_anyone_is_in_danger(fight, name, command):
    await add(fight, name)
    await end_encounter(fight)
    warning = await fight.gm(command)
    assert warning.private
    assert f"Mira: {name}" in warning
    assert await has(fight, "Mira", name)


async def test_passing_time_plays_no_turns(fight):
    await add(fight, "Burned")
    await end_encounter(fight)
    await confirmed(fight, "/time pass duration:1 hour")
    assert await fight.hp("Mira") == 18


async def test_passing_time_ends_what_was_to_last_until_a_turn(fight):
    await add(fight, "Wide Open")
    await end_encounter(fight)
    assert "Wide Open ends" in await fight.gm("/time pass duration:1 minute")


async def test_only_the_gm_passes_time_and_only_by_a_length(fight):
    assert "Only the GM" in await fight.ana("/time pass duration:1 hour")
    assert "Give a length of time" in await fight.gm("/time pass duration:save ends")


async def test_a_rest_during_an_encounter_asks_whether_to_end_it(fight):
    await hit(fight, "Mira", 5)
    assert "Ask the GM" in await fight.ana("/rest long")
    assert "End it, and rest?" in await fight.gm("/rest long")
    assert await fight.hp("Mira") == 15
    assert "The encounter is over" in await fight.gm.press("Confirm")
    assert await fight.hp("Mira") == 20


async def test_each_long_rest_removes_one_degree_of_exhaustion(fight):
    await fight.add("Mira", "Exhaustion 2")
    for left in ({"Exhaustion 1"}, set()):
        await confirmed(fight, "/rest long")
        assert await fight.conditions("Mira") == left


@pytest.mark.parametrize(("heals", "hp"), [("yes", "HP 20/20"), ("no", "HP 12/20")])
async def test_a_long_rest_restores_hp_if_the_table_says_so(fight, heals, hp):
    await fight.gm(f"/table settings rest_heals:{heals}")
    await fight.add("Mira", "Drained 8")
    assert hp in await confirmed(fight, "/rest long")


async def test_a_long_rest_from_zero_hp_while_wounded_leaves_an_injury(fight):
    await fight.add("Mira", "Wounded 2")
    await set_hp(fight, "Mira", 0)
    await confirmed(fight, "/rest long")
    assert await fight.conditions("Mira") == {"Injury 1"}


async def test_the_dead_get_nothing_from_a_rest(fight):
    await fight.add("Mira", "Exhaustion 10")
    await confirmed(fight, "/rest long")
    assert {"Exhaustion 10", "Dead"} <= await fight.conditions("Mira")
    assert await fight.hp("Mira") == 0


@pytest.mark.parametrize(("trait", "reminded"), [("Endurance", True), ("Agility", False)])
async def test_sapped_endurance_brings_a_reminder_at_a_long_rest(fight, trait, reminded):
    await fight.add("Mira", "Sap", f"type:{trait} duration:until removed")
    assert ("change maximum HP" in await confirmed(fight, "/rest long")) == reminded


async def test_characters_who_rest_one_after_another_share_the_eight_hours(fight):
    await fight.ben("/join name:Bram hp:10 initiative:1")
    await fight.add("party", "Exhaustion 2")
    await fight.add("Mira", "Marked")
    await end_encounter(fight)
    await fight.ana("/rest long")
    assert await fight.conditions("Bram") == {"Exhaustion 2"}
    assert (await fight.ana("/rest long target:Bram")).private
    await fight.ben("/rest long")
    assert await fight.conditions("Bram") == {"Exhaustion 1"}
    assert "16 hours" in await fight.status("Mira")


@pytest.mark.parametrize("kind", ["short", "breath"])
async def test_the_game_has_no_other_rest(fight, kind):
    assert "no such rest" in await fight.gm(f"/rest {kind}")
