"""An attack lands once; and changing how it came out."""

import pytest

from engine.base.intent import Asker
from tests.driver import controls


async def press_again(table, person, seen, label):
    """As a client that has not yet seen the edit would."""
    [code] = [each.custom_id.partition("=")[2] for each in controls(seen.messages[0]) if label in each.label]
    asker = Asker(person.id, table.channel.id, table.guild.id, 0, message=seen.messages[0].id)
    return await table.engine.press(asker, code, {})


@pytest.mark.parametrize("command", ["attack", "check attack"])
@pytest.mark.parametrize(("first", "left"), [("Hit", 36), ("Miss", 40)])
async def test_it_is_settled_once_in_its_own_message(table, duel, command, first, left):
    await duel(ogre="")
    table.roll(*([10] if command == "attack" else []))
    made = await table.ana(f"/{command} target:Ogre")
    assert "Only" in await table.ben.press("Hit")
    settled = await table.ana.press(first)
    assert settled.messages[0].id == made.messages[0].id
    await table.restart()
    for label in ("Hit", "Critical", "Miss"):
        assert not (await press_again(table, table.gm, made, label)).changed
    assert await table.hp("Ogre") == left


async def test_a_hit_with_no_damage_saved_asks_for_it_and_remembers_none(table):
    await table.fight("odyssey", ogre="immune=Electric")
    for typed, left in (({"damage": "5", "type": "Electric"}, 40), ({"damage": "6 fire"}, 34)):
        await table.ana("/attack target:Ogre")
        form = await table.ana.press("Hit")
        assert form.form == {"damage": "", "type": ""}
        await table.ana.submit(form, **typed)
        assert await table.hp("Ogre") == left


async def test_a_horde_is_settled_with_one_menu_and_one_press(table, duel):
    await duel(mira="")
    await table.gm("/combatant add name:Rat count:6 hp:4 initiative:12 group:Rats attacks:Gnaw +2 2")
    table.roll(*[10] * 6)
    await table.gm("/attack target:Mira by:Rats")
    await table.gm.press("Rat 2", "Rat 5")
    seen = await table.gm.press("Miss")
    assert ["· Hit" in line for line in seen.lines] == [False, True, False, False, True, False]
    assert await table.hp("Mira") == 16


async def test_a_reaction_takes_a_hit_back_and_the_dice_stay(table, duel):
    await duel(ogres="Club +6 2d6+15, Prone")
    table.roll(10, 3, 4)
    await table.gm("/attack target:Mira by:Ogre")
    fallen = await table.conditions("Mira")
    assert "Only" in await table.ben.press("make it a miss")
    assert "(10) = 16 · Miss" in await table.ana.press("make it a miss")
    assert (await table.hp("Mira"), await table.conditions("Mira")) == (20, set())
    assert "2d6+15 (3, 4)" in await table.ana.press("make it a hit")
    assert (await table.hp("Mira"), await table.conditions("Mira")) == (0, fallen)


async def test_later_attacks_land_again_as_if_it_had_missed(table, duel):
    await duel(game="degrees", ogre="", mira="defense=5", ogres="Club +6 12")
    table.roll(10, 10, 10)
    first, *_ = [await table.gm("/attack target:Mira by:Ogre") for _ in range(3)]
    assert "Wounded 2" in await table.conditions("Mira")
    await table.ana.press("make it a miss", on=first)
    assert await table.hp("Mira") == 0
    assert "Wounded 2" not in await table.conditions("Mira")


async def test_a_condition_that_came_since_is_kept(table, duel):
    await duel()
    table.roll(10)
    hit = await table.gm("/attack target:Mira by:Ogre")
    await table.add("Mira", "Protected")
    await table.ana.press("make it a miss", on=hit)
    assert (await table.hp("Mira"), await table.conditions("Mira")) == (20, {"Protected"})


@pytest.mark.parametrize(("club", "since", "left"), [(5, "damage", 18), (5, "heal", 20), (25, "heal", 2)])
async def test_hp_that_changed_since_is_kept_unless_they_had_fallen(table, duel, club, since, left):
    await duel(ogres=f"Club +6 {club}")
    table.roll(10)
    hit = await table.gm("/attack target:Mira by:Ogre")
    await table.gm(f"/hp {since} target:Mira amount:2")
    assert (await table.ana.press("make it a miss", on=hit)).private == (left == 2)
    assert await table.hp("Mira") == left


async def test_a_riders_dice_stay_too(table, duel):
    await duel(game="degrees", ogre="", mira="defense=5", ogres="Torch +4 1d6 fire, Burned 1")
    table.roll(10, 4, 3)
    await table.gm("/attack target:Mira by:Ogre")
    hurt = await table.hp("Mira")
    for word in ("miss", "hit"):
        await table.ana.press(f"make it a {word}")
    assert await table.hp("Mira") == hurt <= 13


async def test_undo_brings_its_buttons_back(table, duel):
    await duel(ogre="")
    table.roll(10)
    await table.ana("/attack target:Ogre")
    await table.ana.press("Hit")
    await table.gm("/undo")
    assert {"Mira: Hit", "Miss"} <= {*(await table.gm.press("Confirm")).buttons}
    await table.ana.press("Critical")
    assert await table.hp("Ogre") == 28


async def test_an_unsettled_one_lapses_with_a_line_when_its_attacker_acts_again(table, duel):
    await duel(ogre="")
    table.roll(10)
    made = await table.ana("/attack target:Ogre")
    assert "never settled" in await table.end_turns(3)
    assert (await table.ana.press("Hit", on=made)).private
    assert await table.hp("Ogre") == 40


async def test_a_natural_twenty_comes_back_as_a_critical_hit(table, duel):
    await duel()
    table.roll(20, 2)
    await table.ana("/attack target:Ogre")
    for word in ("miss", "hit"):
        await table.gm.press(f"make it a {word}")
    assert await table.hp("Ogre") == 27


async def test_a_test_that_the_bot_rolled_is_taken_back_with_the_hit(table, duel):
    await duel("Kick +9, 2, STR 15 or Prone")
    await table.gm("/table settings auto_roll:yes")
    table.roll(10, 3)
    await table.ana("/attack target:Ogre")
    assert await table.conditions("Ogre") == {"Prone"}
    await table.gm.press("make it a miss")
    assert (await table.hp("Ogre"), await table.conditions("Ogre")) == (40, set())
