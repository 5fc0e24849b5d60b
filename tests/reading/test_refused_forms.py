"""What was typed into a form outlives its refusal."""

import pytest

from tests.seats import condition_lines, refused


@pytest.mark.parametrize(
    ("button", "typed", "fixed", "hp"),
    [
        ("Damage", {"amount": "lots", "type": "Fire", "attack": ["Not an attack"]}, {"amount": "4"}, 6),
        ("Heal", {"amount": "2d"}, {"amount": "4"}, 14),
    ],
)
async def test_a_refused_amount_comes_back_in_its_form(fight, button, typed, fixed, hp):
    await fight.gm("/hp set target:Ogre amount:10")
    await refused(fight, fight.ana.submit(await fight.ana.press(button), target="Ogre", **typed))
    again = await fight.ana.press("Reopen the form")
    assert again.form == typed | {"target": ["Ogre · Badly hurt"]}
    await fight.ana.submit(again, **fixed)
    assert await fight.hp("Ogre") == hp


async def test_a_form_comes_back_after_a_correction_that_is_refused_too(fight):
    typed = {"name": "dazd 2", "duration": "soon", "test": "Physique 13", "source": ["Mira · HP 20/20"]}
    await fight.ana.submit(await fight.ana.press("Condition"), target="Ogre", **typed)
    second = await refused(fight, fight.ana.press("Dazed"), "soon")
    again = await fight.ana.press("Reopen the form", on=second)
    assert again.form == typed | {"name": "Dazed 2", "target": ["Ogre · Unhurt"]}
    await fight.ana.submit(again, duration="2 rounds")
    assert await fight.conditions("Ogre") == {"Dazed 2"}


async def test_a_number_that_is_no_number_comes_back(fight):
    await fight.add("Mira", "Dazed")
    typed = {"test": "Agility", "tg": "l3"}
    await refused(fight, fight.gm.submit(await fight.gm.press("Add Test"), **typed), "whole number")
    again = await fight.gm.press("Reopen the form")
    assert again.form == typed
    await fight.gm.submit(again, tg="13")
    assert "Agility TG 13" in await condition_lines(fight, "Mira")


async def test_a_refused_join_comes_back(table):
    await table.gm("/encounter start")
    typed = {"name": "me", "hp": "20", "initiative": "12", "stats": "ap=4", "attacks": "Sword +5 1d8"}
    await refused(table, table.ana.submit(await table.ana.press("Join"), **typed))
    again = await table.ana.press("Reopen the form")
    assert again.form == typed
    await table.ana.submit(again, name="Mira")
    assert await table.hp("Mira") == 20


@pytest.mark.parametrize("slip", [{"penalty": "clumsy"}, {"name": 'The "Hex"'}, {"name": " "}])
async def test_all_five_boxes_come_back_after_a_restart(fight, slip):
    good = {"name": "Rot", "text": "It “spreads”.\n" * 150, "duration": "3 rounds", "penalty": "-1 AP", "damage": ""}
    form = await fight.gm("/homebrew create degrees:yes damage:2")
    await refused(fight, fight.gm.submit(form, **good | slip))
    await fight.restart()
    again = await fight.gm.press("Reopen the form")
    assert again.form == good | {key: text.strip() for key, text in slip.items()}
    await fight.gm.submit(again, **good)
    assert "AP -2" in await fight.add("Mira", "Rot 2")
