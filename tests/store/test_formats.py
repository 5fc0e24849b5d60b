"""A database and an export of every released format still open. `samples.py` made them."""

import shutil

import pytest

from engine.store.upkeep import HEAD
from tests.databases import sql
from tests.store.samples import FORMATS


def released(suffix):
    return pytest.mark.parametrize("path", sorted(FORMATS.glob(f"*.{suffix}")), ids=lambda path: path.name)


async def plays_on(table):
    assert await table.hp("Mira") == 17
    assert await table.conditions("Ogre") == {"Hexed", "Poisoned 1"}
    assert "Poisoned" not in await table.ana("/status target:Ogre")
    assert "Lurker" not in await table.ana("/encounter show")
    assert "Lurker" in await table.gm("/gm")
    assert "Europe/Berlin" in await table.gm("/table settings")
    assert "Physique TG 13" in await table.status("Mira")
    await table.gm.press("Passed")
    assert await table.conditions("Mira") == {"Dazed 1"}
    assert "Ogre's turn · Round 2" in await table.gm("/turn end")


def test_this_format_has_its_samples():
    assert {each.suffix for each in FORMATS.glob(f"{HEAD}.*")} == {".db", ".json"}


@released("db")
async def test_a_database_opens_with_its_history_and_stored(table, tmp_path, path):
    table.url = str(shutil.copy(path, tmp_path))
    # The driver numbers its servers, channels and people in the same way each time.
    assert await sql(table.url, "SELECT id, guild FROM channel") == [(table.channel.id, table.guild.id)]
    await table.env.advance_time(30)  # or it would number these interactions as it did the sample's
    await table.restart()
    await table.gm("/undo")
    assert await table.hp("Mira") == 20
    await table.gm("/redo")
    await plays_on(table)
    assert "Hexed" in await table.gm("/homebrew list")
    await table.gm("/encounter load name:Ambush")
    assert await table.hp("Wolf 2") == 9


@released("json")
async def test_an_export_opens(table, path):
    await table.gm("/table import", file=(path.name, path.read_bytes()))
    await plays_on(table)
