"""The Test at the end of a turn: who is offered it, what each answer does, and when it lapses."""

import re

import pytest

from tests.degrees.steps import has, remove

TEST = "test:Endurance tg:13"
BY_DEGREE = ["Burned", "Dazed", "Frightened", "Poisoned", "Slowed"]
AT_ONCE = ["Confused", "Impaired Sight", "Paralysed", "Silenced", "Stunned", "Terror"]


@pytest.mark.parametrize("name", BY_DEGREE)
async def test_passed_removes_one_degree_inspired_two_and_failed_none(fight, name):
    await fight.add("Ogre", f"{name} 4", TEST)
    for answer, left in (("Failed", 4), ("Passed", 3), ("Inspired", 1)):
        await fight.end_turns(2)
        await fight.gm.press(answer)
        assert f"{name} {left}" in await fight.conditions("Ogre")
    await fight.end_turns(2)
    await fight.gm.press("Inspired")
    assert not await has(fight, "Ogre", name)


@pytest.mark.parametrize("name", AT_ONCE)
async def test_a_success_ends_a_condition_without_degrees(fight, name):
    await fight.add("Mira", name, TEST)
    await fight.end_turns()
    await fight.ana.press("Passed")
    assert await fight.conditions("Mira") == set()


async def test_no_test_is_offered_unless_one_was_given(fight):
    assert "[Add Test]" in (await fight.add("Mira", "Dazed")).text
    await fight.end_turns()
    assert await fight.prompts() == []


@pytest.mark.parametrize("options", ["test:Endurance", "tg:13"])
async def test_a_trait_or_a_tg_alone_is_enough(fight, options):
    await fight.add("Mira", "Dazed", options)
    assert (await fight.end_turns()).buttons[:4] == ["Mira: Passed", "Mira: Inspired", "Mira: Failed", "Mira: Roll"]


async def test_a_condition_without_a_repeat_test_offers_none(fight):
    assert "no repeat Test" in await fight.add("Mira", "Charmed", TEST)
    await fight.end_turns()
    assert await fight.prompts() == []


async def test_one_test_for_each_condition_against_the_newest(fight):
    await fight.add("Mira", "Dazed", "test:Physique tg:18")
    await fight.add("Mira", "Dazed", TEST)
    await fight.add("Mira", "Silenced", "tg:9")
    turn = await fight.end_turns()
    assert turn.text.count("Passed]") == 2
    assert await fight.prompts() == [("Mira", "repeat", "dazed"), ("Mira", "repeat", "silenced")]
    assert re.findall(r"\w+: .*TG \d+", turn.text) == ["Dazed: Endurance TG 13", "Silenced: TG 9"]
    assert turn.pings == {"ana"}


@pytest.mark.parametrize(("face", "left"), [(12, "Poisoned 3"), (13, "Poisoned 2"), (20, "Poisoned 1")])
async def test_roll_is_a_d20_with_the_trait_and_every_penalty(table, face, left):
    await table.fight(mira="endurance=4")
    await table.add("Mira", "Poisoned 3", TEST)
    await table.add("Mira", "Wounded")
    await table.end_turns()
    table.roll(face)
    await table.ana.press("Roll")
    assert left in await table.conditions("Mira")


async def test_roll_with_disadvantage_keeps_the_lower_die(fight):
    await fight.add("Mira", "Dazed 3", "test:Physique tg:13")
    await fight.end_turns()
    fight.roll(20, 12)
    assert "Failed" in await fight.ana.press("Roll")
    assert await fight.conditions("Mira") == {"Dazed 3"}


@pytest.mark.parametrize(
    ("settings", "faces", "left"),
    [("inspired_on:19", [19], "Dazed 2"), ("inspired_on:0", [20], "Dazed 3"), ("test_dice:2d10", [6, 7], "Dazed 3")],
)
async def test_the_dice_and_the_inspired_event_are_settings(fight, settings, faces, left):
    await fight.gm(f"/table settings {settings}")
    await fight.add("Mira", "Dazed 4", TEST)
    await fight.end_turns()
    fight.roll(*faces)
    await fight.ana.press("Roll")
    assert await fight.conditions("Mira") == {left}


async def test_a_roll_with_no_tg_leaves_the_verdict_to_the_table(fight):
    await fight.add("Mira", "Silenced", "test:Endurance")
    await fight.end_turns()
    rolled = await fight.ana.press("Roll")
    assert "did it pass?" in rolled
    assert rolled.buttons[: rolled.buttons.index("End turn")] == ["Mira: Passed", "Mira: Inspired", "Mira: Failed"]
    await fight.ana.press("Passed")
    assert await fight.conditions("Mira") == set()


@pytest.mark.parametrize(("face", "answer", "left"), [(15, "", 1), (12, "", 2), (13, "Yes", 2), (13, "No", 1)])
async def test_the_bot_asks_about_sight_only_if_it_decides_the_test(fight, face, answer, left):
    await fight.add("Mira", "Frightened 2", f"source:Ogre {TEST}")
    await fight.end_turns()
    fight.roll(face)
    assert ("Can Mira see Ogre?" in await fight.ana.press("Roll")) == bool(answer)
    if answer:
        await fight.ana.press(answer)
    assert await fight.conditions("Mira") == {f"Frightened {left}"}


