"""docs/examples/deep-salvage.toml: a game with no d20, its own words, stakes and rests."""

from tests.homebrew.kit import SALVAGE, go_to_new_channel, upload


async def dive(table):
    await upload(table.gm, SALVAGE)
    await table.fight("salvage", mira="swim=5 hands=1 nerve=1")


async def test_an_evening_in_the_abyss(table):
    await upload(table.gm, SALVAGE)
    await table.gm("/encounter start stakes:Abyss")
    await table.ana("/join name:Mira hp:9 stats:swim=5 nerve=2")
    await table.gm("/combatant add name:Eel hp:6")
    table.roll(3, 4)
    assert "Mira's turn" in await table.gm("/turn start")

    await table.end_turns(4)
    assert await table.conditions("Mira") == {"Breathless 2"}
    assert "Trials -1" in await table.status("Mira")
    assert await table.conditions("Eel") == set()

    await table.restart()
    await table.end_turns(2)
    assert await table.conditions("Mira") == {"Breathless 3", "Drowning"}
    assert await table.hp("Mira") == 6

    await table.gm("/hp damage target:Eel amount:6 type:Cut")
    assert await table.conditions("Eel") == {"Sunk"}
    await table.end_turns()
    assert await table.hp("Mira") == 2

    await table.gm("/encounter end")
    await table.gm.press("Confirm")
    assert "Night on deck" in await table.gm("/rest long")
    assert await table.conditions("Mira") == set()
    assert await table.hp("Mira") == 7


async def test_a_button_calls_for_a_test_on_the_games_own_dice(table):
    await dive(table)
    assert "Swim 3 fathoms" in await table.add("Mira", "netted")
    assert "Lucky" in await table.gm("/check attack by:Ogre target:Mira")
    for faces, left in (((3, 3), {"Tangled"}), ((3, 4), set())):
        await table.ana("/status")
        assert "Hands Need 8" in await table.ana.press("Cut free")
        table.roll(*faces)
        assert "2d6+1" in await table.ana.press("Roll")
        assert await table.conditions("Mira") == left
    assert await table.hp("Mira") == 19


async def test_a_group_of_damage_types_and_a_named_duration(table):
    await dive(table)
    assert "4 hours" in await table.add("Mira", "Hard Suit")
    await table.gm("/hp damage target:Mira amount:5 type:crush")
    await table.gm("/hp damage target:Mira amount:5 type:chill")
    assert await table.hp("Mira") == 12
    assert "no effect" in await table.add("Mira", "Spooked")


async def test_a_minute_is_the_games_own_and_an_unseen_fact_is_a_proviso(table):
    await dive(table)
    added = await table.add("Mira", "Spooked")
    assert "4 rounds" in added
    assert "Unlucky on Trials in the dark" in added
    table.roll(2)
    assert "Mira gulps air" in await table.gm("/hp damage target:Mira amount:1")


async def test_a_table_sees_only_that_games_words(table):
    await dive(table)
    assert "has no condition" in await table.add("Mira", "Dazed")
    assert "no damage type" in await table.gm("/hp damage target:Mira amount:1 type:Fire")
    assert "no such rest" in await table.gm("/rest short")
    assert "watch" in await table.gm.suggest("/condition add target:Mira name:Spooked duration:wat")


async def test_any_table_of_the_server_can_choose_it(table):
    await table.fight()
    assert "saved for this server" in await upload(table.gm, SALVAGE)
    assert "AP -1" in await table.add("Mira", "Dazed")
    await go_to_new_channel(table)
    assert await table.ana.suggest("/encounter start game:deep") == ["Deep Salvage"]
    assert "Breathless" in await table.ana("/condition list game:salvage")
    await table.ana("/encounter start game:Deep Salvage")
    assert "Breathless" in await table.ana("/condition list")


async def test_a_file_can_add_to_a_homebrew_game(table):
    await dive(table)
    await upload(table.gm, 'name = "Bends"\nextends = "salvage"\n[conditions.Bent]\nimplies = "Tangled"')
    await table.add("Mira", "Bent")
    assert await table.conditions("Mira") == {"Bent", "Tangled"}


async def test_a_tables_own_game_cannot_be_switched_off_or_overwritten_by_an_addition(table):
    await dive(table)
    assert "is this table's game" in await table.gm("/homebrew use name:Deep Salvage on:no")
    assert "a name of its own" in await table.gm("/homebrew create name:Deep Salvage")
    assert "still needs it" in await table.gm("/homebrew remove name:Deep Salvage")
    assert "a name of its own" in await table.gm("/homebrew create name:Deep Salvage")
    await table.restart()
    assert "Tangled" in await table.add("Mira", "Tangled")
