"""Typed numbers and dice."""

import random
import re
from dataclasses import dataclass
from typing import Protocol

import wyrdbound_dice

from engine.base.errors import Refusal
from engine.base.text import echo, fold

MOST_DICE, MOST_SIDES, MOST_CHARACTERS = 100, 1000, 60
LARGEST = 99_999

_THOUSANDS = r"(?<=\d),(?=\d{3}\b)"
_GROUP = re.compile(r"(\d+)d(\d+)(?:k[hl]\d*)?")
_TERM = rf"\(*(?:{_GROUP.pattern}|\d{{1,6}})\)*"
_EXPRESSION = re.compile(rf"-?{_TERM}(?:[-+*/]{_TERM})*")
_SUM = re.compile(r"[-+]?\d{1,9}(?:[-+]\d{1,9})*")
_FAULTS = (wyrdbound_dice.ParseError, wyrdbound_dice.DivisionByZeroError)


class Chance(Protocol):
    def random(self) -> float: ...


class _Highest:
    def random(self) -> float:
        return 1 - 1e-9


@dataclass(frozen=True, slots=True)
class Roll:
    total: int
    dice: str = ""  # empty for a plain number
    faces: str = ""

    @property
    def shown(self) -> str:
        return f"`{self.dice}` ({self.faces})" if self.dice else ""


def notation(typed: str) -> str:
    """The standard spelling of a number or dice expression, or a refusal."""
    if typed.isascii() and typed.isdigit() and len(typed) < 10:
        return str(int(typed))
    text = re.sub(rf"{_THOUSANDS}| ?(?:hp|points?)$|\.$", "", fold(typed))
    if re.search(r"\d \d", text) or len(text) > MOST_CHARACTERS:
        raise _unreadable(typed)
    text = re.sub("[x×]", "*", text.replace(" ", "").replace("d%", "d100"))
    if _SUM.fullmatch(text):
        return str(sum(map(int, re.findall(r"[-+]?\d+", text))))
    text = re.sub(r"(?<!\d)d", "1d", text.removeprefix("+")).replace("+-", "-")
    groups = _GROUP.findall(text)
    if not groups or not _EXPRESSION.fullmatch(text):
        raise _unreadable(typed)
    if sum(int(count) for count, _ in groups) > MOST_DICE:
        raise Refusal(f"{echo(typed)} is too many dice. A roll takes {MOST_DICE} at most.")
    if not all(int(count) and 0 < int(sides) <= MOST_SIDES for count, sides in groups):
        raise Refusal(f"{echo(typed)} can't be rolled. Use at least one die, with 1 to {MOST_SIDES:,} sides.")
    try:
        wyrdbound_dice.validate(text)
    except _FAULTS:
        raise _unreadable(typed) from None
    return text


def whole(typed: str, what: str, least: int, most: int = LARGEST) -> int:
    """A typed whole number within limits."""
    text = re.sub(rf"{_THOUSANDS}|(?<=[-+]) ", "", fold(typed))
    if not re.fullmatch(r"[-+]?\d{1,9}", text) or not least <= int(text) <= most:
        raise Refusal(f"{what} must be a whole number from {least:,} to {most:,}, not {echo(typed)}.")
    return int(text)


def without_bonuses(dice: str) -> str:
    return re.sub(r"\+\d+(?=[-+)]|$)|^\d+\+", "", dice)


def _unreadable(typed: str) -> Refusal:
    return Refusal(f"I can't read {echo(typed)} as a number or dice. Try `7`, `2d6+3` or `2d20kh1`.")


class Dice:
    """Rolls expressions that `notation` has passed. Tests replace `chance`."""

    def __init__(self) -> None:
        self._random = random.Random()

    def chance(self, dice: str) -> Chance:
        return self._random

    def roll(self, dice: str, *, highest: bool = False) -> Roll:
        if "d" not in dice:
            return Roll(int(dice))
        try:
            result = wyrdbound_dice.roll(dice, rng=_Highest() if highest else self.chance(dice))
        except _FAULTS:
            raise _unreadable(dice) from None
        faces = [die for group in result.results for die in group.breakdown.dice]
        return Roll(result.total, dice, ", ".join(str(die.value) if die.kept else f"~~{die.value}~~" for die in faces))
