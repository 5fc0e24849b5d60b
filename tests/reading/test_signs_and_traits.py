"""Numbers with a sign, and what a Test adds."""

import pytest

from tests.degrees.steps import hit, trait_test
from tests.homebrew.kit import addition, upload
from tests.seats import refused


@pytest.mark.parametrize(("typed", "rolled"), [("-2", 8), ("−2", 8), ("+2", 12), ("+1d4", 11), ("=-2", -2), ("2", 2)])
async def test_a_signed_initiative_is_a_bonus(fight, typed, rolled):
    fight.roll(10)
    await fight.gm(f"/combatant add name:Imp initiative:{typed}")
    assert f"Initiative {rolled}" in await fight.status("Imp")


async def test_a_signed_amount_corrects_by_that_much(fight):
    await hit(fight, "Mira", 10)
    await fight.gm("/hp set target:Mira amount:+3")
    assert await fight.hp("Mira") == 13
    await refused(fight, fight.gm("/hp set target:Mira amount:-5"), "below 0")
    await fight.gm.press("Lower it")
    await fight.gm("/combatant edit target:Mira hp:+5")
    assert "HP 8/25" in await fight.status("Mira")


async def test_a_defense_is_no_bonus(table):
    await table.fight("mythcraft", mira="ref=14 dex=3")
    await table.add("Mira", "Protected")
    assert [await trait_test(table, "Mira", trait) for trait in ("REF", "DEX")] == ["+0", "+3"]


@pytest.mark.parametrize("typed", ["Physique (Athletics)", "physique/athletics"])
async def test_a_skill_is_shown_and_its_trait_is_rolled(table, typed):
    await table.fight(mira="physique=3")
    assert "Physique (Athletics) Test\n+3" in await table.gm(f"/check test target:Mira trait:{typed}")


@pytest.mark.parametrize(("stats", "bonus"), [("", "-2"), ("physique=1", "-2"), ("physique=4", "-1")])
async def test_sap_has_its_floor_whether_or_not_the_trait_is_known(table, stats, bonus):
    await table.fight(mira=stats)
    await table.add("Mira", "Sap Physique 5")
    assert await trait_test(table, "Mira", "Physique") == bonus


@pytest.mark.parametrize("best", ["physique", "agility", "endurance"])
async def test_of_three_traits_the_best_is_rolled(table, best):
    await table.fight(mira=f"{best}=5")
    test = '{ on = "applied", test = { trait = ["Physique", "Agility", "Endurance"], tg = 10 }, passed = { heal = 1 } }'
    await upload(table.gm, addition(f"[conditions.Snared]\ntriggers = {test}"))
    await table.add("Mira", "Snared")
    assert "1d20+5" in await table.ana.press("Roll")
