"""A server's shelf of homebrew: putting files on it, listing them, and taking them down."""

import asyncio
import re
from dataclasses import dataclass

from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.text import fold, quote, squash
from engine.desk.desk import Desk, Loaded
from engine.errands.errand import Errand
from engine.errands.homebrew import books_of, find_name, load_as_gm, plan_with, put_in_force, refusing, switch_off
from engine.games.gamefile import GameFile
from engine.games.loader import SHIPPED, judge, shipped, shipped_text
from engine.games.mistakes import Mistakes, nearest_valid
from engine.games.parsing import salvage
from engine.state.table import Book
from engine.store.models import Homebrew
from engine.views.reply import Card, Outcome, Reply

MOST_ON_SHELF = 200
_FILES_A_MESSAGE = 10


def _may_change(row: Homebrew, asker: Asker, otherwise: str = "") -> None:
    if row.author != asker.user and not asker.manager:
        raise Refusal(
            f"**{quote(row.name)}** is <@{row.author}>'s. "
            f"Only they, or someone with Manage Channels, can change it.{otherwise}"
        )


def _title(file: GameFile) -> str:
    """A shipped game's name goes on meaning that game, whatever anyone in the server uploads."""
    taken = {squash(name) for id_ in SHIPPED for name in (id_, shipped(id_).name)}
    return f"{file.name} (homebrew)" if squash(file.name) in taken else file.name


async def _verified(desk: Desk, asker: Asker, loaded: Loaded, text: str) -> GameFile:
    """Checked beside what is in force here, or else against the game that it names."""
    file, found = await asyncio.to_thread(salvage, text)
    table, others = loaded.table, []
    if file.extends in (None, table.game):
        others = [each for book, each in await books_of(desk, asker, table) if not book.retired]
    elif file.extends not in SHIPPED and not file.id:
        games = {row.game: row for row in await desk.shelves.homebrew(asker.guild) if row.whole}
        if not (row := games.get(file.game)):
            hint = nearest_valid(file.game, [*SHIPPED, table.game, *games])
            raise Mistakes(*found, f'extends: unknown game "{file.game}"{hint}')
        others = [await desk.library.file(asker.channel, asker.guild, Book(row.name, row.digest))]
    return await asyncio.to_thread(judge, file, found, table.game, others)


async def shelve(desk: Desk, asker: Asker, loaded: Loaded, text: str, what: str, *, uploaded: bool) -> Outcome:
    """Save a file for the server, and put it in force here if it suits this table."""
    with refusing(what):
        file = await _verified(desk, asker, loaded, text)
    title, shelf = _title(file), {row.key: row for row in await desk.shelves.homebrew(asker.guild)}
    if old := shelf.get(squash(title)):
        _may_change(old, asker, " Give yours another name.")
        if old.whole and not file.id:
            raise Refusal(f"**{quote(old.name)}** is a whole game. Give the addition a name of its own.")
    elif len(shelf) >= MOST_ON_SHELF:
        raise Refusal(f"A server can keep {MOST_ON_SHELF} homebrew files. Remove one first.")
    book = Book(title, desk.library.remember(text, file))
    plan = await plan_with(desk, asker, loaded.table, book, file)
    await desk.shelves.put(
        Homebrew(
            guild=asker.guild,
            key=squash(title),
            name=title,
            author=asker.user,
            game=file.game,
            whole=bool(file.id),
            digest=book.digest,
            text=text,
        )
    )
    if plan:
        return await put_in_force(desk, asker, loaded, book, file, plan)
    how = (
        "To play it, choose it as the `game` of `/encounter start`"
        if file.id
        else f"It is for `{file.game}`: at a table of that game, `/homebrew use` puts it in force"
    )
    return Outcome(Reply(text=f"📖 **{quote(title)}** is saved for this server. {how}."), changed=True)


@dataclass(frozen=True)
class Upload(Errand):
    text: str

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        return await shelve(desk, asker, await load_as_gm(desk, asker), self.text, "That file", uploaded=True)


