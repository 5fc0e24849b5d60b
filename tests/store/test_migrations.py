"""Creating and upgrading the database."""

import asyncio
import shutil

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect
from sqlmodel import SQLModel

from engine.store import upkeep
from engine.store.database import StoreError
from tests.databases import opened, scratch, sql
from tests.store.engines import HIT, change, damage_taken, open_table, running

NEXT = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{head}"


def upgrade():
    op.add_column("seat", sa.Column("colour", sa.Text))
    op.execute("{then}")
"""


def shape(connection):
    """Without the names of primary keys, which each database makes up."""
    found = inspect(connection)
    return {
        table: (
            [(each["name"], str(each["type"]), each["nullable"], each["default"]) for each in found.get_columns(table)],
            found.get_pk_constraint(table)["constrained_columns"],
            found.get_indexes(table),
        )
        for table in found.get_table_names()
    }


async def on(url, work):
    async with opened(url) as database, database.engine.begin() as connection:
        return await connection.run_sync(work)


async def migrate(url, folder):
    async with opened(url) as database:
        return await upkeep.migrate(database, folder)


@pytest.fixture
async def release(url, tmp_path, monkeypatch):
    """A database with a fight in it, and a way to install a release with one more migration."""
    async with running(url, tmp_path) as engine:
        await open_table(engine)
        await change(engine, HIT)

    def install(then="SELECT 1"):
        folder = shutil.copytree(upkeep.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions/next.py").write_text(NEXT.format(head=upkeep.HEAD, then=then))
        monkeypatch.setattr(upkeep, "MIGRATIONS", folder)
        monkeypatch.setattr(upkeep, "HEAD", "9000")

    return install


async def test_the_migrations_give_the_models_and_a_fresh_database(kind, url, tmp_path):
    await on(url, upkeep.upgrade)
    assert await sql(url, "SELECT version_num FROM alembic_version") == [(upkeep.HEAD,)]
    assert not await on(url, lambda each: compare_metadata(MigrationContext.configure(each), SQLModel.metadata))
    async with scratch(kind, tmp_path) as fresh:
        await migrate(fresh, tmp_path)
        assert await on(fresh, shape) == await on(url, shape)


async def test_an_ordinary_start_takes_no_backup(url, tmp_path):
    assert [await migrate(url, tmp_path), await migrate(url, tmp_path)] == [None, None]


async def test_a_migration_takes_a_backup_that_the_old_release_can_run(url, tmp_path, release, monkeypatch):
    release()
    saved = await migrate(url, tmp_path)
    assert await sql(url, "SELECT colour FROM seat") == [(None,)]
    monkeypatch.undo()
    async with running(saved, tmp_path) as engine:
        await change(engine, HIT)
        assert await damage_taken(engine) == 2


async def test_a_migration_that_fails_changes_nothing(url, tmp_path, release):
    before = await on(url, shape)
    release("SELECT * FROM nowhere")
    with pytest.raises(StoreError, match="nowhere"):
        await migrate(url, tmp_path)
    assert await on(url, shape) == before


async def test_shards_that_start_together_create_it_once(url, tmp_path):
    await asyncio.gather(*(migrate(url, tmp_path) for _ in range(4)))
    assert await sql(url, "SELECT version_num FROM alembic_version") == [(upkeep.HEAD,)]


async def test_shards_that_start_together_upgrade_it_once(url, tmp_path, release, monkeypatch):
    monkeypatch.setattr("engine.store.database.LOCKED_FOR", 60)
    release()
    backups = await asyncio.gather(migrate(url, tmp_path), migrate(url, tmp_path))
    assert backups.count(None) == 1


async def test_a_database_from_a_newer_release_is_refused_untouched(url, tmp_path):
    await migrate(url, tmp_path)
    await sql(url, "UPDATE alembic_version SET version_num = '9000'")
    with pytest.raises(StoreError, match="from a newer Turnkeeper"):
        await migrate(url, tmp_path)
    assert await sql(url, "SELECT version_num FROM alembic_version") == [("9000",)]
