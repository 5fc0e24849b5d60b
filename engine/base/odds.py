"""Comparing dice without rolling them."""

import re
from functools import lru_cache

from engine.base.dice import Dice

_SUM = re.compile(r"-?\d+(?:d\d+)?(?:[-+]\d+(?:d\d+)?)*")
_TERM = re.compile(r"([-+]?\d+)(?:d(\d+))?")
_THROWS = 50


@lru_cache(maxsize=1024)
def average(dice: str) -> float:
    """Exact for a sum of plain dice and numbers. Anything else is estimated, the same way each time."""
    if _SUM.fullmatch(dice):
        return sum(int(count) * (int(sides or 1) + 1) / 2 for count, sides in _TERM.findall(dice))
    seeded = Dice(seed=0)
    return sum(seeded.roll(dice).total for _ in range(_THROWS)) / _THROWS
