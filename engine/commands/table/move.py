"""/table move."""

import re

from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.text import listed
from engine.commands.common.change import require_gm
from engine.commands.common.report import report
from engine.commands.common.running import DatabaseRequest
from engine.commands.table.export_import import announce
from engine.replies.reply import Outcome
from engine.repository.tables import Repository
from engine.rules.actions import draft_of
from engine.state.history import Entry
from engine.store.channels import moving
from engine.store.models import Channel

_NONE_THERE = "There is no table in that channel of this server. Pick one from the list."


class MoveTable(DatabaseRequest):
    source: str  # a channel's id, mention or link
    named: tuple[int, ...] = ()  # the channels that have `source` as their name

    locks = False  # it takes two locks, in an order that can't deadlock

    async def run(self, repo: Repository, asker: Asker) -> Outcome:
        row = await self._find(repo, asker)
        if row.id == asker.channel:
            raise Refusal(
                "The table is already here. Use this command in the channel or thread that it should move to."
            )
        first, second = sorted((row.id, asker.channel))
        async with repo.lock(first), repo.lock(second):
            if not (loaded := await repo.load(row.id)).table.opened:
                raise Refusal(_NONE_THERE)
            require_gm(loaded.view, asker.user)
            if (await repo.load(asker.channel)).table.opened:
                raise Refusal("This channel has a table of its own. Use a new thread, or `/table delete` here first.")
            draft = draft_of(loaded.game, loaded.table.copy(), asker, repo.dice, title="Move the table")
            announce(draft, f"🚚 The table has moved here from <#{row.id}>.")
            outcome = report(draft, 0)
            entry = Entry(asker.user, asker.now, draft.title, tuple(draft.lines), 1)
            record = loaded.record.arriving(asker.interaction, afresh=True)
            try:
                await repo.commit(asker, loaded, record, loaded.game, entry, writes=[moving(row.id, asker.channel)])
            finally:
                repo.forget(row.id)
            repo.wakes.pop(row.id, None)
        outcome.trackers, outcome.abandoned = [asker.channel], {row.id: row.board}
        return outcome

    async def _find(self, repo: Repository, asker: Asker) -> Channel:
        match = re.fullmatch(r"(?:<#|\S*/channels/\d+/)?(\d{1,19})(?:[>/]\S*)?", self.source.strip())
        ids = self.named or ([int(match[1])] if match and int(match[1]) < 2**63 else [])
        rows = [row for id_ in ids if (row := await repo.channels.get(id_)) and row.guild == asker.guild]
        if rows[1:]:
            which = listed((f"<#{row.id}>" for row in rows), "or")
            raise Refusal(f"That could be {which}. Pick one from the list, or paste its link.")
        if not rows:
            raise Refusal(_NONE_THERE)
        return rows[0]
