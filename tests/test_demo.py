"""`turnkeeper demo` stages a fight that is ready to play."""

import json

import pytest

from bot.demo import staged
from bot.settings import SettingsError


async def shown(choice):
    async with staged(choice) as preview:
        assert preview.url.startswith("http://127.0.0.1:")
        return json.dumps(await preview.snapshot(), ensure_ascii=False)


@pytest.mark.parametrize(
    ("game", "condition"), [("", "Dazed 3"), ("mythcraft", "Bleeding 1d4"), ("Odyssey", "Ongoing Damage 5")]
)
async def test_each_game_opens_on_a_players_turn(game, condition):
    text = await shown(game)
    assert condition in text
    assert "End turn" in text


async def test_a_homebrew_file_is_in_force(tmp_path):
    path = tmp_path / "hexes.toml"
    path.write_text('name = "Hexes"\nextends = "mythcraft"\n[conditions.Hexed]\ntext = "Bad luck."\n')
    text = await shown(str(path))
    assert "Hexed" in text
    assert "MythCraft" in text


async def test_an_unknown_game_is_refused_with_the_known_ones():
    with pytest.raises(SettingsError, match="degrees, mythcraft, odyssey"):
        await shown("chess")
