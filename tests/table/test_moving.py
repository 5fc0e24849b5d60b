"""/table move."""

import discord
import pytest

from tests.homebrew.kit import go_to_new_channel, go_to_new_server, hexed, upload


async def go_to_new_thread(table, parent, name="scene"):
    with table.env.time_context():
        await table.bot.get_channel(parent.id).create_thread(name=name, type=discord.ChannelType.public_thread)
    table.channel = parent.threads[-1]
    await table.env.settle()


async def test_a_fight_moves_to_a_thread_with_its_homebrew_prompts_and_history(table):
    await table.fight()
    await upload(table.gm, hexed())
    await table.gm("/homebrew create name:Spare")
    await table.add("Mira", "Hexed")
    await table.add("Mira", "Poisoned 2", "tg:12")
    await table.end_turns()
    parent = table.channel
    await go_to_new_thread(table, parent)
    assert await table.gm.suggest("/table move from:") == ["#table"]
    moved = await table.gm(f"/table move from:{parent.id}")
    assert not moved.private
    assert "Ogre's turn" in moved
    assert "Hexed" in table.tracker
    assert parent.pinned_messages() == []

    await table.restart()
    await table.ana.press("Passed")
    assert await table.conditions("Mira") == {"Hexed", "Poisoned 1"}
    await table.gm("/undo")
    await table.gm.press("Confirm")
    for _ in range(2):
        await table.gm("/undo")
    assert await table.conditions("Mira") == {"Hexed"}
    assert "AP -2" in await table.status("Mira")


async def test_it_moves_on_from_thread_to_thread_and_back(table):
    await table.fight()
    parent = table.channel
    for source, name in (("table", "one"), ("one", "two")):
        await go_to_new_thread(table, parent, name)
        assert "has moved here" in await table.gm(f"/table move from:{source}")
    table.channel = parent
    await table.gm("/table move from:two")
    assert "Ogre's turn" in await table.ana("/turn end")
    assert "Ogre's turn" in table.tracker


async def test_the_old_channel_is_left_empty_and_its_buttons_do_nothing(table):
    await table.fight()
    old = await go_to_new_channel(table)
    await table.gm("/table move from:table")
    new, table.channel = table.channel, old
    assert "no table" in await table.ana.press("End turn")
    table.channel = new
    assert "Mira's turn" in table.tracker


@pytest.mark.parametrize("form", ["#Table", "<#{id}>", "https://discord.com/channels/{guild}/{id}/{guild}"])
async def test_the_source_may_be_a_name_a_mention_or_a_messages_link(table, form):
    await table.fight()
    old = await go_to_new_channel(table)
    assert "has moved here" in await table.gm("/table move", **{"from": form.format(id=old.id, guild=table.guild.id)})


async def test_a_name_that_two_tables_share_moves_neither(table):
    parent = table.channel
    for _ in range(2):
        await go_to_new_thread(table, parent)
        await table.gm("/encounter start")
    table.channel = parent
    assert "That could be" in await table.gm("/table move from:scene")


async def test_only_its_gm_moves_it_and_never_over_another_table(table):
    await table.fight()
    assert "already here" in await table.gm("/table move from:table")
    await go_to_new_channel(table)
    assert "Only the GM" in await table.ana("/table move from:table")
    await table.gm("/encounter start")
    assert "a table of its own" in await table.gm("/table move from:table")


async def test_it_does_not_cross_servers(table):
    await table.fight()
    old = table.channel
    await go_to_new_server(table)
    for source in (old.id, "table", 10**19 - 1):
        assert "no table in that channel" in await table.gm(f"/table move from:{source}")


async def test_moving_shows_no_secret(table):
    await table.fight()
    await table.gm("/combatant add name:Lurker hp:9 initiative:5 hidden:yes")
    await table.add("Mira", "Poisoned", "tg:12 secret:yes")
    await table.end_turns()
    await go_to_new_channel(table)
    moved = await table.gm("/table move from:table")
    assert not [secret for secret in ("Lurker", "Poisoned") if secret in moved.text + moved.announced + table.tracker]
