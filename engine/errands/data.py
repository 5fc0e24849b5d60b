"""Taking a table elsewhere, erasing it, and forgetting someone."""

import asyncio
import re
from dataclasses import dataclass, replace

from engine.base.errors import Refusal, confirm
from engine.base.intent import Asker
from engine.base.text import counted, quote
from engine.changes.change import NO_TABLE, require_gm
from engine.changes.combatants import remove
from engine.desk.desk import Desk, Loaded
from engine.desk.library import digest_of
from engine.errands.errand import Errand, check_fresh, record_play
from engine.errands.homebrew import refusing
from engine.games.loader import Mistakes, check_size, parse
from engine.rules.play import Play
from engine.rules.scene import Scene
from engine.state import export
from engine.state.history import Entry, Line, Record
from engine.state.table import Book
from engine.store.steps import Damaged, unpack
from engine.views.news import report
from engine.views.reply import Outcome, Reply, note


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
        return Outcome(Reply(text=text, files=[("turnkeeper-table.json", export.write(loaded.table, tuple(texts)))]))


def _announce(play: Play, text: str) -> None:
    """A table that has just arrived shows where it stands."""
    play.say(None, text)
    play.turn_began, play.lobby = bool(play.table.acting), not play.table.acting
    play.waiting = [prompt.id for prompt in play.table.prompts]


@dataclass(frozen=True)
class ImportTable(Errand):
    text: str

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        loaded = await desk.load(asker.channel)
        check_fresh(loaded, asker)
        if loaded.table.opened:
            require_gm(loaded.scene, asker.user)
        found = await asyncio.to_thread(export.read, self.text)
        table, texts = found.table, {digest_of(text): text for text in found.homebrew}
        with refusing("The homebrew or game of that file"):
            for text in texts.values():
                check_size(len(text.encode()))
                file, mistakes = await asyncio.to_thread(parse, text)
                if mistakes:
                    raise Mistakes(*mistakes)
                desk.library.remember(text, file)
            table.homebrew = tuple(
                Book(book.name, digest_of(text), book.retired)
                for book, text in zip(table.homebrew, found.homebrew, strict=True)
            )
            game = await desk.library.game(asker.channel, asker.guild, table.game, table.homebrew, check=True)
        if any(each.hp > Scene(game, table, secrets=True).sheet(each).max_hp for each in table.creatures.values()):
            raise Refusal("I can't import that file: a creature has more HP than its maximum.")
        if loaded.table.opened:
            here = counted(len(loaded.table.creatures), "creature")
            confirm(
                asker.answers,
                "import",
                f"This channel already has a table, with {here}. Replace it? `/undo` brings it back.",
            )
        table.gms = table.gms if asker.user in table.gms else (asker.user,)
        table.since, table.entered, table.pressed = asker.interaction, (), ()
        table.serial, table.secret_serial = (
            max(table.serial, loaded.table.serial),
            min(table.secret_serial, loaded.table.secret_serial),
        )
        # The file is an option of the command, and it holds secrets.
        play = Play(game, table, True, asker, desk.dice, title="Import a table", private=True)
        _announce(play, f"📥 A table of {quote(game.name)} was imported.")
        return await record_play(desk, loaded, play, self, texts)


@dataclass(frozen=True)
class MoveTable(Errand):
    source: str

    locks = False  # it takes two locks, in an order that can't deadlock

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        match = re.search(r"(\d{1,19})>?/?$", self.source.strip())
        row = await desk.channels.get(int(match[1])) if match and int(match[1]) < 2**63 else None
        if not row or row.guild != asker.guild:
            raise Refusal("There is no table in that channel of this server. Pick one from the list.")
        if row.id == asker.channel:
            raise Refusal(
                "The table is already here. Use this command in the channel or thread that it should move to."
            )
        first, second = sorted((row.id, asker.channel))
        async with desk.lock(first), desk.lock(second):
            require_gm((await desk.load(row.id)).scene, asker.user)
            if (await desk.load(asker.channel)).table.opened:
                raise Refusal("This channel has a table of its own. Use a new thread, or `/table delete` here first.")
            await desk.channels.move(row.id, asker.channel)
            for channel in (first, second):
                desk.forget(channel)
            desk.wakes.pop(row.id, None)
            loaded = await desk.load(asker.channel)
            play = Play(loaded.game, loaded.table.copy(), True, asker, desk.dice, title="Move the table")
            _announce(play, f"🚚 The table has moved here from <#{row.id}>.")
            entry = Entry(asker.user, asker.now, play.title, tuple(play.lines), 1)
            await desk.commit(asker, loaded, loaded.record, loaded.game, entry)
        outcome = report(play, 0)
        outcome.boards, outcome.abandoned = [asker.channel], {row.id: row.board}
        return outcome


