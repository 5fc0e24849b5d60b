from dataclasses import replace
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

NOON = datetime(2030, 1, 7, 12, tzinfo=UTC).timestamp()


@pytest.fixture
def clock(table, monkeypatch):
    """The wall clock, which starts at noon UTC and moves only when told."""
    now = NOON

    async def wait(hours=0, minutes=0):
        nonlocal now
        now += hours * 3600 + minutes * 60
        await table.env.advance_time(1)

    for module in ("cogs.delivery.outbox", "cogs.schedule"):
        monkeypatch.setattr(f"{module}.time", SimpleNamespace(time=lambda: now))
    return SimpleNamespace(wait=wait)


@pytest.fixture
async def paced(table):
    """The table, with ten minutes between tracker edits, which simcord does not wait for unless told."""
    table.pace = replace(table.pace, edit=600)
    await table.restart()
    table.bot.get_cog("ScheduleCog").nudge.cancel()  # simcord would step through every second of it
    return table
