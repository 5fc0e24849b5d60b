"""A server's shelf of homebrew, and which of it is in force at a table."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.matching import candidates, did_you_mean
from engine.base.text import clean, counted, echo, fold, listed, quote, shorten, squash
from engine.changes.change import require_gm
from engine.changes.hp import read_damage
from engine.changes.reading import read_test
from engine.changes.tables import ChooseHomebrew
from engine.desk.desk import Desk, Loaded
from engine.errands.errand import Errand, make_change
from engine.games.gamefile import GameFile
from engine.games.loader import SHIPPED, Mistakes, shipped, shipped_text, verify
from engine.games.simple import Simple
from engine.state.creature import Test
from engine.state.table import MOST_BOOKS, Book
from engine.store.models import Homebrew
from engine.views.lookups import ConditionInfo
from engine.views.reply import Button, Card, Form, Input, Outcome, Reply, note

MOST_ON_SHELF = 200


@contextmanager
def refusing(what: str = "That file") -> Iterator[None]:
    try:
        yield
    except Mistakes as mistakes:
        found = [f"• {quote(shorten(clean(each), 300))}" for each in mistakes.found]
        more = [f"…and {len(found) - 100} more. `turnkeeper check FILE` lists them all."] * (len(found) > 100)
        raise Refusal(
            "\n".join([f"{what} has {counted(len(found), 'mistake')}, so nothing was changed:", *found[:100], *more])
        ) from None


def _find(names: Sequence[str], typed: str) -> str:
    found = candidates(typed, {name: name for name in names})
    if len(found) != 1:
        raise Refusal(
            f"There is no homebrew {echo(typed)} "
            f"here.{did_you_mean(typed, names) or ' `/homebrew list` shows what there is.'}"
        )
    return found[0]


def _may_change(row: Homebrew | None, asker: Asker) -> None:
    if row and row.author != asker.user and not asker.manager:
        raise Refusal(
            f"**{quote(row.name)}** is <@{row.author}>'s. Only they, or someone with Manage Channels, can change it."
        )


async def _without(desk: Desk, asker: Asker, loaded: Loaded, name: str) -> list[Book]:
    """The table's homebrew without one file. A file lingers for as long as anyone has one of its conditions."""
    effects = [effect for creature in loaded.table.creatures.values() for effect in creature.effects]
    in_use = {each.condition for effect in effects for each in (effect, *([effect.held.effect] if effect.held else []))}
    books = []
    for book in loaded.table.homebrew:
        file = await desk.library.file(asker.channel, asker.guild, book)
        if not book.retired and squash(book.name) != squash(name):
            books.append(book)
        elif not file.id and any(each.key in in_use for each in file.conditions.values()):
            books.append(replace(book, retired=True))
    return books[-2 * MOST_BOOKS :]


async def _put_in_force(
    desk: Desk, asker: Asker, loaded: Loaded, book: Book, file: GameFile
) -> tuple[str, tuple[Book, ...]] | None:
    """The table's game and homebrew with this file among them, or None if it is for another game."""
    table = loaded.table
    game = file.id or file.extends or table.game
    if game != table.game:
        return None if table.opened or not (file.id or game in SHIPPED) else (game, (book,))
    books = await _without(desk, asker, loaded, book.name)
    if file.id:
        books = [each for each in books if not (await desk.library.file(asker.channel, asker.guild, each)).id]
    if sum(not each.retired for each in books) >= MOST_BOOKS:
        raise Refusal(f"A table can have {MOST_BOOKS} homebrew files in force. Switch one off with `/homebrew use`.")
    return game, (*(each for each in books if each.digest != book.digest), book)


def _news(file: GameFile) -> str:
    names = [each.name for each in file.conditions.values()]
    some = (
        f": {quote(listed(names))}"
        if 0 < len(names) <= 12 and names != [file.name]
        else f": {counted(len(names), 'condition')}" * (len(names) > 12)
    )
    return f"📖 Homebrew **{quote(file.name)}** is in force here{some}."


