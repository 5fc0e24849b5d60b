"""Cover, Protected, Engaged, Unseen and the grapples."""

import re

import pytest


@pytest.mark.parametrize(("value", "bonus"), [("", 1), ("value:3", 3), ("value:partial 2", 2)])
async def test_partial_cover_raises_ar_and_physical_defenses_at_range_only(table, value, bonus):
    await table.fight("mythcraft")
    await table.add("Ogre", "Cover", value)
    ranged = await table.ana("/check attack target:Ogre range:ranged")
    assert ranged.field("Ogre's defenses") == [f"AR +{bonus} · REF +{bonus} · FORT +{bonus} (Cover)"]
    melee = await table.ana("/check attack target:Ogre range:melee")
    assert melee.lines[1:] == ["+0"]


async def test_cover_is_3_at_most(table):
    await table.fight("mythcraft")
    assert (await table.add("Ogre", "Cover", "value:4")).private
    assert await table.conditions("Ogre") == set()


async def test_total_cover_blocks_line_of_sight_and_partial_cover_takes_over_after_it(table):
    await table.fight("mythcraft")
    await table.add("Ogre", "Cover 2")
    assert "Line of Sight can't target them" in await table.add("Ogre", "Cover", "value:total duration:this turn")
    assert await table.conditions("Ogre") == {"Cover"}
    await table.end_turns(2)
    assert await table.conditions("Ogre") == {"Cover 2"}


async def test_protected_adds_2_to_ar_and_physical_defenses(table):
    await table.fight("mythcraft", mira="ar=13")
    added = await table.add("Mira", "Protected")
    assert added.changes() == ["AR +2 → 15", "REF +2", "FORT +2"]


async def test_cover_and_protected_add_up_at_range(table):
    await table.fight("mythcraft")
    await table.add("Ogre", "Protected")
    assert "+4" in await table.add("Ogre", "Cover 2")
    assert (await table.ana("/check attack target:Ogre")).field("Ogre's defenses") == [
        "AR +2 · REF +2 · FORT +2 (Protected)",
        "AR +4 · REF +4 · FORT +4 at range (Protected, Cover)",
    ]


