"""The five durations, Save Checks, and the end of a battle."""

import pytest


async def three_sided(table, **stats):
    """Mira, the Ogre, then Ben's Bat."""
    await table.fight("odyssey", **stats)
    await table.gm("/combatant add name:Bat hp:30 initiative:9 player:@ben")


@pytest.mark.parametrize(
    ("target", "duration", "turns"),
    [
        ("Bat", "end of next turn", 2),
        ("Mira", "at the end of the target's next turn", 3),
        ("Ogre", "end of next turn", 4),
        ("Mira", "end of round", 2),
        ("Mira", "at the end of the round", 2),
        ("Mira", "one full round", 4),
        ("Bat", "after one full round", 4),
    ],
)
async def test_how_many_turns_a_duration_begun_on_the_second_turn_lasts(table, target, duration, turns):
    await three_sided(table)
    await table.end_turns()
    await table.add(target, "Stuck", f"duration:{duration}")
    await table.end_turns(turns - 1)
    assert await table.conditions(target) == {"Stuck"}
    await table.end_turns()
    assert await table.conditions(target) == set()


@pytest.mark.parametrize("options", ["", "duration:persistent"])
async def test_persistent_is_the_default(table, options):
    await table.fight("odyssey")
    await table.add("Mira", "Stuck", options)
    await table.end_turns(5)
    assert await table.prompts() == []
    assert await table.conditions("Mira") == {"Stuck"}


async def test_vulnerable_lasts_one_full_round_by_default(table):
    await table.fight("odyssey")
    await table.add("Ogre", "Vulnerable")
    await table.end_turns(2)
    assert await table.conditions("Ogre") == {"Vulnerable"}
    await table.end_turns()
    assert await table.conditions("Ogre") == set()


@pytest.mark.parametrize(
    ("stats", "face", "left"),
    [("", 9, {"Stuck"}), ("", 10, set()), ("save=2", 7, {"Stuck"}), ("save=2", 8, set()), ("save=-11", 20, {"Stuck"})],
)
async def test_a_save_check_is_d20_plus_save_against_10(table, stats, face, left):
    await table.fight("odyssey", mira=stats)
    await table.add("Mira", "Stuck", "duration:save ends")
    ended = await table.end_turns()
    assert ended.buttons[: ended.buttons.index("End turn")] == ["Mira: Passed", "Mira: Failed", "Mira: Roll"]
    table.roll(face)
    await table.ana.press("Roll")
    assert await table.conditions("Mira") == left


async def test_each_condition_has_its_own_save_as_each_of_their_own_turns_ends(table):
    await table.fight("odyssey")
    await table.add("Ogre", "Stuck", "duration:save ends")
    await table.add("Ogre", "Weakened", "duration:save ends")
    await table.end_turns()
    assert await table.prompts() == []
    saves = await table.end_turns()
    await table.gm.press("1. Ogre (GM): Passed", on=saves)
    await table.gm.press("Failed")
    assert await table.conditions("Ogre") == {"Weakened"}
    assert "Weakened: Save Check" in await table.end_turns(2)


async def test_everything_ends_with_the_battle_and_sleep_leaves_nothing(table):
    await table.fight("odyssey")
    await table.add("Mira", "Sleep")
    await table.add("Mira", "Stuck", "duration:save ends")
    await table.add("Mira", "Weakened", "duration:until removed")
    await table.gm("/encounter end")
    await table.gm.press("Confirm")
    assert await table.conditions("Mira") == set()


async def test_flinched_lowers_initiative_and_leaves_only_vulnerable_until_the_round_ends(table):
    await three_sided(table)
    await table.add("Ogre", "Flinched")
    assert "Initiative 8" in await table.status("Ogre")
    assert "Bat's turn" in await table.end_turns()
    assert "Ogre's turn" in await table.end_turns()
    assert await table.conditions("Ogre") == {"Vulnerable"}
    assert "Mira's turn · Round 2" in await table.end_turns()
    assert await table.conditions("Ogre") == set()
    assert "Bat's turn" in await table.end_turns()


@pytest.mark.parametrize("turns_before", [0, 1])
async def test_flinched_adds_up_and_gives_no_second_turn(table, turns_before):
    await three_sided(table)
    for _ in range(turns_before):
        await table.end_turns()
    for _ in range(4):
        await table.add("Mira", "Flinched")
    assert "Initiative 7" in await table.status("Mira")
    order = ["Ogre's turn · Round 1", "Bat's turn · Round 1", "Ogre's turn · Round 2", "Bat's turn", "Mira's turn"]
    for turn in order[turns_before:]:
        assert turn in await table.end_turns()


async def test_flinched_lasts_only_for_the_scene(table):
    await table.fight("odyssey")
    await table.add("Mira", "Flinched")
    await table.gm("/encounter end")
    await table.gm.press("Confirm")
    await table.gm("/encounter start")
    await table.gm("/turn start")
    assert "Initiative 15" in await table.status("Mira")
