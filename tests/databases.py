"""Scratch databases. TEST_POSTGRES_URL names a PostgreSQL server on which the tests may create their own."""

import os
import secrets
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import text

from engine.store.database import Database, database_url

SERVER = os.environ.get("TEST_POSTGRES_URL")


@asynccontextmanager
async def opened(url):
    database = Database(database_url(str(url)))
    try:
        yield database
    finally:
        await database.close()


async def sql(url, statement, **values):
    """Run a statement on a connection of its own, as a host would by hand."""
    async with opened(url) as database, database.engine.connect() as connection:
        await connection.execution_options(isolation_level="AUTOCOMMIT")
        result = await connection.execute(text(statement), values)
        return list(map(tuple, result)) if result.returns_rows else None


@asynccontextmanager
async def scratch(kind, folder):
    """The URL of an empty database: `kind` is sqlite or postgres."""
    name = f"test_{secrets.token_hex(8)}"
    if kind == "sqlite":
        yield str(folder / f"{name}.db")
        return
    if not SERVER:
        pytest.skip("TEST_POSTGRES_URL is not set")
    await sql(SERVER, f"CREATE DATABASE {name}")
    try:
        yield database_url(SERVER).set(database=name).render_as_string(hide_password=False)
    finally:
        await sql(SERVER, f"DROP DATABASE {name} WITH (FORCE)")
