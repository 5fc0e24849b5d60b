"""Amounts in game files: sums of numbers, dice and named values. Nothing here runs as code."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from engine.base.dice import LARGEST, notation
from engine.base.errors import Refusal
from engine.base.text import fold

VARIABLES = ("x", "damage", "overflow", "hp", "max_hp", "round", "age", "rounds", "count")

_TERM = re.compile(
    r" ?(?P<sign>[-+]?) ?(?:(?P<dice>\d{0,3}d\d{1,4})\b"
    r"|(?:(?P<times>\d{1,4}) ?\* ?)?(?P<name>[^\W\d][\w.]*|\[[^\]]+\])(?: ?/ ?(?P<by>[1-9]\d{0,3})(?P<up> up)?)?"
    r"|(?P<number>\d{1,5})(?!\d))"
)


class Term(NamedTuple):
    name: str
    sign: int
    times: int
    divisor: int
    round_up: bool


class Sum(NamedTuple):
    constant: int
    dice: str
    terms: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Amount:
    """One sum, or one for each Degree, where the last serves for all higher Degrees."""

    steps: tuple[Sum, ...]

    @property
    def names(self) -> set[str]:
        return {term.name for step in self.steps for term in step.terms}

    @property
    def has_dice(self) -> bool:
        return any(step.dice for step in self.steps)

    def at(self, degree: int) -> Sum:
        return self.steps[max(1, min(degree, len(self.steps))) - 1]

    def number(self, degree: int, lookup: Callable[[str], int | None]) -> int | None:
        """All but the dice; None if it needs a value that nobody has given."""
        total, _, terms = self.at(degree)
        for name, sign, times, divisor, round_up in terms:
            if (value := lookup(name)) is None:
                return None
            total += sign * ((value * times + (divisor - 1 if round_up else 0)) // divisor)
        return max(-LARGEST, min(total, LARGEST))


def parse_amount(raw: object) -> Amount:
    steps = raw if isinstance(raw, list) else [raw]
    if not 0 < len(steps) <= 100:
        raise ValueError("a list by Degree takes 1 to 100 amounts")
    return Amount(tuple(map(_sum, steps)))


def _sum(raw: object) -> Sum:
    if isinstance(raw, int) and abs(raw) > LARGEST:
        raise ValueError(f"numbers go up to {LARGEST:,}")
    if type(raw) not in (int, str) or len(str(raw)) > 100 or not (text := fold(str(raw))):
        raise ValueError('write a whole number, or a short sum in quotes such as "1d4 + x"')
    constant, dice, terms, position = 0, "", [], 0
    while position < len(text):
        term = _TERM.match(text, position)
        if not term or (position and not term["sign"]):
            raise ValueError(f'cannot read "{text}" as an amount; examples are 2, "-x", "x/2" and "1d4 + x"')
        sign, position = -1 if term["sign"] == "-" else 1, term.end()
        if term["dice"]:
            dice += term["sign"] + term["dice"]
        elif term["name"]:
            terms.append(Term(term["name"], sign, int(term["times"] or 1), int(term["by"] or 1), bool(term["up"])))
        else:
            constant += sign * int(term["number"])
    try:
        return Sum(constant, dice and notation(dice), tuple(terms))
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None
