"""/table pause."""

from engine.base.errors import Refusal
from engine.commands.common.change import Change
from engine.rules import turns
from engine.rules.draft import Draft


class Pause(Change):
    paused: bool | None = None  # None turns it over

    who = "gm"

    def apply(self, draft: Draft) -> None:
        table = draft.table
        if self.paused == table.paused:
            raise Refusal("The game is already paused." if table.paused else "The game has already been resumed.")
        table.paused = not table.paused
        draft.title, draft.turn_began = "Pause" if table.paused else "Resume", bool(table.acting) and not table.paused
        draft.say(None, "⏸️ The game is paused: no turns and no nudges." if table.paused else "▶️ The game goes on.")
        if not (table.paused or table.acting) and table.encounter and table.encounter.begun:
            turns.advance(draft, table.encounter)
