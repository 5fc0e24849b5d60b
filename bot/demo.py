"""The real bot in simcord's browser preview, with a prepared fight on a scratch database."""

import asyncio
import signal
import tempfile
import tomllib
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

import discord
import simcord

from bot.client import create
from bot.homebrew import read_homebrew
from bot.settings import SettingsError
from cogs.delivery.tracker_updates import Pace
from engine.facade import Engine
from engine.games.loader import DEFAULT, SHIPPED
from engine.store.database import Database, database_url
from engine.store.upkeep import migrate

# simcord waits for all of the bot's work before it shows anything, so nothing may be put off.
AT_ONCE = Pace(settle=0, edit=0, everywhere=0, tidy=0)


def _script(choice: str) -> list[dict[str, Any]]:
    fights = tomllib.loads((files("bot") / "demo.toml").read_text("utf-8"))
    if (game := choice.lower() or DEFAULT) in SHIPPED:
        return list(fights[game]["steps"])
    path = Path(choice)
    if not path.exists():
        raise SettingsError(f"{choice} is neither a file nor one of the games: {', '.join(SHIPPED)}.")
    text, file = read_homebrew(path)
    upload = {"run": "homebrew upload", "file": ("homebrew.toml", text.encode())}
    return [upload, *fights["homebrew"]["steps"], {"run": "condition list", "game": file.id or file.extends or DEFAULT}]


@asynccontextmanager
async def staged(choice: str, port: int | None = None) -> AsyncIterator["simcord.Preview"]:
    steps = _script(choice)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with tempfile.TemporaryDirectory() as folder:
        database = Database(database_url(f"{folder}/demo.db"))
        engine = Engine(database)
        try:
            await migrate(database, Path(folder))
            async with simcord.run(bot := create(engine, pace=AT_ONCE)) as env:
                if bot.user:
                    await bot.user.edit(username="Turnkeeper")
                users = {name: env.create_user(name) for name in ("GM", "Ana", "Ben")}
                guild = env.create_guild("Turnkeeper demo", owner=users["GM"])
                channel = guild.create_text_channel("table")
                people = {name: guild.add_member(user) for name, user in users.items()}
                for step in steps:
                    await people[step.pop("as", "GM")].slash(channel, step.pop("run"), **step)
                async with env.preview(channel, viewers=list(people.values()), layout="channel", port=port) as preview:
                    yield preview
        finally:
            await engine.close()


async def demo(choice: str, port: int | None, *, browser: bool) -> None:
    async with staged(choice, port) as preview:
        print(f"The demo is at {preview.url}", flush=True)
        print("Choose GM, Ana or Ben as the viewer, press the buttons, or type / for commands. Ctrl-C stops it.")
        if browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        waiting = asyncio.ensure_future(preview.wait_closed())
        with suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, waiting.cancel)
        with suppress(asyncio.CancelledError):
            await waiting
