"""What the tests of homebrew and of exports share."""

import re
from pathlib import Path

import pytest

from engine.games.loader import verify
from engine.games.mistakes import Mistakes
from tests.driver import PEOPLE, Person

DOCS = Path(__file__).parents[2] / "docs"
SALVAGE = (DOCS / "examples" / "deep-salvage.toml").read_text("utf-8")
EXAMPLES = {
    re.match(r'name = "(.+)"', text)[1]: text
    for text in re.findall(r"```toml\n(.+?)```", (DOCS / "homebrew.md").read_text("utf-8"), re.DOTALL)
}


def addition(body, name="Extras"):
    return f'name = "{name}"\nextends = "degrees"\n{body}\n'


def hexed(penalty=2):
    return addition(f'[conditions.Hexed]\nmodifiers = {{ stat = "ap", add = -{penalty} }}')


def mistakes(text):
    with pytest.raises(Mistakes) as raised:
        verify(text)
    return list(raised.value.found)


async def upload(person, text):
    return await person("/homebrew upload", file=("homebrew.toml", text.encode() if isinstance(text, str) else text))


async def files_of(seen):
    return {each.filename: await each.read() for each in seen.messages[0].attachments}


async def in_force(table):
    return [book.name for book in (await table.engine.repo.load(table.channel.id)).table.homebrew if not book.retired]


async def export(table):
    return (await files_of(await table.gm("/table export")))["turnkeeper-table.json"]


async def bring_in(person, data):
    return await person("/table import", file=("table.json", data))


async def go_to_new_channel(table, name="other"):
    """Returns the channel that everyone has left."""
    left, table.channel = table.channel, table.guild.create_text_channel(name)
    await table.env.settle()
    return left


async def go_to_new_server(table):
    users = {name: getattr(table, name).actor.user for name in PEOPLE}
    table.guild = table.env.create_guild("Elsewhere", owner=users["gm"])
    for name, user in users.items():
        setattr(table, name, Person(table, table.guild.add_member(user)))
    await go_to_new_channel(table)
