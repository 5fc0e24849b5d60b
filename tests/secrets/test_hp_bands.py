"""Players see the HP of the GM's creatures only as a band."""

import re

import pytest

from tests.secrets.audience import everything_seen


@pytest.mark.parametrize(
    ("hp", "band"),
    [(40, "Unhurt"), (39, "Hurt"), (21, "Hurt"), (20, "Badly hurt"), (10, "Barely standing"), (0, "Down")],
)
async def test_players_see_a_band_and_the_gm_the_number(table, hp, band):
    await table.fight()
    await table.gm(f"/hp set target:Ogre amount:{hp}")
    assert f"Ogre · {band}" in await table.ana("/status target:Ogre")
    exact = await table.status("Ogre")
    assert exact.private
    assert f"HP {hp}/40" in exact


async def test_two_amounts_in_one_band_look_the_same(table):
    await table.fight()
    await table.gm("/hp set target:Ogre amount:39")
    before = table.tracker, (await table.ana("/status target:Ogre")).text
    await table.gm("/hp set target:Ogre amount:21")
    assert (table.tracker, (await table.ana("/status target:Ogre")).text) == before


@pytest.mark.parametrize(
    "line",
    [
        "/combatant add name:Troll hp:37 initiative:3",
        "/combatant edit target:Ogre hp:37",
        "/hp set target:Ogre amount:37",
        "/hp temp target:Ogre amount:37",
    ],
)
async def test_options_that_hold_its_hp_get_a_private_reply(table, line):
    await table.fight()
    assert (await table.gm(line)).private
    assert not re.search(r"\b37\b", await everything_seen(table, table.ana))


async def test_damage_healing_and_their_undoing_give_no_number_away(table):
    await table.fight()
    await table.ana("/hp damage target:Ogre amount:7")
    await table.gm("/hp heal target:Ogre amount:50")
    await table.gm("/undo")
    await table.ana.press("Damage")
    assert not re.search(r"\b(33|40)\b", await everything_seen(table, table.ana))


async def test_the_setting_shows_exact_hp(table):
    await table.fight()
    await table.gm("/table settings enemy_hp:exact")
    assert "HP 40 → 33" in await table.ana("/hp damage target:Ogre amount:7")
    assert "HP 33/40" in table.tracker


async def test_an_allys_hp_is_exact(table):
    await table.fight()
    await table.gm("/combatant add name:Guard hp:18 initiative:3 ally:yes")
    assert "HP 18/18" in await table.ana("/status target:Guard")
