"""/homebrew remove."""

from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.text import quote, squash
from engine.commands.common.change import require_gm
from engine.commands.common.running import DatabaseRequest
from engine.commands.homebrew.list_download import as_file
from engine.commands.homebrew.upload import add_line, require_author, whose_file
from engine.commands.homebrew.use import chosen_books, find_name, switch_off
from engine.replies.reply import Outcome, Reply
from engine.repository.tables import Loaded, Repository
from engine.state.table import Book
from engine.store.database import dropping
from engine.store.models import Homebrew


class RemoveHomebrew(DatabaseRequest):
    name: str
    digest: str = ""  # of the file whose removal was confirmed

    uses_up_button = True

    async def run(self, repo: Repository, asker: Asker) -> Outcome:
        loaded = await repo.load(asker.channel)
        here = {squash(book.name): book for book in chosen_books(loaded.table)}
        shelf = {row.key: Book(row.name, row.digest) for row in await repo.homebrew.on_shelf(asker.guild)}
        books = {book.name: book for book in (here | shelf).values()}
        book = books.get(self.name) if self.digest else books[find_name([*books], self.name)]
        if not book or self.digest not in ("", book.digest):
            raise Refusal(f"**{quote(self.name)}** has changed or gone since you were asked, so nothing was removed.")
        if row := await repo.homebrew.book(asker.guild, squash(book.name)):
            require_author(row, asker, " `/homebrew use on:False` switches it off at your own table.")
        else:
            require_gm(loaded.view, asker.user)
        if not self.digest and (squash(self.name) != squash(book.name) or (row and row.author != asker.user)):
            question = f"Remove {whose_file(book.name, row, asker)}? You get a copy."
            raise Refusal(question, {"Confirm": RemoveHomebrew(name=book.name, digest=book.digest)})
        copy = await as_file(repo, asker, book)
        if row:
            outcome = await _unshelve(repo, asker, loaded, row, used=row.key in here)
        else:
            outcome = await switch_off(repo, asker, loaded, book.name)
        add_line(outcome, "`/homebrew upload` takes the attached copy back.")
        outcome.reply.files = [copy]
        return outcome


async def _unshelve(repo: Repository, asker: Asker, loaded: Loaded, row: Homebrew, *, used: bool) -> Outcome:
    gone, needed = f"📕 **{quote(row.name)}** is off this server's shelf.", ""
    if used and asker.user in loaded.table.gms:
        try:
            outcome = await switch_off(repo, asker, loaded, row.name, writes=[dropping(row)])
        except Refusal:
            needed = " This table still needs it."
        else:
            add_line(outcome, gone)
            return outcome
    await repo.apply(asker, dropping(row))
    text = f"{gone} A table that uses it keeps its own copy until its GM switches it off.{needed}"
    return Outcome(Reply(text=text), changed=True)