async def _erase(desk: Desk, channel: int) -> dict[int, str]:
    """Returns the tracker that it leaves behind."""
    row = await desk.channels.get(channel)
    await desk.channels.erase(channel)
    desk.forget(channel)
    desk.wakes.pop(channel, None)
    return {channel: row.board} if row else {}


@dataclass(frozen=True)
class DeleteTable(Errand):
    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        try:
            loaded = await desk.load(asker.channel)
            if not loaded.revision:
                raise Refusal(NO_TABLE)
            if not asker.manager:
                require_gm(loaded.scene, asker.user)
        except Damaged:
            if not asker.manager:
                raise
        confirm(
            asker.answers,
            "delete",
            "Erase this table for good, with its characters and history? This can't be undone. "
            "`/table export` saves a copy first.",
        )
        outcome = Outcome(Reply(text="🗑️ This table and its history are erased.", private=False))
        outcome.abandoned = await _erase(desk, asker.channel)
        await desk.database.scrub()
        return outcome


@dataclass(frozen=True)
class ForgetMe(Errand):
    locks = False
    anywhere = True

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        rows = await desk.channels.of_person(asker.user)
        confirm(
            asker.answers,
            "forget",
            "Erase everything about you, "
            f"in every server? That is your characters and GM seats at {counted(len(rows), 'table')}, "
            "the history of those tables, your prepared encounters and your homebrew. This can't be undone.",
        )
        outcome = note("🗑️ Everything about you is erased.")
        for row in rows:
            async with desk.lock(row.id):
                outcome.abandoned |= await _forget_at(
                    desk, replace(asker, channel=row.id, guild=row.guild, interaction=0)
                )
        await desk.channels.forget(asker.user)
        await desk.database.scrub()
        outcome.boards = [row.id for row in rows if row.id not in outcome.abandoned]
        return outcome


async def _forget_at(desk: Desk, asker: Asker) -> dict[int, str]:
    try:
        loaded = await desk.load(asker.channel)
    except Damaged:
        return await _erase(desk, asker.channel)  # there is no picking one person out of it
    user, play = asker.user, Play(loaded.game, loaded.table.copy(), True, asker, desk.dice)
    table, theirs = play.table, play.owned_by(user)
    table.gms, table.entered = tuple(gm for gm in table.gms if gm != user), ()
    if not table.gms and all(each.player in (0, user) for each in table.creatures.values()):
        return await _erase(desk, asker.channel)
    names = [quote(each.name) for each in theirs]
    table.prompts = tuple(
        replace(prompt, asker=0 if prompt.asker == user else prompt.asker)
        for prompt in table.prompts
        if not any(name in doubt.question + doubt.text for doubt in prompt.doubts for name in names)
    )
    # What they caused would otherwise keep their name.
    table.creatures |= {each.id: replace(each, name="someone") for each in theirs}
    remove(play, [play[each.id] for each in theirs])
    if table.encounter and table.encounter.ended_by == user:
        table.encounter.ended_by = 0
    record = Record(1, table, (loaded.revision + 1,), people=loaded.record.people - {user})
    await desk.commit(asker, loaded, record, loaded.game, None)
    await desk.steps.erase_before(asker.channel, loaded.revision + 1)
    return {}


@dataclass(frozen=True)
class Repair(Errand):
    """Go on from the newest state that can be read. The damaged ones stay in the database."""

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        states = await desk.steps.states(asker.channel)
        for skipped, (_, state) in enumerate(states):
            try:
                record = unpack(state)
                game = await desk.game_of(asker.channel, record.table)
            except Damaged:
                continue
            if not skipped:
                raise Refusal("This table is in good order.")
            if not asker.manager:
                require_gm(Scene(game, record.table, secrets=False), asker.user)
            damaged = (*record.damaged, *(revision for revision, _ in states[:skipped]))
            text = f"🔧 The table went back {counted(skipped, 'change')}, to the last state that can be read."
            entry = Entry(asker.user, asker.now, "Repair", (Line("", text),), 1)
            await desk.commit(asker, Loaded(states[0][0], record, game), replace(record, damaged=damaged), game, entry)
            return Outcome(Reply(text=text, private=False), boards=[asker.channel])
        raise Refusal(
            "No earlier state can be read. The host can restore a backup, "
            "or someone with Manage Channels can `/table delete` it."
        )
