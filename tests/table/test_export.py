"""/table export and /table import."""

import json

import pytest

from tests.driver import Table, labels
from tests.homebrew.kit import SALVAGE, bring_in, export, go_to_new_channel, go_to_new_server, hexed, upload


@pytest.fixture
async def data(table):
    """The export of a fight with homebrew, secrets and a waiting Test. It is the Ogre's turn."""
    await table.fight()
    await upload(table.gm, hexed())
    await table.gm("/combatant add name:Lurker hp:9 initiative:5 hidden:yes")
    await table.add("Mira", "Hexed", "duration:2 rounds")
    await table.add("Mira", "Poisoned 2", "test:Endurance tg:12")
    await table.add("Ogre", "Doom", "secret:yes")
    await table.gm("/hp damage target:Mira amount:4")
    await table.end_turns()
    return await export(table)


def edited(data, path, value):
    """Set `table.creatures.0.hp`, where a number is a position even among named things."""
    whole = part = json.loads(data)
    for step in path.split("."):
        owner, key = part, [*part][int(step)] if isinstance(part, dict) and step.isdigit() else step
        key = int(key) if isinstance(owner, list) else key
        part = owner.get(key) if isinstance(owner, dict) else owner[key]
    owner[key] = value
    return json.dumps(whole).encode()


async def test_only_the_gm_gets_it_and_privately(table, data):
    assert (await table.gm("/table export")).private
    assert (json.loads(data)["format"], json.loads(data)["version"]) == ("turnkeeper-table", 1)
    refused = await table.ana("/table export")
    assert "Only the GM" in refused
    assert not refused.messages[0].attachments


async def test_the_fight_goes_on_in_another_server(table, data):
    before = (await table.gm("/encounter show")).text
    await go_to_new_server(table)
    imported = await bring_in(table.gm, data)
    assert imported.private
    assert "Ogre's turn" in imported.announced
    assert not [secret for secret in ("Lurker", "Doom") if secret in imported.announced + table.tracker]
    assert (await table.gm("/encounter show")).text == before
    await table.restart()
    await table.ana.press("Passed")
    assert await table.conditions("Mira") == {"Hexed", "Poisoned 1"}
    assert "AP -2" in await table.add("Ogre", "Hexed")


async def test_a_homebrew_game_opens_on_another_installation_under_its_importer(tmp_path):
    async with Table(str(tmp_path / "one.db"), tmp_path) as table:
        await upload(table.gm, SALVAGE)
        await table.fight("salvage")
        await table.add("Mira", "Tangled")
        data = await export(table)
    async with Table(str(tmp_path / "two.db"), tmp_path) as table:
        await bring_in(table.ben, data)
        await table.restart()
        assert "Swim halved" in await table.ben("/status target:Mira")
        assert "Only the GM" in await table.gm("/table export")
        assert "Tangled" in await table.ben("/condition list game:deep salvage")
        assert "Ogre's turn" in await table.ben("/turn end")


async def test_it_asks_before_it_replaces_a_table_and_can_be_undone(table, data):
    await go_to_new_channel(table)
    await table.fight("odyssey")
    question = await bring_in(table.gm, data)
    assert question.private
    assert "Replace it?" in question
    assert await table.hp("Mira") == 20
    await table.restart()
    await table.gm.press("Confirm")
    assert await table.hp("Mira") == 16
    assert "already been answered" in await table.gm.press("Confirm", on=question)
    await table.gm("/undo")
    assert await table.hp("Mira") == 20
    assert "Odyssey" in await table.gm("/condition list")


async def test_undoing_an_import_into_an_empty_channel_empties_it(table, data):
    await go_to_new_channel(table)
    await bring_in(table.gm, data)
    await table.gm("/undo")
    assert "no table" in await table.gm("/party")


async def test_a_player_cannot_import_over_a_table(table, data):
    assert "Only the GM" in await bring_in(table.ana, data)


