"""/homebrew use: putting homebrew in force at a table, and switching it off."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.matching import name_meant, unknown
from engine.base.text import counted, echo, listed, quote, squash
from engine.commands.common.change import Change, require_gm
from engine.commands.common.running import DatabaseRequest, make_change
from engine.commands.condition.lookup import ConditionInfo
from engine.commands.table.game import adopt_rules
from engine.games.game import Game
from engine.games.gamefile import GameFile
from engine.games.loader import SHIPPED, homebrew_title
from engine.games.mistakes import Mistakes
from engine.replies.reply import Button, Outcome
from engine.repository.tables import Loaded, Repository
from engine.rules.draft import Draft
from engine.state.table import MOST_BOOKS, Book, Table
from engine.store.database import Write, putting
from engine.store.models import Homebrew

_MOST_SHOWN = 100
Shelved = tuple[Book, GameFile]
Plan = tuple[Game, tuple[Book, ...]]


@contextmanager
def refusing(what: str) -> Iterator[None]:
    try:
        yield
    except Mistakes as mistakes:
        found = [f"• {quote(each)}" for each in mistakes.found]
        count = f"over {_MOST_SHOWN} mistakes" if found[_MOST_SHOWN:] else counted(len(found), "mistake")
        raise Refusal("\n".join([f"{what} has {count}, so nothing was changed:", *found[:_MOST_SHOWN]])) from None


def find_name(names: Sequence[str], typed: str, where: str = "on this server") -> str:
    titled = (name for name in names if squash(homebrew_title(name)) == squash(typed) != squash(name))
    if not (found := name_meant(typed, names) or next(titled, "")):
        hint = " `/homebrew list` shows what there is."
        raise unknown(f"There is no homebrew {echo(typed)} {where}.", typed, names, hint)
    return found


async def load_as_gm(repo: Repository, asker: Asker) -> Loaded:
    """Where there is no table yet, the asker would be its GM."""
    loaded = await repo.load(asker.channel)
    if loaded.table.opened:
        require_gm(loaded.view, asker.user)
    return loaded


async def books_of(repo: Repository, asker: Asker, table: Table) -> list[Shelved]:
    return [(book, await repo.library.file(asker.channel, asker.guild, book)) for book in table.homebrew]


def _in_use(table: Table) -> set[str]:
    effects = [effect for creature in table.creatures.values() for effect in creature.effects]
    held = [effect.held.effect for effect in effects if effect.held]
    return {effect.condition for effect in (*effects, *held)}


def chosen_books(table: Table) -> list[Book]:
    """Those in force, and those that wait for their game."""
    return [book for book in table.homebrew if not book.retired or book.digest in table.settings.waiting]


def _arranged(table: Table, live: Sequence[Shelved], off: Sequence[Shelved], changed: str) -> tuple[Book, ...]:
    """A file that is `off` lingers while someone has a condition that no newer file defines.

    One that waits for its game goes on waiting, unless it has the name that is being `changed`.
    """
    waiting = [book for book in chosen_books(table) if book.retired]
    needed = _in_use(table) - {each.key for _, file in live for each in file.conditions.values()}
    lingering: list[Book] = []
    for book, file in reversed(off):
        if book not in waiting and (keys := needed & {each.key for each in file.conditions.values()}):
            needed -= keys
            lingering.insert(0, replace(book, retired=True))
    waiting = [book for book in waiting if squash(book.name) != squash(changed)]
    return (*waiting, *lingering[-MOST_BOOKS:], *(book for book, _ in live))


async def plan_with(repo: Repository, asker: Asker, table: Table, book: Book, file: GameFile) -> Plan | None:
    """The table's game and homebrew with this file among them, or None if it is for another game."""
    game = file.game or table.game
    if game != table.game and (table.opened or not (file.id or game in SHIPPED)):
        return None
    live, off = list[Shelved](), list[Shelved]()
    for old, old_file in await books_of(repo, asker, table):
        replaced = squash(old.name) == squash(book.name) or (file.id and old_file.id)
        if replaced and old_file.id and not (file.id or old.retired):
            raise Refusal(f"**{quote(old.name)}** is this table's game. Give the addition a name of its own.")
        (off if old.retired or replaced else live).append((old, old_file))
    if sum(squash(each.name) != squash(book.name) for each in chosen_books(table)) >= MOST_BOOKS:
        raise Refusal(f"A table can have {MOST_BOOKS} homebrew files in force. Switch one off with `/homebrew use`.")
    books = _arranged(table, [*live, (book, file)], off, book.name)
    with refusing("Together with this table's other homebrew, it"):
        return await repo.library.game(asker.channel, asker.guild, game, books, check=True), books


