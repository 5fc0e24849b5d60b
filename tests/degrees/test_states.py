"""The conditions without Degrees: what they show, bring and do to rolls."""

import pytest

from tests.degrees.steps import attack, effects, end_encounter, hit, remove, trait_test

HELPLESS = ["Paralysed", "Petrified", "Stunned", "Unconscious"]
SHOWN = {
    "Charmed source:Ogre": ["No harmful abilities or magic against Ogre"],
    "Confused": ["RP at most 1", "Treats everyone as Hostile"],
    "Flanked": ["Shield counts only in the front 90°", "May change facing when another acts (1 RP)"],
    "Frozen": ["Speed 0"],
    "Grappled": ["Speed 0"],
    "Incapacitated": ["AP 0", "RP 0", "Can't speak", "Disadvantage on Initiative"],
    "Incorporeal": ["Moves through solids and creatures", "can't stop in an occupied space"],
    "Inspired": ["Inspired Action for 1 AP"],
    "Invisible": ["Effects that need to see them can't target them", "the others are Surprised"],
    "Mind Lock": ["No SB on Trait Tests", "only Cantrips and Talents"],
    "Paralysed": ["Speed 0", "Can't speak"],
    "Petrified": ["Speed 0", "Can't speak", "Unaware of surroundings", "ten times", "Immune to Disease"],
    "Prone": ["Can only Crawl or rise"],
    "Restrained": ["Speed 0", "Disadvantage on Agility Tests"],
    "Silenced": ["No voice and no Verbal Components"],
    "Stunned": ["Speed 0", "Speaks only haltingly"],
    "Suppressed": ["without Crawling, means a Critical Hit or a Test failed by 5"],
    "Surprised": ["RP -1", "Disadvantage on Initiative"],
    "Terror source:Ogre": [
        "RP 0",
        "Disadvantage on Trait Tests while they see Ogre",
        "Concentration TG +5 while they see Ogre",
        "Can't move toward Ogre; AP only to flee, break free or teleport away",
    ],
    "Unaware source:Ogre": ["Effects that need sight can't target Ogre"],
    "Unconscious": ["Speed 0", "Unaware of surroundings"],
}


@pytest.mark.parametrize("name", SHOWN)
async def test_what_the_bot_cannot_play_is_shown_on_the_card(fight, name):
    await fight.add("Mira", name)
    shown = await effects(fight, "Mira")
    assert [each for each in SHOWN[name] if each not in shown] == []


NONE, UP, DOWN, BOTH = "+0", "+0, Advantage", "+0, Disadvantage", "+0, Advantage and Disadvantage cancel"
CRITICAL = "+0, Advantage, automatic Critical Hit"


@pytest.mark.parametrize(
    ("name", "own", "melee", "ranged"),
    [
        ("Confused", NONE, UP, UP),
        ("Flanked", NONE, "+2", NONE),
        ("Impaired type:Sight", DOWN, UP, UP),
        ("Impaired type:Tremorsense", DOWN, UP, UP),
        ("Impaired type:Hearing", NONE, NONE, NONE),
        ("Invisible", UP, DOWN, DOWN),
        ("Mind Lock", DOWN, NONE, NONE),
        ("Paralysed", NONE, CRITICAL, UP),
        ("Petrified", NONE, UP, UP),
        ("Prone", DOWN, UP, DOWN),
        ("Restrained", DOWN, UP, UP),
        ("Stunned", NONE, UP, UP),
        ("Suppressed", DOWN, NONE, NONE),
        ("Unaware source:Ogre", DOWN, UP, UP),
        ("Unconscious", DOWN, CRITICAL, BOTH),
        ("Wide Open", NONE, UP, UP),
    ],
)
async def test_attacks_by_and_on_a_creature(fight, name, own, melee, ranged):
    await fight.add("Mira", name)
    assert await attack(fight, "Mira", "Ogre", "range:melee") == own
    assert await attack(fight, "Ogre", "Mira", "range:melee") == melee
    assert await attack(fight, "Ogre", "Mira", "range:ranged") == ranged


