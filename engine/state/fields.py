"""Limits on stored values. They are checked whenever a table is changed or imported."""

import re
from functools import cached_property, lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from engine.base.dice import LARGEST, notation
from engine.base.errors import Refusal
from engine.base.text import clean

MOST_CREATURES, MOST_EFFECTS, MOST_NAME, MOST_NOTE = 100, 100, 60, 200
MOST_ATTACKS, MOST_ATTACK_NAME, MOST_PORTIONS = 10, 30, 8
MOST_ATTACK_NOTE = 300
MOST_TURNS = 5  # of one creature in a round
MOST_COUNTERS, MOST_COUNTER_NAME, MOST_COSTS = 20, 45, 3


# Each commit reads back what it writes, and most of that is as it was the last time.
_clean = lru_cache(maxsize=4096)(clean)


@lru_cache(maxsize=1024)
def _dice(text: str) -> str:
    try:
        return text and notation(text)
    except Refusal:
        raise ValueError("not dice") from None


def _formulas(text: str) -> str:
    if len(parts := text.split(",")) > MOST_TURNS or (text and not all(parts)):
        raise ValueError("not an initiative")
    return ",".join(each if re.fullmatch(r"-?\d{1,3}\.\d{1,2}", each) else _dice(each) for each in parts)


Id = Annotated[int, Field(ge=-(10**9), le=10**9)]  # negative for secret things, so that public ids show no gaps
User = Annotated[int, Field(ge=0, lt=2**63)]
Points = Annotated[int, Field(ge=0, le=LARGEST)]
Signed = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]
Ticks = Annotated[int, Field(ge=0, le=10**14)]
Moment = Annotated[float, Field(ge=0, le=10**11)]
Word = Annotated[str, Field(max_length=200), AfterValidator(_clean)]
Text = Annotated[str, Field(max_length=MOST_NOTE), AfterValidator(_clean)]
AttackNote = Annotated[str, Field(max_length=MOST_ATTACK_NOTE), AfterValidator(_clean)]
Types = Annotated[tuple[Word, ...], Field(max_length=8)]
DiceText = Annotated[str, AfterValidator(_dice)]
Formulas = Annotated[str, AfterValidator(_formulas)]  # dice or a number for each turn, with commas
Score = Annotated[int | float, Field(ge=-LARGEST, le=LARGEST)]  # an initiative; a decimal settles a tie
# Where a turn falls in the round; lowest first. Empty is the top of the round. A group shares one.
Place = Annotated[tuple[Annotated[float, Field(ge=-1e9, le=1e9)], ...], Field(max_length=3)]


class Memoised:
    """For a frozen dataclass. Having no slots itself, it gives one that has them room for cached properties."""

    @cached_property
    def memo(self) -> dict[Any, Any]:
        """For what is derived from this value alone. A changed one is a new one, so it never goes stale."""
        return {}