async def put_in_force(
    repo: Repository,
    asker: Asker,
    loaded: Loaded,
    book: Book,
    file: GameFile,
    plan: Plan,
    *,
    new: Homebrew | None = None,
) -> Outcome:
    """A file that is `new` goes on the shelf in the same commit."""
    names = [each.name for each in file.conditions.values()]
    news = f"📖 Homebrew **{quote(book.name)}** is in force here"
    if names and names != [file.name]:
        news += f": {quote(listed(names)) if len(names) <= 12 else counted(len(names), 'condition')}"
    known = loaded.game.conditions.keys() - loaded.game.retired if plan[0].id == loaded.game.id else ()
    if (replaced := [each.name for each in file.conditions.values() if each.key in known]) and not file.id:
        which = quote(listed(replaced)) if len(replaced) <= 12 else counted(len(replaced), "condition")
        news += f". It replaces the earlier rules of {which}"
    if file.tables and not file.id:
        news += f". Tables to roll on: {quote(listed(file.tables))}"
    texts, writes = ({new.digest: new.text}, [putting(new)]) if new else ({}, [])
    outcome = await make_change(repo, asker, loaded, ChooseHomebrew(news=f"{news}."), plan, texts=texts, writes=writes)
    if len(names) == 1:
        outcome.reply.rows.append([Button("Look it up", ConditionInfo(name=names[0]))])
    return outcome


async def switch_off(
    repo: Repository, asker: Asker, loaded: Loaded, name: str, *, writes: Sequence[Write] = ()
) -> Outcome:
    table, live, off = loaded.table, list[Shelved](), list[Shelved]()
    for book, file in await books_of(repo, asker, table):
        (off if book.retired or squash(book.name) == squash(name) else live).append((book, file))
    if table.game not in SHIPPED and not any(file.id for _, file in live):
        raise Refusal(f"**{quote(name)}** is this table's game. Choose another with `/table settings game:…`.")
    books = _arranged(table, live, off, name)
    with refusing("Without it, this table's other homebrew"):
        game = await repo.library.game(asker.channel, asker.guild, table.game, books, check=True)
    # It is said whether or not anyone has one, since that may be a secret.
    lingers = " Anyone who has a condition that it added keeps that until it ends."
    news = f"📕 Homebrew **{quote(name)}** is no longer in force here.{lingers if table.creatures else ''}"
    if game.name != loaded.game.name:
        news += f" This table now plays {quote(game.name)}."
    return await make_change(repo, asker, loaded, ChooseHomebrew(news=news), (game, books), writes=writes)


class UseHomebrew(DatabaseRequest):
    name: str
    on: bool = True

    uses_up_button = True

    async def run(self, repo: Repository, asker: Asker) -> Outcome:
        loaded = await load_as_gm(repo, asker)
        if not self.on:
            names = [book.name for book in chosen_books(loaded.table)]
            return await switch_off(repo, asker, loaded, find_name(names, self.name, "in force here"))
        shelf = {row.name: row for row in await repo.homebrew.on_shelf(asker.guild)}
        row = shelf[find_name([*shelf], self.name)]
        if (book := Book(row.name, row.digest)) in loaded.table.homebrew:
            raise Refusal(f"**{quote(row.name)}** is already in force here. Add `on:False` to switch it off.")
        file = await repo.library.file(asker.channel, asker.guild, book)
        if not (plan := await plan_with(repo, asker, loaded.table, book, file)):
            game = quote(homebrew_title(row.name) if row.whole else row.game)
            raise Refusal(f"This table plays {quote(loaded.game.name)}. First choose {game} in `/table settings`.")
        return await put_in_force(repo, asker, loaded, book, file, plan)


class ChooseHomebrew(Change):
    news: str

    who = "gm"
    opens = True

    def apply(self, draft: Draft) -> None:
        adopt_rules(draft)
        draft.title = "Change homebrew"
        draft.say(None, self.news)
