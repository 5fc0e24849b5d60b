"""TA, TD, 2d20 higher and lower, and rolls that fail by themselves."""

import pytest

from tests.check.answers import attack, check

TA, TD, EVEN = "+1 (+1 TA)", "-1 (1 TD)", "+0"


@pytest.mark.parametrize(
    ("name", "on_ogre", "on_bat"),
    [
        ("Focused", TA, EVEN),
        ("Flanking", TA, EVEN),
        ("Taunted", TA, TD),
        ("Charmed", "Cannot target", EVEN),
        ("Enthralled", "Cannot target", EVEN),
        ("Prone", TD, TD),
        ("Pinned", TD, TD),
        ("Shaken", "-2", "-2"),
        ("Sickened", "+0, 2d20 lower", "+0, 2d20 lower"),
        ("Blinded", "-1 (1 TD), 2d20 lower", "-1 (1 TD), 2d20 lower"),
    ],
)
async def test_the_attackers_condition_against_its_source_and_against_others(table, name, on_ogre, on_bat):
    await table.fight("mythcraft")
    await table.gm("/combatant add name:Bat hp:5 initiative:1")
    await table.add("Mira", name, "source:Ogre")
    assert await attack(table, "Mira", "Ogre") == [on_ogre]
    assert await attack(table, "Mira", "Bat") == [on_bat]


@pytest.mark.parametrize(
    ("name", "melee", "ranged"),
    [
        ("Demoralized", TA, TA),
        ("Concealed", TD, TD),
        ("Prone", TA, TD),
        ("Pinned", TA, TD),
        ("Restrained", "+0, 2d20 higher", "+0, 2d20 higher"),
        ("Unseen", "-1 (1 TD), 2d20 lower", "-1 (1 TD), 2d20 lower"),
        ("Unconscious", "+0, automatic critical hit", "+0, automatic critical hit"),
        ("Blinded", "+2 (+2 TA), 2d20 higher", "+2 (+2 TA), 2d20 higher"),
        ("Total Cover", EVEN, "Cannot target"),
    ],
)
async def test_the_targets_condition_in_melee_and_at_range(table, name, melee, ranged):
    await table.fight("mythcraft")
    await table.add("Ogre", name)
    assert (await attack(table, "Mira", "Ogre", "range:melee"))[0] == melee
    assert (await attack(table, "Mira", "Ogre", "range:ranged"))[0] == ranged


async def test_ta_and_td_are_summed_with_no_cap_and_touch_only_attacks(table):
    await table.fight("mythcraft")
    for name in ("Focused", "Flanking", "Taunted", "Prone"):
        await table.add("Mira", name, "source:Ogre")
    for name in ("Demoralized", "Prone"):
        await table.add("Ogre", name)
    assert await attack(table, "Mira", "Ogre", "range:melee") == ["+4 (+5 TA, 1 TD)"]
    assert await check(table, "Mira", "STR") == [EVEN]


async def test_higher_and_lower_cancel(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Sickened")
    await table.add("Ogre", "Restrained")
    assert await attack(table, "Mira", "Ogre") == ["+0, 2d20 higher and 2d20 lower cancel"]
    table.roll(7, 19)
    assert "= 7" in await table.ana.press("Roll")


async def test_frightened_gives_td_while_they_see_the_source(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Frightened", "source:Ogre")
    assert await attack(table, "Mira", "Ogre") == [f"While they see Ogre: {TD}", "With Ogre out of sight: +0"]


async def test_the_blinded_never_see_what_frightens_them(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Frightened", "source:Ogre")
    await table.add("Mira", "Blinded")
    assert await attack(table, "Mira", "Ogre") == ["-1 (1 TD), 2d20 lower"]


async def test_concealed_gives_ta_only_against_an_enemy_seen_clearly(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Concealed")
    assert await attack(table, "Mira", "Ogre") == [TA, "If they can't see the target clearly: +0"]
    await table.add("Ogre", "Concealed")
    assert await attack(table, "Mira", "Ogre") == [TD]


async def test_unseen_adds_to_concealed_and_counts_once_against_the_blinded(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Unseen")
    assert (await attack(table, "Mira", "Ogre"))[0] == "+2 (+2 TA), 2d20 higher"
    await table.add("Ogre", "Blinded")
    assert (await attack(table, "Mira", "Ogre"))[0] == "+2 (+2 TA), 2d20 higher"


@pytest.mark.parametrize(("name", "mental"), [("Charmed", TA), ("Enthralled", f"{TA}, 2d20 higher")])
async def test_the_charmer_has_an_edge_against_mental_defenses(table, name, mental):
    await table.fight("mythcraft")
    await table.gm("/combatant add name:Bat hp:5 initiative:1")
    await table.add("Mira", name, "source:Ogre")
    assert await attack(table, "Ogre", "Mira") == [f"Against ANT, LOG or WILL: {mental}", "Against other defenses: +0"]
    assert await attack(table, "Bat", "Mira") == [EVEN]


@pytest.mark.parametrize("name", ["Charmed", "Enthralled"])
async def test_the_charmer_rolls_higher_on_int_and_cha_checks_against_them(table, name):
    await table.fight("mythcraft")
    await table.add("Mira", name, "source:Ogre")
    for trait, total in (("INT", "+0, 2d20 higher"), ("CHA", "+0, 2d20 higher"), ("STR", EVEN)):
        assert (await check(table, "Ogre", trait, "against:Mira"))[0] == total


@pytest.mark.parametrize(
    ("name", "trait", "expected"),
    [
        ("Shaken", "STR", ["-2"]),
        ("Sickened", "STR", ["+0, 2d20 lower"]),
        ("Silenced", "CHA", [EVEN, "If it needs speech: Fails automatically"]),
        ("Blinded", "AWR", [EVEN, "If it needs sight: Fails automatically"]),
        (
            "Deafened",
            "AWR",
            [EVEN, "If it needs hearing: Fails automatically", "For magic with a verbal part: +0, 2d20 lower"],
        ),
        (
            "Unconscious",
            "AWR",
            [EVEN, "If it needs hearing: +0, 3d20 lowest", "If it needs sight: Fails automatically"],
        ),
        ("Unconscious", "STR", [EVEN, "If it needs sight: Fails automatically"]),
    ],
)
async def test_what_bears_on_a_check(table, name, trait, expected):
    await table.fight("mythcraft")
    await table.add("Mira", name)
    assert await check(table, "Mira", trait) == expected


async def test_the_unconscious_listen_with_the_lowest_of_three_dice(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Unconscious")
    await table.ana("/check test target:Mira trait:AWR")
    table.roll(18, 12, 5)
    assert "if it needs hearing: 3d20kl1 (18, 12, 5) = 5" in await table.ana.press("Roll")


@pytest.mark.parametrize(
    ("name", "case"),
    [
        ("Silenced", "fails automatically if it needs speech"),
        ("Deafened", "2d20 lower for magic with a verbal part"),
    ],
)
async def test_spoken_magic_suffers_in_an_attack_too(table, name, case):
    await table.fight("mythcraft")
    await table.add("Mira", name)
    assert f"• Mira's {name}: {case}" in (await table.ana("/check attack target:Ogre")).field("Why")


async def test_the_unconscious_cannot_flank(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Flanking", "source:Ogre")
    await table.add("Mira", "Unconscious")
    assert await table.conditions("Mira") == {"Unconscious"}
