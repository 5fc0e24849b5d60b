"""Taking a table elsewhere: as a file, or straight to another channel."""

import asyncio
import re
from dataclasses import dataclass

from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.text import counted, listed, quote
from engine.changes.change import require_gm
from engine.desk.desk import Desk
from engine.desk.library import check_total, digest_of
from engine.errands.errand import Errand, check_fresh, confirm_loss, record_play
from engine.errands.homebrew import load_as_gm, refusing
from engine.games.game import Game
from engine.games.parsing import check_size, parse
from engine.rules.play import Play
from engine.rules.scene import Scene
from engine.state import export
from engine.state.history import Entry
from engine.state.table import Book
from engine.store.channels import moving
from engine.store.models import Channel
from engine.views.news import report
from engine.views.reply import Outcome, Reply

_NONE_THERE = "There is no table in that channel of this server. Pick one from the list."


@dataclass(frozen=True)
class ExportTable(Errand):
    locks = False

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        loaded = await desk.load(asker.channel)
        require_gm(loaded.scene, asker.user)
        texts = [
            await desk.shelves.text(asker.channel, asker.guild, book.digest) or "" for book in loaded.table.homebrew
        ]
        text = "The whole table, secrets included. `/table import` opens it in any channel."
        file = await asyncio.to_thread(export.write, loaded.table, tuple(texts))
        return Outcome(Reply(text=text, files=[("turnkeeper-table.json", file)]))


def announce(play: Play, text: str) -> None:
    """A table that has just arrived shows where it stands."""
    play.say(None, text)
    play.turn_began, play.lobby = bool(play.table.acting), bool(play.table.encounter and not play.table.acting)
    play.waiting = [prompt.id for prompt in play.table.prompts]


@dataclass(frozen=True)
class ImportTable(Errand):
    text: str

    uses_up_button = True

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        loaded = await load_as_gm(desk, asker)
        check_fresh(loaded, asker)
        found = await asyncio.to_thread(export.read, self.text)
        table = found.table
        with refusing("The game or homebrew in that file"):
            game = await _game_of(desk, asker, found)
        if await asyncio.to_thread(_overhealed, Scene(game, table, secrets=True)):
            raise export.refusal("a creature has more HP than its maximum")
        if loaded.table.opened:
            here = counted(len(loaded.table.creatures), "creature")
            confirm_loss(
                loaded,
                asker,
                "import",
                f"This channel already has a table, with {here}. Replace it? `/undo` brings it back.",
            )
            table.gms = loaded.table.gms  # the file's may have lost their seats since
        elif asker.user not in table.gms:
            table.gms = (asker.user,)
        table.since, table.entered, table.pressed = asker.interaction, (), ()
        table.serial, table.secret_serial = (
            max(table.serial, loaded.table.serial),
            min(table.secret_serial, loaded.table.secret_serial),
        )
        # The file is an option of the command, and it holds secrets.
        play = Play(game, table, True, asker, desk.dice, title="Import a table", private=True)
        gms = listed(f"<@{gm}>" for gm in table.gms)
        announce(play, f"📥 A table of {quote(game.name)} was imported. GM: {gms}.")
        return await record_play(desk, loaded, play, texts={digest_of(text): text for text in found.homebrew})


async def _game_of(desk: Desk, asker: Asker, found: export.Export) -> Game:
    """Its homebrew is checked as an upload would be, and its digests are worked out anew."""
    check_total(sum(len(text.encode()) for text in found.homebrew))
    table, books = found.table, []
    for book, text in zip(table.homebrew, found.homebrew, strict=True):
        check_size(len(text.encode()))
        file = await asyncio.to_thread(parse, text)
        books.append(Book(book.name or file.name, desk.library.remember(text, file), book.retired))
    table.homebrew = tuple(books)
    return await desk.library.game(asker.channel, asker.guild, table.game, table.homebrew, check=True)


def _overhealed(scene: Scene) -> bool:
    return any(creature.hp > scene.sheet(creature).max_hp for creature in scene.creatures)


@dataclass(frozen=True)
class MoveTable(Errand):
    source: str  # a channel's id, mention or link
    named: tuple[int, ...] = ()  # the channels that have `source` as their name

    locks = False  # it takes two locks, in an order that can't deadlock

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        row = await self._find(desk, asker)
        if row.id == asker.channel:
            raise Refusal(
                "The table is already here. Use this command in the channel or thread that it should move to."
            )
        first, second = sorted((row.id, asker.channel))
        async with desk.lock(first), desk.lock(second):
            if not (loaded := await desk.load(row.id)).table.opened:
                raise Refusal(_NONE_THERE)
            require_gm(loaded.scene, asker.user)
            if (await desk.load(asker.channel)).table.opened:
                raise Refusal("This channel has a table of its own. Use a new thread, or `/table delete` here first.")
            play = Play(loaded.game, loaded.table.copy(), True, asker, desk.dice, title="Move the table")
            announce(play, f"🚚 The table has moved here from <#{row.id}>.")
            outcome = report(play, 0)
            entry = Entry(asker.user, asker.now, play.title, tuple(play.lines), 1)
            record = loaded.record.arriving(asker.interaction, afresh=True)
            try:
                await desk.commit(asker, loaded, record, loaded.game, entry, writes=[moving(row.id, asker.channel)])
            finally:
                desk.forget(row.id)
            desk.wakes.pop(row.id, None)
        outcome.boards, outcome.abandoned = [asker.channel], {row.id: row.board}
        return outcome

    async def _find(self, desk: Desk, asker: Asker) -> Channel:
        match = re.fullmatch(r"(?:<#|\S*/channels/\d+/)?(\d{1,19})(?:[>/]\S*)?", self.source.strip())
        ids = self.named or ([int(match[1])] if match and int(match[1]) < 2**63 else [])
        rows = [row for id_ in ids if (row := await desk.channels.get(id_)) and row.guild == asker.guild]
        if rows[1:]:
            which = listed((f"<#{row.id}>" for row in rows), "or")
            raise Refusal(f"That could be {which}. Pick one from the list, or paste its link.")
        if not rows:
            raise Refusal(_NONE_THERE)
        return rows[0]
