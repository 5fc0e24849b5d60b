"""The pages of /history."""

from itertools import islice

from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.commands.common.change import NO_TABLE
from engine.commands.common.running import DatabaseRequest, check_button
from engine.replies.account import account
from engine.replies.reply import Button, Card, Outcome, Reply, in_rows
from engine.repository.tables import Repository
from engine.state.history import Entry
from engine.store.packing import read_entry

A_PAGE = 6


class History(DatabaseRequest):
    page: int = 0
    paging: bool = False

    locks = False

    async def run(self, repo: Repository, asker: Asker) -> Outcome:
        loaded = await repo.load(asker.channel)
        if not loaded.table.opened:
            raise Refusal(NO_TABLE)
        check_button(loaded, asker)
        gm = asker.user in loaded.table.gms
        stored = map(read_entry, await repo.steps.entries(asker.channel, loaded.record.first))
        seen = (entry for entry in stored if (gm or entry.public) and not entry.carried)
        entries = list(islice(seen, self.page * A_PAGE, (self.page + 1) * A_PAGE + 1))
        buttons = []
        if self.page:
            buttons.append(Button("Newer", History(page=self.page - 1, paging=True)))
        if len(entries) > A_PAGE:
            buttons.append(Button("Older", History(page=self.page + 1, paging=True)))
        text = "\n\n".join(_told(entry, gm=gm) for entry in entries[:A_PAGE]) or "Nothing is kept from that far back."
        card = Card("📜 History", text, tone="info", footer=f"Page {self.page + 1}, newest first")
        return Outcome(Reply([card], in_rows(buttons), replaces=self.paging).unveiled(gm=gm))


def _told(entry: Entry, *, gm: bool) -> str:
    heading = f"__{entry.title}__ · {entry.author} · <t:{int(entry.at)}:R>{'' if entry.public else ' · 🔒'}"
    return f"{heading}\n{account(entry.lines, gm=gm)}".rstrip()
