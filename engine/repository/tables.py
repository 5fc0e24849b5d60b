"""Loading a table, and committing its next state."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from operator import attrgetter
from weakref import WeakValueDictionary

from cachetools import LRUCache

from engine.base.dice import Dice
from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.derived.nudges import nudge_time
from engine.derived.view import TableView
from engine.games.game import Game
from engine.games.mistakes import Mistakes
from engine.repository.library import Library
from engine.repository.renamed import follow_renames
from engine.repository.workload import beside_others
from engine.state.history import KEPT, Entry, Record
from engine.state.table import Table
from engine.store.bestiary import Bestiaries
from engine.store.channels import Channels
from engine.store.database import Database, StoreError, Write
from engine.store.homebrew import HomebrewFiles
from engine.store.models import Channel, Pending
from engine.store.packing import Damaged, StepRow, Unstorable, pack, unpack, within_limits
from engine.store.pending import PendingRequests, releasing
from engine.store.steps import Steps

_THINGS_HELD = 16_000  # creatures, effects, prompts and homebrew rules, over all the tables in memory


class Stale(Exception):
    """Another process changed the table first."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Answerer(Asker):
    """Someone who pressed a button that is good for one press. It is used up along with the change that it makes."""

    question: Pending


@dataclass(slots=True)
class Loaded:
    revision: int
    record: Record
    game: Game
    weight: int = field(init=False)  # how much memory it takes

    def __post_init__(self) -> None:
        # A table keeps its game in memory, and one with homebrew has a game of its own.
        own_game = self.game.weight if self.table.homebrew else 0
        self.weight = min(10 + self.table.size + own_game, _THINGS_HELD)

    @property
    def table(self) -> Table:
        return self.record.table

    @property
    def view(self) -> TableView:
        return TableView(self.game, self.record.table, secrets=True)


