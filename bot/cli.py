"""The `turnkeeper` command. Each subcommand imports only what it needs, so that the small ones start quickly."""

import argparse
import asyncio
import io
import json
import sys
from pathlib import Path

from bot import settings
from bot.settings import SettingsError
from engine.base.text import counted


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("turnkeeper", description="With no command, runs the bot.")
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(title="commands", metavar="")
    demo = commands.add_parser("demo", help="play a prepared fight in the browser, with no token")
    demo.add_argument(
        "game", nargs="?", default="", metavar="GAME|FILE", help="a shipped game's id, or a homebrew file"
    )
    demo.add_argument("--port", type=int, help="a port on this machine; any free one by default")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.set_defaults(run=_demo)
    check = commands.add_parser("check", help="check a homebrew file, as /homebrew upload would")
    check.add_argument("file", type=Path)
    check.add_argument("others", nargs="*", type=Path, metavar="WITH", help="homebrew that it builds on")
    check.set_defaults(run=_check)
    commands.add_parser("schema", help="print the JSON Schema of homebrew files").set_defaults(run=_schema)
    backup = commands.add_parser("backup", help="take a consistent copy of the database, even while the bot runs")
    backup.add_argument("file", nargs="?", type=Path, help="a new SQLite file; beside the database by default")
    backup.set_defaults(run=_backup)
    copy = commands.add_parser("copy", help="copy the database into an empty one, as from SQLite to PostgreSQL")
    copy.add_argument("destination", metavar="URL")
    copy.set_defaults(run=_copy)
    commands.add_parser("health", help="ask the running bot whether it is well").set_defaults(run=_health)
    return parser


def main() -> None:
    arguments = _parser().parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # names and paths may not fit a Windows pipe's encoding
    try:
        arguments.run(arguments)
    except SettingsError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def _serve(_: argparse.Namespace) -> None:
    from bot.start import start

    start()


def _demo(arguments: argparse.Namespace) -> None:
    from importlib.util import find_spec

    if not (find_spec("simcord") and find_spec("av")):
        sys.exit('The demo needs its extra. In a checkout: uv sync, or uv tool install ".[demo]"')
    from bot.demo import demo

    asyncio.run(demo(arguments.game, arguments.port, browser=not arguments.no_browser))


def _check(arguments: argparse.Namespace) -> None:
    from bot.homebrew import read_homebrew
    from engine.games.gamefile import GameFile

    files: list[GameFile] = []
    for path in (*arguments.others, arguments.file):
        files.append(file := read_homebrew(path, files)[1])
    kind = f"the game {file.id}" if file.id else f"homebrew for {file.extends or 'any game'}"
    print(f"{file.name} is fine: {kind}, with {counted(len(file.conditions), 'condition')}.")


def _schema(_: argparse.Namespace) -> None:
    from engine.games.gamefile import GameFile

    schema = GameFile.model_json_schema() | {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    print(json.dumps(schema, indent=1))


def _backup(arguments: argparse.Namespace) -> None:
    from bot.copies import back_up
    from bot.loop import run

    run(back_up(settings.load(), arguments.file))


def _copy(arguments: argparse.Namespace) -> None:
    from bot.copies import copy_to
    from bot.loop import run

    run(copy_to(settings.load(), arguments.destination))


def _health(_: argparse.Namespace) -> None:
    import socket

    if not (port := settings.load().health_port):
        sys.exit("Set HEALTH_PORT, for the bot and for this command.")
    try:
        with socket.create_connection(("127.0.0.1", port), timeout=5) as connection:
            verdict = connection.recv(100).decode()
    except OSError:
        verdict = "the bot does not answer"
    print(verdict)
    sys.exit(verdict != "ok")
