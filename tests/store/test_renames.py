"""Every released name still means something. These tests pretend that Dazed was once called by its alias, Daze."""

import tomllib

import pytest

from engine.games.game import Game
from engine.games.loader import SHIPPED, mistakes_in, shipped, shipped_file
from engine.games.renamed import with_present_names
from engine.repository.renamed import follow_renames
from engine.state.history import Record
from engine.store.packing import join_lines, pack, split_lines, unpack
from tests.databases import sql
from tests.homebrew.kit import addition, bring_in, export, go_to_new_channel, upload
from tests.store.samples import FORMATS

RELEASED = tomllib.loads((FORMATS / "names.toml").read_text("utf-8"))
CONCUSSED = addition('[conditions.Concussed]\nimplies = { name = "Dazed", value = 2 }')


@pytest.mark.parametrize("id_", RELEASED)
def test_every_released_name_still_resolves(id_):
    """docs/architecture.md says how to rename one."""
    assert id_ in SHIPPED
    game = shipped(id_)
    assert set(RELEASED[id_]["stats"]) <= game.file.stats.keys()
    for name, forms in RELEASED[id_]["conditions"].items():
        assert set(forms) <= game.conditions[game.former_names.get(name, name)].forms.keys(), name


@pytest.mark.parametrize("id_", SHIPPED)
def test_every_way_in_which_a_file_names_a_condition_follows_a_rename(id_):
    """Renames all of a game's conditions, and leaves its rules to name the old ones."""

    def renamed(file):
        conditions = [each if each.role else new(each) for each in file.conditions.values()]
        return file.model_copy(update={"conditions": {each.name: each for each in conditions}})

    def new(old):
        stated = {key: getattr(old, key) for key in old.model_fields_set}
        return old.model_construct(**stated | {"name": f"New {old.name}", "aliases": [old.name]})

    files = [renamed(shipped_file(name)) for name in ("common", id_)]
    assert mistakes_in(game := Game(files))
    assert mistakes_in(Game([with_present_names(file, game) for file in files])) == []


def earlier(data):
    return data.replace(b"dazed", b"daze").replace(b'"Dazed', b'"Daze')


def earlier_state(state):
    return join_lines(map(earlier, split_lines(state)))


async def play(table):
    """Leaves the Ogre's repeat Test waiting."""
    await table.fight(mira="immune=Dazed")
    await upload(table.gm, CONCUSSED)
    await table.add("Ogre", "Dazed 2", "test:Physique tg:13")
    await table.end_turns(2)
    await table.gm("/combatant add name:Wolf hp:9")
    await table.gm("/hp damage target:Ogre amount:1")


async def has_its_rules(table):
    assert await table.prompts() == [("Ogre", "repeat", "dazed")]
    assert "AP -2" in await table.status("Ogre")
    await table.gm.press("Passed")
    assert await table.conditions("Ogre") == {"Dazed 1"}
    assert "immune" in await table.add("Mira", "Dazed")
    assert "AP -2" in await table.add("Wolf", "Concussed")


async def upgrade(table):
    for revision, state in await sql(table.url, "SELECT revision, state FROM step"):
        await sql(table.url, "UPDATE step SET state = :it WHERE revision = :n", it=earlier_state(state), n=revision)
    await sql(table.url, "UPDATE edition SET text = replace(text, 'Dazed', 'Daze')")
    await table.restart()


async def test_an_export_with_the_old_name_opens_with_its_rules(table):
    await play(table)
    data = earlier(await export(table))
    await go_to_new_channel(table)
    assert "was imported" in await bring_in(table.gm, data)
    await has_its_rules(table)


@pytest.mark.parametrize("undone", [False, True])
async def test_a_stored_table_and_its_history_keep_their_rules(table, undone):
    await play(table)
    await upgrade(table)
    if undone:
        await table.gm("/undo")
    await has_its_rules(table)


async def test_an_older_change_with_the_old_name_can_be_undone(table):
    await table.fight()
    await table.add("Ogre", "Dazed 2")
    removed = await table.gm("/condition remove target:Ogre name:Dazed")
    await table.gm("/hp damage target:Mira amount:1")
    await upgrade(table)
    await table.gm.press("Undo", on=removed)
    assert (await table.conditions("Ogre"), await table.hp("Mira")) == ({"Dazed 2"}, 19)


async def test_attacks_and_called_tests_follow_too(table):
    await table.fight()
    await table.add("Ogre", "Dazed")
    await table.gm("/check test target:Ogre trait:Physique tg:13 condition:Dazed")
    await table.gm("/attack target:Ogre by:Mira with:Club +2 1d4, Dazed")
    await table.gm.press("Hit")
    loaded = await table.engine.repo.load(table.channel.id)
    state = pack(0, 0, 0, None, Record(1, loaded.table), limited=True).state
    # An attack keeps its condition as it was typed.
    then = unpack(join_lines(line.replace(b"dazed", b"daze") for line in split_lines(state))).table
    assert then.volleys != loaded.table.volleys
    assert list(then.prompts) != list(loaded.table.prompts)
    follow_renames(then, loaded.game)
    assert pack(0, 0, 0, None, Record(1, then), limited=True).state == state


async def test_homebrew_that_has_the_old_name_for_its_own_condition_keeps_it(table):
    await table.fight()
    await upload(table.gm, addition('[conditions.Daze]\nmodifiers = { stat = "ap", add = -3 }'))
    await table.add("Ogre", "Daze")
    data = await export(table)
    await go_to_new_channel(table)
    await bring_in(table.gm, data)
    assert await table.conditions("Ogre") == {"Daze"}
