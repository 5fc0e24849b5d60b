"""Two engines on one database never overwrite each other."""

import asyncio
from dataclasses import replace

import pytest

from engine.commands.combatant.add import AddCombatant
from engine.commands.hp import Damage
from engine.commands.table.delete import DeleteTable
from engine.commands.table.settings import Configure
from engine.commands.turn import EndTurn, StartTurns
from tests.databases import sql
from tests.store.engines import HIT, change, damage_taken, gm, open_table, running


@pytest.fixture
async def both(url, tmp_path):
    async with running(url, tmp_path) as one, running(url, tmp_path) as two:
        await open_table(one)
        await two.repo.load(1)
        yield one, two


async def test_each_builds_on_the_others_changes(both):
    for engine in both * 3:
        await change(engine, HIT)
    assert [await damage_taken(engine) for engine in both] == [6, 6]


async def test_changes_made_at_once_are_each_applied_once(both):
    outcomes = await asyncio.gather(*(engine.run(gm(), HIT) for engine in both * 20))
    assert all(each.changed or "nothing changed" in each.reply.text for each in outcomes)
    assert await damage_taken(both[0]) == sum(each.changed for each in outcomes) >= 20


async def test_nothing_is_refused_for_what_the_other_has_since_changed(both):
    await change(both[0], AddCombatant(name="Troll", hp="30"))
    await change(both[1], Damage(target="Troll", amount="1"))


async def test_a_turn_ends_once(both):
    await change(both[0], StartTurns())
    turn = (await both[1].repo.load(1)).table.encounter.turn
    outcomes = await asyncio.gather(*(engine.run(gm(), EndTurn(turn=turn)) for engine in both))
    assert sorted(each.changed for each in outcomes) == [False, True]


async def test_an_interaction_that_reaches_both_counts_once(both):
    await asyncio.gather(*(engine.run(replace(gm(), interaction=55), HIT) for engine in both))
    assert await damage_taken(both[0]) == 1


async def test_a_nudge_is_sent_once(both):
    await change(both[0], StartTurns())
    await change(both[0], Configure(nudge="1 hour"))
    nudges = await asyncio.gather(*(engine.background.nudge(1, gm().now + 3600) for engine in both))
    assert sum(each is not None for each in nudges) == 1


async def test_a_confirmation_works_once_and_an_erased_table_stays_erased(both, url):
    [confirm] = (await both[0].run(gm(), DeleteTable())).reply.controls
    outcomes = await asyncio.gather(*(both[0].press(gm(), confirm.code, {}) for _ in range(2)))
    assert sum("already been answered" in each.reply.text for each in outcomes) == 1
    assert not (await both[1].run(gm(), HIT)).changed
    assert await sql(url, "SELECT * FROM step") == []


async def test_many_tables_at_once_keep_their_own_states(url, tmp_path):
    channels = range(1, 41)
    async with running(url, tmp_path) as engine:
        await asyncio.gather(*(open_table(engine, n) for n in channels))
        await asyncio.gather(*(change(engine, Damage(target="Ogre", amount=str(n)), n) for n in channels))
    async with running(url, tmp_path) as engine:
        assert [await damage_taken(engine, n) for n in channels] == list(channels)


async def test_a_slow_reading_does_not_put_an_old_state_back_in_memory(both, monkeypatch):
    engine, (read, overtaken) = both[0], (asyncio.Event(), asyncio.Event())
    revision = engine.repo.steps.revision

    async def slowly(channel):
        found = await revision(channel)
        read.set()
        await overtaken.wait()
        return found

    await change(both[1], HIT)
    with monkeypatch.context() as patch:
        patch.setattr(engine.repo.steps, "revision", slowly)
        reading = asyncio.create_task(engine.repo.load(1))
        await read.wait()
    await change(engine, HIT)
    overtaken.set()
    await reading
    assert await engine.repo.load(1, trusting=True) == await engine.repo.load(1)
