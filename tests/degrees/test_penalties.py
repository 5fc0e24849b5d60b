"""What each Degree costs, and what the fifth or tenth turns into."""

import pytest

from tests.degrees.steps import attack, effects, remove, trait_test


@pytest.mark.parametrize(("degrees", "rp"), [(1, 0), (2, 1), (3, 1), (4, 2)])
async def test_dazed_costs_ap_by_degree_and_half_as_much_rp(fight, degrees, rp):
    added = await fight.add("Mira", f"Dazed {degrees}")
    assert added.changes("AP") == [f"AP -{degrees}"]
    assert added.changes("RP") == ([f"RP -{rp}"] if rp else [])
    assert f"AP -{degrees} (Dazed)" in await fight.status("Mira")
    assert "Movement action +1 AP" in added
    assert ("Disadvantage on Physique and Agility Tests" in added) == (degrees >= 3)


async def test_dazed_leaves_other_traits_alone(fight):
    await fight.add("Mira", "Dazed 3")
    assert await trait_test(fight, "Mira", "Agility") == "+0, Disadvantage"
    assert await trait_test(fight, "Mira", "Endurance") == "+0"


async def test_a_known_base_shows_the_result_and_stops_at_zero(table):
    await table.fight(mira="ap=3 rp=3 speed=2")
    await table.add("Mira", "Dazed 2")
    added = await table.add("Mira", "Exhaustion 4")
    assert "AP -4 → 0" in added
    assert "AP -4 → 0 (Dazed, Exhaustion)" in await table.status("Mira")
    assert "RP -3 → 0" in added
    assert "Speed -4 → 0" in added


@pytest.mark.parametrize("degrees", [1, 2, 3, 4])
async def test_frightened_penalties_hold_while_the_source_is_seen(fight, degrees):
    added = await fight.add("Mira", f"Frightened {degrees}", "source:Ogre")
    assert f"Trait Tests -{degrees} while they see Ogre" in added
    assert f"Concentration TG +{degrees} while they see Ogre" in added
    assert f"Movement action +{degrees} AP to move toward Ogre while they see Ogre" in added
    assert ("RP 0" in added) == ("Can't willingly move toward Ogre" in added) == (degrees >= 3)


async def test_the_source_of_fear_is_whoever_bestowed_it(fight):
    assert "while they see Mira" in await fight.ana("/condition add target:Ogre name:Frightened")


@pytest.mark.parametrize(("degrees", "rp"), [(1, 0), (2, 1), (3, 1), (4, 2)])
async def test_slowed_costs_agility_rp_and_movement(fight, degrees, rp):
    added = await fight.add("Mira", f"Slowed {degrees}")
    assert added.changes("Agility") == [f"Agility Tests -{degrees}"]
    assert added.changes("RP") == ([f"RP -{rp}"] if rp else [])
    assert f"Each metre moved costs +{degrees} m" in added
    assert await trait_test(fight, "Mira", "Physique") == "+0"
    assert await attack(fight, "Ogre", "Mira") == ("+0, Advantage" if degrees >= 3 else "+0")


@pytest.mark.parametrize(("degrees", "points"), [(1, 0), (4, 2), (5, 2), (9, 4)])
async def test_exhaustion_costs_tests_tg_speed_ap_and_rp(fight, degrees, points):
    added = await fight.add("Mira", f"Exhaustion {degrees}")
    for label in ("Trait Tests", "Spell, Power, Feature and Feat TG", "Speed"):
        assert f"{label} -{degrees}" in added
    for label in ("AP", "RP"):
        assert added.changes(label) == ([f"{label} -{points}"] if points else [])
    assert ("Disadvantage on Trait Tests" in added) == (degrees >= 5)


async def test_the_tenth_degree_of_exhaustion_kills(fight):
    await fight.add("Mira", "Exhaustion 9")
    assert await fight.conditions("Mira") == {"Exhaustion 9"}
    await fight.add("Mira", "Exhaustion 3")
    assert {"Exhaustion 10", "Dead"} <= await fight.conditions("Mira")


async def test_penalties_of_different_names_add_up(fight):
    for name in ("Poisoned 2", "Wounded 1", "Exhaustion 3", "Slowed 1"):
        await fight.add("Mira", name)
    assert "Trait Tests -6 (Poisoned, Wounded, Exhaustion)" in await effects(fight, "Mira")
    assert await trait_test(fight, "Mira", "Agility") == "-7"


