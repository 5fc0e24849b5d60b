"""Removing and correcting conditions, and adding a Test afterwards."""

from tests.seats import condition_lines, refused, seat


async def test_removing_takes_all_of_it_or_that_many_degrees(fight):
    await fight.add("Mira", "Dazed 4")
    await fight.gm("/condition remove target:Mira name:Dazed value:1")
    await fight.gm("/condition remove target:Mira name:daze 1")
    assert await fight.conditions("Mira") == {"Dazed 2"}
    assert "Dazed ends" in await fight.gm("/condition remove target:Mira name:Dazed")


async def test_removing_from_many_takes_it_from_those_who_have_it(fight):
    await fight.add("Mira, Ogre", "Prone")
    await fight.gm("/condition remove target:all name:Prone")
    assert await fight.conditions("Mira") == await fight.conditions("Ogre") == set()
    await refused(fight, fight.gm("/condition remove target:all name:Prone"), "None of them")


async def test_a_prefix_need_only_be_clear_among_what_they_have(fight):
    await fight.add("Mira", "Dazed")
    assert "Dazed ends" in await fight.gm("/condition remove target:Mira name:da")


async def test_what_cannot_be_removed_says_why(fight):
    await fight.add("Mira, Tor", "Stunned")
    await fight.gm("/hp set target:party amount:10")
    for options, phrase in (
        ("target:Mira name:Prone", "They have Stunned"),
        ("target:Ogre name:Prone", "no conditions"),
        ("target:Mira name:Incapacitated", "Remove Stunned instead"),
        ("target:party name:Incapacitated", "Remove Stunned instead"),
        ("target:party name:Bloodied", "/hp heal"),
        ("target:Mira name:Stunned value:1", "no Degrees"),
        ("target:Mira name:Stunned value:lots", "whole number"),
    ):
        await refused(fight, fight.gm(f"/condition remove {options}"), phrase)


async def test_removing_never_guesses_between_two_of_a_kind(fight):
    await fight.add("Mira", "Absorb Fire 5")
    await fight.add("Mira", "Absorb Cold 3")
    await refused(fight, fight.gm("/condition remove target:Mira name:Absorb"), "Absorb (Fire)", "Absorb (Cold)")
    await fight.gm("/condition remove target:Mira name:Absorb (Fire)")
    assert await fight.conditions("Mira") == {"Absorb 3"}


async def test_one_of_merged_types_can_be_removed_by_name(fight):
    await fight.add("Ogre", "Burned 2", "type:Fire")
    await fight.add("Ogre", "Burned 1", "type:Acid")
    await fight.gm("/condition remove target:Ogre name:Burned fire")
    assert await fight.conditions("Ogre") == {"Burned 1"}


async def test_a_correction_neither_burns_nor_restarts_the_clock(fight):
    await fight.add("Ogre", "Burned 2")
    await fight.add("Ogre", "Slowed 2")
    await fight.end_turns(3)
    hp = await fight.hp("Ogre")
    await fight.gm("/condition edit target:Ogre name:Burned value:3")
    assert "9 rounds" in await fight.gm("/condition edit target:Ogre name:Slowed 3")
    assert await fight.hp("Ogre") == hp
    assert await fight.conditions("Ogre") == {"Burned 3", "Slowed 3"}


async def test_a_correction_changes_only_what_is_given(fight):
    await fight.add("Mira", "Frightened 2", "source:Ogre test:Determination tg:12")
    for option in ("tg:15", "source:Tor", "duration:3 rounds", "note:the roar"):
        await fight.gm(f"/condition edit target:Mira name:fear {option}")
    line = await condition_lines(fight, "Mira")
    assert all(part in line for part in ("Frightened 2", "Determination TG 15", "from Tor", "3 rounds", "the roar"))
    await fight.gm("/condition edit target:Mira name:fear test:none note:none")
    assert (await condition_lines(fight, "Mira")).endswith("3 rounds")


async def test_a_correction_that_says_nothing_or_does_not_fit_is_refused(fight):
    await fight.add("Mira", "Prone")
    await refused(fight, fight.gm("/condition edit target:Mira name:Prone"), "Say what to correct")
    await refused(fight, fight.gm("/condition edit target:Mira name:Prone value:2"), "takes no value")
    await refused(fight, fight.gm("/condition edit target:Mira name:Prone tg:12"), "no repeat Test")
    await refused(fight, fight.gm("/condition edit target:Mira name:Dazed value:2"), "doesn't have")


async def test_a_dice_duration_is_rolled_once_for_a_condition(fight):
    await fight.add("Mira", "Slowed", "tg:10")
    await fight.add("Mira", "Slowed", "tg:12")
    await fight.gm("/condition edit target:Mira name:Slowed duration:1d4 rounds")
    assert fight.dice.rolled == ["1d4"]


async def test_a_missing_test_can_be_added_with_a_button(fight):
    added = await fight.ana("/condition add target:Ogre, Tor name:Dazed")
    assert "no repeat Test" in added
    await fight.ana.submit(await fight.ana.press("Add Test"), test="physique", tg="13")
    await fight.end_turns()
    assert "Physique TG 13" in await fight.end_turns()
    assert "Physique TG 13" in await fight.end_turns()


async def test_add_test_is_offered_only_where_one_is_missing(fight):
    assert (await fight.add("Mira", "Prone")).buttons == ["Undo"]
    assert (await fight.add("Mira", "Dazed", "test:Physique tg:13")).buttons == ["Undo"]
    assert (await fight.add("Mira", "Dazed")).buttons == ["Undo"]
    assert (await fight.add("Ogre", "Dazed")).buttons == ["Add Test", "Undo"]


async def test_applying_a_condition_again_is_a_public_refresh(table):
    await seat(table, "Mira 15 player:@ana")
    await table.add("Mira", "Silenced", "duration:3 rounds")
    await table.end_turns()
    again = await table.add("Mira", "Silenced", "duration:3 rounds")
    assert not again.private
    assert "refreshed" in again
    assert "3 rounds" in await condition_lines(table, "Mira")
