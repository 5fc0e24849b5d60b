"""Loading a table, and committing its next state."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

from cachetools import LRUCache

from engine.base.dice import Dice
from engine.base.intent import Asker
from engine.desk.library import Library
from engine.games.game import Game
from engine.games.loader import Mistakes
from engine.rules.nudges import nudge_time
from engine.rules.scene import Scene
from engine.state.history import KEPT, Entry, Record
from engine.state.table import Table
from engine.store.channels import Channels
from engine.store.database import Database, StoreError
from engine.store.shelves import Shelves
from engine.store.steps import Damaged, Steps, pack, unpack

_THINGS_HELD = 16_000  # creatures and effects, over all the tables in memory


class Stale(Exception):
    """Another process changed the table first."""


@dataclass(frozen=True, slots=True)
class Loaded:
    revision: int
    record: Record
    game: Game

    @property
    def table(self) -> Table:
        return self.record.table

    @property
    def scene(self) -> Scene:
        return Scene(self.game, self.record.table, secrets=True)


def _weight(loaded: Loaded) -> int:
    return 10 + sum(1 + len(creature.effects) for creature in loaded.table.creatures.values())


class Desk:
    def __init__(self, database: Database, dice: Dice) -> None:
        self.database, self.dice = database, dice
        self.steps, self.channels, self.shelves = Steps(database), Channels(database), Shelves(database)
        self.library = Library(self.shelves)
        self.wakes: dict[int, float] = {}  # when each channel's nudge is due
        self._tables = LRUCache[int, Loaded](_THINGS_HELD, _weight)
        self._locks = WeakValueDictionary[int, asyncio.Lock]()

    def lock(self, channel: int) -> asyncio.Lock:
        return self._locks.setdefault(channel, asyncio.Lock())

    def forget(self, channel: int) -> None:
        self._tables.pop(channel, None)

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

    async def game_of(self, channel: int, table: Table) -> Game:
        try:
            return await self.library.game(channel, 0, table.game, table.homebrew)
        except Mistakes as error:
            raise Damaged("its game is unknown") from error

    async def commit(
        self,
        asker: Asker,
        before: Loaded,
        record: Record,
        game: Game,
        entry: Entry | None,
        texts: Mapping[str, str] = {},
    ) -> None:
        """Returns once the next revision is durable. `texts` are homebrew files that the shelf does not have."""
        channel, table, revision = asker.channel, record.table, before.revision + 1
        people = {*table.gms, *(each.player for each in table.creatures.values()), entry.user if entry else 0} - {0}
        newcomers, editions = people - record.people, {}
        if table.homebrew is not before.table.homebrew:
            for book in set(table.homebrew) - set(before.table.homebrew):
                editions[book.digest] = (
                    texts.get(book.digest) or await self.shelves.text(channel, asker.guild, book.digest) or ""
                )
        if newcomers or editions:
            await self.channels.register(channel, asker.guild, newcomers, editions)
        seen = (*record.seen[-7:], asker.interaction) if asker.interaction else record.seen
        record = replace(record, seen=seen, people=record.people | newcomers)
        row = pack(channel, revision, nudge_time(table), entry, record)
        try:
            stored = await self.steps.append(row, (*record.trail, *record.undone, *record.damaged))
        except StoreError:
            self.forget(channel)
            if not (stored := await self._landed(channel, revision, record)):
                raise
        if not stored:
            self.forget(channel)
            raise Stale
        self._tables[channel] = Loaded(revision, record, game)
        if row.wake:
            self.wakes[channel] = row.wake
        else:
            self.wakes.pop(channel, None)
        if editions and before.table.homebrew:
            await self._drop_old_editions(channel)

    async def _landed(self, channel: int, revision: int, record: Record) -> bool:
        """A commit can fail after it took effect, as when a connection drops. The database knows."""
        with suppress(StoreError, Damaged):
            return await self.steps.record(channel, revision) == record
        return False

    async def _drop_old_editions(self, channel: int) -> None:
        with suppress(StoreError, Damaged):
            states = await self.steps.states(channel)
            used = await asyncio.to_thread(
                lambda: {book.digest for _, state in states for book in unpack(state).table.homebrew}
            )
            await self.shelves.keep_editions(channel, used)


def stepped(before: Loaded, table: Table) -> Record:
    """The record of an ordinary change: one more step to undo, and none to redo."""
    trail = (*before.record.trail[-KEPT:], before.revision + 1)
    return replace(before.record, table=table, trail=trail, undone=())
