"""Homebrew rules that hang on a blow, on another creature, or on each other."""

import pytest

from tests.degrees.steps import effects, hit
from tests.homebrew.kit import addition, upload
from tests.seats import stored

BRANCHES = {
    "triggers": """[
  { on = "damaged", when = ["attack", "critical"], do = { apply = "Slowed" } },
  { on = "damaged", when = ["attack", "not critical"], do = { apply = "Poisoned" } },
]""",
    "actions": """{ on = "damaged", do = [
  { when = "critical", apply = "Slowed" },
  { when = "not critical", apply = "Poisoned" },
] }""",
}


async def given(table, body, *, to="Ogre", game="degrees"):
    await table.fight(game)
    assert "in force" in await upload(table.gm, addition(f"[conditions.Odd]\n{body}").replace("degrees", game))
    await table.add(to, "Odd")


@pytest.mark.parametrize("fall", ["/hp damage target:Ogre amount:50", "/hp set target:Ogre amount:0"])
@pytest.mark.parametrize("game", ["degrees", "odyssey"])
async def test_dropped_fires_once_as_hp_reaches_zero(table, fall, game):
    await given(table, 'triggers = { on = "dropped", do = [{ remove = "this" }, { hp = 1 }] }', game=game)
    await hit(table, "Ogre", 5)
    assert await table.hp("Ogre") == 35
    await table.gm(fall)
    assert await table.hp("Ogre") == 1


async def test_a_triggers_facts_are_from_before_the_blow_and_an_actions_from_after(table):
    body = 'triggers = { on = "damaged", when = "hp == 40", do = { when = "hp == 35", apply = "Prone" } }'
    await given(table, body)
    await hit(table, "Ogre", 5)
    assert await table.conditions("Ogre") == {"Odd", "Prone"}


@pytest.mark.parametrize("branches", BRANCHES.values(), ids=BRANCHES)
@pytest.mark.parametrize(("answer", "gains"), [("Yes", "Slowed 1"), ("No", "Poisoned 1"), ("", "Poisoned 1")])
async def test_one_question_settles_both_branches(table, branches, answer, gains):
    await given(table, f"triggers = {branches}")
    await table.add("Ogre", "Paralysed")
    assert (await table.ana("/hp damage target:Ogre amount:1")).text.count(": No, ranged]") == 1
    await table.restart()
    await (table.ana.press(answer) if answer else table.end_turns(2))
    assert await table.conditions("Ogre") == {"Odd", "Paralysed", "Incapacitated", gains}
    assert (await stored(table)).table.prompts == ()


@pytest.mark.parametrize("branches", BRANCHES.values(), ids=BRANCHES)
@pytest.mark.parametrize(("options", "gains"), [("critical:yes", "Slowed 1"), ("", "Poisoned 1")])
async def test_with_nothing_in_doubt_nobody_is_asked(table, branches, options, gains):
    await given(table, f"triggers = {branches}")
    await hit(table, "Ogre", 1, options)
    assert await table.conditions("Ogre") == {"Odd", gains}


async def test_an_answer_about_the_damage_serves_the_triggers_too(table):
    shield = 'modifiers = { stat = "damage_taken", add = -1, when = "melee" }'
    await given(table, f'{shield}\ntriggers = {{ on = "damaged", when = "melee", do = {{ apply = "Prone" }} }}')
    await hit(table, "Ogre", 5)
    await table.gm.press("Yes")
    assert (await table.hp("Ogre"), await table.conditions("Ogre")) == (36, {"Odd", "Prone"})


async def test_others_are_changes_defenses_and_damage_too(table):
    await given(table, 'others_are = ["Vulnerable", "Soaked"]', to="Mira", game="odyssey")
    assert "Evasion 4" in await table.ana("/check attack target:Ogre")
    await table.ana("/hp damage target:Ogre amount:1 electric")
    assert await table.hp("Ogre") == 34


async def test_only_modifiers_that_count_are_listed(table):
    def penalty(size):
        return f'modifiers = {{ stat = ["attack", "speed", "damage_taken", "physique"], add = -{size}, kind = "hex" }}'

    await given(table, f"{penalty(1)}\n[conditions.Worse]\n{penalty(3)}", to="Mira")
    await table.add("Mira", "Worse")
    assert (await effects(table, "Mira")).replace(" · ", "\n").splitlines() == [
        "Speed -3 (Worse)",
        "Physique -3, to -2 at the lowest (Worse)",
        "Attack Rolls -3 (Worse)",
        "Damage taken: -3 (Worse)",
    ]
    assert (await table.ana("/check attack target:Ogre")).field("Why") == ["• Mira's Worse: -3"]


async def test_a_lesser_modifier_keeps_its_edge(table):
    lesser = '{ stat = "attack", add = -1, kind = "hex", edge = "disadvantage" }'
    await given(table, f'modifiers = [{lesser}, {{ stat = "attack", add = -3, kind = "hex" }}]', to="Mira")
    assert "-3, Disadvantage" in await table.ana("/check attack target:Ogre")
