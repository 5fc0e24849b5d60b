"""Each table's states, stored as steps that are only ever appended."""

import asyncio
import logging
from collections.abc import Collection, Iterable, Sequence
from functools import cache

from sqlalchemy import bindparam, column, func, values
from sqlmodel import col, select, update
from sqlmodel.ext.asyncio.session import AsyncSession

from engine.state.creature import Creature
from engine.state.history import KEPT, Entry, Record
from engine.state.table import Table
from engine.store.database import Database, StoreError, Unsure, Write
from engine.store.models import Step
from engine.store.packing import StepRow, read_entry, unpack

log = logging.getLogger(__name__)
MOST_AT_ONCE = 32
PRUNE_EVERY = 50


class Steps:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._queue: list[tuple[StepRow, asyncio.Future[bool]]] = []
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
        insert = self._database.insert_new(Step).from_select(StepRow._fields, follows)
        return self._database.sql(insert.returning(col(Step.channel)))

    async def revision(self, channel: int) -> int:
        return int((await self._database.reader.run(self._revision_sql, [channel]))[0][0] or 0)

    async def record(self, channel: int, revision: int) -> Record:
        if not revision:
            return Record(1)
        return unpack(await self._state(channel, revision))

    async def _state(self, channel: int, revision: int) -> bytes:
        rows = await self._database.reader.run(self._state_sql, [channel, revision])
        state: bytes = rows[0][0] if rows else b""
        return state

    async def tables(self, channel: int, revisions: Iterable[int]) -> dict[int, Table]:
        read = dict[bytes, Creature]()
        return {each: unpack(await self._state(channel, each), read).table if each else Table() for each in revisions}

    async def entry(self, channel: int, revision: int) -> Entry:
        rows = await self._database.reader.run(self._entry_sql, [channel, revision])
        return read_entry(rows[0][0] if rows else "")

    async def append(self, row: StepRow, keep: Collection[int]) -> bool:
        """Returns once it is durable; False if another process got there first. Old steps go, but for `keep`."""
        done: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._queue.append((row, done))
        self._start_writer([row], keep)
        return await done

    async def append_with(self, writes: Sequence[Write], rows: Sequence[StepRow], keep: Collection[int] | None) -> bool:
        """Like `append`, for several rows and the writes that come before them. All are stored, or none.

        With no `keep`, every old step stays.
        """
        async with self._database.write() as session:
            for write in writes:
                await write(session)
            connection = await session.connection()
            for row in rows:
                if not (await connection.exec_driver_sql(self._append_sql(1), tuple(row))).all():
                    await session.rollback()
                    return False
        if keep is not None:
            self._start_writer(rows, keep)
        return True

    def _start_writer(self, rows: Sequence[StepRow], keep: Collection[int]) -> None:
        """It stores what is queued, and now and then prunes the steps before these."""
        for row in rows:
            if row.revision > KEPT and (row.revision + row.channel) % PRUNE_EVERY == 0:
                self._prunes[row.channel] = (row.revision - KEPT, keep)
        self._writer = self._writer or asyncio.create_task(self._write())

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

    async def _commit(self, batch: Sequence[tuple[StepRow, asyncio.Future[bool]]]) -> None:
        fault: Exception | None = None
        try:
            stored = await self._insert_surely([row for row, _ in batch])
        except Exception as error:  # every waiter must hear of it, whatever it is
            stored, fault = set(), error
        for row, done in batch:
            if row.channel not in stored:
                self._prunes.pop(row.channel, None)
            if done.cancelled():
                continue
            if fault:
                done.set_exception(fault)
            else:
                done.set_result(row.channel in stored)

    async def _insert(self, rows: Sequence[StepRow]) -> set[int]:
        flat = [value for row in rows for value in row]
        return {found[0] for found in await self._database.writer.run(self._append_sql(len(rows)), flat)}

    async def _insert_surely(self, rows: Sequence[StepRow]) -> set[int]:
        """A revision can be stored only once, so it is safe to send again when its connection has broken."""
        try:
            return await self._insert(rows)
        except Unsure as unsure:
            try:
                stored = await self._insert(rows)
                # What is turned away now was stored by the first try, or else by another process.
                return {row.channel for row in rows if row.channel in stored or await self._has(row)}
            except StoreError as error:
                raise unsure from error

    async def _has(self, row: StepRow) -> bool:
        entries = await self._database.reader.run(self._entry_sql, [row.channel, row.revision])
        return [each[0] for each in entries] == [row.entry] and await self._state(
            row.channel, row.revision
        ) == row.state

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

    async def entries(self, channel: int, first: int) -> Sequence[str]:
        """From that revision on, newest first."""
        query = select(Step.entry).where(Step.channel == channel, Step.revision >= first, Step.entry != "")
        return await self._database.all(query.order_by(col(Step.revision).desc()))

    async def rows(self, channel: int) -> list[StepRow]:
        """Newest first."""
        query = select(Step.revision, Step.wake, Step.entry, Step.state).where(Step.channel == channel)
        async with self._database.read() as session:
            return [StepRow(channel, *found) for found in await session.exec(query.order_by(col(Step.revision).desc()))]


def rewriting(rows: Sequence[StepRow]) -> Write:
    """Only erasing changes a step. A new one has to follow, so that no process goes on from what it has in memory."""

    async def write(session: AsyncSession) -> None:
        for row in rows:
            this = update(Step).where(col(Step.channel) == row.channel, col(Step.revision) == row.revision)
            await session.exec(this.values(entry=row.entry, state=row.state))

    return write