@dataclass(frozen=True)
class Upload(Errand):
    text: str

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        loaded = await desk.load(asker.channel)
        if loaded.table.opened:
            require_gm(loaded.scene, asker.user)
        shelf = await desk.shelves.homebrew(asker.guild)
        others = [Book(each.name, each.digest) for each in shelf if each.whole and each.game not in SHIPPED]
        files = [
            await desk.library.file(asker.channel, asker.guild, book) for book in (*others, *loaded.table.homebrew)
        ]
        with refusing():
            file = await asyncio.to_thread(verify, self.text, loaded.table.game, files)
        key = squash(file.name)
        _may_change(await desk.shelves.book(asker.guild, key), asker)
        if len(shelf) >= MOST_ON_SHELF and key not in [each.key for each in shelf]:
            raise Refusal(f"A server can keep {MOST_ON_SHELF} homebrew files. Remove one first.")
        book = Book(file.name, desk.library.remember(self.text, file))
        row = Homebrew(
            guild=asker.guild,
            key=key,
            name=file.name,
            author=asker.user,
            game=file.id or file.extends or "",
            whole=bool(file.id),
            digest=book.digest,
            text=self.text,
        )
        proposed = None
        if plan := await _put_in_force(desk, asker, loaded, book, file):
            with refusing("Together with this table's other homebrew, that file"):
                proposed = await desk.library.game(asker.channel, asker.guild, *plan, check=True), plan[1]
        await desk.shelves.put(row)
        if not proposed:
            how = (
                f"`/encounter start game:{row.game}` plays it"
                if file.id
                else f"At a table of `{row.game}`, `/homebrew use` puts it in force"
            )
            return note(f"📖 **{quote(file.name)}** is saved for this server. {how}.")
        outcome = await make_change(desk, asker, loaded, ChooseHomebrew(_news(file)), proposed)
        if len(file.conditions) == 1:
            outcome.reply.rows.append([Button("Look it up", ConditionInfo(next(iter(file.conditions))))])
        return outcome


@dataclass(frozen=True)
class Create(Errand):
    degrees: bool = False
    test: str = ""
    tg: int | None = None
    name: str = ""
    text: str = ""
    duration: str = ""
    penalty: str = ""
    damage: str = ""

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        loaded = await desk.load(asker.channel)
        scene, words = loaded.scene, loaded.game.words
        if loaded.table.opened:
            require_gm(scene, asker.user)
        if not self.name:
            inputs = [
                Input("name", "Name", "Hexed", required=True),
                Input("text", "What it does", "Shown in lookups", self.text, long=True),
                Input("duration", "Duration", "3 rounds, 1 minute, save ends", self.duration),
                Input("penalty", "Penalty", f"-2 {words.attack}", self.penalty),
                Input("damage", "Damage at each turn's end", "1d6 fire", self.damage),
            ]
            return Outcome(Reply(form=Form("A new condition", Create(self.degrees, self.test, self.tg), inputs)))
        dice, types = read_damage(scene, self.damage, "") if self.damage else ("", ())
        test = read_test(scene, self.test, self.tg) or Test()
        simple = Simple(
            clean(self.name),
            self.text,
            self.degrees,
            self.duration,
            self.penalty,
            dice,
            next(iter(types), ""),
            test.trait,
            test.tg,
        )
        return await Upload(simple.as_toml(loaded.game)).run(desk, asker)


@dataclass(frozen=True)
class UseHomebrew(Errand):
    name: str
    on: bool = True

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        loaded = await desk.load(asker.channel)
        require_gm(loaded.scene, asker.user)
        if not self.on:
            return await _switch_off(
                desk, asker, loaded, _find([each.name for each in loaded.table.homebrew if not each.retired], self.name)
            )
        shelf = {each.name: each for each in await desk.shelves.homebrew(asker.guild)}
        row = shelf[_find([*shelf], self.name)]
        book = Book(row.name, row.digest)
        file = await desk.library.file(asker.channel, asker.guild, book)
        if not (plan := await _put_in_force(desk, asker, loaded, book, file)):
            raise Refusal(
                f"**{quote(row.name)}** is for another game. Change to it with `/table settings game:{row.game}`."
            )
        with refusing("Together with this table's other homebrew, that file"):
            game = await desk.library.game(asker.channel, asker.guild, *plan, check=True)
        return await make_change(desk, asker, loaded, ChooseHomebrew(_news(file)), (game, plan[1]))