class Repository:
    def __init__(self, database: Database, dice: Dice) -> None:
        self.database, self.dice = database, dice
        self.steps, self.channels, self.homebrew = Steps(database), Channels(database), HomebrewFiles(database)
        self.pending, self.bestiaries = PendingRequests(database), Bestiaries(database)
        self.library = Library(self.homebrew)
        self.wakes: dict[int, float] = {}  # when each channel's nudge is due
        self._tables = LRUCache[int, Loaded](_THINGS_HELD, attrgetter("weight"))
        self._locks = WeakValueDictionary[int, asyncio.Lock]()

    def lock(self, channel: int) -> asyncio.Lock:
        return self._locks.setdefault(channel, asyncio.Lock())

    def forget(self, channel: int) -> None:
        self._tables.pop(channel, None)

    def wake_at(self, channel: int, time: float) -> None:
        """0 for never."""
        if time:
            self.wakes[channel] = time
        else:
            self.wakes.pop(channel, None)

    async def load(self, channel: int, *, trusting: bool = False) -> Loaded:
        """A change can be `trusting` of what is in memory, since its commit fails if that was out of date."""
        held = self._tables.get(channel)
        if held and trusting:
            return held
        revision = await self.steps.revision(channel)
        if held and held.revision == revision:
            return held
        record = await self.steps.record(channel, revision)
        loaded = Loaded(revision, record, await self.game_of(channel, record.table))
        if self._tables.get(channel) is held:  # else a commit has overtaken this reading
            self._tables[channel] = loaded
        return loaded

    async def tables_of(self, person: int, guild: int = 0) -> AsyncIterator[tuple[Channel, Loaded]]:
        """Those where they have had a seat, in that server or in any. A damaged one is passed over."""
        for row in await self.channels.of_person(person):
            with suppress(Damaged):
                if guild in (0, row.guild) and (loaded := await self.load(row.id)).table.opened:
                    yield row, loaded

    async def view_of(self, asker: Asker, loaded: Loaded, wanted_game: str) -> TableView:
        """Under the rules of another game, if the request names one."""
        if not wanted_game:
            return loaded.view
        game, _ = await self.library.choose(asker.channel, asker.guild, loaded.table, wanted_game)
        return TableView(game, loaded.table, secrets=True)

    async def game_of(self, channel: int, table: Table) -> Game:
        """For a table that was just read. It takes on the present names of any conditions that were renamed."""
        try:
            game = await self.library.game(channel, 0, table.game, table.homebrew)
        except Mistakes as error:
            raise Damaged("its game is unknown") from error
        await beside_others(table, follow_renames, table, game)
        return game

    async def commit(
        self,
        asker: Asker,
        before: Loaded,
        record: Record,
        game: Game,
        entry: Entry | None,
        texts: Mapping[str, str] = {},
        *,
        beneath: tuple[Entry, Record] | None = None,
        writes: Sequence[Write] = (),
    ) -> None:
        """Returns once the next revision is durable. `texts` are homebrew files that the shelf does not have.

        A step `beneath` it takes the revision before. That and `writes` are stored with it, or nothing is.
        """
        channel, table, revision = asker.channel, record.table, before.revision + (2 if beneath else 1)
        people = {*table.gms, *(each.player for each in table.creatures.values()), entry.user if entry else 0} - {0}
        newcomers, editions = people - record.people, await self._editions(asker, before.table, table, texts)
        if newcomers or editions:
            writes = [*writes, self.channels.registering(channel, asker.guild, newcomers, editions)]
        writes = [*_using_up(asker), *writes]
        seen = (*record.seen[-7:], asker.interaction) if asker.interaction else record.seen
        record = replace(record, seen=seen, people=record.people | newcomers)
        if table.since != before.table.since:
            record = record.arriving(asker.interaction, afresh=not before.revision)
        if entry and table.gms != before.table.gms:
            entry = replace(entry, gms=table.gms)
        rows = [_row(channel, revision - 1, *beneath, before)] if beneath else []
        rows.append(await beside_others(table, _row, channel, revision, entry, record, before))
        after = Loaded(revision, record, game)
        await self._store(writes, rows, record)
        self._tables[channel] = after
        self.wake_at(channel, rows[-1].wake)
        if editions and before.table.homebrew:
            await self._drop_old_editions(channel)

    async def apply(self, asker: Asker, write: Write) -> None:
        """For what is stored beyond any table."""
        await self.database.apply(*_using_up(asker), write)

    async def _editions(self, asker: Asker, old: Table, new: Table, texts: Mapping[str, str]) -> dict[str, str]:
        """The text of each homebrew file that comes into force."""
        books = () if new.homebrew is old.homebrew else set(new.homebrew) - set(old.homebrew)
        return {
            book.digest: texts.get(book.digest) or await self.homebrew.text(asker.channel, asker.guild, book.digest)
            for book in books
        }

    async def _store(self, writes: Sequence[Write], rows: Sequence[StepRow], record: Record) -> None:
        row, keep = rows[-1], (*record.trail, *record.undone, *record.damaged)
        try:
            if writes or len(rows) > 1:
                stored = await self.steps.append_with(writes, rows, keep)
            else:
                stored = await self.steps.append(row, keep)
        except StoreError:
            self.forget(row.channel)
            if not (stored := await self._landed(row.channel, row.revision, record)):
                raise
        if not stored:
            self.forget(row.channel)
            raise Stale

    async def _landed(self, channel: int, revision: int, record: Record) -> bool:
        """A commit can fail after it took effect, as when a connection drops. The database knows."""
        with suppress(StoreError, Damaged):
            return await self.steps.record(channel, revision) == record
        return False

    async def _drop_old_editions(self, channel: int) -> None:
        with suppress(StoreError, Damaged):
            rows = await self.steps.rows(channel)
            used = await asyncio.to_thread(
                lambda: {book.digest for row in rows for book in unpack(row.state).table.homebrew}
            )
            await self.homebrew.keep_editions(channel, used)


def _using_up(asker: Asker) -> list[Write]:
    return [releasing(asker.question)] if isinstance(asker, Answerer) else []


def _row(channel: int, revision: int, entry: Entry | None, record: Record, before: Loaded) -> StepRow:
    """A new state must keep within the limits, unless it follows one that was beyond them already."""
    wake, new = nudge_time(record.table), record.trail[-1] == revision
    try:
        try:
            return pack(channel, revision, wake, entry, record, limited=new)
        except Unstorable:
            if within_limits(before.record):
                raise
            return pack(channel, revision, wake, entry, record, limited=False)
    except Unstorable as at_fault:
        raise Refusal(
            f"That is more than I can store as `{at_fault}`, so nothing changed. Try something shorter or smaller."
        ) from None


def stepped(before: Loaded, table: Table) -> Record:
    """The record of an ordinary change: one more step to undo, and none to redo."""
    record, revision = before.record, before.revision + 1
    first = record.first if before.table.opened else revision
    return replace(record, table=table, trail=(*record.trail[-KEPT:], revision), undone=(), first=first)
