"""A card's totals are remembered, and must follow whatever a rule reads."""

import pytest

from tests.degrees.steps import effects
from tests.homebrew.kit import addition, upload


@pytest.mark.parametrize(
    ("amount", "change", "before", "after"),
    [
        ("hp", "/hp set target:Mira amount:19", 20, 19),
        ("round", "/turn end", 1, 2),
        ("source.sb", "/combatant edit target:Ogre stats:sb=5", 2, 5),
        ("sb", "/combatant edit target:Mira stats:sb=5", 3, 5),
    ],
)
async def test_totals_follow_what_they_are_made_from(table, amount, change, before, after):
    await table.fight(mira="sb=3", ogre="sb=2")
    await table.end_turns()
    await upload(table.gm, addition(f'[conditions.Odd]\nmodifiers = {{ stat = "speed", add = "{amount}" }}'))
    await table.add("Mira", "Odd", "source:Ogre")
    assert await effects(table, "Mira") == f"Speed +{before} (Odd)"
    await table.gm(change)
    assert await effects(table, "Mira") == f"Speed +{after} (Odd)"
