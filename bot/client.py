"""The Discord client, with its cogs."""

from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.settings import Settings
from cogs.checks import Checks
from cogs.clock import Clock
from cogs.cog import AT_TABLES
from cogs.combatants import Combatants
from cogs.conditions import Conditions
from cogs.encounters import Encounters
from cogs.health import Health
from cogs.homebrew import Homebrew
from cogs.looks import Looks
from cogs.outbox import Outbox
from cogs.post import Post
from cogs.presses import Presses
from cogs.tables import Tables
from cogs.trackers import Pace, Trackers
from engine.base.intent import Asker
from engine.facade import Engine
from engine.views.reply import Outcome, note

COGS = (Checks, Combatants, Conditions, Encounters, Health, Homebrew, Looks, Presses, Tables)


class Turnkeeper(commands.Bot):
    def __init__(self, engine: Engine, settings: Settings, pace: Pace, **sharding: Any) -> None:  # noqa: ANN401
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **AT_TABLES,
            **sharding,
        )
        self.settings = settings
        self.disconnected: set[int] = set()  # shards
        self.outbox = Outbox(self, engine, Trackers(Post(self), engine.chores, pace))
        self.tree.error(self._command_failed)

    async def setup_hook(self) -> None:
        for cog in COGS:
            await self.add_cog(cog(self.outbox))
        await self.add_cog(Clock(self.outbox, self.settings.serves))
        await self.tree.sync()

    async def _command_failed(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        async def explain(_: Asker) -> Outcome:
            if isinstance(error, app_commands.CommandSignatureMismatch | app_commands.CommandNotFound):
                return note("Your Discord has an older list of my commands. Restart it, and try again.")
            raise error

        if interaction.response.is_done():
            self.outbox.fault(interaction, error)
        else:
            await self.outbox.serve(interaction, explain)

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:  # noqa: ANN401
        name = event_name.removeprefix("shard_") if self.settings.shard_count else event_name
        if name in ("connect", "resumed", "disconnect") and bool(args) == bool(self.settings.shard_count):
            change = self.disconnected.add if name == "disconnect" else self.disconnected.discard
            change(args[0] if args else 0)
        super().dispatch(event_name, *args, **kwargs)

    async def close(self) -> None:
        await self.outbox.drain()
        await self.outbox.trackers.close()
        await super().close()


class ShardedTurnkeeper(Turnkeeper, commands.AutoShardedBot):
    pass


def create(engine: Engine, settings: Settings = Settings(), pace: Pace = Pace()) -> Turnkeeper:  # noqa: B008
    if settings.shard_count:
        return ShardedTurnkeeper(
            engine, settings, pace, shard_count=settings.shard_count, shard_ids=list(settings.shard_ids)
        )
    return Turnkeeper(engine, settings, pace)
