"""Starting the bot, and explaining in plain words why it could not start."""

import os
import sys
from contextlib import suppress
from dataclasses import replace
from getpass import getpass

import aiohttp
import discord
from dotenv import set_key

from bot import loop, settings
from bot.serve import serve
from bot.settings import ENV_FILE, HostSettings

GET_A_TOKEN = """To get one:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token, and copy the token.
  3. Put DISCORD_TOKEN=the-token in a file named .env in this folder, or in the environment.
To try Turnkeeper with no token: turnkeeper demo"""
_WRONG_TOKEN = "Discord does not accept that DISCORD_TOKEN; it may have been reset."
_TOKEN_REFUSED, _BAD_SHARD, _TOO_FEW_SHARDS = 4004, 4010, 4011  # the gateway's close codes


def start() -> None:
    current = settings.load()
    while problem := _run(current):
        print(f"{problem} {GET_A_TOKEN}", file=sys.stderr)
        if not (token := _ask_for_token()):
            sys.exit(1)
        _save(token)
        current = replace(current, token=token)


def _run(current: HostSettings) -> str:
    """Runs the bot until it stops. Returns what is wrong with the token, if anything."""
    if not current.token:
        return "There is no DISCORD_TOKEN."
    if not (current.token.isascii() and current.token.isprintable()):
        return "DISCORD_TOKEN has characters that no token has."
    try:
        loop.run(serve(current))
    except discord.LoginFailure:
        return _WRONG_TOKEN
    except discord.ConnectionClosed as error:
        if error.code == _TOKEN_REFUSED:
            return _WRONG_TOKEN
        hint = " Check SHARD_COUNT and SHARD_IDS." if error.code in (_BAD_SHARD, _TOO_FEW_SHARDS) else ""
        sys.exit(f"Discord closed the connection with code {error.code}.{hint}")
    except (aiohttp.ClientError, TimeoutError) as error:
        sys.exit(f"I can't reach Discord ({type(error).__name__}). Check the network, and start me again.")
    except discord.HTTPException as error:
        sys.exit(f"Discord refused to let me start: {error}")
    return ""


def _ask_for_token() -> str:
    if sys.stdin.isatty():
        with suppress(EOFError):
            return settings.tidy_token(getpass("\nPaste a token to save it to .env, or press Enter to stop: "))
    return ""


def _save(token: str) -> None:
    try:
        ENV_FILE.touch()
        ENV_FILE.chmod(0o600)
        # Without quotes, which `docker run --env-file` would keep.
        set_key(ENV_FILE, "DISCORD_TOKEN", token, quote_mode="never", encoding="utf-8")
    except OSError as error:
        sys.exit(f"I can't write {ENV_FILE.absolute()}: {error.strerror}.")
    print(f"Saved to {ENV_FILE.absolute()}.")
    if os.environ.get("DISCORD_TOKEN"):
        print("Unset DISCORD_TOKEN in the environment before the next start, since that wins over the file.")