async def test_any_advantage_cancels_any_disadvantage_and_both_are_listed(fight):
    for target, name in (("Mira", "Prone"), ("Mira", "Mind Lock"), ("Ogre", "Wide Open")):
        await fight.add(target, name)
    assert await attack(fight, "Mira", "Ogre") == "+0, Advantage and Disadvantage cancel"
    seen = await fight.gm("/check attack by:Mira target:Ogre")
    assert all(reason in seen for reason in ("Prone: Disadvantage", "Mind Lock: Disadvantage", "Wide Open: Advantage"))


ESCALATIONS = [("Dazed", "Stunned"), ("Frightened", "Terror"), ("Slowed", "Petrified")]


@pytest.mark.parametrize(("mild", "grave"), ESCALATIONS)
async def test_the_fifth_degree_replaces_the_condition(fight, mild, grave):
    await fight.add("Mira", f"{mild} 3")
    await fight.add("Mira", mild)
    assert await fight.conditions("Mira") == {f"{mild} 4"}
    await fight.add("Mira", mild)
    assert await fight.conditions("Mira") - {"Incapacitated"} == {grave}
    await remove(fight, "Mira", grave)
    assert await fight.conditions("Mira") == set()


@pytest.mark.parametrize(("mild", "grave"), ESCALATIONS)
async def test_the_grave_condition_removes_the_mild_one_and_is_immune_to_it(fight, mild, grave):
    await fight.add("Mira", f"{mild} 2")
    await fight.add("Mira", grave)
    assert f"immune to {mild} while {grave}" in await fight.add("Mira", mild)
    assert await fight.conditions("Mira") - {"Incapacitated"} == {grave}


@pytest.mark.parametrize(("mild", "grave"), ESCALATIONS[:2])
async def test_escalation_keeps_the_test_and_source_and_starts_a_fresh_minute(fight, mild, grave):
    await fight.add("Mira", f"{mild} 4", "source:Ogre test:Endurance tg:14")
    await fight.end_turns(4)
    assert f"{grave} · from Ogre · 10 rounds · Endurance TG 14" in await fight.add("Mira", mild)


@pytest.mark.parametrize(("mild", "grave"), ESCALATIONS[:2])
async def test_the_grave_condition_can_repeat_the_test_of_the_mild_one(fight, mild, grave):
    await fight.add("Mira", mild, "test:Endurance tg:14")
    await fight.add("Mira", grave)
    assert f"{grave}: Endurance TG 14" in await fight.end_turns()


async def test_petrified_has_no_end_and_no_test(fight):
    await fight.add("Mira", "Slowed 5", "test:Endurance tg:14")
    await fight.end_turns()
    assert await fight.prompts() == []
    await fight.gm("/time pass duration:30 days")
    assert await fight.conditions("Mira") == {"Petrified", "Incapacitated"}


async def test_immunity_to_the_grave_condition_keeps_the_degrees(table):
    await table.fight(ogre="immune=Stunned")
    assert "immune to Stunned" in await table.add("Ogre", "Dazed 5")
    assert await table.conditions("Ogre") == {"Dazed 5"}


@pytest.mark.parametrize(("name", "base", "now"), [("Sap", 3, 2), ("Sap 2", 3, 1), ("Sap 9", 3, -2), ("Sap", -3, -3)])
async def test_sap_lowers_a_trait_to_minus_two_at_worst(table, name, base, now):
    await table.fight(mira=f"agility={base}")
    await table.add("Mira", name, "type:Agility")
    assert await trait_test(table, "Mira", "Agility") == f"{now:+}"


async def test_sap_counts_without_a_character_sheet(fight):
    assert (await fight.add("Mira", "Sap 2", "type:Agility")).changes() == ["Agility -2"]
    assert await trait_test(fight, "Mira", "Agility") == "-2"
    assert await trait_test(fight, "Mira", "Physique") == "+0"


@pytest.mark.parametrize(("traits", "face", "trait"), [("", 4, "Determination"), ("Wits, Grit", 2, "Grit")])
async def test_sap_with_no_trait_takes_one_of_the_tables_at_random(fight, traits, face, trait):
    if traits:
        await fight.gm(f"/table settings traits:{traits}")
    fight.roll(face)
    assert f"Sap 1 ({trait})" in await fight.add("Mira", "Sap")


async def test_sapped_endurance_leaves_maximum_hp_alone(fight):
    assert "HP 20/20" in await fight.add("Mira", "Sap 2", "type:Endurance")
