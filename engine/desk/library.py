"""The game that a table plays, with its homebrew."""

import asyncio
import hashlib
from collections.abc import Sequence

from cachetools import LRUCache

from engine.base.errors import Refusal
from engine.base.matching import candidates, did_you_mean
from engine.base.text import echo, listed, quote
from engine.games.game import Game
from engine.games.gamefile import GameFile
from engine.games.loader import SHIPPED, Mistakes, build, parse, shipped
from engine.games.references import check_references
from engine.state.table import Book, Table
from engine.store.shelves import Shelves
from engine.store.steps import Damaged

_CONDITIONS_HELD = 4000


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


class Library:
    def __init__(self, shelves: Shelves) -> None:
        self._shelves = shelves
        self._files = LRUCache[str, GameFile](_CONDITIONS_HELD, lambda file: 10 + len(file.conditions))
        self._games = LRUCache[tuple[str, tuple[Book, ...]], Game](200)

    def remember(self, text: str, file: GameFile) -> str:
        self._files[digest := digest_of(text)] = file
        return digest

    def clear(self) -> None:
        self._files.clear()
        self._games.clear()

    async def file(self, channel: int, guild: int, book: Book) -> GameFile:
        if file := self._files.get(book.digest):
            return file
        text = await self._shelves.text(channel, guild, book.digest)
        try:
            # In a thread, so that a large file stalls no other table.
            self._files[book.digest] = file = (await asyncio.to_thread(parse, text or ""))[0]
        except Mistakes as error:
            raise Damaged(f"its homebrew {book.name} can't be read") from error
        return file

    async def game(self, channel: int, guild: int, game: str, books: tuple[Book, ...], *, check: bool = False) -> Game:
        """With `check`, raises Mistakes unless the files make sense together."""
        if not books:
            return shipped(game)
        if check or (game, books) not in self._games:
            files = [await self.file(channel, guild, book) for book in books]
            built = await asyncio.to_thread(_build, game, books, files, check)
            return self._games.setdefault((game, books), built)
        return self._games[game, books]

    async def names(self, guild: int) -> dict[str, tuple[str, Book | None]]:
        """Every game that a server can play, by name and by id."""
        shelf = await self._shelves.homebrew(guild) if guild else []
        games: list[tuple[str, str, Book | None]] = [(shipped(id_).name, id_, None) for id_ in SHIPPED]
        games += [(each.name, each.game, Book(each.name, each.digest)) for each in shelf if each.whole]
        found: dict[str, tuple[str, Book | None]] = {}
        for name, id_, book in games:
            found[name] = meaning = (id_, book)
            found.setdefault(id_, meaning)
        return found

    async def choose(self, channel: int, guild: int, table: Table, typed: str) -> tuple[Game, tuple[Book, ...]]:
        """The game that a name means here, with those of the table's homebrew that suit it."""
        current = await self.game(channel, guild, table.game, table.homebrew)
        if typed in (current.id, current.name):
            return current, table.homebrew
        if typed in SHIPPED and not table.homebrew:
            return shipped(typed), ()
        names = await self.names(guild)
        if len(meant := candidates(typed, names)) != 1:
            known = listed((quote(name) for name, (id_, _) in names.items() if name != id_), "or")
            raise Refusal(f"I know no game {echo(typed)}.{did_you_mean(typed, names) or f' Choose {known}.'}")
        id_, book = meant[0]
        if id_ == table.game and not book:
            return current, table.homebrew
        kept = [
            each
            for each in table.homebrew
            if not each.retired and (await self.file(channel, guild, each)).extends == id_
        ]
        books = (*([book] if book else []), *kept)
        try:
            return await self.game(channel, guild, id_, books, check=bool(kept)), books
        except Mistakes:
            return await self.game(channel, guild, id_, books := books[: bool(book)]), books


def _build(game: str, books: Sequence[Book], files: Sequence[GameFile], check: bool) -> Game:
    old = {
        each.key for book, file in zip(books, files, strict=True) if book.retired for each in file.conditions.values()
    }
    live = [file for book, file in zip(books, files, strict=True) if not book.retired or file.id]
    retired = frozenset(old - build(game, live).conditions.keys()) if old else frozenset[str]()
    # Of a retired file, only what nothing else defines lingers, beneath the live ones.
    lingering = [
        file.lingering(retired) for book, file in zip(books, files, strict=True) if book.retired and not file.id
    ]
    built = build(game, [*lingering, *live], retired)
    if check and (mistakes := check_references(built)):
        raise Mistakes(*mistakes)
    return built
