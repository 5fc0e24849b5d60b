"""Getting secrets to a GM: at once if they can be reached, and else at their next command."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from cogs.delivery import access, codes, replies
from cogs.delivery.checkup import OPEN_UP
from cogs.delivery.messenger import Messenger
from cogs.delivery.notes import Notes
from cogs.delivery.tracker_updates import Trackers
from engine.base.intent import Asker
from engine.commands.missed import Missed
from engine.facade import Engine
from engine.replies.reply import Reply
from engine.store.database import StoreError

log = logging.getLogger(__name__)


@contextmanager
def _noting(channel: int) -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        log.warning("table=%d a GM may not hear what they missed: %s", channel, error)


class Whispers:
    def __init__(self, messenger: Messenger, trackers: Trackers, engine: Engine) -> None:
        self._messenger, self._trackers, self._engine = messenger, trackers, engine

    async def tell(
        self, gm: int, reply: Reply, channel: int, at: float, interaction: discord.Interaction | None = None
    ) -> None:
        """`at` is no later than the change that it tells of."""
        try:
            await self._messenger.tell(gm, reply, channel, interaction)
        except codes.FAULTS as fault:
            with _noting(channel):
                async with self._trackers.amending(channel) as notes:
                    notes.miss(gm, at)
                    if codes.code_of(fault) in codes.TAKES_NO_MESSAGES:
                        notes.closed.add(gm)

    async def catch_up(self, interaction: discord.Interaction, asker: Asker, *, is_gm: bool) -> None:
        """After the reply to any command or press."""
        if not (notes := await self._trackers.troubles(asker.channel)) or not replies.acknowledged(interaction):
            return
        if notes.untold and is_gm:
            self._trackers.touch(asker.channel, interaction, is_gm=True)
        if asker.user not in notes.missed:
            return
        with _noting(asker.channel):
            async with self._trackers.amending(asker.channel) as notes:
                # Taken first, so that a second command at the same moment finds nothing.
                since = notes.missed.pop(asker.user, None)
                if since is not None and not await self._told(interaction, asker, since, asker.user in notes.closed):
                    notes.miss(asker.user, since)

    async def _told(self, interaction: discord.Interaction, asker: Asker, since: float, closed: bool) -> bool:
        try:
            outcome = await self._engine.run(asker, Missed(since=since))
            if outcome.reply.cards:
                why = f"Your direct messages are closed to me. {OPEN_UP}"
                outcome.reply.text = why if closed and access.has_bot_user(interaction) else ""
                await self._messenger.follow(interaction, outcome.reply)
        except (StoreError, replies.Unconfirmed, *codes.FAULTS):
            return False
        return True

    async def moved(self, stored: str, channel: int) -> None:
        """A table has come to that channel, from one with these notes."""
        if (old := Notes.read(stored)).missed:
            with _noting(channel):
                async with self._trackers.amending(channel) as notes:
                    notes.missed, notes.closed = old.missed, old.closed

    async def still_closed(self, asker: Asker) -> bool:
        """Only sending one tells whether someone takes direct messages, so it is tried only after a refusal."""
        if not (notes := await self._trackers.troubles(asker.channel)) or asker.user not in notes.closed:
            return False
        try:
            await self._messenger.tell(asker.user, Reply(text="I can reach you here again."), asker.channel)
        except codes.FAULTS:
            return True
        async with self._trackers.amending(asker.channel) as notes:
            notes.closed.discard(asker.user)
        return False
