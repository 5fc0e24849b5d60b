"""/check attack: one answer from both sides' conditions."""

import pytest

from tests.check.answers import answer, attack

GAMES = pytest.mark.parametrize("game", ["degrees", "mythcraft", "odyssey"])


@GAMES
async def test_with_no_conditions_it_is_the_bonus_alone(table, game):
    await table.fight(game)
    assert await attack(table, "Mira", "Ogre") == ["+0"]
    checked = await table.ana("/check attack target:Ogre bonus:-2")
    assert not checked.private
    assert (answer(checked), checked.field("Why")) == (["-2"], ["• bonus: -2"])


@pytest.mark.parametrize(
    ("game", "melee", "ranged"),
    [
        ("degrees", "Within AoC: +0, Advantage", "From outside AoC: +0, Disadvantage"),
        ("mythcraft", "In melee: +1 (+1 TA)", "At range: -1 (1 TD)"),
        ("odyssey", "In melee: +1 Boon", "At range: +1 Bane"),
    ],
)
async def test_an_unknown_range_is_shown_both_ways_and_can_be_settled(table, game, melee, ranged):
    await table.fight(game)
    await table.add("Ogre", "Prone")
    checked = await table.ana("/check attack target:Ogre")
    assert answer(checked) == [melee, ranged]
    assert answer(await table.ana.press("Melee", on=checked)) == [melee.split(": ")[1]]
    settled = await table.ana.press("Ranged", on=checked)
    assert answer(settled) == [ranged.split(": ")[1]]
    assert settled.buttons == [*([] if game == "odyssey" else ["Roll"]), "Hit", "Critical", "Miss"]


async def test_the_range_is_asked_only_when_it_matters(table):
    await table.fight("mythcraft")
    assert (await table.ana("/check attack target:Ogre")).buttons == ["Roll", "Hit", "Critical", "Miss"]
    await table.add("Ogre", "Cover")
    assert "[Melee]" in await table.ana("/check attack target:Ogre")


async def test_each_reason_names_whose_condition_it_is(table):
    await table.fight()
    await table.add("Mira", "Mind Lock")
    await table.add("Ogre", "Flanked")
    await table.add("Ogre", "Wide Open")
    checked = await table.ana("/check attack target:Ogre range:melee bonus:4")
    assert answer(checked) == ["+6, Advantage and Disadvantage cancel"]
    assert checked.field("Why") == [
        "• bonus: +4",
        "• Mira's Mind Lock: Disadvantage",
        "• Ogre's Flanked: +2",
        "• Ogre's Wide Open: Advantage",
    ]
    assert "Shield" in checked.field("Remember")[0]


async def test_a_penalty_to_trait_tests_leaves_an_attack_alone(table):
    await table.fight()
    await table.add("Mira", "Poisoned 2")
    assert await attack(table, "Mira", "Ogre") == ["+0"]


async def test_an_exception_to_what_usually_holds_follows_the_answer(table):
    await table.fight()
    await table.add("Ogre", "Invisible")
    assert await attack(table, "Mira", "Ogre") == ["+0, Disadvantage", "If the other side can sense them: +0"]


async def test_an_automatic_critical_may_hang_on_the_range(table):
    await table.fight()
    await table.add("Ogre", "Paralysed")
    assert await attack(table, "Mira", "Ogre") == [
        "Within AoC: +0, Advantage, automatic Critical Hit",
        "From outside AoC: +0, Advantage",
    ]