async def test_a_hit_while_leaving_engaged_stops_them_until_their_next_turn(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Engaged", "source:Ogre")
    await table.status("Mira")
    assert "Speed 0" in await table.gm.press("Struck while leaving")
    await table.end_turns()
    assert "Speed 0" in await table.status("Mira")
    assert (await table.end_turns()).changes("Speed") == []
    assert (await table.status("Mira")).causes == {"Engaged"}


async def test_prone_lasts_until_they_stand(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Prone")
    await table.end_turns(2)
    await table.ana.press("Rise")
    assert await table.conditions("Mira") == set()


@pytest.mark.parametrize(
    ("value", "blow", "left"),
    [
        ("", "target:Ogre by:Mira", set()),
        ("", "target:Mira by:Ogre", set()),
        ("", "target:Mira attack:no", {"Unseen", "Concealed"}),
        ("", "target:Ogre by:Mira attack:no", {"Unseen", "Concealed"}),
        ("value:lasting", "target:Ogre by:Mira", {"Unseen", "Concealed"}),
        ("value:lasting", "target:Mira by:Ogre", {"Unseen", "Concealed"}),
    ],
)
async def test_unseen_ends_with_an_attack_made_or_taken_unless_it_is_lasting(table, value, blow, left):
    await table.fight("mythcraft")
    await table.add("Mira", "Unseen", value)
    await table.gm(f"/hp damage {blow} amount:1")
    assert await table.conditions("Mira") == left


async def test_unseen_survives_a_miss_and_ends_on_being_seen(table):
    await table.fight("mythcraft")
    await table.add("Ogre", "Unseen")
    checked = await table.ana("/check attack target:Ogre")
    assert "name a square" in checked
    assert "AWR against ANT" in checked
    await table.ana.press("Miss")
    await table.ana("/status target:Ogre")
    await table.ana.press("Seen or bumped into")
    assert await table.conditions("Ogre") == set()


@pytest.mark.parametrize(
    ("grappler", "held", "speeds"),
    [
        ("medium", "medium", (15, 0)),
        ("huge", "medium", (15, 0)),
        ("huge", "small", (30, 0)),
        ("medium", "large", (0, 15)),
        ("small", "huge", (0, 30)),
    ],
)
async def test_a_grapple_stops_the_smaller_and_slows_the_larger(table, grappler, held, speeds):
    await table.fight("mythcraft", ogre=f"speed=30 size={grappler}", mira=f"speed=30 size={held}")
    await table.add("Mira", "Grappled", "source:Ogre")
    for name, speed in zip(("Ogre", "Mira"), speeds, strict=True):
        effects = " ".join((await table.status(name)).field("Effects"))
        speeds_shown = re.findall(r"Speed (\S+)", effects)
        assert speeds_shown == ([] if speed == 30 else [str(speed)])
        assert "No two-handed weapons" in effects
        assert "Moves with" in effects


@pytest.mark.parametrize("name", ["Grappled", "Pinned", "Restrained"])
async def test_a_magical_grappler_is_unhindered_and_sets_the_dc(table, name):
    await table.fight("mythcraft")
    assert "Speed 0" in await table.add("Mira", name, "source:Ogre magical:yes")
    assert await table.conditions("Ogre") == set()
    await table.ana("/status")
    assert "magic attribute + 10" in await table.ana.press("Escape")


@pytest.mark.parametrize(
    ("name", "cost"),
    [("Grappled", "2 AP or 1 action"), ("Pinned", "2 AP or 1 action"), ("Restrained", "3 AP or 2 actions")],
)
async def test_an_escape_frees_both_creatures(table, name, cost):
    await table.fight("mythcraft", mira="str=1 dex=3")
    await table.add("Mira", name, "source:Ogre")
    await table.ana("/status")
    assert "FORT or REF" in await table.ana.press(f"Escape ({cost})")
    table.roll(10)
    assert "DEX +3" in await table.ana.press("Roll")
    await table.ana.press("Passed")
    assert await table.conditions("Mira") == await table.conditions("Ogre") == set()


async def test_an_escape_can_be_tried_once_on_each_of_their_turns(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Grappled", "source:Ogre")
    assert (await table.status("Ogre")).buttons == ["Let go", "Share"]
    await table.ana("/status")
    await table.ana.press("Escape")
    await table.ana.press("Failed")
    assert (await table.ana("/status")).buttons == ["Share"]
    await table.end_turns()
    assert (await table.ana("/status")).buttons == ["Share"]
    assert "Escape" in await table.end_turns()


@pytest.mark.parametrize("name", ["Grappled", "Pinned", "Restrained"])
async def test_the_grappler_can_let_go(table, name):
    await table.fight("mythcraft")
    await table.add("Mira", name, "source:Ogre")
    await table.end_turns()
    await table.gm.press("Let go")
    assert await table.conditions("Mira") == await table.conditions("Ogre") == set()


@pytest.mark.parametrize("fate", ["/condition add target:Ogre name:Dead", "/combatant remove target:Ogre"])
async def test_a_grapple_ends_when_the_grappler_dies_or_leaves(table, fate):
    await table.fight("mythcraft")
    await table.add("Mira", "Grappled", "source:Ogre")
    await table.gm(fate)
    assert await table.conditions("Mira") == set()


@pytest.mark.parametrize(("magical", "shown"), [("no", "1d20+3 (10) = 13"), ("yes", "1d20+2 (10) = 12")])
async def test_an_escape_is_an_attack_with_ta_and_td_unless_the_grapple_is_magical(table, magical, shown):
    await table.fight("mythcraft", mira="str=2")
    await table.add("Mira", "Pinned", f"source:Ogre magical:{magical}")
    await table.add("Mira", "Focused", "source:Ogre")
    await table.add("Ogre", "Demoralized")
    await table.ana("/status")
    await table.ana.press("Escape")
    table.roll(10)
    assert shown in await table.ana.press("Roll")
