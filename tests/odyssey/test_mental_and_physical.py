"""The Mental and Physical conditions."""

import pytest

from tests.check.answers import attack

BANE, BOON, EVEN = "+1 Bane", "+1 Boon", "+0"


@pytest.mark.parametrize(
    ("bearer", "name", "melee", "ranged"),
    [
        ("Mira", "Enraged", BANE, BANE),
        ("Mira", "Blinded", BANE, BANE),
        ("Mira", "Chilled", BANE, BANE),
        ("Mira", "Prone", BANE, EVEN),
        ("Ogre", "Prone", BOON, BANE),
        ("Ogre", "Blinded", EVEN, EVEN),
    ],
)
async def test_boons_and_banes_in_melee_and_at_range(table, bearer, name, melee, ranged):
    await table.fight("odyssey")
    await table.add(bearer, name)
    assert await attack(table, "Mira", "Ogre", "range:melee") == [melee]
    assert await attack(table, "Mira", "Ogre", "range:ranged") == [ranged]


async def test_boons_and_banes_are_counted_and_never_netted(table):
    await table.fight("odyssey")
    await table.add("Mira", "Enraged")
    await table.add("Mira, Ogre", "Prone")
    assert await attack(table, "Mira", "Ogre", "range:melee bonus:2") == ["+2, +2 Banes, +1 Boon"]


async def test_marked_gives_a_bane_against_anyone_but_the_marker(table):
    await table.fight("odyssey")
    await table.gm("/combatant add name:Bat hp:5 initiative:1")
    await table.ana("/condition add target:Ogre name:Marked")
    assert await attack(table, "Ogre", "Mira") == [EVEN]
    assert await attack(table, "Ogre", "Bat") == [BANE]


@pytest.mark.parametrize(
    ("name", "fours"),
    [
        ("Enraged", {"Resolve"}),
        ("Paralyzed", {"Evasion"}),
        ("Stuck", {"Evasion"}),
        ("Frozen", {"Evasion"}),
        ("Weakened", {"Vigor"}),
        ("Vulnerable", {"Evasion", "Resolve", "Vigor"}),
        ("Sleep", {"Evasion", "Resolve", "Vigor"}),
        ("Flinched", {"Evasion", "Resolve", "Vigor"}),
    ],
)
async def test_defenses_are_set_to_4(table, name, fours):
    await table.fight("odyssey", ogre="evasion=9 resolve=3 vigor=7")
    await table.add("Ogre", name)
    for seen in (await table.status("Ogre"), await table.ana("/check attack target:Ogre")):
        assert {each for each in ("Evasion", "Resolve", "Vigor") if f"{each} 4" in seen} == fours


async def test_the_blinded_are_vulnerable_to_attacks_from_outside_their_sight(table):
    await table.fight("odyssey")
    await table.add("Ogre", "Blinded")
    await table.add("Ogre", "Stuck")
    assert (await table.ana("/check attack target:Ogre")).field("Ogre's defenses") == [
        "Evasion 4 (Stuck)",
        "Resolve 4 · Vigor 4 if attacked from outside their line of sight (Blinded)",
    ]


@pytest.mark.parametrize(
    ("name", "reminder", "in_attack"),
    [
        ("Confused", "Attacks have Recoil", True),
        ("Enraged", "No Maneuvers or Tricks; one AP action a turn", True),
        ("Marked", "next to Mira allows a Punish Attack", True),
        ("Sleep", "Only actions that cure Sleep", True),
        ("Blinded", "Line of sight only to adjacent squares", True),
        ("Weakened", "resisted one step further", True),
        ("Paralyzed", "No Movement Action, unless bought for 1 AP", False),
        ("Slowed", "Can't Disengage or Sprint", False),
        ("Stuck", "Can't Move or Disengage", False),
    ],
)
async def test_a_reminder_comes_on_their_turn_and_with_an_attack_that_it_touches(table, name, reminder, in_attack):
    await table.fight("odyssey")
    await table.add("Ogre", name, "source:Mira")
    assert reminder in await table.end_turns()
    assert (reminder in await table.gm("/check attack target:Mira")) == in_attack


async def test_slowed_halves_movement_once_whatever_causes_it(table):
    await table.fight("odyssey", mira="speed=8")
    for name in ("Prone", "Chilled", "Slowed"):
        assert "Speed 4" in await table.add("Mira", name)


