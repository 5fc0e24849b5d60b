"""Starting the bot, and what it says when it can't."""

import os
import re
import socket
import sqlite3
import stat
from contextlib import closing

import pytest

from tests.processes.rest import TOKEN
from tests.processes.standin import until

PROMPT = "Paste a token"


async def refusal(discord, **settings):
    bot = await discord.spawn(**settings)
    assert await bot.ended() == 1
    assert "Traceback" not in bot.output
    return bot.output


async def test_a_first_start_needs_only_a_token_in_a_file(discord):
    (discord.folder / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\n")
    bot = await discord.start(DISCORD_TOKEN=None, DATABASE_URL=None)
    database, invite = bot.output.splitlines()[:2]
    assert database.endswith("/turnkeeper/turnkeeper.db")
    assert database.startswith(f"Database: {discord.folder}")
    assert "https://discord.com/oauth2/authorize?client_id=100000000000000100" in invite
    assert "permissions=2252074691709952" in invite
    assert {"condition", "turn", "rest"} <= discord.commands.keys()
    assert "To change" not in bot.output


@pytest.mark.parametrize(
    ("token", "words"),
    [(None, "There is no DISCORD_TOKEN"), ("not.the.token", "does not accept"), ("pasted…", "characters")],
)
async def test_without_a_good_token_it_says_how_to_get_one(discord, token, words):
    output = await refusal(discord, DISCORD_TOKEN=token)
    assert words in output
    assert "https://discord.com/developers/applications" in output
    assert PROMPT not in output
    assert str(token) not in output
    assert not (discord.folder / ".env").exists()


async def test_on_a_terminal_it_offers_to_save_a_token_until_one_works(discord):
    (saved := discord.folder / ".env").write_text("LOG_LEVEL=INFO\nDISCORD_TOKEN=\n")
    keyboard, terminal = os.openpty()
    try:
        bot = await discord.spawn(terminal=terminal, DISCORD_TOKEN=None)
        await until(lambda: bot.output.count(PROMPT) == 1)
        os.write(keyboard, b"not.the.token\n")
        await until(lambda: bot.output.count(PROMPT) == 2)
        os.write(keyboard, f' "{TOKEN}" \n'.encode())
        await until(lambda: discord.logins)
    finally:
        os.close(keyboard)
        os.close(terminal)
    assert saved.read_text() == f"LOG_LEVEL=INFO\nDISCORD_TOKEN={TOKEN}\n"
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    assert TOKEN not in bot.output


async def test_a_newer_database_is_refused_before_discord_is_called(discord):
    with closing(sqlite3.connect(discord.folder / "bot.db")) as database:
        database.execute("CREATE TABLE alembic_version AS SELECT '9000' AS version_num")
    assert "newer Turnkeeper" in await refusal(discord)
    assert discord.requests == 0


async def test_a_file_that_is_no_database_is_left_alone(discord):
    (path := discord.folder / "bot.db").write_text("My campaign notes. " * 20)
    assert "bot.db: file is not a database" in await refusal(discord)
    assert path.read_text() == "My campaign notes. " * 20


async def test_a_health_port_that_is_taken_is_named(discord):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "HEALTH_PORT" in await refusal(discord, HEALTH_PORT=taken.getsockname()[1])


async def test_discords_own_refusal_is_explained(discord):
    discord.fail("GET /users/@me", 400)
    assert "refused to let me start" in await refusal(discord)


async def test_a_login_that_gets_no_answer_blames_the_network(discord):
    discord.drop("GET /users/@me", "before", times=10)
    assert "can't reach Discord" in await refusal(discord)


@pytest.mark.parametrize("shards", [None, 1])
async def test_a_login_waits_out_an_outage(discord, shards):
    discord.fail("GET /users/@me", 503)
    discord.fail("GET /oauth2/applications/@me", 503)
    bot = await discord.start(SHARD_COUNT=shards, HASTE=100)
    assert re.findall(r"Logging in failed \(status 503\)\. .* (\d+) s", bot.output) == ["1", "2"]
    assert "ERROR" not in bot.output
    assert {"condition", "turn", "rest"} <= discord.commands.keys()


async def test_it_stops_cleanly_while_it_waits_to_log_in(discord):
    discord.fail("GET /users/@me", 503, times=100)
    bot = await discord.spawn()
    await until(lambda: "Logging in failed" in bot.output)
    bot.process.terminate()
    assert await bot.ended() == 0
    assert "ERROR" not in bot.output


@pytest.mark.parametrize(("shards", "code", "words"), [(None, 4004, "does not accept"), (1, 4010, "Check SHARD_COUNT")])
async def test_failed_handshakes_are_retried_but_a_refused_login_is_not(discord, shards, code, words):
    discord.handshakes, discord.login_refusal = [503, 4000, 429], code
    bot = await discord.spawn(SHARD_COUNT=shards, HASTE=100)
    assert await bot.ended() == 1
    assert re.findall(r"Connecting to Discord failed \((.*)\)\. .* (\d+) s", bot.output) == [
        ("status 503", "1"),
        ("ReconnectWebSocket", "2"),
        ("status 429", "4"),
    ]
    assert words in bot.output
    assert "Traceback" not in bot.output
