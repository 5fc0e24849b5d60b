"""/roll, which needs no table."""

import pytest


@pytest.mark.parametrize(
    ("typed", "faces", "shown"),
    [
        ("1d20+5", [12], "1d20+5 (12) = 17"),
        (" D20 − 1 ", [12], "1d20-1 (12) = 11"),
        ("2d6 + 1d4", [6, 2, 3], "2d6+1d4 (6, 2, 3) = 11"),
        ("2d20kh1", [4, 15], "2d20kh1 (4, 15) = 15"),
        ("2d20kl1", [4, 15], "2d20kl1 (4, 15) = 4"),
        ("d%", [42], "1d100 (42) = 42"),
        ("100d6", [], "= 100"),
    ],
)
async def test_a_roll_shows_its_dice_and_total_to_everyone(table, typed, faces, shown):
    table.roll(*faces)
    rolled = await table.stranger("/roll", dice=typed)
    assert not rolled.private
    assert shown in rolled


@pytest.mark.parametrize(("typed", "label"), [("1d20+5 stealth", "stealth"), ("1d20 + 5 to hit", "to hit")])
async def test_words_after_the_dice_are_a_label(table, typed, label):
    assert f"{label}: 1d20+5 (1) = 6" in await table.ana("/roll", dice=typed)


@pytest.mark.parametrize(("typed", "total"), [("d20 adv", 15), ("1d20+2 disadvantage", 6)])
async def test_adv_and_dis_roll_two_dice(table, typed, total):
    table.roll(4, 15)
    assert f"(4, 15) = {total}" in await table.ana("/roll", dice=typed)


async def test_a_label_stays_text(table):
    rolled = await table.ana("/roll", dice=f"1d6 for **all** @everyone <@{table.ben.id}>")
    assert rolled.pings == set()
    assert "**all**" not in rolled.messages[0].content


async def test_a_roll_can_be_private(table):
    assert (await table.ana("/roll dice:1d6 private:yes")).private


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("5", "no dice"),
        ("101d6", "100 at most"),
        ("1d0", "can't be rolled"),
        ("banana", "can't read"),
        ("1d6/0", "can't read"),
    ],
)
async def test_what_cannot_be_rolled_is_refused_privately(table, typed, cause):
    refused = await table.ana("/roll", dice=typed)
    assert refused.private
    assert cause in refused