async def test_weakened_leaves_the_typed_damage_and_reminds(table):
    await table.fight("odyssey")
    await table.add("Mira", "Weakened")
    assert "resisted one step further" in await table.ana("/hp damage target:Ogre amount:8 type:Normal")
    assert await table.hp("Ogre") == 32


@pytest.mark.parametrize(("reply", "left"), [("Yes", {"Confused", "Prone", "Slowed"}), ("No", {"Confused"})])
async def test_confused_asks_at_the_turns_end_whether_they_fall_prone(table, reply, left):
    await table.fight("odyssey")
    await table.add("Mira", "Confused")
    asked = await table.end_turns()
    assert "Ranged attack" in asked
    assert "ana" in asked.pings
    await table.ana.press(reply)
    assert await table.conditions("Mira") == left


async def test_confused_unanswered_does_nothing(table):
    await table.fight("odyssey")
    await table.add("Mira", "Confused")
    await table.end_turns(3)
    assert await table.conditions("Mira") == {"Confused"}


async def test_confused_does_not_ask_someone_already_prone(table):
    await table.fight("odyssey")
    await table.add("Mira", "Confused")
    await table.add("Mira", "Prone")
    await table.end_turns()
    assert await table.prompts() == []


@pytest.mark.parametrize(
    "waking",
    [
        "/hp damage target:Ogre amount:1",
        "/hp damage target:Ogre amount:0",
        "/condition remove target:Ogre name:Sleep",
    ],
)
async def test_waking_leaves_them_slowed_for_one_full_round(table, waking):
    await table.fight("odyssey")
    await table.add("Ogre", "Sleep")
    assert await table.conditions("Ogre") == {"Sleep", "Vulnerable"}
    await table.ana(waking)
    await table.end_turns(2)
    assert await table.conditions("Ogre") == {"Slowed"}
    await table.end_turns()
    assert await table.conditions("Ogre") == set()


async def test_sleep_that_runs_out_leaves_slowed_too(table):
    await table.fight("odyssey")
    await table.add("Ogre", "Sleep", "duration:end of next turn")
    await table.end_turns(2)
    assert await table.conditions("Ogre") == {"Slowed"}


async def test_an_ally_can_shake_a_sleeper_awake(table):
    await table.fight("odyssey")
    await table.ben("/join name:Bat hp:30 initiative:9")
    await table.add("Mira", "Sleep")
    await table.ben("/status target:Mira")
    await table.ben.press("Shake awake (1 AP)")
    assert await table.conditions("Mira") == {"Slowed"}


async def test_damage_that_is_no_attack_does_not_wake(table):
    await table.fight("odyssey")
    await table.add("Ogre", "Sleep")
    await table.gm("/hp damage target:Ogre amount:1 attack:no")
    assert "Sleep" in await table.conditions("Ogre")


@pytest.mark.parametrize("duration", ["persistent", "save ends"])
async def test_waking_does_not_shorten_a_longer_slowed(table, duration):
    await table.fight("odyssey")
    await table.add("Ogre", "Slowed", f"duration:{duration}")
    await table.add("Ogre", "Sleep")
    await table.ana("/hp damage target:Ogre amount:1")
    await table.end_turns(4)
    assert await table.conditions("Ogre") == {"Slowed"}


async def test_flinched_does_not_shorten_a_longer_vulnerable(table):
    await table.fight("odyssey")
    await table.add("Ogre", "Vulnerable")
    await table.add("Ogre", "Flinched")
    await table.end_turns(2)
    assert await table.conditions("Ogre") == {"Vulnerable"}


async def test_a_movement_action_rights_the_prone(table):
    await table.fight("odyssey")
    await table.add("Mira", "Prone")
    await table.end_turns(2)
    await table.ana.press("Rise (Movement Action)")
    assert await table.conditions("Mira") == set()


async def test_switching_cures_prone_and_nothing_else(table):
    await table.fight("odyssey")
    await table.ana("/join name:Pip hp:12 reserve:yes")
    await table.add("Mira", "Prone")
    await table.add("Mira", "Stuck")
    await table.ana.press("Pip", on=await table.ana("/switch"))
    assert await table.conditions("Mira") == {"Stuck"}
