"""/roll."""

import re
from dataclasses import dataclass

from engine.base.dice import notation
from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.text import clean, quote, shorten
from engine.desk.desk import Desk
from engine.errands.errand import Errand
from engine.views.reply import Outcome, Reply

_LEADING = re.compile(r"(?:[^\W\d]{2,}:? )+(?=[\d(]|d\d)", re.IGNORECASE)
_TRAILING = re.compile(r" (?:# ?|(?!k[hl]\d*\b)(?=[^\W\d]{2}))", re.IGNORECASE)
_EDGE = re.compile(r"(?:with )?(?:(adv)|dis(?:adv)?)(?:antage)?\b", re.IGNORECASE)


@dataclass(frozen=True)
class RollDice(Errand):
    dice: str
    private: bool = False

    locks = False
    anywhere = True

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        dice, label = _split(clean(self.dice))
        roll = desk.dice.roll(dice)
        if not roll.dice:
            raise Refusal("There are no dice in that. Try `1d20+5`, `2d6` or `2d20kh1`.")
        heading = f"{quote(shorten(label, 100))}: " if label else ""
        return Outcome(Reply(text=f"🎲 {heading}{roll.shown} = **{roll.total}**", private=self.private))


def _split(typed: str) -> tuple[str, str]:
    """The dice and their label, from "1d20+5 stealth", "attack 1d20+5" or "d20 adv"."""
    leading = _LEADING.match(typed)
    dice, *rest = _TRAILING.split(typed[leading.end() :] if leading else typed, maxsplit=1)
    dice, label = notation(dice), " ".join([leading[0].strip(" :"), *rest] if leading else rest)
    if edge := _EDGE.match(label):
        dice, found = re.subn(r"(?<!\d)1d20(?![\dk])", "2d20kh1" if edge[1] else "2d20kl1", dice)
        if found != 1:
            raise Refusal("`adv` and `dis` go with one d20. For other dice, keep the highest with `2d6kh1`.")
    return dice, label
