"""A pool of like dice, such as `4d6ro1dl1`: as players spell it, and as the dice library does."""

import operator
import re
from dataclasses import dataclass, replace

from engine.base.errors import Refusal
from engine.base.text import echo

MOST_SIDES = 1000

_FACES = r"(?: ?(?:[<>]=?|=) ?\d+|\d+)"
_MODIFIERS = {
    "reroll": rf" ?r[or]?(?:{_FACES}| \d+)",
    "explode": rf" ?(?:!!?|e){_FACES}?",
    # "4d6d1" drops a die, but "4d6 d1" lacks a plus.
    "select": r" ?(?:[kd][hl](?: ?\d+)?|(?:k|p[hl]) ?\d+)|d\d+",
}
_MODIFIER = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _MODIFIERS.items()))
_SPELLINGS = {"rr": "r", "e": "!", "k": "kh", "d": "dl", "ph": "dh", "pl": "dl"}
_COMPARISONS = {"": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
POOL = re.compile(rf"(?:(\d+) ?)?d ?(\d+|%|[fF])((?:{'|'.join(_MODIFIERS.values())}){{0,4}})")


@dataclass(frozen=True, slots=True)
class Suffix:
    word: str
    comparison: str = ""  # empty for "equal to"
    number: str = ""

    @classmethod
    def read(cls, typed: str) -> "Suffix":
        word, comparison, number = re.findall(r"([a-z!]+)([<>]=?)?=?(\d*)", typed.replace(" ", ""))[0]
        return cls(_SPELLINGS.get(word, word), comparison, number)

    def __str__(self) -> str:
        return f"{self.word}{self.comparison}{self.number}"


@dataclass(frozen=True, slots=True)
class Pool:
    """Whatever order they were typed in, dice are rerolled, then explode, and then are kept or dropped."""

    count: int
    sides: int | None  # None for Fate dice
    reroll: Suffix | None = None
    explode: Suffix | None = None
    select: Suffix | None = None

    @classmethod
    def read(cls, match: re.Match[str]) -> "Pool":
        """From a match of `POOL`."""
        count, sides, rest = match.groups()
        typed = [(str(each.lastgroup), Suffix.read(each[0])) for each in _MODIFIER.finditer(rest)]
        if len(modifiers := dict(typed)) < len(typed):
            raise Refusal(
                f"{echo(match[0])} can reroll, explode, and keep or drop only once each. "
                "For several faces, write `2d6ro<=2`."
            )
        size = None if sides in "fF" else 100 if sides == "%" else int(sides)
        return cls(int(count or 1), size, **modifiers)

    def __str__(self) -> str:
        modifiers = filter(None, (self.reroll, self.explode, self.select))
        return f"{self.count}d{self.sides or 'F'}{''.join(map(str, modifiers))}"

    @property
    def fault(self) -> str:
        """Why it can't be rolled, if it can't."""
        if not self.count or (self.sides is not None and not 0 < self.sides <= MOST_SIDES):
            return f"Use at least one die, with 1 to {MOST_SIDES:,} sides."
        if not all(self._share(each) for each in (self.reroll, self.explode) if each):
            return "Fate dice neither reroll nor explode." if self.sides is None else "No face of that die matches."
        if any(self._share(each) == 1 for each in self._repeating):
            return "Every face would be rolled again, without end."
        if self.select and self.select.word.startswith("d") and not 0 < int(self.select.number or 1) < self.count:
            return "Drop at least one die, and leave at least one."
        if self.select and self.explode and self.explode.word == "!":
            # The library can only add an explosion to its die, which other bots spell "!!".
            return "To keep or drop exploding dice, each with all that it adds, write `!!`, as in `2d6!!kh1`."
        return ""

    @property
    def throws(self) -> float:
        """About how many dice it throws, on average."""
        return self.count * (1 + sum(share / (1 - share) for share in map(self._share, self._repeating)))

    @property
    def for_library(self) -> str:
        reroll, explode = self.reroll, self.explode
        if reroll and self._share(reroll) == 1:
            reroll = None  # The library takes this for endless, but to reroll every face once changes no odds.
        modifiers = [
            f"{word}{each.comparison or '='}{each.number or self.sides}"
            for word, each in ((reroll and reroll.word, reroll), ("e", explode))
            if each
        ]
        return f"{Pool(self.count, self.sides)}{''.join(modifiers)}{self.select or ''}"

    @property
    def at_best(self) -> "Pool":
        """For a maximum: each die has the highest face that it can keep, and none explodes."""
        sides = self.sides
        if sides and self.reroll and self.reroll in self._repeating:
            sides = max(set(range(1, sides + 1)) - self._faces(self.reroll))
        return replace(self, sides=sides, reroll=None, explode=None)

    @property
    def _repeating(self) -> list[Suffix]:
        return [each for each in (self.reroll, self.explode) if each and each.word != "ro"]

    def _faces(self, modifier: Suffix) -> set[int]:
        sides, matches = self.sides or 0, _COMPARISONS[modifier.comparison]
        number = int(modifier.number or sides)
        return {face for face in range(1, sides + 1) if matches(face, number)}

    def _share(self, modifier: Suffix) -> float:
        return len(self._faces(modifier)) / self.sides if self.sides else 0