async def test_only_the_gm_can_pass_a_test_that_fails_automatically(fight):
    await fight.add("Mira", "Stunned", "test:Physique tg:5")
    assert "Fails automatically" in await fight.end_turns()
    for button in ("Passed", "Inspired"):
        assert "Only the GM can pass it" in await fight.ana.press(button)
    await fight.gm.press("Passed")
    assert await fight.conditions("Mira") == set()


async def test_a_natural_20_does_not_save_a_test_that_fails_automatically(fight):
    await fight.add("Mira", "Stunned", "test:Physique tg:5")
    await fight.end_turns()
    fight.roll(20)
    await fight.ana.press("Roll")
    assert await has(fight, "Mira", "Stunned")


async def test_a_test_is_answered_once_and_only_by_its_owner(fight):
    await fight.ben("/join name:Bram hp:10 initiative:1")
    await fight.add("Mira", "Dazed 3", TEST)
    turn = await fight.end_turns()
    assert (await fight.ben.press("Passed", on=turn)).private
    status = await fight.ana("/status target:Mira")
    assert "Mira: Passed" not in (await fight.ana.press("Passed", on=turn)).buttons
    assert "already been answered" in await fight.ana.press("Passed", on=status)
    assert await fight.conditions("Mira") == {"Dazed 2"}


async def test_an_unanswered_test_is_shown_again_at_the_next_turn(fight):
    await fight.add("Mira", "Dazed 3", TEST)
    await fight.ana.press("Passed", on=await fight.end_turns(2))
    assert await fight.conditions("Mira") == {"Dazed 2"}


async def test_an_unanswered_test_is_lost_when_the_next_turn_ends(fight):
    await fight.add("Mira", "Dazed 3", TEST)
    first = await fight.end_turns()
    assert (await fight.end_turns(2)).text.count("Passed]") == 1
    assert "lapsed" in await fight.ana.press("Passed", on=first)
    assert await fight.conditions("Mira") == {"Dazed 3"}


async def test_a_waiting_test_goes_with_its_condition(fight):
    await fight.add("Mira", "Dazed", TEST)
    turn = await fight.end_turns()
    await remove(fight, "Mira", "Dazed")
    await fight.add("Mira", "Dazed")
    assert (await fight.ana.press("Passed", on=turn)).private
    assert await fight.conditions("Mira") == {"Dazed 1"}


async def test_damage_comes_before_the_test_and_durations_after_it(fight):
    await fight.add("Mira", "Burned 2", f"duration:end of this turn {TEST}")
    turn = await fight.end_turns()
    assert turn.text.index("Fire damage") < turn.text.index("Burned ends")
    assert await fight.prompts() == []


async def test_roll_all_settles_the_tests_of_the_gms_creatures(fight):
    await fight.add("Ogre", "Silenced", TEST)
    await fight.add("Ogre", "Dazed", TEST)
    await fight.end_turns(2)
    fight.roll(13, 12)
    await fight.gm.press("Roll all")
    assert await fight.conditions("Ogre") == {"Dazed 1"}


async def test_lasting_poison_is_a_floor_for_tests(fight):
    await fight.add("Mira", "Poisoned 2", "duration:until removed")
    await fight.end_turns()
    assert await fight.prompts() == []
    await fight.add("Mira", "Poisoned", TEST)
    await fight.end_turns(2)
    await fight.ana.press("Inspired")
    assert await fight.conditions("Mira") == {"Poisoned 2"}
    await fight.end_turns(2)
    assert await fight.prompts() == []


async def test_lasting_poison_is_a_floor_for_the_minute(fight):
    await fight.add("Mira", "Poisoned 2", "duration:until removed")
    assert "2 until removed, 1 for 10 rounds" in await fight.add("Mira", "Poisoned")
    await fight.gm("/time pass duration:1 minute")
    assert await fight.conditions("Mira") == {"Poisoned 2"}


async def test_petrified_suspends_poison_with_its_test_and_its_clock(fight):
    await fight.add("Mira", "Poisoned 2", TEST)
    await fight.end_turns(7)
    assert "suppressed by Petrified" in await fight.add("Mira", "Petrified")
    status = await fight.status("Mira")
    assert status.buttons == ["Share"]
    assert status.causes == {"Petrified", "Incapacitated"}
    await fight.end_turns(2)
    assert await fight.prompts() == []
    await fight.gm("/time pass duration:1 hour")
    assert "Poisoned 2 · 7 rounds" in await remove(fight, "Mira", "Petrified")


async def test_the_petrified_cannot_be_poisoned(fight):
    await fight.add("Mira", "Petrified")
    await fight.add("Mira", "Poisoned")
    await remove(fight, "Mira", "Petrified")
    assert await fight.conditions("Mira") == set()
