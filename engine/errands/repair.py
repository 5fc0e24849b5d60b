"""Going on after a table's stored state was damaged."""

from dataclasses import dataclass, replace

from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.text import counted
from engine.changes.change import require_gm
from engine.desk.desk import Desk, Loaded
from engine.errands.errand import Errand
from engine.rules.scene import Scene
from engine.state.history import Entry, Line
from engine.store.steps import Damaged, unpack
from engine.views.reply import Outcome, Reply


@dataclass(frozen=True)
class Repair(Errand):
    """Go on from the newest state that can be read. The damaged ones stay in the database."""

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        states = await desk.steps.states(asker.channel)
        for skipped, (_, state) in enumerate(states):
            try:
                record = unpack(state)
                game = await desk.game_of(asker.channel, record.table)
            except Damaged:
                continue
            if not skipped:
                raise Refusal("This table is in good order.")
            if not asker.manager:
                require_gm(Scene(game, record.table, secrets=False), asker.user)
            damaged = (*record.damaged, *(revision for revision, _ in states[:skipped]))
            text = f"🔧 The table went back {counted(skipped, 'change')}, to the last state that can be read."
            entry = Entry(asker.user, asker.now, "Repair", (Line("", text),), 1)
            await desk.commit(asker, Loaded(states[0][0], record, game), replace(record, damaged=damaged), game, entry)
            return Outcome(Reply(text=text, private=False), gms=record.table.gms, boards=[asker.channel], changed=True)
        raise Refusal(
            "No earlier state can be read. The host can restore a backup, "
            "or someone with Manage Channels can `/table delete` it."
        )