async def test_what_a_hit_would_do_is_shown_for_both_sides(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Affinity Fire")
    await table.add("Ogre", "Absorb Cold 2")
    dealt, taken = (await table.ana("/check attack target:Ogre")).field("On a hit")
    assert all(each in dealt for each in ("Mira", "+3", "if Fire", "Affinity"))
    assert all(each in taken for each in ("Ogre", "2", "if Cold", "Absorb"))


async def test_a_defense_shows_its_result_for_a_character_but_not_for_an_enemy(table):
    await table.fight("mythcraft", mira="ar=13", ogre="ar=17")
    await table.add("Mira, Ogre", "Protected")
    assert "AR +2 → 15" in await table.gm("/check attack by:Ogre target:Mira")
    assert "19" not in await table.gm("/check attack by:Mira target:Ogre")


@pytest.mark.parametrize("game", ["degrees", "mythcraft"])
async def test_cannot_target_gives_its_reason_and_nothing_to_roll(table, game):
    await table.fight(game)
    earlier = await table.ana("/check attack target:Ogre")
    await table.add("Mira", "Charmed", "source:Ogre")
    checked = await table.ana("/check attack target:Ogre")
    assert answer(checked) == ["Cannot target"]
    assert "Charmed" in checked
    assert checked.buttons == []
    refused = await table.ana.press("Roll", on=earlier)
    assert refused.private
    assert "cannot target Ogre now (Charmed)" in refused
    assert table.dice.rolled == []


async def test_the_attacker_is_assumed_and_never_the_target(table):
    await table.fight()
    assert "Mira (assumed) attacks Ogre" in await table.ana("/check attack target:Ogre")
    for person, target in ((table.ana, "Mira"), (table.gm, "Ogre"), (table.stranger, "Ogre")):
        refused = await person(f"/check attack target:{target}")
        assert refused.private
        assert "Name them with by" in refused
    await table.end_turns()
    assert "Ogre (assumed) attacks Mira" in await table.gm("/check attack target:Mira")


async def test_a_bad_target_is_refused_privately(table):
    await table.fight()
    refused = await table.ana("/check attack target:Orge")
    assert refused.private
    assert "Did you mean" in refused


async def test_several_targets_get_a_line_each(table):
    await table.fight()
    await table.gm("/combatant add name:Rat hp:3 initiative:1")
    await table.add("Rat", "Flanked")
    assert answer(await table.ana("/check attack target:all range:melee")) == [
        "Mira → Ogre: +0",
        "Mira → Rat: +2 · +2 (Rat is Flanked), Flanked: Shield counts only in the front 90°",
    ]


@pytest.mark.parametrize(
    ("bearer", "name", "shown"),
    [("Ogre", "Wide Open", "2d20kh1+3 (6, 17) = 20"), ("Mira", "Prone", "2d20kl1+3 (6, 17) = 9")],
)
async def test_roll_keeps_the_right_die(table, bearer, name, shown):
    await table.fight()
    await table.add(bearer, name)
    await table.ana("/check attack target:Ogre bonus:3")
    table.roll(6, 17)
    rolled = await table.ana.press("Roll")
    assert shown in rolled
    assert name in rolled


async def test_one_throw_serves_both_ways(table):
    await table.fight("mythcraft")
    await table.add("Ogre", "Prone")
    await table.ana("/check attack target:Ogre")
    table.roll(12)
    rolled = await table.ana.press("Roll")
    assert "1d20+1 (12) = 13 (11 at range)" in rolled
    assert table.dice.rolled == ["1d20"]


async def test_a_case_that_cannot_happen_gets_no_total_and_misses(table):
    await table.fight("mythcraft")
    await table.add("Ogre", "Total Cover")
    await table.ana("/check attack target:Ogre")
    table.roll(12)
    rolled = await table.ana.press("Roll")
    assert rolled.text.count("1d20") == 1
    assert rolled.buttons == ["Mira: Yes, melee", "Mira: No, ranged"]
    assert "1d20 (12) = 12 · Miss" in await table.ana.press("Ranged", on=rolled)
    assert table.dice.rolled == ["1d20"]


async def test_a_game_with_no_known_dice_has_no_roll(table):
    await table.fight("odyssey")
    checked = await table.ana("/check attack target:Ogre")
    assert checked.buttons == ["Hit", "Critical", "Miss"]


async def test_looking_uses_nothing_up_and_rolling_does_so_once(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Unseen")
    checked = await table.ana("/check attack target:Ogre")
    assert "Unseen" in await table.conditions("Mira")
    table.roll(3, 11)
    rolled = await table.ana.press("Roll", on=checked)
    assert "2d20kh1+2 (3, 11) = 13" in rolled
    assert "Roll" not in rolled.buttons
    assert await table.conditions("Mira") == set()

    await table.add("Mira", "Unseen")
    await table.ana.submit(await table.ana.press("Hit"), damage="3")
    assert await table.hp("Ogre") == 37
    await table.gm.press("make it a miss")
    assert await table.hp("Ogre") == 40
    assert "Unseen" in await table.conditions("Mira")


async def test_only_the_attackers_owner_or_the_gm_rolls(table):
    await table.fight()
    await table.ben("/join name:Bat hp:5 initiative:1")
    await table.stranger("/check attack by:Mira target:Ogre")
    for person in (table.ben, table.stranger):
        assert (await person.press("Roll")).private
    assert table.dice.rolled == []
    assert not (await table.gm.press("Roll")).private


async def test_a_secret_condition_counts_for_the_gms_eyes_alone(table):
    await table.fight("mythcraft")
    await table.add("Ogre", "Prone", "secret:yes")
    checked = await table.gm("/check attack by:Mira target:Ogre")
    assert answer(checked) == ["+0"]
    assert "In melee: +1" in checked.aside
    table.roll(12)
    rolled = await table.gm.press("Roll", on=checked)
    assert rolled.lines == ["⚔️ Mira → Ogre: 1d20 (12) = 12"]
    assert rolled.buttons == ["Mira: Hit", "Critical", "Miss", "Undo"]
    assert all(each in rolled.aside for each in ("13", "11", "Ogre is Prone"))
