"""Conditions that bring or hold off others."""

import pytest

from tests.check.answers import attack, check


@pytest.mark.parametrize(
    ("name", "brought"),
    [
        ("Broken", {"Frightened", "Shaken"}),
        ("Enthralled", {"Charmed"}),
        ("Paralyzed", {"Helpless"}),
        ("Petrified", {"Paralyzed", "Helpless"}),
        ("Phobic", {"Frightened"}),
        ("Pinned", {"Prone", "Grappled"}),
        ("Restrained", {"Grappled"}),
        ("Unseen", {"Concealed"}),
    ],
)
async def test_a_condition_brings_others_for_as_long_as_it_lasts(table, name, brought):
    await table.fight("mythcraft")
    await table.add("Mira", name, "source:Ogre")
    assert await table.conditions("Mira") == {name, *brought}
    await table.gm(f"/condition remove target:Mira name:{name}")
    assert await table.conditions("Mira") == await table.conditions("Ogre") == set()


async def test_a_brought_condition_cannot_be_removed_alone(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Broken")
    refused = await table.gm("/condition remove target:Mira name:Shaken")
    assert refused.private
    assert "Broken" in refused


async def test_a_condition_with_two_causes_counts_once_and_outlasts_either(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Shaken")
    await table.add("Mira", "Broken")
    assert await check(table, "Mira", "STR") == ["-2"]
    await table.gm("/condition remove target:Mira name:Broken")
    assert await table.conditions("Mira") == {"Shaken"}


@pytest.mark.parametrize("name", ["Demoralized", "Frightened", "Shaken"])
async def test_rallied_refuses_new_fear(table, name):
    await table.fight("mythcraft")
    await table.add("Mira", "Rallied")
    assert "no effect" in await table.add("Mira", name, "duration:3 rounds")
    await table.end_turns()
    assert await table.conditions("Mira") == set()


@pytest.mark.parametrize("name", ["Demoralized", "Frightened", "Shaken", "Broken", "Phobic"])
async def test_rallied_suppresses_existing_fear_until_it_ends(table, name):
    await table.fight("mythcraft")
    await table.add("Mira", name, "duration:3 rounds")
    before = await table.conditions("Mira")
    assert "suppressed by Rallied" in await table.add("Mira", "Rallied")
    assert await attack(table, "Mira", "Ogre") == await attack(table, "Ogre", "Mira") == ["+0"]
    await table.end_turns()
    assert await table.conditions("Mira") == before


async def test_a_suppressed_condition_runs_out_meanwhile(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Shaken", "duration:1 round")
    await table.add("Mira", "Rallied", "duration:3 rounds")
    await table.end_turns(2)
    status = await table.status("Mira")
    assert (status.field("Conditions"), status.changes()) == (["🚩 Rallied · 2 rounds"], [])


async def test_phobic_frightens_only_while_they_see_its_subject(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Phobic", "type:spiders")
    assert await attack(table, "Mira", "Ogre") == ["While they see Spiders: -1 (1 TD)", "With Spiders out of sight: +0"]


async def test_phobic_outlasts_the_fight_and_a_rest(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Phobic", "source:Ogre")
    await table.gm("/rest long")
    await table.gm.press("Confirm")
    assert "Phobic" in await table.conditions("Mira")


async def test_the_charmed_learn_of_it_when_it_fades(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Charmed", "source:Ogre")
    assert "Knows about the charm now" in await table.end_turns()


async def test_a_creatures_own_immunity_refuses_a_condition(table):
    await table.fight("mythcraft", ogre="immune=Frightened")
    assert "immune" in await table.add("Ogre", "Frightened")
    await table.add("Ogre", "Broken")
    assert await table.conditions("Ogre") == {"Broken", "Shaken"}
