"""/table gm."""

from typing import Literal

from engine.base.errors import Refusal
from engine.commands.common.change import Change, require_gm
from engine.rules.draft import Draft

MOST_GMS = 10


class SeatGm(Change):
    user: int = 0  # 0 for the asker
    action: Literal["add", "hand over", "remove"] = "add"

    who = "anyone"
    while_paused = True

    def apply(self, draft: Draft) -> None:
        table, asker = draft.table, draft.asker
        user = self.user or asker.user
        if not asker.manager:
            require_gm(draft, asker.user)
        draft.title = "Change the GM"
        table.gms = self._seated(table.gms, user, asker.user)
        draft.say(None, f"👑 GM: {', '.join(f'<@{gm}>' for gm in table.gms)}")

    def _seated(self, gms: tuple[int, ...], user: int, asker: int) -> tuple[int, ...]:
        if self.action == "remove":
            if user not in gms:
                raise Refusal(f"<@{user}> is not a GM here. `/table settings` lists who is.")
            if gms == (user,):
                raise Refusal("That would leave no GM. Choose `hand over` instead, with a `user`.")
            return tuple(gm for gm in gms if gm != user)
        if self.action == "hand over":
            # A GM gives away their own seat only. Someone who takes the table over replaces them all.
            staying = [gm for gm in gms if gm not in (asker, user)] if asker in gms and asker != user else []
            return (user, *staying)
        if user in gms:
            raise Refusal(f"<@{user}> is already a GM here. Name someone else as `user`.")
        if len(gms) == MOST_GMS:
            raise Refusal(f"A table can have {MOST_GMS} GMs at most. Remove one first.")
        return (*gms, user)
