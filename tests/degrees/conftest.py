import pytest


@pytest.fixture
async def fight(table):
    """Round 1 of Mira (20 HP) against the Ogre (40 HP), with Mira acting."""
    await table.fight()
    return table
