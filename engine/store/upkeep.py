"""Migrating, backing up and copying a database."""

import asyncio
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

from sqlalchemy import Connection, MetaData, func, inspect, select, text
from sqlmodel import SQLModel

from engine.store import models  # noqa: F401  (fills the metadata)
from engine.store.database import Database, StoreError, database_url

HEAD = "0001"  # known without loading alembic, which takes time and memory that most starts don't need
_MIGRATING = 0x7475726E  # PostgreSQL's lock, for shards that start together


def _version(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.execute(text("SELECT version_num FROM alembic_version")).scalar()


def _bring_up_to_date(connection: Connection) -> None:
    if _version(connection):
        upgrade(connection)
        return
    # A test shows that this gives what the migrations give.
    SQLModel.metadata.create_all(connection)
    connection.execute(text("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)"))
    connection.execute(text("INSERT INTO alembic_version VALUES (:head)"), {"head": HEAD})


def upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("engine.store") / "migrations").replace("%", "%%"))
    command.upgrade(config, "head")


async def version(database: Database) -> str | None:
    """Refuses a database from a newer release."""
    with database.guard():
        async with database.engine.connect() as connection:
            found = await connection.run_sync(_version)
    if found and not (found.isdigit() and found <= HEAD):
        raise StoreError(
            f"This database is from a newer Turnkeeper (format {found}; this one knows {HEAD}). "
            "Upgrade Turnkeeper, or restore a backup."
        )
    return found


async def migrate(database: Database, backups: Path) -> Path | None:
    """Create or upgrade the database. Returns the backup that was taken first, if there was anything to back up."""
    with database.guard():
        if database.file:
            database.file.parent.mkdir(parents=True, exist_ok=True)
        if (found := await version(database)) == HEAD:
            return None
        saved = await backup(database, backup_path(database, backups, f"format-{found}")) if found else None
        async with database.engine.connect() as connection:
            lock = "BEGIN IMMEDIATE" if database.file else f"SELECT pg_advisory_xact_lock({_MIGRATING})"
            await connection.exec_driver_sql(lock)
            await connection.run_sync(_bring_up_to_date)
            await connection.commit()
    return saved


def backup_path(database: Database, folder: Path, label: str = "backup") -> Path:
    stem = database.file.stem if database.file else "turnkeeper"
    return (database.file.parent if database.file else folder) / f"{stem}-{label}-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"


def _copy_file(source: Path, destination: Path) -> None:
    with closing(sqlite3.connect(source, timeout=30)) as connection:
        connection.execute("VACUUM INTO ?", [str(destination)])


async def backup(database: Database, path: Path) -> Path:
    """A consistent copy, as a SQLite file whichever the source is. The bot may be running."""
    if await asyncio.to_thread(path.exists):
        raise StoreError(f"{path} already exists. Choose another name.")
    with database.guard():
        path.parent.mkdir(parents=True, exist_ok=True)
        if database.file:
            await asyncio.to_thread(_copy_file, database.file, path)
            return path
        target = Database(database_url(str(path)))
        try:
            await copy(database, target)
        finally:
            await target.close()
    return path


async def copy(source: Database, target: Database) -> int:
    """Copy one snapshot of everything into an empty database, in the source's own format. Returns how many rows."""
    rows, metadata = 0, MetaData()
    with source.guard(), target.guard():
        async with source.engine.connect() as reading, target.engine.begin() as writing:
            if source.file:
                await reading.exec_driver_sql("BEGIN")
            else:
                await reading.execution_options(isolation_level="REPEATABLE READ")
            await reading.run_sync(metadata.reflect)
            tables = [
                table
                for name, table in metadata.tables.items()
                if name in (*SQLModel.metadata.tables, "alembic_version")
            ]
            ready = await writing.run_sync(_version)
            for table in tables:
                if not ready:
                    for column in table.columns:
                        column.type = column.type.as_generic()
                    await writing.run_sync(table.create)
                elif table.name == "alembic_version":
                    continue
                elif await writing.scalar(select(func.count()).select_from(table)):
                    raise StoreError("The destination already holds Turnkeeper's data. Copy into an empty database.")
                async for batch in (await reading.stream(select(table))).mappings().partitions(500):
                    await writing.execute(table.insert(), [dict(row) for row in batch])
                    rows += len(batch)
    return rows
