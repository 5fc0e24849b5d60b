"""The dice that players know from other bots, and words among them."""

import re

import pytest

from engine.base.dice import Dice, notation, without_bonuses
from tests.driver import plain


def totals(seen):
    return [int(total) for total in re.findall(r"= (-?\d+)$", seen.text, re.MULTILINE)]


ROLLS = [
    ("2d6 fire + 1d4 cold", [6, 2, 3], "fire, cold: 2d6+1d4 (6, 2, 3) = 11"),
    ("1d20 adv +5", [4, 15], "adv: 2d20kh1+5 (4, 15) = 20"),
    ("d20adv-2", [4, 15], "adv: 2d20kh1-2 (4, 15) = 13"),
    ("1d20+5 stealth adv", [4, 15], "stealth adv: 2d20kh1+5 (4, 15) = 20"),
    ("Dis 1d20ro1 + 1d4", [1, 9, 12, 2], "Dis: 2d20ro1kl1+1d4 (1, 9, 12, 2) = 11"),
    ("1d20 without advantage", [4], "without advantage: 1d20 (4) = 4"),
    ("1d20 disarm", [4], "disarm: 1d20 (4) = 4"),
    ("1d20 plus 5 minus 1d4", [12, 3], "1d20+5-1d4 (12, 3) = 14"),
    ("1d20 sleight-of-hand +5", [12], "sleight-of-hand: 1d20+5 (12) = 17"),
    ("Stealth - 1d20+5", [12], "Stealth: 1d20+5 (12) = 17"),
    ("1d20+5 2nd attack vs AC 15", [12], "2nd attack vs AC 15: 1d20+5 (12) = 17"),
    ("1d20+5 [Goblin 2]", [12], "Goblin 2: 1d20+5 (12) = 17"),
    ("1d20 # to hit", [12], "to hit: 1d20 (12) = 12"),
    ("(1d8+2 fire) x 2", [5], "fire: (1d8+2)*2 (5) = 14"),
    ("1d8[slashing]+2[fire]", [5], "slashing, fire: 1d8+2 (5) = 7"),
    ("4d6dl1", [5, 1, 3, 6], "4d6dl1 (5, 1, 3, 6) = 14"),
    ("4d6d1", [5, 1, 3, 6], "4d6dl1 (5, 1, 3, 6) = 14"),
    ("4d6 drop lowest", [5, 1, 3, 6], "4d6dl (5, 1, 3, 6) = 14"),
    ("4 D6 DH 1", [5, 1, 3, 6], "4d6dh1 (5, 1, 3, 6) = 9"),
    ("4d6k3", [5, 1, 3, 6], "4d6kh3 (5, 1, 3, 6) = 14"),
    ("3d6!", [6, 6, 2, 3, 4], "3d6! (6!, 6!, 2, 3, 4) = 21"),
    ("2d6e6+1", [6, 2, 3], "2d6!6+1 (6!, 2, 3) = 12"),
    ("1d10!>=9", [9, 10, 8], "1d10!>=9 (9!, 10!, 8) = 27"),
    ("2d6!!kh1", [6, 2, 5], "2d6!!kh1 (6!, 2, 5) = 8"),
    ("2d6ro1", [1, 1, 4], "2d6ro1 (1, 1, 4) = 5"),
    ("2d6ro<3", [2, 5, 3], "2d6ro<3 (2, 5, 3) = 8"),
    ("1d6rr1", [1, 1, 4], "1d6r1 (1, 1, 4) = 4"),
    ("2d1ro1", [], "2d1ro1 (1, 1) = 2"),
    ("4dF+1", [1, 3, 5, 6], "4dF+1 (-1, 0, 1, 1) = 2"),
    ("2d%kl1", [42, 7], "2d100kl1 (42, 7) = 7"),
]
REFUSALS = {
    "1d20 stealth 5": "“5”",
    "1d20 d4": "“d4”",
    "2d6 fire 1d4 cold": "“1d4”",
    "1d20 + dex": "“+ dex”",
    "1d20 plus five": "“plus five”",
    "1d20 # sword +1": "“+1”",
    "1d20mi2": "“1d20mi2”",
    "2d20+5 kh": "“kh”",
    "1d20+4 x3": "repeat or multiply",
    "1d20+4x3": "repeat or multiply",
    "1d20 adv dis": "“adv” and “dis”",
    "2d6 fire adv": "“adv” goes with one d20",
    "1d1!": "without end",
    "1d6r<7": "without end",
    "1d6ro7": "No face",
    "4dF!": "Fate dice",
    "50d1000!>1": "too many dice",
    "4d6kh3dl1": "only once each",
    "2d6dl2": "leave at least one",
    "4d6!kh3": "2d6!!kh1",
    "21x 1d6": "1 to 20 times",
    "20x 100d6": "too many dice",
    "2x 3x 1d6": "“3x”",
}


async def test_every_word_is_notation_or_a_label(table):
    for typed, faces, shown in ROLLS:
        table.roll(*faces)
        assert (await table.ana("/roll", dice=typed)).text == plain(f"🎲 {shown}")


async def test_what_is_neither_is_refused_by_name(table):
    for typed, cause in REFUSALS.items():
        refused = await table.ana("/roll", dice=typed)
        assert refused.private, typed
        assert cause in refused.text
    assert table.dice.rolled == []


async def test_a_count_first_rolls_that_many_times(table):
    for typed in ("3x 1d20+4", "3xd20+4", "attack 3 × 1d20 + 4", "3 times 1d20+4 to hit", "1d20+4 3 times"):
        table.roll(2, 11, 20)
        assert totals(await table.ana("/roll", dice=typed)) == [6, 15, 24]


async def test_faces_that_do_not_count_are_struck_out(table):
    table.roll(1, 4, 2)
    assert "(~~1~~, 4, ~~2~~)" in (await table.ana("/roll dice:2d6ro1kh1")).messages[0].content


async def test_other_options_take_the_same_dice_and_never_read_a_repeat_as_a_product(table):
    await table.fight()
    table.roll(1, 5, 6)
    await table.gm("/hp damage target:Ogre amount:2d6ro1")
    assert await table.hp("Ogre") == 29
    assert "repeat or multiply" in await table.gm("/hp heal target:Ogre amount:3x 1d6")
    table.roll(3)
    await table.gm("/hp heal target:Ogre amount:(1d8+2)*2")
    assert await table.hp("Ogre") == 39


async def test_a_blow_of_many_terms_is_there_after_a_restart(table):
    await table.fight()
    await table.gm(f"/hp damage target:Ogre amount:{'+'.join(['d1'] * 16)} by:Mira")
    await table.restart()
    assert await table.hp("Ogre") == 24


@pytest.mark.parametrize(
    ("typed", "most"),
    [("3d6!", 18), ("2d6ro6", 12), ("2d6r>4", 8), ("4d6dl1+1", 19), ("4dF", 4), ("2d6!!kh1", 6)],
)
def test_a_maximum_is_each_die_at_its_best_with_no_explosion(typed, most):
    assert Dice().roll(notation(typed), highest=True).total == most


@pytest.mark.parametrize(
    ("dice", "bare"),
    [("2d6ro<3+4", "2d6ro<3"), ("3d6!+2+4dF", "3d6!+4dF"), ("2+3+4d6dl1-1", "4d6dl1-1"), ("(2+1d8)*2", "(1d8)*2")],
)
def test_dropping_bonuses_leaves_the_dice_whole(dice, bare):
    assert without_bonuses(dice) == bare