async def test_a_button_of_the_replaced_table_does_not_touch_the_new_one(table, data):
    old = table.gm.find("End turn")[0]
    await bring_in(table.gm, data)
    await table.gm.press("Confirm")
    assert (await table.gm.press("End turn", on=old)).private
    assert "Ogre's turn" in table.tracker


async def test_a_table_between_fights_arrives_with_no_fight(table):
    await table.fight()
    await table.gm("/encounter end")
    await table.gm.press("Confirm")
    data = await export(table)
    await go_to_new_channel(table)
    await bring_in(table.gm, data)
    assert [labels(each) for each in table.channel.history()] == [["Undo"]]
    assert "Mira" in await table.ana("/party")


async def test_one_saved_again_by_an_editor_gives_the_same_table(table, data):
    await go_to_new_channel(table)
    text = json.dumps(json.loads(data), indent=2, sort_keys=True).replace("\n", "\r\n")
    await bring_in(table.gm, text.encode("utf-8-sig"))
    assert await table.conditions("Mira") == {"Hexed", "Poisoned 2"}


EDITS = [
    ("format", "other", "not a Turnkeeper export"),
    ("version", 2, "newer Turnkeeper"),
    ("table.game", "chess", "unknown game"),
    ("table.admin", True, "table.admin"),
    ("table.serial", 0, "ids are muddled"),
    ("table.serial", 10**8, "ids are muddled"),
    ("table.clock", 10**14, "clock"),
    ("table.settings.timezone", "../../zone", "settings"),
    ("table.encounter.acting", [999], "not there"),
    ("table.creatures.0.hp", 21, "more HP than its maximum"),
    ("table.creatures.0.hp", -1, "hp"),
    ("table.creatures.0.name", "ogre", "share a name"),
    ("table.creatures.0.name", "x" * 61, "name"),
    ("table.creatures.0.formula", "1000d6", "formula"),
    ("table.creatures.0.place", [], "no place"),
    ("table.prompts.0.creature", 999, "prompt"),
    ("table.prompts", [{}] * 7000, "far more than a table can"),
    ("table.turns", dict.fromkeys(range(1000), "x"), "far more than a table can"),
    ("table.encounter", [[]] * 500_000, "far more than a table can"),
    ("table.gms", [1.4560744439808e18], "Discord ids"),
    ("homebrew", [], "homebrew is missing"),
    ("homebrew.0", hexed() + 'implies = "Hexed"', "in a circle"),
    ("homebrew.0", hexed() + "#" * 256 * 1024, "too large"),
]


async def test_a_tampered_file_is_refused_by_its_cause_and_changes_nothing(table, data):
    for path, value, cause in EDITS:
        refused = await bring_in(table.gm, edited(data, path, value))
        assert refused.private
        assert cause in refused, path
    assert await export(table) == data


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (hexed().encode(), "not valid JSON"),
        (b"[]", "not a Turnkeeper export"),
        ("{}".encode("utf-16"), "UTF-16"),
        (b" " * (10 * 1024 * 1024 + 1), "too large"),
    ],
    ids=["empty", "deep", "homebrew", "other JSON", "UTF-16", "huge"],
)
async def test_another_kind_of_file_is_refused(table, data, cause):
    assert cause in await bring_in(table.gm, data)


async def test_a_forged_digest_cannot_change_another_tables_homebrew(table, data):
    first = await go_to_new_channel(table)
    await bring_in(table.gm, edited(data, "homebrew.0", hexed(9)))
    assert "AP -9" in await table.status("Mira")
    table.channel = first
    assert "AP -2" in await table.add("Ogre", "Hexed")


async def test_a_condition_that_nothing_defines_is_only_a_name(table, data):
    await go_to_new_channel(table)
    await bring_in(table.gm, edited(data, "table.creatures.0.effects.0.condition", '"**' + "x" * 190))
    assert '"\\*\\*X' in (await table.status("Mira")).messages[0].embeds[0].fields[0].value
