"""Damage, and the conditions that deal it, change it or end with it."""

import pytest


@pytest.mark.parametrize(
    ("conditions", "blow", "lost"),
    [
        (["Absorb Fire 5"], "8 type:fire", 3),
        (["Absorb Fire 5"], "3 type:fire", 0),
        (["Absorb Fire 5"], "8 type:cold", 8),
        (["Absorb Fire 5"], "8 type:sharp, fire", 3),
        (["Absorb Physical 2"], "8 type:blunt", 6),
        (["Absorb Elemental 2"], "8 type:toxic", 6),
        (["Absorb Energy 2"], "8 type:fire", 8),
        (["Affinity Fire"], "9 type:fire", 5),
        (["Affinity Fire"], "9 type:cold", 9),
        (["Absorb Fire 2", "Affinity Fire"], "9 type:fire", 3),
    ],
)
async def test_affinity_halves_and_then_absorb_subtracts_without_healing(table, conditions, blow, lost):
    await table.fight("mythcraft")
    await table.gm("/hp set target:Ogre amount:30")
    for name in conditions:
        await table.add("Ogre", name)
    await table.gm(f"/hp damage target:Ogre amount:{blow}")
    assert await table.hp("Ogre") == 30 - lost


@pytest.mark.parametrize(("kind", "lost"), [("fire", 4), ("cold", 6)])
async def test_a_dealers_affinity_adds_3_before_the_targets_halving(table, kind, lost):
    await table.fight("mythcraft")
    await table.add("Mira, Ogre", "Affinity Fire")
    await table.add("Ogre", "Absorb Fire 1")
    await table.gm(f"/hp damage target:Ogre amount:6 type:{kind} by:Mira")
    assert await table.hp("Ogre") == 40 - lost


@pytest.mark.parametrize(("stat", "lost"), [("resist", 8), ("vulnerable", 8), ("immune", 0)])
async def test_own_resist_and_vulnerable_only_remind(table, stat, lost):
    await table.fight("mythcraft", ogre=f"{stat}=fire")
    assert stat in (await table.gm("/hp damage target:Ogre amount:8 type:fire")).text
    assert await table.hp("Ogre") == 40 - lost


async def test_bloodied_is_half_the_maximum_or_less(table):
    await table.fight("mythcraft")
    await table.gm("/combatant edit target:Mira hp:21")
    await table.gm("/hp set target:Mira amount:11")
    assert await table.conditions("Mira") == set()
    await table.gm("/hp damage target:Mira amount:1")
    assert await table.conditions("Mira") == {"Bloodied"}
    await table.gm("/hp heal target:Mira amount:1")
    assert await table.conditions("Mira") == set()


@pytest.mark.parametrize(("name", "kind"), [("Bleeding", "Physical"), ("Burning", "Fire")])
async def test_each_application_ticks_on_its_own_as_their_turns_end(table, name, kind):
    await table.fight("mythcraft")
    await table.add("Mira", name, "value:2")
    await table.add("Mira", f"{name} (1d4)")
    assert await table.hp("Mira") == 20
    table.roll(3, 4)
    ended = await table.end_turns()
    assert f"2 {kind} damage" in ended
    assert f"3 {kind} damage" in ended
    await table.end_turns()
    assert await table.hp("Mira") == 15
    await table.end_turns()
    assert await table.hp("Mira") == 9


@pytest.mark.parametrize(("name", "guard"), [("Bleeding 5", "Absorb Physical 2"), ("Burning 5", "Affinity Fire")])
async def test_absorb_and_affinity_lessen_the_tick(table, name, guard):
    await table.fight("mythcraft")
    await table.add("Mira", guard)
    await table.add("Mira", name)
    await table.end_turns()
    assert await table.hp("Mira") == 17


@pytest.mark.parametrize("name", ["Bleeding", "Burning", "Absorb Fire"])
async def test_an_amount_is_required(table, name):
    await table.fight("mythcraft")
    refused = await table.add("Mira", name)
    assert refused.private
    assert "value" in refused


