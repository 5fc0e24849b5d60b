"""The pinned tracker, when Discord takes what it is sent."""

import discord
import pytest

from tests.delivery.faults import EDIT, count, public
from tests.driver import text_of


async def test_it_shows_the_round_the_order_the_turn_hp_and_conditions(table):
    await table.fight()
    await table.add("Mira", "Dazed 2")
    await table.gm("/hp damage target:Mira amount:3")
    await table.end_turns(1)
    tracker = table.tracker
    assert "Round 1 · Ogre's turn" in tracker
    assert tracker.index("15 Mira") < tracker.index("HP 17/20") < tracker.index("Dazed 2") < tracker.index("10 Ogre")
    assert len(table.channel.pinned_messages()) == 1


async def test_its_buttons_end_the_turn_and_show_ones_own_status(table):
    await table.fight()
    await table.restart()
    [pinned] = table.channel.pinned_messages()
    status = await table.ana.press("My status", on=pinned)
    assert status.private
    assert "HP 20/20" in status
    assert "Ogre's turn" in await table.ana.press("End turn", on=pinned)
    assert "Ogre's turn" in table.tracker


async def test_a_burst_of_changes_is_one_edit_which_no_reply_waits_for(paced):
    await paced.fight()
    for left in (19, 18, 17):
        assert f"HP {left + 1} → {left}" in await paced.gm("/hp damage target:Mira amount:1")
    assert count(paced, EDIT) == 0
    await paced.env.advance_time(600)
    assert count(paced, EDIT) == 1
    assert "HP 17/20" in paced.tracker


async def test_a_change_that_it_does_not_show_is_no_edit(table):
    await table.fight()
    edits = count(table, EDIT)
    await table.gm("/table settings auto_roll:yes")
    assert count(table, EDIT) == edits


async def test_the_last_state_arrives_after_a_restart(paced):
    await paced.fight()
    before = paced.tracker
    await paced.gm("/hp damage target:Mira amount:3")
    assert paced.tracker == before
    await paced.restart()
    assert "HP 17/20" in paced.tracker
    assert len(paced.channel.pinned_messages()) == 1


async def test_a_restart_leaves_an_up_to_date_tracker_alone(table):
    await table.fight()
    await table.env.advance_time(60)
    edits = count(table, EDIT)
    await table.restart()
    assert count(table, EDIT) == edits


@pytest.mark.parametrize("command", ["/hp damage target:Mira amount:3", "/encounter show"])
async def test_it_comes_back_when_deleted(table, command):
    await table.fight()
    await table.gm.actor.delete(*table.channel.pinned_messages())
    await table.gm(command)
    assert "Mira's turn" in table.tracker


async def test_each_encounter_has_its_own(table):
    await table.fight()
    [first] = table.channel.pinned_messages()
    await table.gm("/encounter end")
    await table.gm.press("Confirm")
    assert not table.channel.pinned_messages()
    assert "🏁 This encounter is over." in public(table)
    await table.gm("/encounter start")
    [second] = table.channel.pinned_messages()
    assert second.id != first.id


async def test_undoing_the_end_of_an_encounter_brings_it_back(table):
    await table.fight()
    await table.gm("/encounter end")
    await table.gm.press("Confirm")
    await table.gm("/undo")
    assert "Mira's turn" in table.tracker


NAME = "Goblin of the Very Long Unusually Particular Name"
CONDITIONS = ("Dazed 2", "Poisoned 1", "Prone", "Slowed 3", "Exhaustion 1", "Restrained")


async def crowd(table):
    """A hundred creatures, no two neighbours alike, with six conditions each."""
    await table.gm("/encounter start")
    table.roll(*range(1, 101))
    await table.gm(f"/combatant add name:{NAME} count:100 hp:1d100+20 initiative:10 ally:yes")
    for condition in CONDITIONS:
        await table.add("all", condition)
    await table.gm("/turn start")
    await table.env.advance_time(600)


async def test_a_hundred_creatures_keep_every_condition_and_their_order(paced):
    await crowd(paced)
    pages = paced.channel.pinned_messages()
    assert len(pages) > 1
    assert all(sum(map(len, page.embeds)) <= 6000 for page in pages)
    whole = paced.tracker
    assert [whole.count(condition) for condition in CONDITIONS] == [100] * 6
    places = [whole.rindex(f"{NAME} {n} ") for n in range(1, 101)]
    assert places == sorted(places)

    await paced.gm.actor.delete(pages[0])
    await paced.gm("/encounter show")
    await paced.env.advance_time(600 * len(pages))
    assert paced.tracker == whole

    await paced.gm(f"/combatant remove target:{NAME} 2-100")
    await paced.env.advance_time(600 * len(pages))
    [page] = paced.channel.pinned_messages()
    assert f"{NAME} 1 " in text_of(page)


@pytest.mark.parametrize("kind", ["thread", "forum post"])
async def test_it_works_in_threads_and_forum_posts(table, kind):
    parent = table.channel if kind == "thread" else table.guild.create_forum_channel("games")
    with table.env.time_context():
        opening = {"content": "The scene"} if kind == "forum post" else {"type": discord.ChannelType.public_thread}
        await table.bot.get_channel(parent.id).create_thread(name="scene", **opening)
    [table.channel] = parent.threads
    await table.fight()
    await table.ana("/turn end")
    assert "Ogre's turn" in table.tracker
