"""The docs describe today's product."""

import re
from pathlib import Path

import pytest
from discord import app_commands

from engine.games.loader import SHIPPED, shipped
from tests.docs.game_pages import FOLDER, common_page, page, pages
from tests.docs.repeats import REPEATS

ROOT = Path(__file__).parents[2]


def test_the_games_pages_are_current():
    written = {path.stem: path.read_text("utf-8") for path in FOLDER.glob("*.md")}
    assert written == pages(), "uv run python -m tests.docs.game_pages"


@pytest.mark.parametrize("game", SHIPPED)
def test_a_games_page_states_each_ruling_once(game):
    rulings = {ruling for condition in shipped(game).offered for ruling in condition.rulings}
    assert REPEATS[game].keys() <= rulings
    stated = page(game).partition("## Rulings")[2] + common_page()
    counts = {ruling: stated.count(REPEATS[game].get(ruling, ruling)) for ruling in rulings}
    assert counts == dict.fromkeys(rulings, 1)


async def test_the_manual_names_every_command_with_its_options(table):
    manual = (ROOT / "docs" / "commands.md").read_text("utf-8")
    for command in table.bot.tree.walk_commands():
        if isinstance(command, app_commands.Command):
            options = [each.display_name if each.required else f"[{each.display_name}]" for each in command.parameters]
            assert f"`{' '.join([f'/{command.qualified_name}', *options])}`" in manual


@pytest.mark.parametrize(
    "path", [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))], ids=lambda path: path.stem
)
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", path.read_text("utf-8"))
    assert [link for link in links if not (path.parent / link).exists()] == []


def test_every_file_that_the_architecture_page_names_exists():
    named = re.findall(r"`([\w/]+(?:\.py|/))`", (ROOT / "docs" / "architecture.md").read_text("utf-8"))
    paths = [each for top in ("bot", "cogs", "engine", "tests") for each in (ROOT / top, *(ROOT / top).rglob("*"))]
    assert len(named) > 50
    assert [name for name in named if not any(path.match(name.rstrip("/")) for path in paths)] == []
