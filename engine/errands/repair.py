"""Going on after a table's stored state was damaged."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.text import counted
from engine.changes.change import require_gm
from engine.desk.desk import Desk, Loaded
from engine.errands.errand import Errand
from engine.errands.transfer import announce
from engine.games.game import Game
from engine.rules.play import Play
from engine.state.history import Entry, Record
from engine.store.packing import Damaged, Row, read_entry, unpack
from engine.views.news import report
from engine.views.reply import Outcome


@dataclass(frozen=True)
class Repair(Errand):
    """Go on from the newest state that can be read. The damaged ones stay in the database."""

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        rows = await desk.steps.rows(asker.channel)
        skipped, record, game = await _last_good(desk, rows)
        if not skipped:
            raise Refusal("This table is in good order.")
        lost = [read_entry(row.entry) for row in skipped if row.entry]
        # A seat that was given up stays so, though the state that showed it is lost.
        record.table.gms = next((entry.gms for entry in lost if entry.gms), record.table.gms)
        play = Play(game, record.table, True, asker, desk.dice, title="Repair")
        if not asker.manager:
            require_gm(play, asker.user)
        back = counted(len(lost) or 1, "change")
        announce(play, f"🔧 The table went back {back}, to the last state that can be read.")
        outcome = report(play, 0)
        outcome.boards = [asker.channel]
        # The ids that the lost changes handed out will be handed out again, so their buttons must not work.
        record = record.arriving(asker.interaction, afresh=True)
        record = replace(record, damaged=(*record.damaged, *(row.revision for row in skipped)))
        entry = Entry(asker.user, asker.now, play.title, tuple(play.lines), 1)
        await desk.commit(asker, Loaded(rows[0].revision, record, game), record, game, entry)
        return outcome


async def _last_good(desk: Desk, rows: Sequence[Row]) -> tuple[Sequence[Row], Record, Game]:
    """The damaged rows that come after it, then its record and game."""
    for n, row in enumerate(rows):
        try:
            record = unpack(row.state)
            return rows[:n], record, await desk.game_of(row.channel, record.table)
        except Damaged:
            continue
    raise Refusal(
        "No earlier state can be read. The host can restore a backup, "
        "or someone with Manage Channels can `/table delete` it."
    )
