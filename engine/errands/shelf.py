"""A server's shelf of homebrew: putting files on it, listing them, and taking them down."""

import asyncio
import re
from dataclasses import dataclass

from engine.base.errors import Refusal, confirm
from engine.base.intent import Asker
from engine.base.text import fold, listed, quote, squash
from engine.changes.change import require_gm
from engine.desk.desk import Desk, Loaded
from engine.errands.errand import Errand
from engine.errands.homebrew import (
    books_of,
    chosen_books,
    find_name,
    load_as_gm,
    plan_with,
    put_in_force,
    refusing,
    switch_off,
)
from engine.games.gamefile import GameFile
from engine.games.loader import SHIPPED, judge, shipped, shipped_text
from engine.games.mistakes import Mistakes, nearest_valid
from engine.games.parsing import salvage
from engine.state.table import Book
from engine.store.models import Homebrew
from engine.store.shelves import dropping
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
    copies = [Book(old.name, old.digest)] if old else chosen_books(loaded.table) if plan else []
    lost = next((each for each in copies if squash(each.name) == squash(title) and each.digest != book.digest), None)
    files = []
    # Uploading one's own file again is how it is edited. Anything else may be a clash of names.
    if lost and not (uploaded and (not old or old.author == asker.user)):
        question = f"There is already {_whose(lost.name, old, asker)}. Replace all of it with this? You get a copy."
        confirm(asker.answers, f"replace {lost.digest}", question)
        files = [await _as_file(desk, asker, lost)]
    row = Homebrew(
        guild=asker.guild,
        key=squash(title),
        name=title,
        author=asker.user,
        game=file.game,
        whole=bool(file.id),
        digest=book.digest,
        text=text,
    )
    if plan:
        outcome = await put_in_force(desk, asker, loaded, book, file, plan, new=row)
    else:
        await desk.shelves.put(row)
        outcome = _only_shelved(title, file)
    if files:
        _add(outcome, "The file that it replaced is attached.")
        outcome.reply.files = files
    return outcome


def _whose(name: str, row: Homebrew | None, asker: Asker) -> str:
    owner = "this table's" if not row else "your" if row.author == asker.user else f"<@{row.author}>'s"
    return f"{owner} homebrew **{quote(name)}**"


def _add(outcome: Outcome, line: str) -> None:
    outcome.reply.text = f"{outcome.reply.text}\n{line}".strip()


def _only_shelved(title: str, file: GameFile) -> Outcome:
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
    digest: str = ""  # of the file whose removal was confirmed

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        loaded = await desk.load(asker.channel)
        here = {squash(book.name): book for book in chosen_books(loaded.table)}
        shelf = {row.key: Book(row.name, row.digest) for row in await desk.shelves.homebrew(asker.guild)}
        books = {book.name: book for book in (here | shelf).values()}
        book = books.get(self.name) if self.digest else books[find_name([*books], self.name)]
        if not book or self.digest not in ("", book.digest):
            raise Refusal(f"**{quote(self.name)}** has changed or gone since you were asked, so nothing was removed.")
        if row := await desk.shelves.book(asker.guild, squash(book.name)):
            _may_change(row, asker, " `/homebrew use on:False` switches it off at your own table.")
        else:
            require_gm(loaded.scene, asker.user)
        if not self.digest and (squash(self.name) != squash(book.name) or (row and row.author != asker.user)):
            question = f"Remove {_whose(book.name, row, asker)}? You get a copy."
            raise Refusal(question, {"Confirm": RemoveHomebrew(book.name, book.digest)})
        copy = await _as_file(desk, asker, book)
        if row:
            outcome = await _unshelve(desk, asker, loaded, row, used=row.key in here)
        else:
            outcome = await switch_off(desk, asker, loaded, book.name)
        _add(outcome, "`/homebrew upload` takes the attached copy back.")
        outcome.reply.files = [copy]
        return outcome


async def _unshelve(desk: Desk, asker: Asker, loaded: Loaded, row: Homebrew, *, used: bool) -> Outcome:
    gone, needed = f"📕 **{quote(row.name)}** is off this server's shelf.", ""
    if used and asker.user in loaded.table.gms:
        try:
            outcome = await switch_off(desk, asker, loaded, row.name, writes=[dropping(row)])
        except Refusal:
            needed = " This table still needs it."
        else:
            _add(outcome, gone)
            return outcome
    await desk.shelves.drop(row)
    text = f"{gone} A table that uses it keeps its own copy until its GM switches it off.{needed}"
    return Outcome(Reply(text=text), changed=True)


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
        if waiting := [f"**{quote(book.name)}**" for book in chosen_books(table) if book.retired]:
            lines.append(f"Set aside until this table plays their game again: {listed(waiting)}")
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
