"""/roll."""

from engine.base.intent import Asker
from engine.base.roll_text import read_roll
from engine.base.text import quote
from engine.commands.common.running import DatabaseRequest
from engine.replies.reply import Outcome, Reply
from engine.repository.tables import Repository


class RollDice(DatabaseRequest):
    dice: str
    private: bool = False

    locks = False
    anywhere = True

    async def run(self, repo: Repository, asker: Asker) -> Outcome:
        wanted = read_roll(self.dice)
        rolls = [repo.dice.roll(wanted.dice) for _ in range(wanted.times)]
        heading = f"{quote(wanted.label)}: " if wanted.label else ""
        lines = [f"🎲 {'' if n else heading}{roll.shown} = **{roll.total}**" for n, roll in enumerate(rolls)]
        return Outcome(Reply(text="\n".join(lines), private=self.private))
