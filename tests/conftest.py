import asyncio
import logging

import pytest

pytest.register_assert_rewrite(
    "tests.seats", *(f"tests.properties.{name}" for name in ("attacks", "buttons", "evening", "invariants", "what_if"))
)

from tests.driver import Table  # noqa: E402
from tests.seats import seat  # noqa: E402


@pytest.fixture(autouse=True)
def _no_errors_logged(request, caplog):
    """discord.py only logs some failures. A test that expects one is marked `logs_errors`."""
    yield
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    if not request.node.get_closest_marker("logs_errors"):
        assert not errors, "\n".join(map(logging.Formatter().format, errors))


@pytest.fixture
async def table(tmp_path):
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
