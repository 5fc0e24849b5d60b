"""Nothing is committed that would not load, and whatever was stored beyond a limit opens whole."""

import json
import zlib
from dataclasses import replace

import pytest

from engine.commands.hp import Heal
from engine.derived.secrecy import GM_ALONE
from engine.state.creature import Effect
from tests.databases import sql


def with_mira(**values):
    def spoil(play):
        mira = play.creatures[0]
        play.table.creatures[mira.id] = replace(mira, **values)

    return spoil


SPOILERS = {
    "hp": with_mira(hp=-1),
    "temp": with_mira(temp=10**6),
    "formula": with_mira(formula="no dice"),
    "note": with_mira(effects=(Effect("prone", note="x" * 201),)),
    "effects": with_mira(effects=(Effect("prone"),) * 101),
    "clock": lambda play: setattr(play.table, "clock", -1),
    "text": lambda play: play.say(None, "\ud800", about=GM_ALONE),
}


@pytest.mark.parametrize("field", SPOILERS)
async def test_a_change_that_would_not_load_is_refused(table, monkeypatch, field):
    await table.fight()
    before = await sql(table.url, "SELECT * FROM step")
    monkeypatch.setattr(Heal, "apply", lambda self, play: SPOILERS[field](play))
    refused = await table.gm("/hp heal target:Mira amount:1")
    assert refused.private
    assert f"more than I can store as {field}, so nothing changed" in refused
    assert await sql(table.url, "SELECT * FROM step") == before
    assert "HP 20 → 17" in await table.gm("/hp damage target:Mira amount:3")


async def edit_newest(table, edit):
    [(revision, state)] = await sql(table.url, "SELECT revision, state FROM step ORDER BY revision DESC LIMIT 1")
    head, *creatures = map(json.loads, zlib.decompress(state).split(b"\n"))
    edit(head["table"], *creatures)
    state = zlib.compress("\n".join(map(json.dumps, (head, *creatures))).encode())
    await sql(table.url, "UPDATE step SET state = :state WHERE revision = :it", state=state, it=revision)
    await table.restart()


async def test_a_creature_stored_with_too_many_effects_opens_with_them_all(table):
    await table.fight()
    effects = [{"condition": "custom", "name": f"Boon {n}"} for n in range(101)]
    await edit_newest(table, lambda head, mira, ogre: ogre.update(effects=effects))
    assert len(await table.conditions("Ogre")) == 101
    await table.gm("/condition remove target:Ogre name:Boon 77")
    assert len(await table.conditions("Ogre")) == 100
    await table.gm("/undo")
    assert len(await table.conditions("Ogre")) == 101


async def test_a_table_stored_with_a_value_beyond_its_limit_plays_on(table):
    await table.fight()
    await table.add("Mira", "Dazed 2", "test:Physique tg:13")
    await table.end_turns()
    await edit_newest(table, lambda head, *_: head["prompts"][0].update(damage=10**6, known=[["x" * 5000, True]]))
    assert "HP 20 → 17" in await table.gm("/hp damage target:Mira amount:3")
    await table.ana.press("Passed")
    assert await table.conditions("Mira") == {"Dazed 1"}
    await table.ana("/undo")
    assert await table.conditions("Mira") == {"Dazed 2"}
