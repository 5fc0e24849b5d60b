"""A file as Notepad or a phone saves it."""

import re

import pytest

from tests.homebrew.kit import EXAMPLES, upload

FILE = EXAMPLES["Spider Venom"]
SAME = {
    "byte-order mark": FILE.encode("utf-8-sig"),
    "CRLF": FILE.replace("\n", "\r\n").encode(),
    "no last line end": FILE.rstrip().encode(),
    "capitals": FILE.upper().replace("FALSE", "false").encode(),
    "lower case": FILE.lower().encode(),
    "a phone's capitals": re.sub(r"(?m)^\[?\w", lambda match: match[0].upper(), FILE).encode(),
    "a minus sign in a sum": FILE.replace("add = -2", 'add = "−2"').encode(),
}
NAMED = {
    "curly quotes": re.sub(r'"(degrees)"', r"“\1”", FILE).encode(),
    "curly quotes; use straight ones": FILE.replace('"degrees"', '"degrees”').encode(),
    "UTF-16": FILE.encode("utf-16"),
    "may be UTF-16": 'name = "A"\n[conditions.B]\n'.encode("utf-16-le"),
    "Save it again as UTF-8": 'name = "Pokémon"'.encode("cp1252"),
    "non-breaking": FILE.replace("value = ", "value\xa0= ").encode(),
    "lines around it": f"```toml\n{FILE}```".encode(),
    "rich text": b"{\\rtf1\\ansi name}",
}


@pytest.mark.parametrize("data", SAME.values(), ids=SAME)
async def test_it_gives_the_same_result(table, data):
    await table.fight()
    await upload(table.gm, data)
    assert "Trait Tests -2" in await table.add("Ogre", "Spider Venom 2")
    assert "1 Poison damage · 1d6" in await table.end_turns()
    assert "Endurance TG 15" in await table.end_turns()


@pytest.mark.parametrize("cause", NAMED)
async def test_what_cannot_be_read_is_refused_by_its_cause(table, cause):
    refused = await upload(table.gm, NAMED[cause])
    assert refused.private
    assert cause in refused
