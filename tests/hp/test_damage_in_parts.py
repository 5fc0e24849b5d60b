"""One blow with several types."""

import pytest

from tests.degrees.steps import has, hit
from tests.homebrew.kit import addition, upload
from tests.seats import refused


async def lost(table, amount, options=""):
    before = await table.hp("Ogre")
    await hit(table, "Ogre", amount, options)
    return before - await table.hp("Ogre")


@pytest.mark.parametrize(
    "typed",
    [
        *("5 slashing + 4 fire", "5 slashing, 4 fire", "5 Slashing and 4 Fire damage", "5slashing+4fire"),
        *(
            "5 slashing plus 4 fire",
            "1d8+4[slashing] + 4d6[fire]",
            "1d8 + 4 slashing + 4d1 (fire)",
            "4 fire 5 slashing",
        ),
        *("4 fire + 1d8 slashing + 4", "2 slashing + 4 fire + 3 slashing", "4 fire + 5 type:Slashing"),
    ],
)
async def test_each_part_meets_its_own_type(table, typed):
    await table.fight(ogre="immune=Fire")
    await table.add("Ogre", "Damage Down Slashing 1")
    assert await lost(table, typed) == 4


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("5 slashing + 4 fier", "fier"),
        ("5 slashing + 4 sneaky", "sneaky"),
        ("5 slashing - 1d4 fire", "1d4"),
        ("5 slashing + 4 fire type:Cold", "Cold"),
        ("fire 5", "fire 5"),
    ],
)
async def test_what_cannot_be_used_is_refused_by_name(fight, typed, named):
    await refused(fight, hit(fight, "Ogre", typed), named)


@pytest.mark.parametrize(("immune", "taken"), [("Fire", 9), ("Fire,Slashing", 0)])
async def test_immunity_stops_one_amount_only_if_it_covers_all_its_types(table, immune, taken):
    await table.fight(ogre=f"immune={immune}")
    assert await lost(table, 9, "type:Slashing, Fire") == taken


async def test_a_conditions_immunity_must_cover_them_all_too(table):
    await table.fight()
    await table.add("Ogre", "Petrified")
    assert [await lost(table, 8, f"type:{types}") for types in ("Poison", "Poison, Fire")] == [0, 4]


async def test_a_modifier_for_all_types_counts_once_and_rounds_once(table):
    await table.fight()
    await upload(table.gm, addition('[conditions.Plated]\nmodifiers = { stat = "damage_taken", add = -3 }'))
    await table.add("Ogre", "Plated")
    assert await lost(table, "2 slashing + 7 fire") == 6
    await table.add("Ogre", "Petrified")
    assert await lost(table, "6 slashing + 3 fire") == 3


async def test_the_dealers_bonus_goes_to_its_own_part(table):
    await table.fight("mythcraft", ogre="immune=Fire")
    await table.add("Mira", "Affinity Fire")
    await table.add("Ogre", "Absorb Physical 4")
    assert await lost(table, "3 sharp + 3 blunt + 4 fire", "by:Mira") == 2


async def test_it_is_one_blow_and_a_rule_for_one_type_counts_that_part(fight):
    await fight.add("Ogre", "Frozen Fire 6")
    await hit(fight, "Ogre", "5 slashing + 4 fire")
    assert "4/6 so far" in await fight.status("Ogre")
    await hit(fight, "Mira", 20)
    await hit(fight, "Mira", "5 slashing + 4 fire", "attack:ranged")
    assert await has(fight, "Mira", "Wounded 1")


@pytest.mark.parametrize(("answer", "left"), [("Failed", 34), ("Passed", 37)])
async def test_a_called_test_takes_parts(table, answer, left):
    await table.fight(ogre="immune=Fire")
    called = await table.gm("/check test target:Ogre tg:10 damage:4 fire + 6 cold half:yes")
    assert "a failure means 4 Fire + 6 Cold damage" in called
    await table.restart()
    await table.gm.press(answer)
    assert await table.hp("Ogre") == left


async def test_a_made_condition_takes_parts(fight):
    await fight.gm("/homebrew create name:Rot penalty:2 damage taken damage:2 acid per Degree + 1 cold")
    await fight.add("Mira", "Rot 3")
    await fight.end_turns()
    assert await fight.hp("Mira") == 11


@pytest.mark.parametrize(
    ("penalty", "taken"), [("2 less damage taken", 5), ("2 more fire damage taken", 9), ("+2 cold damage taken", 7)]
)
async def test_a_made_condition_changes_damage_in_the_direction_and_type_that_it_says(fight, penalty, taken):
    await fight.gm(f"/homebrew create name:Tough penalty:{penalty}")
    await fight.add("Ogre", "Tough")
    assert await lost(fight, "3 slashing + 4 fire") == taken
