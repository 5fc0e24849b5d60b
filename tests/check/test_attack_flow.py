"""A turn's buttons: pickers, forms, and Hit, Critical and Miss."""

import pytest

from tests.check.answers import answer


def choices(seen):
    return [line.strip("[]").split(" · ")[0] for line in seen.text.splitlines() if line.startswith("[")]


def targets(form):
    return [label.split(" · ")[0] for label in form.options("target")]


@pytest.mark.parametrize("game", ["degrees", "mythcraft", "odyssey"])
async def test_an_attack_goes_from_the_turn_message_to_damage_with_no_name_typed(table, game):
    await table.fight(game)
    opened = await table.ana.press("Attack")
    table.roll(12)
    assert "Mira → Ogre" in await table.ana.submit(opened, target="Ogre")
    form = await table.ana.press("Hit")
    assert form.result.modal["title"] == "Mira → Ogre"
    table.roll(4, 2)
    dealt = await table.ana.submit(form, damage="2d6 + 1", type="fire")
    assert not dealt.private
    assert all(each in dealt for each in ("Mira → Ogre", "Hit", "7 Fire"))
    assert await table.hp("Ogre") == 33


async def test_the_form_remembers_nothing_of_the_attackers_last_blow(table):
    await table.fight()
    await table.gm("/hp damage target:Mira amount:1d8+3 type:slashing by:Ogre")
    await table.gm("/check attack by:Ogre target:Mira")
    assert (await table.ana.press("Hit")).private
    form = await table.gm.press("Hit")
    assert form.form == {"damage": "", "type": ""}
    dealt = await table.gm.submit(form, damage="6 fire")
    assert "6 Fire" in dealt
    assert "Slashing" not in dealt
    assert await table.hp("Mira") == 10


@pytest.mark.parametrize(("how", "left"), [("Melee", 0), ("Ranged", 39)])
async def test_the_form_carries_the_range(table, how, left):
    await table.fight("mythcraft")
    await table.add("Ogre", "Helpless")
    await table.add("Ogre", "Prone")
    await table.ana("/check attack target:Ogre")
    await table.ana.press(how)
    table.roll(12, 12)
    await table.ana.press("Roll")
    await table.ana.submit(await table.ana.press("Hit"), damage="1")
    assert await table.hp("Ogre") == left


@pytest.mark.parametrize(("button", "wounded"), [("Hit", "Wounded 1"), ("Critical", "Wounded 2")])
async def test_the_form_carries_a_critical(table, button, wounded):
    await table.fight()
    await table.gm("/hp set target:Mira amount:0")
    await table.gm("/check attack by:Ogre target:Mira range:ranged")
    await table.gm.submit(await table.gm.press(button), damage="1")
    assert wounded in await table.conditions("Mira")


async def test_critical_opening_counts_hits_and_not_rolls_or_misses(table):
    await table.fight()
    await table.add("Ogre", "Critical Opening 2")
    assert answer(await table.ana("/check attack target:Ogre")) == ["+0, automatic Critical Hit"]
    await table.ana.press("Roll")
    await table.ana.press("Miss")
    assert await table.conditions("Ogre") == {"Critical Opening 2"}
    await table.ana("/check attack target:Ogre")
    assert "automatic Critical Hit" in await table.ana.submit(await table.ana.press("Hit"), damage="1")
    assert await table.conditions("Ogre") == {"Critical Opening 1"}


