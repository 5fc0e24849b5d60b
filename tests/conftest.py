import asyncio
import gc
import logging
import os
import shutil

import pytest

pytest.register_assert_rewrite(
    "tests.seats", *(f"tests.properties.{name}" for name in ("attacks", "buttons", "evening", "invariants", "what_if"))
)

from engine.store.database import Database, database_url  # noqa: E402
from engine.store.upkeep import migrate  # noqa: E402
from tests.driver import Table  # noqa: E402
from tests.seats import seat  # noqa: E402


@pytest.fixture(autouse=True)
def _no_errors_logged(request, caplog):
    """discord.py only logs some failures. A test that expects one is marked `logs_errors`."""
    yield
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    if not request.node.get_closest_marker("logs_errors"):
        assert not errors, "\n".join(map(logging.Formatter().format, errors))


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since the tests of whole processes mostly wait."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """Collecting garbage among all that is imported would be much of the run's time."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 50)


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    async def create(path):
        await migrate(database := Database(database_url(str(path))), path.parent)
        await database.close()
        return path

    return asyncio.run(create(tmp_path_factory.mktemp("empty") / "test.db"))


@pytest.fixture
async def table(tmp_path, empty_database):
    shutil.copy(empty_database, tmp_path / "test.db")
    # simcord must start and stop in one task, and a fixture's two halves run in different ones.
    ready, done = asyncio.Future(), asyncio.Event()

    async def hold():
        async with Table(str(tmp_path / "test.db"), tmp_path) as table:
            ready.set_result(table)
            await done.wait()

    holding = asyncio.create_task(hold())
    await asyncio.wait([ready, holding], return_when=asyncio.FIRST_COMPLETED)
    yield ready.result() if ready.done() else holding.result()
    done.set()
    await holding


@pytest.fixture
async def fight(table):
    """Mira (Ana's), the Ogre and Tor (Ben's) act in that order. It is Mira's turn."""
    await seat(table, "Mira 15 player:@ana", "Ogre 10", "Tor 5 player:@ben")
    return table
