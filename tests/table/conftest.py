import pytest

pytest.register_assert_rewrite("tests.table.seats")

from tests.table.seats import seat  # noqa: E402


@pytest.fixture
async def fight(table):
    """Mira (Ana's), the Ogre and Tor (Ben's) act in that order. It is Mira's turn."""
    await seat(table, "Mira 15 player:@ana", "Ogre 10", "Tor 5 player:@ben")
    return table
