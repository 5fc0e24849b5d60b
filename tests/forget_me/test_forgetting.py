"""/forget-me erases one person, and keeps what is the others'."""

import zlib
from dataclasses import replace

import pytest

from engine.commands.combatant.join import Join
from engine.commands.forget_me.command import ForgetMe
from engine.commands.hp import Damage
from engine.commands.undo.intents import Redo, Undo
from tests.databases import scratch, sql
from tests.driver import text_of
from tests.homebrew.kit import addition, go_to_new_channel, upload
from tests.store.engines import HIT, change, damage_taken, gm, open_table, running
from tests.store.test_damaged import damage_newest
from tests.table.test_erasing import traces


async def forget(person):
    await person("/forget-me")
    return await person.press("Confirm")


async def undo(table):
    seen = await table.gm("/undo")
    return await table.gm.press("Confirm") if "[Confirm]" in seen.text else seen


async def test_the_others_undo_and_redo_all_the_way_and_never_bring_them_back(table):
    await table.fight()
    await table.gm("/hp damage target:Ogre amount:5")
    await table.gm("/hp damage target:Mira amount:2")
    await table.ana("/hp damage target:Ogre amount:3")
    await table.ana("/turn end")
    await table.gm("/hp damage target:Ogre amount:1")
    await table.gm("/undo")
    await forget(table.ana)
    await table.restart()
    assert "Damage · someone" in await table.gm("/history")
    await table.gm("/redo")
    for hp in (31, 32, 35):
        assert await table.hp("Ogre") == hp
        assert "Undone: Damage" in await undo(table)
    assert await table.hp("Ogre") == 40
    assert "Ogre's turn" in table.tracker
    undone = [await undo(table) for _ in range(3)]
    assert "Undone: Start the encounter" in undone[-1]
    for _ in range(6):
        await table.gm("/redo")
    assert await table.hp("Ogre") == 31
    assert traces(table, "Mira", table.ana.id) == []


async def test_redo_works_from_the_oldest_step_though_that_was_theirs(tmp_path):
    ana = replace(gm(), user=10**17)
    async with running(tmp_path / "bot.db", tmp_path) as engine:
        await open_table(engine)
        await engine.run(ana, Join(name="Mira", hp="20"))
        for intent in (Damage(target="Mira", amount="1"), *[HIT] * 100):
            await change(engine, intent)
        [confirm] = (await engine.run(ana, ForgetMe())).reply.controls
        await engine.press(ana, confirm.code, {})
        for intent in (*[Undo()] * 100, Redo()):
            await change(engine, intent)
        assert await damage_taken(engine) == 1


async def test_former_names_and_characters_go_and_others_of_like_name_stay(table):
    await table.fight()
    await table.ana("/join name:Zed* hp:5")
    await table.add("Ogre", "Frightened", "source:Zed* tg:10")
    await table.ana("/combatant remove target:Zed*")
    await table.add("Mira", "Dazed", "note:Her own secret")
    await table.gm("/undo")
    await table.ana("/combatant edit target:Mira name:Thistle")
    await table.ben("/join name:Thistle's Rival hp:9")
    await table.gm("/hp damage target:Thistle's Rival amount:2")
    await forget(table.ana)
    assert traces(table, "Mira", "Zed", "Her own secret", table.ana.id) == []
    history = await table.gm("/history")
    assert history.text.count("Thistle") == history.text.count("Thistle's Rival") > 1
    await undo(table)
    assert await table.hp("Thistle's Rival") == 9


async def test_a_character_that_was_handed_on_is_its_new_players(table):
    await table.fight()
    await table.gm("/combatant edit target:Mira player:@ben")
    await forget(table.ana)
    assert "HP 20/20" in await table.ben("/status")
    await undo(table)
    assert await table.hp("Mira") == 20
    assert traces(table, table.ana.id) == []


async def test_their_turn_passes_on_with_a_ping_in_the_tables_own_channel(table):
    await table.fight()
    await table.ben("/join name:Bram hp:9 initiative:12")
    home = await go_to_new_channel(table)
    seen = await forget(table.ana)
    assert (seen.pings, seen.announced) == ({"ben"}, "")
    table.channel = home
    assert "Bram's turn" in text_of(table.ben.find("End turn")[0])
    assert "Ogre's turn" in await table.ben.press("End turn")


async def test_nothing_is_announced_when_it_was_not_their_turn(table):
    await table.fight()
    await table.end_turns()
    seen = await forget(table.ana)
    assert (seen.pings, seen.announced) == (set(), "")


async def test_an_undo_within_their_last_turn_does_not_roll_the_next_turns_dice_again(table):
    await table.fight()
    await upload(table.gm, addition('[conditions.Hexed]\ntriggers = { on = "turn_start", do = { damage = "1d6" } }'))
    await table.add("Ogre", "Hexed")
    await table.gm("/hp damage target:Ogre amount:10")
    table.roll(4, 6)
    assert (await forget(table.ana)).pings == {"gm"}
    assert await table.hp("Ogre") == 26
    await undo(table)
    assert await table.hp("Ogre") == 36


async def test_the_others_confirmations_still_work(table):
    await table.fight()
    await table.gm("/encounter end")
    await forget(table.ana)
    assert "encounter is over" in await table.gm.press("Confirm")


DAMAGE = {
    "garbage": lambda state: b"\x00\xff",
    "cut short": lambda state: state[:-6],
    "a bad line": lambda state: zlib.compress(zlib.decompress(state) + b"\n{"),
    "their own line": lambda state: zlib.compress(zlib.decompress(state).replace(b'"hp":20', b'"hp":"x"')),
    "an unknown game": lambda state: zlib.compress(
        zlib.decompress(state).replace(b'"table":{', b'"table":{"game":"chess",')
    ),
}


@pytest.mark.logs_errors
@pytest.mark.parametrize("how", DAMAGE)
async def test_a_damaged_table_stays_repairable(table, how):
    await table.fight()
    await table.gm("/hp damage target:Ogre amount:5")
    await table.ana("/hp damage target:Ogre amount:1")
    [(state,)] = await sql(table.url, "SELECT state FROM step ORDER BY revision DESC LIMIT 1")
    await damage_newest(table.url, damaged := DAMAGE[how](state))
    await table.restart()
    assert "is erased" in await forget(table.ana)
    assert "kept for repair" in await table.gm("/party")
    assert "went back 1 change" in await table.gm.press("last good state")
    assert await table.hp("Ogre") == 35
    await undo(table)
    assert await table.hp("Ogre") == 40
    assert traces(table, "Mira", table.ana.id, *([damaged[:80]] if len(damaged) > 9 else [])) == []


@pytest.mark.logs_errors
@pytest.mark.parametrize("damaged", [False, True])
@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
async def test_another_process_cannot_store_them_again_from_its_memory(tmp_path, kind, damaged):
    ana = replace(gm(), user=10**17)
    async with scratch(kind, tmp_path) as url, running(url, tmp_path) as one, running(url, tmp_path) as two:
        await open_table(one)
        await one.run(ana, Join(name="Mira"))
        await change(one, HIT)
        if damaged:
            await damage_newest(url)
        [confirm] = (await two.run(ana, ForgetMe())).reply.controls
        await two.press(ana, confirm.code, {})
        assert (await one.run(gm(), HIT)).changed != damaged
        states = [zlib.decompress(state) for (state,) in await sql(url, "SELECT state FROM step") if state]
        assert [(b"Ogre" in each, b"Mira" in each) for each in states].count((True, False)) == len(states) - 1
