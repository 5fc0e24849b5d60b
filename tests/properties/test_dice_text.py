"""Laws of typed dice."""

import random
from functools import cache

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.base.dice import Dice, notation, without_bonuses
from engine.base.errors import Refusal
from engine.base.roll_text import read_roll
from engine.commands.check.test import CallTest
from engine.commands.combatant.add import AddCombatant
from engine.commands.combatant.edit import EditCombatant
from engine.commands.condition.add import AddCondition
from engine.commands.condition.edit import EditCondition
from engine.commands.encounter.start_end import StartEncounter
from engine.commands.hp import Damage, Heal, SetHp, TempHp
from engine.commands.table.settings import Configure
from engine.derived.view import TableView
from engine.games.loader import shipped
from engine.reading.damage import read_damage
from engine.state.table import Table
from tests.properties.what_if import Branch

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)


def joined(*parts):
    return st.tuples(*parts).map("".join)


def one_of(text):
    return st.sampled_from(text.split("|"))


POOLS = joined(
    one_of("d20|1d20|4d6|4D6|3 d 8|d%|4dF|2d1"),
    one_of("|||||kh|kl1|k3| dl 1|d1|!|!!kh1|e6|!>4|ro1|rr<3| ro<=2"),
)
TERMS = POOLS | one_of("2|13|1,000|(1d8+2)")
SIGNS = one_of("+|+| + |-| − |*| x |/|+-")
WORDS = one_of("|| fire| to hit| adv| dis|[cold]| [Goblin 2]| (sneak)| # why| vs DC 15| drop lowest| hp|.")


def texts(words):
    rest = st.lists(joined(SIGNS | one_of(" plus | minus "), TERMS, words), max_size=2).map("".join)
    return joined(POOLS, words, rest)


BARE = texts(one_of("||| hp"))
WORDY = joined(one_of("|||attack |3x |Stealth: "), texts(WORDS))
DAMAGE = texts(one_of("||| fire| fire| Slashing damage|[cold]| (fire)| fire, cold| fire and| hp| dmg|.| fire."))
NUMBERS = joined(one_of("| |+| +| + | - | plus |, | and "), one_of("2|7|15"))


def reading(read, typed):
    try:
        return read(typed)
    except Refusal:
        return None


class SeededDice(Dice):
    def chance(self, dice):
        return random.Random(dice)


@seeded
@given(BARE, NUMBERS)
def test_a_number_after_dice_changes_them_or_is_refused(typed, number):
    if before := reading(notation, typed):
        assert reading(notation, typed + number) != before


@seeded
@given(WORDY, NUMBERS)
@example("1d1 stealth", " +5")
@example("1d20 adv", " 5")
def test_a_number_after_a_roll_changes_its_dice_or_is_refused(typed, number):
    if typed.endswith("DC 15") and number.isdigit():
        return  # that only makes another number to beat
    if (before := reading(read_roll, typed)) and (after := reading(read_roll, typed + number)):
        assert after.dice != before.dice


@seeded
@given(DAMAGE | joined(one_of("5|12"), one_of("| fire| fire + 4 cold| fire, 4")), one_of("||Fire|Acid"), NUMBERS)
def test_a_number_after_damage_changes_it_or_is_refused(typed, kind, number):
    def read(amount):
        return read_damage(shipped("degrees"), amount, kind)

    if before := reading(read, typed):
        assert reading(read, typed + number) != before


OPTIONS = {
    "damage": lambda typed: Damage(target="Ogre", amount=typed),
    "heal": lambda typed: Heal(target="Ogre", amount=typed),
    "set": lambda typed: SetHp(target="Ogre", amount=typed),
    "set by": lambda typed: SetHp(target="Ogre", amount=f"+{typed}"),
    "temp": lambda typed: TempHp(target="Ogre", amount=typed),
    "hp": lambda typed: AddCombatant(name="Wolf", hp=typed),
    "hp by": lambda typed: EditCombatant(target="Ogre", hp=f"+{typed}"),
    "initiative": lambda typed: EditCombatant(target="Ogre", initiative=typed),
    "value": lambda typed: AddCondition(target="Ogre", name="Bleeding", value=typed),
    "value in name": lambda typed: AddCondition(target="Ogre", name=f"Bleeding {typed}"),
    "corrected value": lambda typed: EditCondition(target="Ogre", name="Bleeding", value=typed),
    "duration": lambda typed: AddCondition(target="Ogre", name="Prone", duration=f"{typed} rounds"),
    "after a duration": lambda typed: AddCondition(
        target="Ogre", name="Prone", duration=typed.replace("2d6", "2d6 rounds")
    ),
    "test damage": lambda typed: CallTest(target="Ogre", trait="DEX", tg=10, damage=typed),
    "test dice": lambda typed: Configure(test_dice=typed),
}


@cache
def ogre():
    branch = Branch(TableView(shipped("mythcraft"), Table("mythcraft"), secrets=True))
    for change in (
        StartEncounter(),
        AddCombatant(name="Ogre", hp="500/900"),
        AddCondition(target="Ogre", name="Bleeding", value="1"),
    ):
        assert branch.do(change)
    return branch.view


def outcome(change):
    """The dice that it throws, and the table that it leaves."""
    branch = Branch(ogre())
    return branch.do(change) and (branch.dice.thrown, branch.view.table)


@pytest.mark.parametrize("option", OPTIONS)
@settings(seeded, max_examples=30)
@given(one_of("1d4|2d6|d20|2d6+3") | BARE | DAMAGE, NUMBERS)
@example("2d6", " +2")
def test_a_number_after_the_dice_of_any_option_counts_or_is_refused(option, typed, number):
    before = outcome(OPTIONS[option](typed))
    assert before or typed != "2d6"
    if before:
        assert outcome(OPTIONS[option](typed + number)) != before


@seeded
@given(BARE | st.lists(one_of("d6|d%|999999999|9999999999"), min_size=1, max_size=40).map("+".join))
def test_a_standard_spelling_is_accepted_as_it_is(typed):
    if dice := reading(notation, typed):
        assert notation(dice) == dice


@seeded
@given(BARE.filter(lambda typed: "/" not in typed))
def test_whatever_is_accepted_can_be_rolled(typed):
    if dice := reading(notation, typed):
        for each in (dice, without_bonuses(dice)):
            assert SeededDice().roll(each).faces
            assert SeededDice().roll(each, highest=True).faces