@pytest.mark.parametrize(
    ("name", "source", "other"), [("Charmed", "Cannot target", NONE), ("Unaware", DOWN, NONE), ("Grappled", NONE, DOWN)]
)
async def test_some_attack_rules_depend_on_the_source(fight, name, source, other):
    await fight.gm("/combatant add name:Wolf initiative:5")
    await fight.add("Mira", name, "source:Ogre")
    assert await attack(fight, "Mira", "Ogre") == source
    assert await attack(fight, "Mira", "Wolf") == other
    assert await attack(fight, "Wolf", "Mira") == NONE


async def test_the_charmer_has_advantage_in_social_dealings(fight):
    added = await fight.add("Mira", "Charmed", "source:Ogre")
    assert "Advantage on Trait Tests on them by Ogre in social dealings" in added


async def test_being_sensed_takes_away_what_invisible_gives(fight):
    added = await fight.add("Mira", "Invisible")
    for benefit in ("Advantage on Attack Rolls", "Disadvantage for attacks on them", "Advantage on Initiative"):
        assert f"{benefit} unless the other side can sense them" in added


async def test_impaired_fails_only_the_tests_that_need_the_sense(fight):
    assert "Trait Tests if it relies on Hearing: fail automatically" in await fight.add("Mira", "Impaired Hearing")


@pytest.mark.parametrize("name", HELPLESS)
async def test_the_helpless_are_incapacitated_and_fail_physique_and_agility(fight, name):
    await fight.add("Mira", name)
    assert "Incapacitated" in await fight.conditions("Mira")
    assert await trait_test(fight, "Mira", "Physique") == "Fails automatically"
    assert await trait_test(fight, "Mira", "Agility") == "Fails automatically"
    assert await trait_test(fight, "Mira", "Determination") == "+0"


def speech(seen):
    return [line for line in seen.field("Effects") if "speak" in line.lower()]


async def test_the_stunned_can_speak_unless_something_else_stops_them(fight):
    assert speech(await fight.add("Mira", "Stunned")) == ["Speaks only haltingly"]
    assert speech(await fight.add("Mira", "Paralysed")) == ["Can't speak"]
    assert speech(await fight.status("Mira")) == ["Can't speak (Incapacitated)"]


async def test_a_brought_condition_lasts_as_long_as_any_cause(fight):
    await fight.add("Mira", "Stunned")
    await fight.add("Mira", "Paralysed")
    await remove(fight, "Mira", "Stunned")
    assert await fight.conditions("Mira") == {"Paralysed", "Incapacitated"}
    await remove(fight, "Mira", "Paralysed")
    assert await fight.conditions("Mira") == set()


async def test_a_brought_condition_cannot_be_removed_alone(fight):
    await fight.add("Mira", "Confused")
    refusal = await remove(fight, "Mira", "Wide Open")
    assert refusal.private
    assert "comes from Confused" in refusal
    assert await fight.conditions("Mira") == {"Confused", "Wide Open"}


async def test_the_unconscious_drop_everything_and_stay_prone(fight):
    assert "Drops whatever they hold" in await fight.add("Mira", "Unconscious")
    await remove(fight, "Mira", "Unconscious")
    assert await fight.conditions("Mira") == {"Prone"}


@pytest.mark.parametrize("name", ["Incapacitated", "Stunned", "Mind Lock"])
async def test_concentration_breaks(fight, name):
    await fight.add("Ogre", "Silenced", "source:Mira concentration:yes")
    await fight.add("Mira", name)
    assert "Concentration" not in await fight.conditions("Mira")
    assert await fight.conditions("Ogre") == set()


@pytest.mark.parametrize(("name", "button"), [("Prone", "Rise"), ("Inspired", "Use Inspired"), ("Unaware", "Sensed")])
async def test_a_conditions_own_way_out_is_a_button(fight, name, button):
    await fight.add("Mira", name)
    await fight.ana.press(button, on=await fight.ana("/status"))
    assert await fight.conditions("Mira") == set()


@pytest.mark.parametrize(
    ("name", "button"), [("Prone", "Rise"), ("Inspired", "Use Inspired"), ("Burned", "Drop"), ("Grappled", "Escape")]
)
async def test_the_helpless_are_offered_no_actions(fight, name, button):
    await fight.add("Mira", name)
    assert f"[{button}" in (await fight.ana("/status")).text
    await fight.add("Mira", "Paralysed")
    assert (await fight.ana("/status")).buttons == ["Share"]


