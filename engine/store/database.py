"""Connections to SQLite or PostgreSQL."""

import asyncio
import re
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, ClauseElement, RowMapping, Select, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine
from sqlmodel import SQLModel
from sqlmodel.ext.asyncio.session import AsyncSession
from sqlmodel.sql.expression import SelectOfScalar

from engine.store.errors import StoreError as StoreError
from engine.store.errors import Unsure as Unsure
from engine.store.postgres import options
from engine.store.scrubbing import Scrubber

LOCKED_FOR = 2  # seconds to wait for another process's write
_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgres": "postgresql+asyncpg", "postgresql": "postgresql+asyncpg"}

T = TypeVar("T")
Write = Callable[[AsyncSession], Awaitable[None]]  # one part of a transaction


def database_url(text: str) -> URL:
    """Takes a URL with or without its driver, or the path of a SQLite file."""
    try:
        url = make_url(text) if re.match(r"[\w+]{2,}:", text) else URL.create("sqlite", database=text)
    except (ArgumentError, ValueError):
        raise StoreError(
            "DATABASE_URL is not a URL. Examples: sqlite:///turnkeeper.db, postgresql://user@host/name"
        ) from None
    if (backend := url.get_backend_name().lower()) not in _DRIVERS:
        raise StoreError(f"DATABASE_URL names {backend}, but Turnkeeper runs on SQLite or PostgreSQL.")
    url = url.set(drivername=_DRIVERS[backend])
    if backend != "sqlite":
        return options.checked(url)
    if url.database in (None, "", ":memory:"):
        raise StoreError("DATABASE_URL names no file, so every fight would be lost. Example: sqlite:///turnkeeper.db")
    return url.set(database=str(Path(url.database or "").expanduser().absolute()))


def _tune(connection: Any, _: object) -> None:  # noqa: ANN401
    cursor, until = connection.cursor(), time.monotonic() + LOCKED_FOR
    # When several open a new file together, SQLite refuses this to all but one instead of making them wait.
    while True:
        try:
            cursor.execute("PRAGMA journal_mode=WAL")
            break
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > until:
                raise
    # FULL makes each commit durable; secure_delete overwrites what is erased.
    for pragma in ("synchronous=FULL", "secure_delete=ON", "journal_size_limit=16777216"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _reason(error: Exception) -> str:
    return str(getattr(error, "orig", None) or error) or type(error).__name__


def _cut_off(error: Exception) -> bool:
    """Whether PostgreSQL never answered: a broken connection (class 08) or a server that is going down (57P)."""
    return str(getattr(getattr(error, "orig", error), "sqlstate", None) or "08").startswith(("08", "57P"))


class Database:
    def __init__(self, url: URL) -> None:
        self.url, self.file = url, Path(url.database or "") if url.get_backend_name() == "sqlite" else None
        self.errors: tuple[type[Exception], ...] = (SQLAlchemyError, sqlite3.Error, OSError)
        if self.file:
            self.engine = create_async_engine(url, connect_args={"timeout": LOCKED_FOR}, hide_parameters=True)
            event.listen(self.engine.sync_engine, "connect", _tune)
        else:
            try:
                from engine.store.postgres import dialect, server
            except ImportError:
                raise StoreError('PostgreSQL needs its extra. In a checkout: uv tool install ".[postgres]"') from None
            self.errors += server.ERRORS
            self.engine = dialect.engine_for(options.options_of(url, LOCKED_FOR))
        # SQLite has one writer at a time, and its own way of waiting for it is to sleep.
        self.writing = asyncio.Lock() if self.file else nullcontext()
        self._scrubber = Scrubber(self.file, self.writing) if self.file else None
        self._users: list[asyncio.Task[Any] | None] = []  # those in the middle of a session
        self.reader, self.writer = DirectConnection(self, writes=False), DirectConnection(self, writes=True)

    def __str__(self) -> str:
        """Without any password."""
        return str(self.file or self.url.difference_update_query(options.SECRETS).render_as_string())

    def sql(self, statement: ClauseElement) -> str:
        """For a `DirectConnection`, which takes the parameters in the order in which they appear."""
        return str(statement.compile(dialect=self.engine.dialect))

    def insert_new(self, model: type[SQLModel]) -> sqlite.Insert | postgresql.Insert:
        """A row whose key is taken is left as it is."""
        return (sqlite.insert(model) if self.file else postgresql.insert(model)).on_conflict_do_nothing()

    @contextmanager
    def guard(self) -> Iterator[None]:
        self._users.append(task := asyncio.current_task())
        try:
            yield
        except self.errors as error:
            raise StoreError(_reason(error)) from error
        finally:
            self._users.remove(task)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncSession]:
        with self.guard():
            async with AsyncSession(self.engine) as session:
                yield session

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncSession]:
        with self.guard():
            async with self.writing, AsyncSession(self.engine, expire_on_commit=False) as session:
                connection = await session.connection()
                if self.file:  # the driver begins by itself only for a statement whose first word writes
                    await connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield session
                await session.flush()
                try:
                    await session.commit()
                except self.errors as error:
                    await connection.invalidate()  # or the pool would hand its open transaction to the next writer
                    if not self.file and _cut_off(error):
                        raise Unsure(_reason(error)) from error
                    raise

    async def get(self, model: type[T], key: object) -> T | None:
        async with self.read() as session:
            return await session.get(model, key)

    async def all(self, query: SelectOfScalar[T]) -> Sequence[T]:
        async with self.read() as session:
            return (await session.exec(query)).all()

    async def apply(self, *writes: Write) -> None:
        async with self.write() as session:
            for write in writes:
                await write(session)

    async def scrub(self) -> None:
        """After erasing: SQLite's log still holds the old pages until it is emptied, now or as soon as it can be."""
        if self._scrubber:
            await self._scrubber.scrub()

    async def stream(
        self, connection: AsyncConnection, query: Select[Any], size: int
    ) -> AsyncIterator[Sequence[RowMapping]]:
        """In batches of that size. Fetching them passes the dialect by, so it is watched here."""
        driver: Any = (await connection.get_raw_connection()).driver_connection
        rows = (await connection.stream(query)).mappings()
        while True:
            with nullcontext() if self.file else driver.watched():
                batch = await rows.fetchmany(size)
            if not batch:
                return
            yield batch

    async def close(self) -> None:
        """Work that is under way gets a moment to finish."""
        if others := {task for task in self._users if task and task is not asyncio.current_task()}:
            await asyncio.wait(others, timeout=LOCKED_FOR)
        if self._scrubber:
            await self._scrubber.close()
        await self.reader.close()
        await self.writer.close()
        await self.engine.dispose()


