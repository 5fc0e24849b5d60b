"""Erasing a table, and forgetting someone."""

import logging
from contextlib import suppress
from dataclasses import dataclass

from engine.base.errors import Refusal, confirm
from engine.base.intent import Asker
from engine.base.text import counted
from engine.changes.change import NO_TABLE, require_gm
from engine.desk.desk import Desk, Stale
from engine.errands import held
from engine.errands.errand import Errand, check_fresh, confirm_loss
from engine.errands.forgetting import forget_at, is_theirs_alone
from engine.store.database import StoreError
from engine.store.packing import Damaged
from engine.views.reply import Outcome, Reply, note

log = logging.getLogger(__name__)
_TRIES = 8
_DELETE = (
    "Erase this table for good, with its characters and history? This can't be undone. "
    "`/table export` saves a copy first."
)


async def _erase(desk: Desk, channel: int) -> dict[int, str]:
    """Returns the tracker that it leaves behind."""
    row = await desk.channels.get(channel)
    try:
        await desk.channels.erase(channel)
    finally:
        desk.forget(channel)
    desk.wakes.pop(channel, None)
    return {channel: row.board} if row else {}


@dataclass(frozen=True)
class DeleteTable(Errand):
    uses_up_button = True

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        await held.check_unanswered(desk.shelves, asker)
        try:
            loaded = await desk.load(asker.channel)
            if not loaded.revision:
                raise Refusal(NO_TABLE)
            check_fresh(loaded, asker)
            # A table that was undone to nothing has no GM, but still has its history.
            if not asker.manager and (loaded.table.opened or asker.user not in loaded.record.people):
                require_gm(loaded.scene, asker.user)
            confirm_loss(loaded, asker, "delete", _DELETE)
        except Damaged:
            if not asker.manager:
                raise
            confirm(asker.answers, f"delete damaged {await desk.steps.revision(asker.channel)}", _DELETE)
        outcome = Outcome(Reply(text="🗑️ This table and its history are erased.", private=False), changed=True)
        outcome.abandoned = await _erase(desk, asker.channel)
        await desk.database.scrub()
        return outcome


@dataclass(frozen=True)
class ForgetMe(Errand):
    locks = False
    anywhere = True
    uses_up_button = True

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        rows = await desk.channels.of_person(asker.user)
        confirm(
            asker.answers,
            "forget",
            "Erase everything about you, "
            f"in every server? That is your characters and GM seats at {counted(len(rows), 'table')}, "
            "your name in their history, your prepared encounters and your homebrew. This can't be undone.",
        )
        outcome = note("🗑️ Everything about you is erased.")
        try:
            for row in rows:
                await _leave(desk, Asker(asker.user, row.id, row.guild, asker.now), outcome)
            await desk.channels.forget(asker.user)
        except (StoreError, Stale) as error:
            log.error("Someone could not be wholly forgotten: %s", error)
            outcome.reply.text = "My database failed, so some of it may be left. Use `/forget-me` again in a moment."
        await desk.database.scrub()
        outcome.boards, outcome.changed = [row.id for row in rows if row.id not in outcome.abandoned], True
        return outcome


async def _leave(desk: Desk, asker: Asker, outcome: Outcome) -> None:
    """Forget them at one table, and add to the outcome what that table has to be told."""
    for _ in range(_TRIES):
        with suppress(Stale):
            async with desk.lock(asker.channel):
                if await is_theirs_alone(desk, asker):
                    outcome.abandoned |= await _erase(desk, asker.channel)
                elif news := await forget_at(desk, asker):
                    outcome.elsewhere[asker.channel] = news
                    if controls := held.to_hold(news):
                        await held.hold(desk.shelves, Asker(0, asker.channel, 0, asker.now), controls, changed=True)
            return
    raise Stale