async def test_rising_needs_some_speed(fight):
    await fight.add("Mira", "Prone")
    await fight.add("Mira", "Restrained")
    assert (await fight.ana("/status")).buttons == ["Share"]


async def test_rising_while_suppressed_brings_a_warning(fight):
    await fight.add("Mira", "Prone")
    await fight.add("Mira", "Suppressed")
    assert "Critical Hit, or the Test against it fails by 5" in await fight.ana.press(
        "Rise", on=await fight.ana("/status")
    )


async def test_another_player_cannot_press_a_way_out(fight):
    await fight.ben("/join name:Bram hp:10 initiative:1")
    await fight.add("Mira", "Prone")
    assert (await fight.ben.press("Rise", on=await fight.ben("/status target:Mira"))).private
    assert await fight.conditions("Mira") == {"Prone"}


async def test_the_confused_roll_a_d10_as_their_turn_starts(fight):
    await fight.add("Ogre", "Confused")
    fight.roll(7)
    assert "1d10 (7) = 7 · see the book" in await fight.end_turns()


@pytest.mark.parametrize("name", ["Confused", "Terror"])
async def test_the_incapacitated_roll_nothing_as_their_turn_starts(fight, name):
    await fight.add("Ogre", name)
    await fight.add("Ogre", "Stunned")
    turn = await fight.end_turns()
    assert [card.title and card.title.split(" · ")[0] for card in turn.cards] == ["Ogre"]
    assert (fight.dice.rolled, await fight.prompts()) == ([], [])


async def test_passing_terrors_test_means_fleeing(fight):
    await fight.add("Ogre", "Terror", "source:Mira")
    assert "Terror: Determination TG 10" in await fight.end_turns()
    assert "at least 6 m from Mira" in await fight.gm.press("Passed")
    assert await fight.conditions("Ogre") == {"Terror"}


async def test_failing_terrors_test_stops_them_until_their_next_turn(fight):
    await fight.add("Ogre", "Terror", "source:Mira")
    await fight.end_turns()
    assert "AP only for Dodge" in await fight.gm.press("Failed")
    await fight.end_turns()
    assert (await fight.status("Ogre")).changes("Speed") == ["Speed 0 (Cowering)"]
    assert "Terror: Determination TG 10" in await fight.end_turns()
    assert (await fight.status("Ogre")).changes("Speed") == []


@pytest.mark.parametrize(("moves", "often"), [(3, "once"), (4, "twice")])
async def test_forced_move_ends_after_x_moves(fight, moves, often):
    await fight.add("Mira", f"Forced Move {moves}", "type:north")
    for _ in range(moves):
        status = await fight.ana("/status")
        assert f"{often} each turn; direction: North" in status
        await fight.ana.press("Moved once", on=status)
    assert await fight.conditions("Mira") == set()


async def test_a_new_mark_removes_the_markers_last(fight):
    await fight.gm("/combatant add name:Wolf initiative:5")
    await fight.add("Ogre", "Marked", "source:Mira")
    await fight.add("Wolf", "Marked", "source:Mira")
    assert await fight.conditions("Ogre") == set()
    assert "Marked · by Mira" in await fight.status("Wolf")


async def test_several_creatures_can_mark_one_target(fight):
    await fight.gm("/combatant add name:Wolf initiative:5")
    await fight.add("Mira", "Marked", "source:Ogre")
    await fight.add("Mira", "Marked", "source:Wolf")
    await end_encounter(fight)
    status = await fight.status("Mira")
    assert "Marked · by Ogre" in status
    assert "also by Wolf" in status


async def test_critical_opening_makes_the_next_x_hits_critical(fight):
    await fight.add("Ogre", "Critical Opening 2")
    assert await attack(fight, "Mira", "Ogre") == "+0, automatic Critical Hit"
    assert "automatic Critical Hit" in await hit(fight, "Ogre", 3)
    await hit(fight, "Ogre", 3, "attack:no")
    await fight.add("Ogre", "Burned")
    assert "Critical Opening 1" in await fight.conditions("Ogre")
    assert "automatic Critical Hit" in await hit(fight, "Ogre", 0)
    assert (await hit(fight, "Ogre", 3)).news == ["Ogre: 3 damage · Hurt"]
    assert await fight.conditions("Ogre") == {"Burned 1"}
