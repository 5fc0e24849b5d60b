"""Comparing dice without rolling them."""

import random
import re
from functools import lru_cache

from engine.base.dice import Chance, Dice

_SUM = re.compile(r"-?\d+(?:d\d+)?(?:[-+]\d+(?:d\d+)?)*")
_TERM = re.compile(r"([-+]?\d+)(?:d(\d+))?")
_THROWS = 50


class _Seeded(Dice):
    def __init__(self) -> None:
        self._seeded = random.Random(0)

    def chance(self, dice: str) -> Chance:
        return self._seeded


@lru_cache(maxsize=1024)
def average(dice: str) -> float:
    """Exact for a sum of plain dice and numbers. Anything else is estimated, the same way each time."""
    if _SUM.fullmatch(dice):
        return sum(int(count) * (int(sides or 1) + 1) / 2 for count, sides in _TERM.findall(dice))
    seeded = _Seeded()
    return sum(seeded.roll(dice).total for _ in range(_THROWS)) / _THROWS