@pytest.mark.parametrize(("magical", "left"), [("yes", set()), ("no", {"Bleeding 2", "Bleeding 3"})])
async def test_magical_healing_ends_all_bleeding_even_at_full_hp(table, magical, left):
    await table.fight("mythcraft")
    await table.add("Mira", "Bleeding 2")
    await table.add("Mira", "Bleeding 3")
    await table.gm(f"/hp heal target:Mira amount:1 magical:{magical}")
    assert await table.conditions("Mira") == left


@pytest.mark.parametrize(("reply", "left"), [("Yes", set()), ("No", {"Bleeding 2", "Bleeding 3"})])
async def test_healing_the_bleeding_asks_once_whether_it_was_magical(table, reply, left):
    await table.fight("mythcraft")
    await table.gm("/hp heal target:Mira amount:2")
    assert await table.prompts() == []
    await table.add("Mira", "Bleeding 2")
    await table.add("Mira", "Bleeding 3")
    asked = await table.gm("/hp heal target:Mira amount:1")
    assert asked.text.count("Was the healing magical?") == 1
    await table.ana.press(reply)
    assert await table.conditions("Mira") == left


@pytest.mark.parametrize(
    ("name", "button", "left"),
    [
        ("Bleeding 2", "Medicine check passed", set()),
        ("Burning 2", "Doused in water", set()),
        ("Burning 2", "Drop and roll (3 AP)", {"Prone"}),
    ],
)
async def test_a_way_out_ends_every_application(table, name, button, left):
    await table.fight("mythcraft")
    await table.add("Mira", name)
    await table.add("Mira", name)
    await table.ana("/status")
    await table.ana.press(button)
    assert await table.conditions("Mira") == left


@pytest.mark.parametrize(("how", "left"), [("melee", 0), ("ranged", 39), ("no", 39)])
async def test_melee_damage_takes_all_the_hp_of_the_helpless(table, how, left):
    await table.fight("mythcraft")
    await table.add("Ogre", "Helpless")
    await table.gm(f"/hp damage target:Ogre amount:1 attack:{how}")
    assert await table.hp("Ogre") == left


@pytest.mark.parametrize(("reply", "left"), [("melee", 0), ("ranged", 39)])
async def test_a_hit_on_the_helpless_asks_the_attacker_if_it_was_melee(table, reply, left):
    await table.fight("mythcraft")
    await table.add("Ogre", "Paralyzed")
    assert "melee or ranged" in await table.ana("/hp damage target:Ogre amount:1")
    await table.ana.press(reply)
    assert await table.hp("Ogre") == left


async def test_the_helpless_survive_a_melee_hit_that_is_wholly_absorbed(table):
    await table.fight("mythcraft")
    await table.add("Ogre", "Helpless")
    await table.add("Ogre", "Absorb Sharp 5")
    await table.gm("/hp damage target:Ogre amount:5 type:sharp attack:melee")
    assert await table.hp("Ogre") == 40


async def test_a_hit_on_the_unconscious_is_critical_and_wakes_them(table):
    await table.fight("mythcraft")
    await table.add("Ogre", "Unconscious")
    assert "automatic critical hit" in await table.gm("/hp damage target:Ogre amount:3")
    assert await table.conditions("Ogre") == set()


async def test_damage_from_a_condition_wakes_the_unconscious_too(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Unconscious")
    await table.add("Mira", "Bleeding 1")
    assert (await table.end_turns()).news == [
        "Mira: 💉 Bleeding: 1 Physical damage · HP 20 → 19",
        "╰ Unconscious ends",
    ]
    assert await table.conditions("Mira") == {"Bleeding 1"}


async def test_only_those_with_hp_can_be_shaken_awake(table):
    await table.fight("mythcraft")
    await table.gm("/hp set target:Ogre amount:0")
    await table.add("Ogre", "Unconscious")
    assert (await table.status("Ogre")).buttons == ["Share"]
    await table.gm("/hp heal target:Ogre amount:1")
    await table.ana("/status target:Ogre")
    await table.ana.press("Shake awake (1 AP)")
    assert await table.conditions("Ogre") == {"Bloodied"}
