"""Running the bot until it is told to stop."""

import asyncio
import ctypes
import gc
import logging
import platform
import signal
import sys
from contextlib import AsyncExitStack, suppress

import discord

from bot.client import Turnkeeper, create
from bot.installing import advice
from bot.retrying import until_done
from bot.settings import HostSettings, SettingsError, data_folder
from cogs.delivery.access import invite_link
from engine.facade import Engine
from engine.games.loader import SHIPPED, shipped
from engine.store.database import Database, StoreError, database_url
from engine.store.upkeep import migrate

log = logging.getLogger(__name__)
_M_ARENA_MAX = -8


class Redacting(logging.Formatter):
    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "[redacted]")
        return text


def _in_one_line(record: logging.LogRecord) -> bool:
    """discord.py logs a whole traceback each time that it can't reach the gateway."""
    fault = record.exc_info[1] if record.exc_info else None
    if fault and record.funcName in ("connect", "launch_shard"):
        record.msg, record.args, record.exc_info = f"{record.getMessage()} ({type(fault).__name__})", None, None
    return True


def start_logging(settings: HostSettings) -> None:
    handler = logging.StreamHandler()
    password = database_url(settings.database).password
    handler.setFormatter(Redacting([secret for secret in (settings.token, password) if secret]))
    # The libraries' own debug logs hold whole payloads, with players' text and interaction tokens.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for name in ("bot", "cogs", "engine"):
        logging.getLogger(name).setLevel(settings.log_level)
    for name in ("discord.client", "discord.shard"):
        logging.getLogger(name).addFilter(_in_one_line)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def _share_one_heap() -> None:
    """glibc gives each thread a heap of its own, and each keeps what a large table's work left free in it."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


async def serve(settings: HostSettings) -> None:
    start_logging(settings)
    _share_one_heap()
    async with AsyncExitStack() as stack:
        database = Database(database_url(settings.database))
        engine = Engine(database)
        stack.push_async_callback(engine.close)
        if saved := await migrate(database, data_folder()):
            print(f"Upgraded the database, after backing it up to {saved}")
        print(f"Database: {database}", flush=True)
        running = asyncio.create_task(_run(engine, settings, stack))
        for number in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):  # Windows
                asyncio.get_running_loop().add_signal_handler(number, running.cancel)
        with suppress(asyncio.CancelledError):
            await running
    log.info("Stopped")


async def _logged_in(engine: Engine, settings: HostSettings) -> Turnkeeper:
    """A new client for each try, since logging in again would leave the last try's connections open."""
    client = create(engine, settings)
    try:
        await client.login(settings.token)
    except BaseException:
        await client.close()
        raise
    return client


async def _run(engine: Engine, settings: HostSettings, stack: AsyncExitStack) -> None:
    """What it opens goes on the `stack`, so that it is closed after this has been cancelled."""
    # With no answer at all, the likely fault is the host's network, and they had better be told.
    client = await until_done("Logging in", lambda: _logged_in(engine, settings), (discord.HTTPException,))
    stack.push_async_callback(client.close)
    if settings.health_port:
        await stack.enter_async_context(await _health_server(client, engine, settings.health_port))
    print(f"Invite Turnkeeper to a server: {invite_link(client)}", flush=True)
    if client.application and (changes := advice(client.application)):
        print(changes, flush=True)
    if not client.settings.registers_commands:
        log.info("The process that has shard 0 registers the commands")
    for game in SHIPPED:
        shipped(game)
    # What start-up made lives for ever. Walking it again would put pauses into replies.
    gc.collect()
    gc.freeze()
    gc.set_threshold(14_000, 12, 10)  # higher pauses for longer; lower costs throughput
    # A large table's work is in a thread, and each of a reply's steps waits this long for it to give way.
    sys.setswitchinterval(0.0005)
    await client.stay_connected()


async def _health_server(client: Turnkeeper, engine: Engine, port: int) -> asyncio.Server:
    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            await engine.repo.steps.revision(0)
            verdict = "ok" if client.connected() else "not connected to Discord"
        except StoreError:
            verdict = "the database does not answer"
        writer.write(verdict.encode())
        writer.close()

    try:
        return await asyncio.start_server(answer, "127.0.0.1", port)
    except OSError as error:
        raise SettingsError(f"I can't listen on HEALTH_PORT {port}: {error.strerror}. Choose another port.") from None
