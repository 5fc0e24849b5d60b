"""Custom effects, and effects that hang on Concentration."""

import pytest

from tests.seats import condition_lines, refused


async def track(table, target, name, options=""):
    await refused(table, table.add(target, name, options), "no condition")
    return await table.gm.press("Track as a custom effect")


async def test_a_custom_effect_reminds_and_runs_out_like_any_other(fight):
    assert not (await track(fight, "Tor", "Bless", "duration:1 round note:+1d4 to attacks")).private
    assert "+1d4 to attacks" in await fight.end_turns(2)
    assert "Bless ends" in await fight.end_turns()


async def test_a_spell_whose_name_begins_with_a_conditions_is_not_taken_for_it(fight):
    await track(fight, "Tor", "Burning Hands")
    assert await fight.conditions("Tor") == {"Burning Hands"}
    assert await fight.hp("Tor") == 20
    await fight.gm("/condition remove target:Tor name:burning hands")
    assert await fight.conditions("Tor") == set()


async def test_a_name_that_is_being_tracked_needs_no_second_press(fight):
    await track(fight, "Tor", "Bless")
    await fight.ana("/condition add target:Mira name:bless")
    assert await fight.conditions("Mira") == {"Bless"}


async def test_a_secret_custom_name_is_still_unknown_in_the_open(fight):
    await track(fight, "Tor", "Hex", "secret:yes")
    await refused(fight, fight.ana("/condition add target:Mira name:Hex"), "no condition")
    assert "Hex" not in await fight.ana.suggest("/condition add target:Mira name:He")


async def test_custom_effects_are_corrected_and_removed_by_name(fight):
    await track(fight, "Tor", "Hunter’s Quarry")
    await track(fight, "Tor", "Haste")
    await fight.gm("/condition edit target:Tor name:haste duration:2 rounds")
    await fight.gm("/condition remove target:Tor name:hunters quarry")
    assert await condition_lines(fight, "Tor") == "✨ Haste · 2 rounds"


async def test_a_custom_effect_can_have_a_repeat_test(fight):
    await track(fight, "Mira", "Hold", "test:Determination tg:14")
    assert "Determination TG 14" in await fight.end_turns()
    await fight.ana.press("Passed")
    assert await fight.conditions("Mira") == set()


@pytest.mark.parametrize(
    "line",
    [
        "/condition remove target:Mira name:Concentration",
        "/condition add target:Mira name:Stunned",
        "/hp damage target:Mira amount:20",
        "/combatant remove target:Mira",
    ],
)
async def test_an_effect_ends_when_its_sources_concentration_breaks(fight, line):
    await fight.ana("/condition add target:Ogre, Tor name:Slowed concentration:yes")
    await fight.add("Ogre", "Slowed 2")
    await fight.gm(line)
    assert (await fight.conditions("Ogre"), await fight.conditions("Tor")) == ({"Slowed 2"}, set())


async def test_concentration_ends_with_the_last_effect_tied_to_it(fight):
    await fight.ana("/condition add target:Ogre, Tor name:Silenced concentration:yes")
    await fight.ana("/condition remove target:Ogre name:Silenced")
    assert await fight.conditions("Mira") == {"Concentration"}
    await fight.ana("/condition remove target:Tor name:Silenced")
    assert await fight.conditions("Mira") == set()


async def test_damage_reminds_someone_who_is_concentrating(fight):
    await fight.ana("/condition add target:Mira name:Invisible concentration:yes")
    assert "whether Concentration holds" in await fight.gm("/hp damage target:Mira amount:1")


async def test_concentration_needs_someone_who_can_concentrate(fight):
    await refused(fight, fight.add("Ogre", "Silenced", "concentration:yes"), "source")
    await fight.add("Mira", "Stunned")
    await refused(fight, fight.ana("/condition add target:Ogre name:Silenced concentration:yes"), "can't concentrate")
