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


@dataclass(frozen=True)
class RollDice(Errand):
    dice: str
    private: bool = False

    locks = False
    anywhere = True

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        # Words after the dice are a label, as in "1d20+5 stealth".
        dice, *label = re.split(r" (?:# ?|(?=[^\W\d]{3}))", clean(self.dice), maxsplit=1)
        roll = desk.dice.roll(notation(dice))
        if not roll.dice:
            raise Refusal("There are no dice in that. Try `1d20+5`, `2d6` or `2d20kh1`.")
        text = f"🎲 {''.join(f'{quote(shorten(each, 100))}: ' for each in label)}{roll.shown} = **{roll.total}**"
        return Outcome(Reply(text=text, private=self.private))
