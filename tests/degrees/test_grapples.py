"""Grappled: escaping, carrying and letting go."""

import pytest

from tests.degrees.steps import effects, hit, remove


async def grapple(table, mira="", ogre=""):
    await table.fight(mira=mira, ogre=ogre)
    await table.add("Mira", "Grappled", "source:Ogre")


async def carry(table):
    return await table.gm.press("Carry Mira", on=await table.status("Ogre"))


async def escape(table):
    return await table.ana.press("Escape", on=await table.ana("/status"))


@pytest.mark.parametrize(("face", "left"), [(10, set()), (9, {"Grappled"})])
async def test_escape_is_the_better_trait_against_8_plus_sb_plus_physique(table, face, left):
    await grapple(table, mira="physique=1 agility=4", ogre="sb=2 physique=4")
    assert "Physique or Agility TG 14" in await escape(table)
    table.roll(face)
    await table.ana.press("Roll")
    assert await table.conditions("Mira") == left


async def test_escape_gives_the_formula_when_the_grapplers_numbers_are_unknown(table):
    await grapple(table)
    assert "TG 8 + the grappler's SB + the grappler's Physique" in await escape(table)
    await table.ana.press("Passed")
    assert await table.conditions("Mira") == set()


async def test_a_sapped_grappler_is_easier_to_escape(table):
    await grapple(table, ogre="sb=2 physique=4")
    await table.add("Ogre", "Sap 3", "type:Physique")
    assert "TG 11" in await escape(table)


@pytest.mark.parametrize(
    "command",
    [
        "/condition add target:Ogre name:Incapacitated",
        "/condition add target:Ogre name:Dazed 5",
        "/hp damage target:Ogre amount:40",
        "/combatant remove target:Ogre",
    ],
)
async def test_a_grapple_ends_when_the_grappler_is_incapacitated_or_gone(table, command):
    await grapple(table)
    await table.gm(command)
    assert await table.conditions("Mira") == set()


async def test_hurting_the_grappler_does_not_end_it(table):
    await grapple(table)
    await hit(table, "Ogre", 39)
    assert await table.conditions("Mira") == {"Grappled"}


@pytest.mark.parametrize(("size", "slowed"), [("medium", True), ("large", True), ("huge", False)])
async def test_carrying_slows_unless_the_catch_is_two_sizes_smaller(table, size, slowed):
    await grapple(table, ogre=f"size={size}")
    await carry(table)
    assert ("Slowed 1" in await table.conditions("Ogre")) == slowed


async def test_the_degree_for_carrying_never_counts_toward_petrified(table):
    await grapple(table)
    await carry(table)
    await table.add("Ogre", "Slowed 4")
    assert await table.conditions("Ogre") == {"Carrying", "Slowed 5"}
    assert "Agility Tests -5" in await effects(table, "Ogre")
    await table.add("Ogre", "Slowed")
    assert await table.conditions("Ogre") == {"Petrified", "Incapacitated"}
    assert await table.conditions("Mira") == set()


async def test_carrying_ends_with_the_grapple(table):
    await grapple(table)
    await carry(table)
    await remove(table, "Mira", "Grappled")
    assert await table.conditions("Ogre") == set()


async def test_a_grappler_can_stop_carrying_and_keep_hold(table):
    await grapple(table)
    await carry(table)
    await table.gm.press("Stop carrying", on=await table.status("Ogre"))
    assert await table.conditions("Ogre") == set()
    assert await table.conditions("Mira") == {"Grappled"}
