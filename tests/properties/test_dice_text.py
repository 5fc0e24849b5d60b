"""Laws of typed dice."""

import random

from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.base.dice import Dice, notation, without_bonuses
from engine.base.errors import Refusal
from engine.base.roll_text import read_roll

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
