"""The one way out to Discord: runs a request, and delivers what comes of it."""

import asyncio
import io
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord
from cachetools import LRUCache

from cogs import codes
from cogs.draw import Page, modal, pages
from cogs.trackers import Trackers
from engine.base.errors import Refusal
from engine.base.intent import Asker, Intent
from engine.facade import Engine
from engine.views.reply import Outcome, Reply, note

log = logging.getLogger(__name__)
PATIENCE = 1.5  # seconds before deferring; Discord allows 3


def asker_of(interaction: discord.Interaction) -> Asker:
    # A user's own install can't post in a server, so it gets what a direct message gets.
    guest = interaction.is_user_integration() and not interaction.is_guild_integration()
    return Asker(
        interaction.user.id,
        interaction.channel_id or 0,
        0 if guest else interaction.guild_id or 0,
        time.time(),
        interaction.permissions.manage_channels,
        interaction.id,
        interaction.message.id if interaction.message else 0,
    )


def _named(interaction: discord.Interaction) -> str:
    """For logs: the table and the command, and none of what was typed."""
    data: dict[str, Any] = dict(interaction.data or {})
    what = (
        f"/{interaction.command.qualified_name}"
        if interaction.command
        else "".join(str(data.get("custom_id")).split('"')[1:2])
    )
    return f"table={interaction.channel_id} command={what or 'button'}"


class Outbox:
    def __init__(self, client: discord.Client, engine: Engine, trackers: Trackers) -> None:
        self.client, self.engine, self.trackers = client, engine, trackers
        self._seen = LRUCache[int, None](4096)
        self._busy: set[asyncio.Task[Any] | None] = set()
        self.open = True

    async def run(self, interaction: discord.Interaction, intent: Intent) -> None:
        await self.serve(interaction, lambda asker: self.engine.run(asker, intent))

    async def serve(self, interaction: discord.Interaction, work: Callable[[Asker], Awaitable[Outcome]]) -> None:
        if interaction.id in self._seen:
            return
        self._seen[interaction.id] = None
        self._busy.add(task := asyncio.current_task())
        deferring: list[asyncio.Task[None]] = []
        timer = asyncio.get_running_loop().call_later(
            PATIENCE, lambda: deferring.append(asyncio.create_task(self._defer(interaction)))
        )
        try:
            outcome = await self._outcome(interaction, work)
            timer.cancel()
            if deferring:
                await deferring[0]
            await self._deliver(interaction, outcome, deferred=bool(deferring))
        finally:
            timer.cancel()
            self._busy.discard(task)

    async def drain(self) -> None:
        """Take no more requests, and let those under way send their replies."""
        self.open = False
        if busy := [task for task in self._busy if task]:
            await asyncio.wait(busy, timeout=5)

    async def _outcome(self, interaction: discord.Interaction, work: Callable[[Asker], Awaitable[Outcome]]) -> Outcome:
        if not self.open:
            return note("I am restarting, so nothing changed. Try again in a moment.")
        try:
            outcome = await work(asker_of(interaction))
        except Refusal as refusal:
            return note(str(refusal))
        except Exception as error:
            return self.fault(interaction, error)
        if log.isEnabledFor(logging.DEBUG):
            log.debug("%s answered", _named(interaction))
        return outcome

    @staticmethod
    def fault(interaction: discord.Interaction, error: BaseException) -> Outcome:
        """The one error handler."""
        log.error("%s failed", _named(interaction), exc_info=error)
        return note("Something went wrong on my side, so nothing changed. Please tell whoever hosts this bot.")

    @staticmethod
    async def _defer(interaction: discord.Interaction) -> None:
        # A defer fixes the first reply's privacy before we know it, so it is private; a public one follows it.
        with suppress(*codes.FAULTS):
            await interaction.response.defer(ephemeral=True, thinking=True)

    async def _deliver(self, interaction: discord.Interaction, outcome: Outcome, *, deferred: bool) -> None:
        is_gm = interaction.user.id in outcome.gms
        try:
            await self._reply(interaction, outcome.reply, deferred=deferred)
        except codes.FAULTS as fault:
            await self._reply_failed(interaction, outcome, fault)
        if outcome.announcement:
            await self._announce(interaction, outcome.announcement)
        for channel in outcome.boards:
            here = interaction if channel == interaction.channel_id else None
            self.trackers.touch(channel, here, is_gm=is_gm, recheck=outcome.recheck)
        for channel, board in outcome.abandoned.items():
            await self.trackers.abandon(channel, board)
        if outcome.whisper:
            for gm in [interaction.user.id] if is_gm else outcome.gms:
                await self.trackers.post.tell(
                    gm, outcome.whisper, interaction.channel_id or 0, interaction if is_gm else None
                )

    @staticmethod
    async def _reply(interaction: discord.Interaction, reply: Reply, *, deferred: bool) -> None:
        response, message = interaction.response, interaction.message
        if reply.form and not deferred:
            await response.send_modal(modal(reply.form))
            return
        first, *rest = [Page("That took too long to open. Press it again.")] if reply.form else pages(reply)
        arguments = first.arguments()
        if reply.files:
            arguments["files"] = [discord.File(io.BytesIO(data), name) for name, data in reply.files]
        if deferred:
            if not reply.private:
                await interaction.followup.send("Done.", ephemeral=True)
            await interaction.followup.send(ephemeral=reply.private, **arguments)
        elif reply.replaces and message and message.flags.ephemeral and not rest:
            await response.edit_message(**arguments)
        else:
            await response.send_message(ephemeral=reply.private, **arguments)
        for page in rest:
            await interaction.followup.send(ephemeral=reply.private, **page.arguments())

    async def _reply_failed(self, interaction: discord.Interaction, outcome: Outcome, fault: BaseException) -> None:
        """The change is stored, so the table must hear of it some other way."""
        code = codes.code_of(fault)
        log.warning("%s: the reply was refused (%s, code %d)", _named(interaction), type(fault).__name__, code)
        if code in (codes.AUTOMOD, codes.LOCKED):
            await self._privately(
                interaction,
                f"{'That is done and stored, but ' * outcome.changed}I couldn't show the reply: "
                f"{codes.why_not_posted(interaction, code)}.",
            )
        elif code != codes.ANSWERED_ALREADY and outcome.changed:
            reply = outcome.reply
            reply.text = f"⏱️ My answer didn't reach Discord in time, but the change is stored.\n{reply.text}"
            if reply.private:
                await self.trackers.post.tell(interaction.user.id, reply, interaction.channel_id or 0)
            else:
                await self._announce(interaction, reply)

    async def _announce(self, interaction: discord.Interaction, reply: Reply) -> None:
        channel = interaction.channel_id or 0
        try:
            await self.trackers.post.send(channel, reply)
        except codes.FAULTS as fault:
            if (code := codes.code_of(fault)) in codes.NOT_ALLOWED:
                await self.trackers.cannot_post(channel, code, interaction)
            else:
                await self._privately(
                    interaction,
                    "That is done and stored, but I couldn't tell the channel: "
                    f"{codes.why_not_posted(interaction, code)}.",
                )

    @staticmethod
    async def _privately(interaction: discord.Interaction, text: str) -> None:
        with suppress(*codes.FAULTS):
            send = interaction.followup.send if interaction.response.is_done() else interaction.response.send_message
            await send(text, ephemeral=True)
