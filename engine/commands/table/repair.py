"""Going on after a table's stored state was damaged."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.text import counted
from engine.commands.common.change import require_gm
from engine.commands.common.report import report
from engine.commands.common.running import DatabaseRequest
from engine.commands.table.export_import import announce
from engine.games.game import Game
from engine.replies.reply import Outcome
from engine.repository.tables import Loaded, Repository
from engine.rules.actions import draft_of
from engine.state.history import Entry, Record
from engine.store.packing import Damaged, StepRow, read_entry, unpack


class Repair(DatabaseRequest):
    """Go on from the newest state that can be read. The damaged ones stay in the database."""

    async def run(self, repo: Repository, asker: Asker) -> Outcome:
        rows = await repo.steps.rows(asker.channel)
        skipped, record, game = await _last_good(repo, rows)
        if not skipped:
            raise Refusal("This table is in good order.")
        lost = [read_entry(row.entry) for row in skipped if row.entry]
        # A seat that was given up stays so, though the state that showed it is lost.
        record.table.gms = next((entry.gms for entry in lost if entry.gms), record.table.gms)
        draft = draft_of(game, record.table, asker, repo.dice, title="Repair")
        if not asker.manager:
            require_gm(draft, asker.user)
        back = counted(len(lost) or 1, "change")
        announce(draft, f"🔧 The table went back {back}, to the last state that can be read.")
        outcome = report(draft, 0)
        outcome.trackers = [asker.channel]
        # The ids that the lost changes handed out will be handed out again, so their buttons must not work.
        record = record.arriving(asker.interaction, afresh=True)
        record = replace(record, damaged=(*record.damaged, *(row.revision for row in skipped)))
        entry = Entry(asker.user, asker.now, draft.title, tuple(draft.lines), 1)
        await repo.commit(asker, Loaded(rows[0].revision, record, game), record, game, entry)
        return outcome


async def _last_good(repo: Repository, rows: Sequence[StepRow]) -> tuple[Sequence[StepRow], Record, Game]:
    """The damaged rows that come after it, then its record and game."""
    for n, row in enumerate(rows):
        with suppress(Damaged):
            record = unpack(row.state)
            return rows[:n], record, await repo.game_of(row.channel, record.table)
    raise Refusal(
        "No earlier state can be read. The host can restore a backup, "
        "or someone with Manage Channels can `/table delete` it."
    )
