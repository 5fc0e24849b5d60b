"""Dice that version 0.1.0 stored: up to 60 characters as typed, and longer once spelled out."""

import zlib

import orjson
import pytest

from tests.databases import sql


@pytest.mark.parametrize("blow", ["+".join(["1d6"] * 16), "+".join(["1d100"] * 20)])
async def test_a_table_with_a_long_remembered_blow_still_opens(table, blow):
    await table.fight()
    await table.gm("/hp damage target:Ogre amount:4d6 by:Mira")
    [(revision, state)] = await sql(table.url, "SELECT revision, state FROM step ORDER BY revision DESC LIMIT 1")
    head, *creatures = zlib.decompress(state).split(b"\n")
    record = orjson.loads(head)
    mira = orjson.loads(creatures[0])["id"]
    record["table"]["blows"] = {str(mira): [blow, ""]}
    state = zlib.compress(b"\n".join([orjson.dumps(record), *creatures]))
    await sql(table.url, "UPDATE step SET state = :state WHERE revision = :revision", state=state, revision=revision)
    await table.restart()
    assert (await table.hp("Mira"), await table.hp("Ogre")) == (20, 36)
    assert "Ogre's turn" in await table.end_turns()
