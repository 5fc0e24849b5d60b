"""A table's settings, and pausing it."""

from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.seats import refused, stored, whose_turn


@pytest.mark.parametrize(
    ("option", "shown", "spellings"),
    [
        ("nudge", "after 12 hours idle", ["12 hours", "12h", "720 min", "half a day"]),
        ("quiet_hours", "22:00 to 8:00", ["22-8", "22:00–08:00", "10pm to 8am", "10 PM - 8 AM", "22h-8h"]),
        ("timezone", "America/New_York", ["America/New_York", "new york"]),
        ("timezone", "UTC+2", ["UTC+2", "gmt +2", "+02:00"]),
        ("test_dice", "2d10", ["2d10", "2 D10"]),
        ("traits", "Might, Wits", ["Might, Wits", "might and wits"]),
    ],
)
async def test_a_setting_is_read_however_it_is_spelled(fight, option, shown, spellings):
    for typed in spellings:
        await fight.gm("/table settings", **{option: typed})
        assert f"{option}: {shown}" in await fight.ana("/table settings"), typed
        await fight.gm("/undo")


async def test_an_offset_from_utc_has_the_sign_that_was_typed(fight):
    await fight.gm("/table settings timezone:GMT+2")
    zone = (await stored(fight)).table.settings.timezone
    assert ZoneInfo(zone).utcoffset(None) == timedelta(hours=2)


async def test_a_setting_that_cannot_be_read_changes_none_of_the_others(fight):
    for option, phrase in (
        ("minute:0", "1 to 60"),
        ("test_dice:1d20+3", "plain dice"),
        ("traits:*", "up to 25 names"),
        ("nudge:3 rounds", "real time"),
        ("nudge:soon", "real time"),
        ("quiet_hours:8-8", "22-8"),
        ("quiet_hours:22:30-8", "whole hours"),
        ("timezone:Mars", "time zone"),
        ("game:chess", "Degrees"),
        ("game:mythcraft", "/encounter end"),
    ):
        await refused(fight, fight.gm(f"/table settings auto_roll:yes {option}"), phrase)


async def test_a_setting_that_the_game_lacks_is_refused(table):
    await refused(table, table.gm("/table settings game:mythcraft inspired_on:19"), "Leave out")


async def test_the_length_of_a_minute_is_a_setting(fight):
    await fight.gm("/table settings minute:6")
    assert "6 rounds" in await fight.add("Mira", "Slowed")


async def test_exact_hp_is_a_setting(fight):
    assert (await fight.ana("/status target:Ogre")).titles == ["Ogre · Unhurt"]
    await fight.gm("/table settings enemy_hp:exact")
    assert "HP 20/20" in await fight.ana("/status target:Ogre")


async def test_changing_the_game_asks_before_it_clears_conditions(fight):
    await fight.add("Mira", "Exhaustion")
    await fight.gm("/encounter end")
    await fight.gm.press("Confirm")
    await refused(fight, fight.gm("/table settings game:MythCraft"), "clears everyone's conditions")
    await fight.gm.press("Confirm")
    assert await fight.conditions("Mira") == set()
    assert "Bleeding 2" in await fight.add("Mira", "Bleeding 2")


async def test_a_paused_game_has_no_turns_and_no_changes_by_players(fight):
    await fight.gm("/table pause")
    for action in (fight.ana("/turn end"), fight.gm("/turn end"), fight.ana("/hp damage target:Ogre amount:1")):
        await refused(fight, action, "paused", "/table pause")
    await refused(fight, fight.ana.press("End turn"), "paused")
    await refused(fight, fight.ana.press("Resume"), "Only the GM")


async def test_people_may_look_and_step_away_while_paused_and_the_gm_may_correct(fight):
    await fight.gm("/table pause")
    assert "Paused" in await fight.ana("/encounter show")
    assert "is away" in await fight.ben("/away")
    await fight.gm("/hp set target:Mira amount:15")
    assert await fight.hp("Mira") == 15


async def test_resuming_calls_whoever_was_acting_once(fight):
    paused = await fight.gm("/table pause")
    assert (await fight.gm.press("Resume")).pings == {"ana"}
    await refused(fight, fight.gm.press("Resume", on=paused), "already")
    assert await whose_turn(fight) == "Mira"