async def _switch_off(desk: Desk, asker: Asker, loaded: Loaded, name: str, also: str = "") -> Outcome:
    books, id_ = tuple(await _without(desk, asker, loaded, name)), loaded.table.game
    if id_ not in SHIPPED and not [
        each for each in books if (await desk.library.file(asker.channel, asker.guild, each)).id
    ]:
        raise Refusal(f"**{quote(name)}** is this table's game. Choose another with `/table settings game:…`.")
    with refusing("Without it, this table's other homebrew"):
        game = await desk.library.game(asker.channel, asker.guild, id_, books, check=True)
    news = (
        f"📕 Homebrew **{quote(name)}** is no longer in force here{also}. "
        "Anyone who has one of its conditions keeps it until it ends."
    )
    return await make_change(desk, asker, loaded, ChooseHomebrew(news), (game, books))


@dataclass(frozen=True)
class RemoveHomebrew(Errand):
    name: str

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        loaded = await desk.load(asker.channel)
        name = _find([each.name for each in await desk.shelves.homebrew(asker.guild)], self.name)
        row = await desk.shelves.book(asker.guild, squash(name))
        _may_change(row, asker)
        outcome = note(
            f"📕 **{quote(name)}** is off this server's shelf. "
            "A table that uses it keeps its copy until its GM switches it off."
        )
        if asker.user in loaded.table.gms and any(
            squash(each.name) == squash(name) and not each.retired for each in loaded.table.homebrew
        ):
            with suppress(Refusal):
                outcome = await _switch_off(desk, asker, loaded, name, ", and is off the server's shelf")
        if row:
            await desk.shelves.drop(row)
        return outcome


@dataclass(frozen=True)
class ListHomebrew(Errand):
    locks = False

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        here = {squash(each.name): each for each in (await desk.load(asker.channel)).table.homebrew if not each.retired}
        lines = []
        for row in await desk.shelves.homebrew(asker.guild):
            book = here.pop(row.key, None)
            state = "" if not book else " · in force here" + " (an older version)" * (book.digest != row.digest)
            kind = f"a whole game, `{row.game}`" if row.whole else f"for `{row.game}`" if row.game else "for any game"
            lines.append(f"{'✅' if book else '▫️'} **{quote(row.name)}** · {kind} · by <@{row.author}>{state}")
        lines += [f"✅ **{quote(book.name)}** · in force here, and only here" for book in here.values()]
        text = "\n".join(lines) or "None yet. Try `/homebrew create`, or `/homebrew download` for a file to start from."
        return Outcome(
            Reply(
                [
                    Card(
                        "📖 Homebrew",
                        text,
                        tone="info",
                        footer="/homebrew use puts one in force here, or switches it off.",
                    )
                ]
            )
        )


@dataclass(frozen=True)
class Download(Errand):
    name: str = ""

    locks = False
    anywhere = True

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        table = (await desk.load(asker.channel)).table
        shelf = [Book(each.name, each.digest) for each in await desk.shelves.homebrew(asker.guild)]
        books = {book.name: book for book in (*shelf, *table.homebrew) if not book.retired}
        games = {name: id_ for id_ in SHIPPED for name in (id_, shipped(id_).name)}
        if self.name:
            meant = {games.get(name, name) for name in candidates(self.name, {name: name for name in (*games, *books)})}
            chosen = [meant.pop() if len(meant) == 1 else _find([*games, *books], self.name)]
        else:
            own = [book.name for book in table.homebrew if not book.retired]
            whole = [name for name in own if (await desk.library.file(asker.channel, asker.guild, books[name])).id]
            chosen = [*([] if whole else [table.game]), *own]
        files = []
        for name in chosen[:10]:
            text = (
                shipped_text(name)
                if name in SHIPPED
                else await desk.shelves.text(asker.channel, asker.guild, books[name].digest)
            )
            files.append(
                (f"{re.sub('[^a-z0-9]+', '-', fold(name)).strip('-') or 'homebrew'}.toml", (text or "").encode())
            )
        return Outcome(
            Reply(
                text="Edit it in any text editor, then use `/homebrew upload`. Give your version its own `name`.",
                files=files,
            )
        )