@dataclass(frozen=True)
class RemoveHomebrew(Errand):
    name: str

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        loaded = await desk.load(asker.channel)
        here = {squash(book.name): book.name for book in loaded.table.homebrew if not book.retired}
        shelf = {row.key: row.name for row in await desk.shelves.homebrew(asker.guild)}
        name = find_name([*(here | shelf).values()], self.name)
        if not (row := await desk.shelves.book(asker.guild, squash(name))):
            return await switch_off(desk, asker, await load_as_gm(desk, asker), name)
        _may_change(row, asker, " `/homebrew use on:False` switches it off at your own table.")
        text = f"📕 **{quote(name)}** is off this server's shelf. A table that uses it keeps its own copy"
        outcome = Outcome(Reply(text=f"{text} until its GM switches it off."), changed=True)
        if asker.user in loaded.table.gms and row.key in here:
            try:
                outcome = await switch_off(desk, asker, loaded, name, ", and is off the server's shelf")
            except Refusal:
                outcome.reply.text += " This table still needs it."
        await desk.shelves.drop(row)
        return outcome


@dataclass(frozen=True)
class ListHomebrew(Errand):
    locks = False

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        table = (await desk.load(asker.channel)).table
        here = {squash(book.name): book for book in table.homebrew if not book.retired}
        lines = []
        for row in await desk.shelves.homebrew(asker.guild):
            book = here.pop(row.key, None)
            state = " · in force here" + " (another version)" * (book.digest != row.digest) if book else ""
            kind = f"a whole game, `{row.game}`" if row.whole else f"for `{row.game}`" if row.game else "for any game"
            lines.append(f"{'✅' if book else '▫️'} **{quote(row.name)}** · {kind} · by <@{row.author}>{state}")
        lines += [f"✅ **{quote(book.name)}** · in force here, but not on the shelf" for book in here.values()]
        text = "\n".join(lines) or "None yet. Try `/homebrew create`, or `/homebrew download` for a file to start from."
        footer = "/homebrew use puts one in force here, or switches it off." * bool(lines)
        return Outcome(Reply([Card("📖 Homebrew", text, tone="info", footer=footer)]))


@dataclass(frozen=True)
class Download(Errand):
    name: str = ""  # empty for all that this table plays

    locks = False

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        table = (await desk.load(asker.channel)).table
        live = [(book, file) for book, file in await books_of(desk, asker, table) if not book.retired]
        chosen: list[Book | str] = [table.game] * (not any(file.id for _, file in live)) + [book for book, _ in live]
        if self.name:
            shelf = await desk.shelves.homebrew(asker.guild)
            books = [*(Book(row.name, row.digest) for row in shelf), *(book for book, _ in live)]
            by_name: dict[str, Book | str] = {shipped(id_).name: id_ for id_ in SHIPPED}
            by_name |= {book.name: book for book in books}
            by_id = {row.game: row.name for row in shelf if row.whole} | {id_: shipped(id_).name for id_ in SHIPPED}
            chosen = [by_name[find_name([*by_name], by_id.get(fold(self.name), self.name))]]
        files = [await _as_file(desk, asker, each) for each in chosen[:_FILES_A_MESSAGE]]
        text = "Edit it in any text editor, then use `/homebrew upload`. To keep both versions, change its `name`."
        if more := len(chosen) - len(files):
            text += f"\nThis table has {more} more. Ask for each by name, with `game`."
        return Outcome(Reply(text=text, files=files))


async def _as_file(desk: Desk, asker: Asker, chosen: Book | str) -> tuple[str, bytes]:
    """A book, or the shipped game of that id."""
    if isinstance(chosen, str):
        return f"{chosen}.toml", shipped_text(chosen).encode()
    text = await desk.shelves.text(asker.channel, asker.guild, chosen.digest) or ""
    return f"{re.sub('[^a-z0-9]+', '-', fold(chosen.name)).strip('-') or 'homebrew'}.toml", text.encode()
