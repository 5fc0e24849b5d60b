"""The pinned tracker, when Discord refuses it."""

import discord
import pytest

from tests.delivery.faults import EDIT, OPEN_DM, PIN, SEND, count, public, refuse, relent, told

HIT = "/hp damage target:Mira amount:1"


def denying(table, **permissions):
    table.channel = table.guild.create_text_channel(
        "strict", overwrites={table.bot.user: discord.PermissionOverwrite(**permissions)}
    )


@pytest.mark.parametrize(
    ("request_", "code", "warning"),
    [
        (SEND, 50001, "View Channel permission"),
        (SEND, 50013, "Send Messages permission"),
        (PIN, 50013, "Pin Messages permission"),
        (PIN, 30003, "all the pins"),
    ],
)
async def test_the_gm_is_told_once_and_the_bot_does_not_retry(table, request_, code, warning):
    refuse(table, request_, code)
    await table.fight()
    requests = count(table, request_)
    await table.env.advance_time(60)
    await table.restart()
    assert "HP 20 → 19" in await table.ana(HIT)
    await table.gm("/turn end")
    assert told(table, table.gm).count(warning) == 1
    assert warning not in told(table, table.ana) + "".join(public(table))
    assert count(table, request_) == requests


async def test_it_goes_on_unpinned(table):
    refuse(table, PIN, 30003)
    await table.fight()
    await table.gm(HIT)
    [tracker] = [text for text in public(table) if "My status" in text]
    assert "HP 19/20" in tracker


async def test_every_missing_permission_is_named(table):
    denying(table, send_messages=False, embed_links=False)
    await table.fight()
    assert told(table, table.gm).count("the Send Messages and Embed Links permissions") == 1


async def test_it_appears_once_the_permission_is_given(table):
    denying(table, send_messages=False)
    await table.fight()
    assert not table.tracker
    table.env.backend.get_channel(table.channel.id).overwrites.clear()
    await table.gm(HIT)
    assert "HP 19/20" in table.tracker


@pytest.mark.parametrize("request_", [SEND, PIN])
async def test_encounter_show_tries_again(table, request_):
    refuse(table, request_, 50013, times=1)
    await table.fight()
    assert not table.tracker
    await table.gm("/encounter show")
    assert "Mira's turn" in table.tracker


async def test_a_warning_after_a_players_command_reaches_the_gm_directly(table):
    await table.fight()
    await table.restart()
    refuse(table, EDIT, 50001)
    await table.ana(HIT)
    assert "View Channel" in table.direct_messages(table.gm)


async def test_a_gm_who_takes_no_direct_messages_is_told_at_their_next_command(table):
    await table.fight()
    await table.restart()
    refuse(table, EDIT, 50001)
    refuse(table, OPEN_DM, 50007)
    await table.ana(HIT)
    await table.ana("/turn end")
    await table.restart()
    assert "View Channel" in (await table.gm("/hp heal target:Mira amount:1")).aside
    assert count(table, OPEN_DM) == 1


@pytest.mark.parametrize("code", [10008, 30046, 50083], ids=["gone", "edited too often", "archived"])
async def test_what_cannot_be_edited_is_posted_anew(table, code):
    await table.fight()
    [old] = table.channel.pinned_messages()
    refuse(table, EDIT, code, times=1)
    await table.gm(HIT)
    [new] = table.channel.pinned_messages()
    assert new.id != old.id
    assert "HP 19/20" in table.tracker


@pytest.mark.parametrize("code", [10003, 10004])
async def test_updates_stop_when_the_channel_or_server_is_gone(table, code):
    await table.fight()
    edits, before = count(table, EDIT), told(table, table.gm)
    refuse(table, EDIT, code)
    await table.gm(HIT)
    await table.env.advance_time(30)
    await table.restart()
    assert count(table, EDIT) == edits + 1
    assert told(table, table.gm) == before


@pytest.mark.parametrize(("code", "warning"), [(160005, "the thread is locked"), (200000, "AutoMod blocked it")])
async def test_a_lock_or_automod_is_named_once_and_the_next_change_tries_again(table, code, warning):
    await table.fight()
    refuse(table, EDIT, code, times=2)
    for _ in range(3):
        await table.gm(HIT)
    assert told(table, table.gm).count(warning) == 1
    assert "HP 17/20" in table.tracker


@pytest.mark.parametrize("request_", [SEND, PIN, EDIT])
async def test_the_last_state_arrives_after_an_outage(table, request_):
    refuse(table, request_, 0)
    await table.fight()
    before = table.tracker
    await table.gm(HIT)
    assert table.tracker == before
    relent(table)
    await table.env.advance_time(10)
    assert "HP 19/20" in table.tracker
    assert sum("My status" in text for text in public(table)) == 1


async def test_a_finished_encounter_is_unpinned_after_an_outage(table):
    await table.fight()
    refuse(table, EDIT, 0, times=1)
    await table.gm("/encounter end")
    await table.gm.press("Confirm")
    await table.env.advance_time(10)
    assert not table.tracker
    assert "🏁 This encounter is over." in public(table)
