import pytest

from tests.processes.standin import Discord


@pytest.fixture
async def discord():
    async with Discord(tables=4, servers=2) as discord:
        yield discord
