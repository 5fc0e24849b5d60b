"""What conditions do to initiative."""

import pytest

from tests.degrees.steps import end_encounter


@pytest.mark.parametrize(
    ("names", "initiative"),
    [
        ([], 14),
        (["Surprised"], 6),
        (["Incapacitated"], 6),
        (["Stunned"], 6),
        (["Invisible"], 14),
        (["Invisible", "Surprised"], 14),
        (["Poisoned 2", "Exhaustion 1"], 11),
        (["Slowed 2"], 14),
    ],
)
async def test_conditions_apply_to_rolled_initiative(table, names, initiative):
    await table.gm("/encounter start")
    await table.ana("/join name:Mira hp:20")
    for name in names:
        await table.add("Mira", name)
    table.roll(14, 6)
    await table.ana.press("Roll initiative")
    assert f"Initiative {initiative}" in await table.status("Mira")


async def test_the_invisible_keep_the_higher_die_and_may_surprise_others(table):
    await table.gm("/encounter start")
    await table.ana("/join name:Mira hp:20")
    await table.add("Mira", "Invisible")
    table.roll(6, 14)
    begun = await table.gm("/turn start")
    assert "= 14" in begun
    assert "the others are Surprised" in begun


async def test_a_formula_is_remembered_and_conditions_apply_to_it(table):
    await table.gm("/encounter start")
    await table.ana("/join name:Mira hp:20 initiative:1d20+3")
    await end_encounter(table)
    await table.gm("/encounter start")
    await table.add("Mira", "Surprised")
    table.roll(14, 6)
    await table.gm("/turn start")
    assert "Initiative 9" in await table.status("Mira")
