"""`turnkeeper check`, the schema and the reference."""

import json
import os
import re
import subprocess
import sys
import tomllib
import typing

import jsonschema
import pytest

from bot.cli import main
from engine.games import condition, gamefile, parts
from engine.games.amounts import VARIABLES
from engine.games.facts import FLAGS, KINDS, STATES
from engine.games.fields import Section
from engine.games.loader import SHIPPED, shipped_text
from tests.driver import plain
from tests.homebrew.kit import DOCS, EXAMPLES, SALVAGE, hexed, upload

SCHEMA = (DOCS / "homebrew.schema.json").read_text("utf-8")
FILES = {**{game: shipped_text(game) for game in SHIPPED}, **EXAMPLES, "Deep Salvage": SALVAGE}


@pytest.fixture
def turnkeeper(monkeypatch, capsys, tmp_path):
    """Runs the command line in a scratch folder that holds `files`, and returns what it prints."""

    def run(*arguments, **files):
        for name, data in files.items():
            (tmp_path / name).write_bytes(data)
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr("sys.argv", ["turnkeeper", *arguments])
        main()
        return capsys.readouterr().out

    return run


def test_check_passes_a_sound_file(turnkeeper):
    assert turnkeeper("check", "a", a=hexed().encode("utf-8-sig")).startswith("Extras is fine")


@pytest.mark.parametrize(
    "data",
    [(hexed() + 'stak = 1\nimplies = "Prne"').encode(), hexed().encode("utf-16"), b"#" * (256 * 1024 + 1), b"a = ["],
    ids=["mistakes", "UTF-16", "too large", "not TOML"],
)
async def test_check_gives_the_verdict_of_an_upload(table, turnkeeper, data):
    with pytest.raises(SystemExit) as exit_:
        turnkeeper("check", "a", a=data)
    refused = await upload(table.gm, data)
    assert all(plain(line.removeprefix("a: ")) in refused.text for line in exit_.value.code.splitlines())


def test_check_takes_the_game_that_a_file_builds_on(turnkeeper):
    added = b'name = "Bends"\n[conditions.Bent]\nimplies = "Tangled"'
    assert "is fine" in turnkeeper("check", "a", "b", a=added, b=SALVAGE.encode())


def test_check_names_a_file_that_is_not_there(turnkeeper):
    with pytest.raises(SystemExit, match="I can't read missing"):
        turnkeeper("check", "missing")


def test_the_published_schema_is_current(turnkeeper):
    assert turnkeeper("schema") == SCHEMA, "uv run turnkeeper schema > docs/homebrew.schema.json"


@pytest.mark.parametrize("name", FILES)
def test_the_schema_takes_every_game_and_example(name):
    jsonschema.Draft202012Validator(json.loads(SCHEMA)).validate(tomllib.loads(FILES[name]))


@pytest.mark.parametrize("line", ["stak = 1", 'stack = "hi"', "hp = 2", 'triggers = { on = "soon" }'])
def test_the_schema_refuses_a_mistake(line):
    assert not jsonschema.Draft202012Validator(json.loads(SCHEMA)).is_valid(tomllib.loads(hexed() + line))


def test_the_reference_has_every_key_and_word():
    reference = (DOCS / "homebrew-format.md").read_text("utf-8")
    told = set(re.findall(r"\w+", " ".join(re.findall("`(.+?)`", reference))))
    kinds = [each for file in (condition, gamefile, parts) for each in vars(file).values() if isinstance(each, type)]
    keys = [
        field.alias or key for each in kinds if issubclass(each, Section) for key, field in each.model_fields.items()
    ]
    words = [*typing.get_args(parts.Event), *typing.get_args(parts.Result), *parts.BUILT_IN_STATS]
    assert {*keys, *words, *VARIABLES, *FLAGS, *STATES, *KINDS} - told == set()


def test_the_references_opening_example_is_sound(turnkeeper):
    [example] = re.findall(r"```toml\n(.+?)```", (DOCS / "homebrew-format.md").read_text("utf-8"), re.DOTALL)
    assert turnkeeper("check", "a", a=example.encode()).startswith("House rules is fine")


def test_check_prints_any_name_to_an_output_that_is_not_utf8(tmp_path):
    (path := tmp_path / "curses.toml").write_text('name = "呪い"\n[conditions.Hexed]\n', "utf-8")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        [sys.executable, "-m", "bot", "check", path], env=environment, capture_output=True, check=True
    )
    assert b"is fine" in done.stdout
