"""Each table's states, stored as steps that are only ever appended."""

import asyncio
import logging
import zlib
from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import bindparam, column, func, values
from sqlmodel import col, delete, select

from engine.state.creature import Creature
from engine.state.history import KEPT, Entry, Record
from engine.store.database import Database, StoreError
from engine.store.models import Pending, Step

log = logging.getLogger(__name__)
RECORD, CREATURE, ENTRY = TypeAdapter(Record), TypeAdapter(Creature), TypeAdapter(Entry)
MOST_AT_ONCE = 32
PRUNE_EVERY = 50


class Damaged(Exception):
    """A stored state can't be read."""


class Row(NamedTuple):
    channel: int
    revision: int
    wake: float
    entry: str
    state: bytes


def pack(channel: int, revision: int, wake: float, entry: Entry | None, record: Record) -> Row:
    """The state is JSON lines: the record without its creatures, then a line for each creature."""
    head = RECORD.dump_json(record, exclude_defaults=True, exclude={"table": {"creatures"}})
    # Creatures resemble their neighbours, so a small window does, and is far quicker to set up.
    squeeze = zlib.compressobj(level=1, wbits=11, memLevel=3)
    state = squeeze.compress(b"\n".join([head, *map(_line, record.table.creatures.values())])) + squeeze.flush()
    return Row(channel, revision, wake, ENTRY.dump_json(entry, exclude_defaults=True).decode() if entry else "", state)


def _line(creature: Creature) -> bytes:
    """Most creatures are as they were, and writing them out again would be most of a command's work."""
    line: bytes | None = creature.memo.get("line")
    return line or creature.memo.setdefault("line", CREATURE.dump_json(creature, exclude_defaults=True))


def unpack(state: bytes) -> Record:
    try:
        head, *lines = zlib.decompress(state).split(b"\n")
        record = RECORD.validate_json(head)
        for line in lines:
            creature = CREATURE.validate_json(line)
            record.table.creatures[creature.id], creature.memo["line"] = creature, line
        return record
    except (zlib.error, ValueError, TypeError) as error:
        raise Damaged(type(error).__name__) from error


def read_entry(text: str) -> Entry:
    try:
        return ENTRY.validate_json(text)
    except ValueError:
        return Entry(0, 0, "An unreadable change", ())


class Steps:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._queue: list[tuple[Row, asyncio.Future[bool]]] = []
        self._prunes: dict[int, tuple[int, Collection[int]]] = {}
        self._writer: asyncio.Task[None] | None = None
        self._append_sql = cache(self._compile_append)
        revision = select(func.max(Step.revision)).where(Step.channel == bindparam("channel"))
        one = (Step.channel == bindparam("channel"), Step.revision == bindparam("revision"))
        self._revision_sql = self._database.sql(revision)
        self._state_sql = self._database.sql(select(Step.state).where(*one))
        self._entry_sql = self._database.sql(select(Step.entry).where(*one))

    def _compile_append(self, count: int) -> str:
        """Inserts the rows that follow their table's newest revision, and returns their channels."""
        columns = Step.metadata.tables["step"].columns
        rows = [tuple(bindparam(f"{each.name}{n}", type_=each.type) for each in columns) for n in range(count)]
        new = values(*(column(each.name, each.type) for each in columns), name="new").data(rows).cte("new")
        newest = select(func.max(Step.revision)).where(Step.channel == new.c.channel).scalar_subquery()
        follows = new.select().where(
            new.c.revision - func.coalesce(newest, column("0", is_literal=True)) == column("1", is_literal=True)
        )
        insert = self._database.insert(Step)
        return self._database.sql(
            insert.from_select(Row._fields, follows).on_conflict_do_nothing().returning(col(Step.channel))
        )

    async def revision(self, channel: int) -> int:
        return int((await self._database.reader.run(self._revision_sql, [channel]))[0][0] or 0)

    async def record(self, channel: int, revision: int) -> Record:
        if not revision:
            return Record(1)
        rows = await self._database.reader.run(self._state_sql, [channel, revision])
        return unpack(rows[0][0] if rows else b"")

    async def entry(self, channel: int, revision: int) -> Entry:
        rows = await self._database.reader.run(self._entry_sql, [channel, revision])
        return read_entry(rows[0][0] if rows else "")

    async def append(self, row: Row, keep: Collection[int]) -> bool:
        """Returns once it is durable; False if another process got there first. Old steps go, but for `keep`."""
        done = asyncio.get_running_loop().create_future()
        self._queue.append((row, done))
        if row.revision > KEPT and (row.revision + row.channel) % PRUNE_EVERY == 0:
            self._prunes[row.channel] = (row.revision - KEPT, keep)
        self._writer = self._writer or asyncio.create_task(self._write())
        stored: bool = await asyncio.shield(done)
        return stored

    async def _write(self) -> None:
        """Whatever arrives during one commit shares the next."""
        try:
            while self._queue or self._prunes:
                batch, self._queue = self._queue[:MOST_AT_ONCE], self._queue[MOST_AT_ONCE:]
                if batch:
                    await self._commit(batch)
                if self._prunes and (not self._queue or len(self._prunes) >= MOST_AT_ONCE):
                    await self._prune()
        finally:
            self._writer = None

    async def _commit(self, batch: Sequence[tuple[Row, asyncio.Future[bool]]]) -> None:
        try:
            sql, flat = self._append_sql(len(batch)), [value for row, _ in batch for value in row]
            stored = {found[0] for found in await self._database.writer.run(sql, flat)}
        except Exception as error:  # every waiter must hear of it, whatever it is
            stored = set()
            for _, done in batch:
                done.set_exception(error)
        for row, done in batch:
            if row.channel not in stored:
                self._prunes.pop(row.channel, None)
            if not done.done():
                done.set_result(row.channel in stored)

    async def _prune(self) -> None:
        queued = {row.channel for row, _ in self._queue}
        prunes = {channel: self._prunes.pop(channel) for channel in list(self._prunes) if channel not in queued}
        await asyncio.sleep(0)  # the replies go first
        # Only integers of our own go into this text.
        terms = [
            f"(channel = {channel:d} AND revision <= {before:d} AND revision NOT IN "
            f"({','.join(f'{n:d}' for n in (0, *keep) if n <= before)}))"
            for channel, (before, keep) in prunes.items()
        ]
        try:
            for start in range(0, len(terms), 100):
                await self._database.writer.run(f"DELETE FROM step WHERE {' OR '.join(terms[start : start + 100])}", ())
        except StoreError as error:
            log.warning("Old history stays for now: %s", error)

    async def drain(self) -> None:
        if self._writer:
            await self._writer

    async def entries(self, channel: int) -> list[tuple[int, str]]:
        """Newest first."""
        query = select(Step.revision, Step.entry).where(Step.channel == channel, Step.entry != "")
        async with self._database.read() as session:
            return [
                (revision, entry) for revision, entry in await session.exec(query.order_by(col(Step.revision).desc()))
            ]

    async def states(self, channel: int) -> list[tuple[int, bytes]]:
        """Newest first."""
        query = select(Step.revision, Step.state).where(Step.channel == channel).order_by(col(Step.revision).desc())
        async with self._database.read() as session:
            return [(revision, state) for revision, state in await session.exec(query)]

    async def erase_before(self, channel: int, revision: int) -> None:
        """The requests that wait behind the table's buttons go too, since they may quote its past."""
        async with self._database.write() as session:
            await session.exec(delete(Pending).where(col(Pending.channel) == channel))
            await session.exec(delete(Step).where(col(Step.channel) == channel, col(Step.revision) < revision))