class DirectConnection:
    """Runs one compiled statement, as its own transaction, in one trip to the driver.

    SQLAlchemy's own execution takes several trips to aiosqlite's thread, which alone would use up a command's time.
    """

    def __init__(self, database: Database, *, writes: bool) -> None:
        self._database, self._writes = database, writes
        self._lock = database.writing if writes and database.file else asyncio.Lock()
        self._connection: AsyncConnection | None = None
        self._driver: Any = None

    async def run(self, sql: str, values: Sequence[object]) -> Sequence[Sequence[Any]]:
        """A read that is cut off is made again. A write raises Unsure, since only its caller knows if that is safe."""
        async with self._lock:
            try:
                return await self._once(sql, values)
            except Unsure:
                if self._writes:
                    raise
            try:
                return await self._once(sql, values)
            except Unsure as error:
                raise StoreError(str(error)) from error

    async def _once(self, sql: str, values: Sequence[object]) -> Sequence[Sequence[Any]]:
        database = self._database
        if not self._driver or (not database.file and self._driver.is_closed()):
            await self._connect()
        try:
            if database.file:
                rows: Sequence[Sequence[Any]] = await self._driver.execute_fetchall(sql, values)
            else:
                with self._driver.watched(values, brief=True):
                    rows = await self._driver.fetch(sql, *values)
        except database.errors as error:
            await self.close()
            raise (Unsure if not database.file and _cut_off(error) else StoreError)(_reason(error)) from error
        return rows

    async def _connect(self) -> None:
        await self.close()
        with self._database.guard():
            self._connection = await self._database.engine.connect()
            await self._connection.execution_options(isolation_level="AUTOCOMMIT")
            self._driver = (await self._connection.get_raw_connection()).driver_connection

    async def close(self) -> None:
        connection, self._connection, self._driver = self._connection, None, None
        if connection:
            with suppress(*self._database.errors):
                await connection.invalidate()
                await connection.close()


def putting(row: SQLModel) -> Write:
    async def write(session: AsyncSession) -> None:
        await session.merge(row)

    return write


def dropping(row: SQLModel) -> Write:
    async def write(session: AsyncSession) -> None:
        await session.delete(await session.merge(row))

    return write
