"""What runs by the clock: nudges, tidying, and the data of servers that have removed the bot."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import discord
from discord.ext import tasks

from cogs.common.cog import Cog
from cogs.delivery import codes
from cogs.delivery.access import invite_link
from cogs.delivery.outbox import Outbox, asker_of
from engine.store.database import StoreError

log = logging.getLogger(__name__)


@contextmanager
def _surviving(job: str) -> Iterator[None]:
    """An error that escaped would stop its loop for good."""
    try:
        yield
    except (StoreError, *codes.FAULTS) as error:
        log.warning("%s failed: %s", job, error)
    except Exception:
        log.exception("%s failed", job)


class ScheduleCog(Cog):
    def __init__(self, outbox: Outbox, serves: Callable[[int], bool]) -> None:
        super().__init__(outbox)
        self._background, self._serves = outbox.engine.background, serves
        self._nudging = asyncio.Lock()
        self._reported = set[int]()  # servers whose lack of a bot user is in the log

    async def cog_load(self) -> None:
        self.catch_up.start(await self._background.resume(self._serves))
        for loop in (self.nudge, self.tidy, self.sweep):
            loop.start()

    async def cog_unload(self) -> None:
        # A nudge that has been recorded gets no second chance, so it may finish.
        with suppress(TimeoutError):
            async with asyncio.timeout(3), self._nudging:
                pass
        loops = (self.catch_up, self.nudge, self.tidy, self.sweep)
        for loop in loops:
            loop.cancel()
        # One that is still giving up its connection when the database closes would wait for it for ever.
        await asyncio.gather(*filter(None, (loop.get_task() for loop in loops)), return_exceptions=True)
        await self._save_uses()

    @tasks.loop(count=1)
    async def catch_up(self, channels: list[int]) -> None:
        await self.outbox.trackers.catch_up(channels)

    @tasks.loop(seconds=1)
    async def nudge(self) -> None:
        for channel in self._background.due(now := time.time()):
            with _surviving(f"table={channel} a nudge"):
                async with self._nudging:
                    if news := await self._background.nudge(channel, now):
                        await self.outbox.tell_table(channel, news, now)

    @tasks.loop(minutes=1)
    async def tidy(self) -> None:
        with _surviving("Tidying the trackers"):
            await self.outbox.trackers.tidy()
        await self._save_uses()  # any that the database failed to take

    @tasks.loop(hours=6)
    async def sweep(self) -> None:
        with _surviving("Erasing unconfirmed requests"):
            await self._background.expire_requests(time.time())
        await self._sweep_servers()

    async def _sweep_servers(self) -> None:
        client = self.outbox.client
        # Until Discord has listed them, a missing server means nothing. One in an outage is still listed.
        if client.is_ready():
            with _surviving("Looking for servers that have removed the bot"):
                await self._background.sweep_servers(time.time(), {guild.id for guild in client.guilds}, self._serves)

    @Cog.listener()
    async def on_ready(self) -> None:
        log.info("Connected to Discord. Servers: %d", len(self.outbox.client.guilds))
        await self._sweep_servers()

    @Cog.listener()
    async def on_use_without_bot(self, interaction: discord.Interaction) -> None:
        """Discord never lists a server that has the commands without the bot user. Only its use shows it is there."""
        # A user's own install touches nothing of the server's.
        if not (guild := asker_of(interaction).guild):
            return
        if guild not in self._reported:
            self._reported.add(guild)
            log.warning(
                "Server %d has my commands but not my bot user, as when the app is added without the bot scope. "
                "It gets no tracker, nudges or announcements until someone with Manage Server opens %s",
                guild,
                invite_link(interaction.client),
            )
        if self._background.note_use(guild, time.time()):
            await self._save_uses()

    async def _save_uses(self) -> None:
        with _surviving("Noting that a server is in use"):
            await self._background.save_uses()

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with _surviving("Noting a removal"):
            await self._background.note_servers(time.time(), gone=[guild.id])

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        with _surviving("Noting a return"):
            await self._background.note_servers(time.time(), here=[guild.id])
