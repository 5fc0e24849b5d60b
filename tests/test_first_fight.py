"""The main job, from the first command to the morning after."""


async def test_a_fight_survives_a_restart_and_ends_in_a_rest(table):
    assert (await table.fight()).pings == {"ana"}
    added = await table.add("Mira", "Dazed", "value:3 test:Physique tg:13")
    assert not added.private
    assert "AP -3" in added

    assert "Physique TG 13" in await table.ana("/turn end")
    await table.restart()
    await table.ana.press("Inspired")
    assert await table.conditions("Mira") == {"Dazed 1"}

    await table.add("Mira", "Dazed 4")
    await table.add("Mira", "Exhaustion 2")
    await table.add("Mira", "Drained 5")
    assert await table.conditions("Mira") == {"Stunned", "Incapacitated", "Exhaustion 2", "Drained 5"}
    assert "Stunned" in table.tracker

    await table.gm("/encounter end")
    await table.gm.press("Confirm")
    await table.gm("/rest long")
    assert await table.conditions("Mira") == {"Exhaustion 1"}
    assert await table.hp("Mira") == 20


async def test_an_attack_names_its_target_once(table):
    await table.fight()
    form = await table.ana.press("Attack")
    table.roll(14)
    assert "Mira → Ogre: 1d20+2 (14) = 16" in await table.ana.submit(
        form, target="Ogre", bonus="+2", damage="7 slashing"
    )
    await table.ana.press("Hit")
    assert await table.hp("Ogre") == 33