async def test_a_miss_with_ones_own_dice_still_ends_unseen_and_is_told_once(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Unseen")
    await table.ana("/check attack target:Ogre")
    missed = await table.ana.press("Miss")
    assert "Mira → Ogre: Miss" in missed
    assert await table.conditions("Mira") == set()
    assert missed.buttons == ["GM: make it a hit", "Undo"]


async def test_the_flow_survives_a_restart_and_a_renaming(table):
    await table.fight()
    await table.ana("/check attack target:Ogre")
    await table.gm("/combatant edit target:Ogre name:Grok")
    await table.restart()
    await table.ana.submit(await table.ana.press("Hit"), damage="5")
    assert await table.hp("Grok") == 35


@pytest.mark.parametrize("button", ["Roll", "Hit", "Miss"])
async def test_a_target_that_has_left_is_refused(table, button):
    await table.fight()
    checked = await table.ana("/check attack target:Ogre")
    await table.gm("/combatant remove target:Ogre")
    assert "no longer at this table" in await table.ana.press(button, on=checked)


async def test_pickers_put_the_likeliest_first_and_leave_out_the_hidden(table):
    await table.fight()
    await table.gm("/combatant add name:Rat hp:3 initiative:14")
    await table.gm("/hp set target:Rat amount:0")
    await table.gm("/combatant add name:Lair initiative:1")
    await table.gm("/combatant add name:Spy hp:3 initiative:13 hidden:yes")
    await table.ben("/join name:Bat hp:5 initiative:12")
    turn = await table.end_turns()
    assert targets(await table.ana.press("Attack", on=turn)) == ["Ogre", "Lair", "Bat", "Rat"]
    assert targets(await table.ana.press("Damage", on=turn)) == ["Ogre", "Mira", "Bat", "Rat"]
    assert targets(await table.ana.press("Heal", on=turn)) == ["Mira", "Bat", "Ogre", "Rat"]


async def test_a_player_sees_only_a_band_of_an_enemys_hp_in_a_picker(table):
    turn = await table.fight()
    assert "Ogre · Unhurt" in (await table.ana.press("Damage", on=turn)).options("target")
    assert "Ogre · HP 40/40" in (await table.gm.press("Damage", on=turn)).options("target")


async def test_the_gm_attacks_with_the_acting_creature_or_is_asked_who(table):
    turn = await table.fight()
    assert choices(await table.gm.press("Attack", on=turn)) == ["Mira", "Ogre"]
    form = await table.gm.press("Ogre")
    assert (form.result.modal["title"], targets(form)) == ("Attack by Ogre", ["Mira"])
    assert "Ogre → Mira" in await table.gm.submit(form, target="Mira")
    assert (await table.gm.press("Attack", on=await table.end_turns())).result.modal["title"] == "Attack by Ogre"


async def test_a_player_with_two_characters_out_of_turn_is_asked_who(table):
    await table.fight()
    await table.gm("/combatant add name:Pip hp:5 initiative:1 player:@ana")
    assert choices(await table.ana.press("Attack", on=await table.end_turns())) == ["Mira", "Pip"]
    assert (await table.ana.press("Pip")).result.modal["title"] == "Attack by Pip"


async def test_a_picker_holds_a_full_table_and_takes_many_at_once(table):
    turn = await table.fight()
    await table.gm("/combatant add name:Goblin count:98 hp:9 initiative:1")
    assert len(choices(await table.ana.press("Damage", on=turn))) == 100
    form = await table.ana.press(*(f"Goblin {n}" for n in range(50, 75)))
    await table.ana.submit(form, amount="2")
    assert [await table.hp(f"Goblin {n}") for n in (49, 50, 74, 75)] == [9, 7, 7, 9]


async def test_heal_by_buttons(table):
    turn = await table.fight()
    await table.gm("/hp set target:Mira amount:12")
    form = await table.ana.press("Heal", on=turn)
    table.roll(3)
    await table.ana.submit(form, target="Mira", amount="1d4+2")
    assert await table.hp("Mira") == 17


async def test_a_condition_with_its_test_by_buttons(table):
    await table.fight()
    form = await table.ana.press("Condition")
    await table.ana.submit(form, target=["Ogre", "Mira"], name="dazed 2", duration="3 rounds", test="physique 13")
    for name in ("Mira", "Ogre"):
        (line,) = (await table.status(name)).field("Conditions")
        assert all(each in line for each in ("Dazed 2", "3 rounds", "Physique TG 13"))


async def test_a_forgotten_test_is_added_by_its_form(table):
    await table.fight()
    await table.add("Mira", "Dazed")
    await table.gm.submit(await table.gm.press("Add Test"), test="Physique", tg="13")
    assert "Physique TG 13" in await table.end_turns()


@pytest.mark.parametrize(
    ("button", "typed", "cause"),
    [
        ("Damage", {"amount": "lots"}, "can't read"),
        ("Heal", {"amount": "-3"}, "from 0"),
        ("Condition", {"name": "Dazzed"}, "Dazed"),
    ],
)
async def test_a_bad_entry_in_a_form_is_refused_privately(table, button, typed, cause):
    await table.fight()
    refused = await table.ana.submit(await table.ana.press(button), target="Ogre", **typed)
    assert refused.private
    assert cause in refused
    assert (await table.hp("Ogre"), await table.conditions("Ogre")) == (40, set())


async def test_an_onlooker_is_told_how_to_join_before_any_picker_or_form(table):
    await table.fight()
    await table.ana("/check attack target:Ogre")
    for button in ("Attack", "Damage", "Heal", "Condition", "Miss"):
        assert "/join" in await table.stranger.press(button)
    assert "or the GM can attack with Mira" in await table.stranger.press("Hit")


async def test_with_nobody_to_attack_the_picker_says_so(table):
    turn = await table.fight()
    await table.gm("/combatant remove target:Ogre")
    assert "nobody to choose" in await table.ana.press("Attack", on=turn)
