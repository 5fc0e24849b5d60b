"""/encounter save, and the reserves and conditions of prepared encounters."""

from tests.bestiary.kit import creatures
from tests.driver import roster
from tests.homebrew.kit import go_to_new_channel
from tests.seats import condition_lines, refused, turns


async def load_elsewhere(table, game="degrees"):
    await go_to_new_channel(table)
    await table.gm(f"/encounter start game:{game}")
    await table.gm("/encounter load name:Cave")
    return await creatures(table)


async def worn_fight(table):
    await table.fight()
    for line in (
        "/combatant edit target:Ogre counters:Fury 3/encounter",
        "/combatant add name:Goblin count:2 hp:5 group:Ogre",
        "/combatant add name:Lurker hp:8 initiative:12 hidden:yes",
        "/combatant add name:Wolf hp:9 reserve:yes",
        "/combatant add name:Rat hp:1 initiative:1",
        "/summon name:Imp by:Ogre",
        "/spend name:Fury target:Ogre",
        "/hp damage target:Ogre,Rat amount:7",
        "/condition add target:Ogre name:Dazed 2 duration:3 rounds test:Physique 13",
        "/condition add target:Ogre name:Poisoned secret:yes",
        "/condition add target:Ogre name:Grappled source:Mira",
        "/condition add target:Lurker name:Charmed source:Mira",
    ):
        await table.gm(line)
    return await table.gm("/encounter save name:Cave")


async def test_a_fight_comes_back_as_it_was(table):
    saved = await worn_fight(table)
    assert saved.private
    assert "Left out: Rat and Grappled" in saved
    await table.restart()
    found = await load_elsewhere(table)
    assert {name: (each.hp, each.group, each.hidden, each.presence) for name, each in found.items()} == {
        "Ogre": (33, "", False, "here"),
        "Goblin 1": (5, "Ogre", False, "here"),
        "Goblin 2": (5, "Ogre", False, "here"),
        "Lurker": (8, "", True, "here"),
        "Wolf": (9, "", False, "reserve"),
    }
    effects = [(each.condition, each.value, each.secret) for each in found["Ogre"].effects]
    assert effects == [("dazed", 2, False), ("poisoned", 1, True)]
    assert [(each.condition, each.source) for each in found["Lurker"].effects] == [("charmed", 0)]
    for phrase in ("Fury 2/3", "3 rounds", "Physique TG 13"):
        assert phrase in await table.status("Ogre")
    await table.gm("/encounter load name:Cave")
    assert (await creatures(table))["Goblin 4"].group == "Ogre 2"
    await table.gm("/undo")
    assert await creatures(table) == found


async def test_fresh_instead(table):
    await table.gm.press("Keep them fresh instead", on=await worn_fight(table))
    found = await load_elsewhere(table)
    assert (found["Ogre"].hp, found["Ogre"].effects, found["Ogre"].balances, found["Rat"].hp) == (40, (), {}, 1)


async def test_one_who_merely_cannot_act_is_not_among_the_fallen(table):
    await table.fight()
    await table.add("Ogre", "Unconscious")
    await table.gm("/encounter save name:Cave")
    await load_elsewhere(table)
    assert "Unconscious" in await table.conditions("Ogre")


async def test_it_asks_before_replacing_and_is_the_gms_alone(table):
    await table.fight()
    await refused(table, table.ana("/encounter save name:Cave"), "Only the GM")
    await table.gm("/encounter prepare name:Cave creature:Bat")
    await table.gm("/encounter save name:cave")
    assert (await table.gm("/encounter prepare name:Cave")).news == ["Bat"]
    assert (await table.gm.press("Confirm")).news == ["Ogre · HP 40 · initiative 10"]
    await refused(table, table.ben("/encounter prepare name:Cave"), "prepared nothing")


async def test_a_boss_keeps_its_turns(table):
    await table.fight()
    await table.gm("/combatant add name:Dragon hp:90 initiative:16,9.5")
    await table.gm("/encounter save name:Cave")
    await load_elsewhere(table)
    await table.gm("/turn start")
    assert await turns(table, 3) == ["Dragon", "Ogre", "Dragon"]


async def test_prepared_conditions_are_corrected_by_name_and_set_nothing_off(table):
    await table.fight()
    prepare = "/encounter prepare name:Cave creature:Bat hp:9 reserve:yes conditions:"
    await table.gm(prepare + "Prone; Dazed 1; Burned 2; Absorb (Fire) 5; Absorb Cold 2")
    await refused(table, table.gm(prepare + "Prnoe"), "Prnoe")
    await table.gm(prepare + "Dazed (2) (3 rounds, Physique 13); Prone none; Absorb none; Poisoned (secret)")
    await table.gm("/encounter load name:Cave")
    bat = (await creatures(table))["Bat"]
    effects = [(each.condition, each.value, each.secret) for each in bat.effects]
    assert effects == [("burned", 2, False), ("dazed", 2, False), ("poisoned", 1, True)]
    assert (bat.hp, bat.presence, await table.prompts()) == (9, "reserve", [])
    assert "3 rounds" in await condition_lines(table, "Bat")


async def test_brackets_may_be_part_of_a_name(table):
    await table.gm("/encounter prepare name:Cave creature:Bat conditions:Surprised (Partial)")
    found = await load_elsewhere(table, "mythcraft")
    assert [each.condition for each in found["Bat"].effects] == ["surprised (partial)"]


async def test_it_opens_its_own_game_without_a_passing_loss_of_initiative(table):
    await table.gm("/encounter start game:odyssey")
    await table.gm("/combatant add name:Brock hp:20 initiative:12 stats:evasion=9")
    await table.gm("/combatant add name:Onix hp:30 group:Brock")
    await table.gm("/turn start")
    await table.add("Onix", "Flinched")
    await table.gm("/encounter save name:Cave")
    await go_to_new_channel(table)
    await table.gm("/encounter load name:Cave")
    assert [each.initiative for each in (await creatures(table)).values()] == [12, 12]
    await go_to_new_channel(table)
    await table.gm("/encounter start game:degrees")
    await refused(table, table.gm("/encounter load name:Cave"), "prepared for odyssey")


async def test_a_bare_name_comes_back_beside_numbered_ones_and_is_numbered_only_the_second_time(table):
    await table.gm("/encounter start")
    await table.gm("/combatant add name:Goblin count:2 hp:7 initiative:10")
    await table.gm("/combatant add name:Goblin hp:20 initiative:5")
    await table.gm("/encounter save name:Camp")
    await table.gm("/combatant remove target:all")
    await table.gm("/encounter load name:Camp")
    assert roster(table.tracker) == ["Goblin 1–2", "Goblin"]
    await table.gm("/encounter load name:Camp")
    assert roster(table.tracker) == ["Goblin 1–4", "Goblin, Goblin 5"]
