"""/homebrew upload: putting a file on the server's shelf."""

import asyncio

from engine.base.errors import Refusal, confirm
from engine.base.intent import Asker
from engine.base.text import quote, squash
from engine.commands.common.running import DatabaseRequest
from engine.commands.homebrew.list_download import as_file
from engine.commands.homebrew.use import books_of, chosen_books, load_as_gm, plan_with, put_in_force, refusing
from engine.games.gamefile import GameFile
from engine.games.loader import SHIPPED, homebrew_title, judge
from engine.games.mistakes import Mistakes, nearest_valid
from engine.games.parsing import salvage
from engine.replies.reply import Outcome, Reply
from engine.repository.tables import Loaded, Repository
from engine.state.table import Book
from engine.store.database import putting
from engine.store.models import Homebrew

MOST_ON_SHELF = 200


def require_author(row: Homebrew, asker: Asker, otherwise: str = "") -> None:
    if row.author != asker.user and not asker.manager:
        raise Refusal(
            f"**{quote(row.name)}** is <@{row.author}>'s. "
            f"Only they, or someone with Manage Channels, can change it.{otherwise}"
        )


async def _verified(repo: Repository, asker: Asker, loaded: Loaded, text: str) -> tuple[GameFile, bool]:
    """Checked beside what is in force here, or else against the game that it names.

    Several games may have that id. The flag says that it fits only homebrew on the shelf.
    """
    file, found = await asyncio.to_thread(salvage, text)
    table, others = loaded.table, []
    if file.extends in (None, table.game):
        others = [each for book, each in await books_of(repo, asker, table) if not book.retired]
    if file.id or file.extends in (None, table.game):
        return await asyncio.to_thread(judge, file, found, table.game, others), False
    games = {row.game: row for row in await repo.homebrew.on_shelf(asker.guild) if row.whole}
    row, first = games.get(file.game), None
    if file.game in SHIPPED:
        try:
            return await asyncio.to_thread(judge, file, found, table.game, []), False
        except Mistakes as mistakes:
            first = mistakes
    if not row:
        hint = nearest_valid(file.game, [*SHIPPED, table.game, *games])
        raise first or Mistakes(*found, f'extends: unknown game "{file.game}"{hint}')
    base = await repo.library.file(asker.channel, asker.guild, Book(row.name, row.digest))
    try:
        return await asyncio.to_thread(judge, file, found, table.game, [base]), True
    except Mistakes as mistakes:
        # It was more likely written for the game that it has fewer mistakes in.
        raise first if first and len(first.found) <= len(mistakes.found) else mistakes from None


async def shelve(repo: Repository, asker: Asker, loaded: Loaded, text: str, what: str, *, uploaded: bool) -> Outcome:
    """Save a file for the server, and put it in force here if it suits this table."""
    with refusing(what):
        file, elsewhere = await _verified(repo, asker, loaded, text)
    shelf = {row.key: row for row in await repo.homebrew.on_shelf(asker.guild)}
    # One that was shelved before a game of its name was shipped keeps its place.
    title = file.name if squash(file.name) in shelf else homebrew_title(file.name)
    if old := shelf.get(squash(title)):
        require_author(old, asker, " Give yours another name.")
        if old.whole and not file.id:
            raise Refusal(f"**{quote(old.name)}** is a whole game. Give the addition a name of its own.")
    elif len(shelf) >= MOST_ON_SHELF:
        raise Refusal(f"A server can keep {MOST_ON_SHELF} homebrew files. Remove one first.")
    in_hand = repo.library.remember(text, file)
    book = Book(title, in_hand.digest)
    plan = None if elsewhere else await plan_with(repo, asker, loaded.table, book, file)
    copies = [Book(old.name, old.digest)] if old else chosen_books(loaded.table) if plan else []
    lost = next((each for each in copies if squash(each.name) == squash(title) and each.digest != book.digest), None)
    files = []
    # Uploading one's own file again is how it is edited. Anything else may be a clash of names.
    if lost and not (uploaded and (not old or old.author == asker.user)):
        question = f"There is already {whose_file(lost.name, old, asker)}. Replace all of it with this? You get a copy."
        confirm(asker.answers, f"replace {lost.digest}", question)
        files = [await as_file(repo, asker, lost)]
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
        outcome = await put_in_force(repo, asker, loaded, book, file, plan, new=row)
    else:
        await repo.apply(asker, putting(row))
        outcome = _only_shelved(title, file)
    if files:
        add_line(outcome, "The file that it replaced is attached.")
        outcome.reply.files = files
    return outcome


def whose_file(name: str, row: Homebrew | None, asker: Asker) -> str:
    owner = "this table's" if not row else "your" if row.author == asker.user else f"<@{row.author}>'s"
    return f"{owner} homebrew **{quote(name)}**"


def add_line(outcome: Outcome, line: str) -> None:
    outcome.reply.text = f"{outcome.reply.text}\n{line}".strip()


def _only_shelved(title: str, file: GameFile) -> Outcome:
    how = (
        "To play it, choose it as the `game` of `/encounter start`"
        if file.id
        else f"It is for `{file.game}`: at a table of that game, `/homebrew use` puts it in force"
    )
    return Outcome(Reply(text=f"📖 **{quote(title)}** is saved for this server. {how}."), changed=True)


class Upload(DatabaseRequest):
    text: str

    uses_up_button = True

    async def run(self, repo: Repository, asker: Asker) -> Outcome:
        return await shelve(repo, asker, await load_as_gm(repo, asker), self.text, "That file", uploaded=True)
