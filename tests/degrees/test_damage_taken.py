"""The order in which conditions change damage, and what damage does to conditions."""

import pytest

from tests.degrees.steps import has, hit, remove, set_hp


@pytest.mark.parametrize(
    ("name", "amount", "hp"),
    [
        ("Absorb Fire 5", 8, 12),
        ("Absorb Fire 5", 3, 13),
        ("Absorb Fire", 8, 18),
        ("Full Absorb Fire 5", 8, 15),
        ("Full Absorb Fire 5", 3, 13),
        ("Absorb Cold 5", 8, 2),
        ("Damage Down Fire 3", 8, 5),
        ("Damage Down Fire 3", 2, 10),
        ("Damage Down Cold 3", 8, 2),
        ("Damage Up Fire 3", 4, 3),
        ("Damage Up Cold 3", 4, 6),
        ("Vulnerability", 4, 2),
        ("Petrified", 7, 7),
        ("Incorporeal", 4, 6),
    ],
)
async def test_fire_damage_to_a_creature_with_10_hp(fight, name, amount, hp):
    await set_hp(fight, "Mira", 10)
    await fight.add("Mira", name)
    await hit(fight, "Mira", amount, "type:fire")
    assert await fight.hp("Mira") == hp


async def test_absorb_heals_only_after_the_damage_has_resolved(fight):
    await fight.add("Mira", "Absorb Fire 5")
    seen = await hit(fight, "Mira", 8, "type:fire")
    assert "HP 20 → 17" in seen
    assert "HP 17 → 20" in seen


async def test_damage_that_gets_past_absorb_can_fell_them_before_they_heal(fight):
    await set_hp(fight, "Mira", 2)
    await fight.add("Mira", "Absorb Fire 5")
    await hit(fight, "Mira", 8, "type:fire")
    assert await fight.hp("Mira") == 5
    assert await has(fight, "Mira", "Prone")


@pytest.mark.parametrize(("stats", "lost"), [("", 9), ("resist=fire", 3), ("vulnerable=fire", 20), ("immune=fire", 0)])
async def test_immunity_then_up_then_down_then_half_or_double_then_absorb(table, stats, lost):
    await table.fight(ogre=stats)
    for name in ("Absorb Fire 2", "Damage Down Fire 1", "Damage Up Fire 5"):
        await table.add("Ogre", name)
    assert f"{lost} Fire damage" in await hit(table, "Ogre", 7, "type:fire")
    assert await table.hp("Ogre") == min(40, 40 - lost + 2)


async def test_damage_up_comes_before_damage_down(fight):
    await fight.add("Mira", "Damage Down Fire 5")
    await fight.add("Mira", "Damage Up Fire 4")
    await hit(fight, "Mira", 2, "type:fire")
    assert await fight.hp("Mira") == 19


@pytest.mark.parametrize(
    ("stats", "name", "lost"),
    [("resist=fire", "Vulnerability", 7), ("resist=fire", "Petrified", 3), ("vulnerable=fire", "Vulnerability", 14)],
)
async def test_resistance_and_vulnerability_count_once_and_cancel(table, stats, name, lost):
    await table.fight(ogre=stats)
    await table.add("Ogre", name)
    await hit(table, "Ogre", 7, "type:fire")
    assert await table.hp("Ogre") == 40 - lost


async def test_a_modifier_applies_once_to_damage_of_several_types(fight):
    await fight.add("Mira", "Damage Up Fire 3")
    await hit(fight, "Mira", 4, "type:slashing, fire")
    assert await fight.hp("Mira") == 13


async def test_the_petrified_take_no_poison_damage(fight):
    await fight.add("Mira", "Petrified")
    await hit(fight, "Mira", 8, "type:poison")
    assert await fight.hp("Mira") == 20


@pytest.mark.parametrize("kind", ["bludgeoning", "piercing", "slashing"])
async def test_incorporeal_ignores_ordinary_weapons(fight, kind):
    await fight.add("Mira", "Incorporeal")
    await hit(fight, "Mira", 5, f"type:{kind} magical:no")
    assert await fight.hp("Mira") == 20
    await hit(fight, "Mira", 5, f"type:{kind} magical:yes")
    assert await fight.hp("Mira") == 15


@pytest.mark.parametrize(("answer", "hp"), [("Yes", 15), ("No", 20)])
async def test_the_bot_asks_about_the_weapon_when_it_matters(fight, answer, hp):
    await fight.add("Mira", "Incorporeal")
    assert "magical or silvered?" in await hit(fight, "Mira", 5, "type:slashing")
    await fight.gm.press(answer)
    assert await fight.hp("Mira") == hp


async def test_temporary_hp_goes_first_and_the_larger_stays(fight):
    for amount in (5, 3):
        await fight.gm(f"/hp temp target:Mira amount:{amount}")
    await hit(fight, "Mira", 7)
    assert await fight.hp("Mira") == 18


async def test_damage_drain_drops_the_bonuses_from_a_roll(fight):
    await fight.add("Mira", "Damage Drain")
    fight.roll(4)
    await fight.ana("/hp damage target:Ogre amount:1d6+3")
    assert await fight.hp("Ogre") == 36
    assert "should include no bonuses" in await fight.ana("/hp damage target:Ogre amount:7")


@pytest.mark.parametrize(
    ("degrees", "die"), [(1, 4), (2, 4), (3, 6), (4, 6), (5, 8), (6, 8), (7, 10), (8, 10), (9, 12), (11, 12)]
)
async def test_burned_deals_a_growing_die_plus_its_degrees_when_applied(fight, degrees, die):
    fight.roll(die)
    assert f"{die + degrees} Fire damage · 1d{die}+{degrees}" in await fight.add("Ogre", f"Burned {degrees}")
    assert await fight.hp("Ogre") == 40 - die - degrees


async def test_burned_deals_damage_as_each_of_their_own_turns_ends(fight):
    await fight.add("Ogre", "Burned 2")
    await fight.end_turns()
    assert await fight.hp("Ogre") == 37
    fight.roll(4)
    await fight.end_turns()
    assert await fight.hp("Ogre") == 31


async def test_every_application_burns_once_at_the_new_total(fight):
    await fight.add("Ogre", "Burned 2")
    assert "1d6+3" in await fight.add("Ogre", "Burned")
    assert await fight.hp("Ogre") == 40 - 3 - 4


async def test_burned_merges_types_only_while_their_degrees_last(fight):
    await fight.add("Mira", "Burned", "type:acid")
    assert "Acid and Fire damage · 1d6+3" in await fight.add("Mira", "Burned 2", "test:Agility tg:10")
    await fight.end_turns()
    await fight.ana.press("Passed")
    assert "3 Fire damage · 1d4+2" in await fight.end_turns(2)


async def test_burned_meets_the_modifiers_for_its_type(table):
    await table.fight(ogre="immune=fire")
    await table.add("Ogre", "Burned 2")
    assert await table.hp("Ogre") == 40


async def test_dropping_prone_puts_out_every_degree(fight):
    await fight.add("Mira", "Burned 3")
    await fight.ana.press("Drop and roll (2 AP)", on=await fight.ana("/status"))
    assert await fight.conditions("Mira") == {"Prone"}


@pytest.mark.parametrize(
    ("name", "blows", "frozen"),
    [
        ("Frozen", ["9 fire"], True),
        ("Frozen Fire", ["9 cold", "9"], True),
        ("Frozen Fire", ["1 fire"], False),
        ("Frozen Fire 10", ["6 fire", "9 cold", "3 fire"], True),
        ("Frozen Fire 10", ["6 fire", "4 fire"], False),
    ],
)
async def test_frozen_ends_after_enough_damage_of_its_type(fight, name, blows, frozen):
    await fight.add("Ogre", name)
    for blow in blows:
        await hit(fight, "Ogre", blow)
    assert await has(fight, "Ogre", "Frozen") == frozen


async def test_frozen_counts_the_damage_that_was_taken(table):
    await table.fight(ogre="resist=fire")
    await table.add("Ogre", "Frozen Fire 10")
    assert "5/10 so far" in await hit(table, "Ogre", "10 fire")


@pytest.mark.parametrize(
    ("hp", "held"), [(11, set()), (10, {"Bloodied"}), (6, {"Bloodied"}), (5, {"Bloodied", "Desperation"})]
)
async def test_bloodied_is_half_and_desperation_a_quarter_either_way(fight, hp, held):
    await hit(fight, "Mira", 20 - hp)
    assert await fight.conditions("Mira") == held
    await set_hp(fight, "Mira", 1)
    await fight.gm(f"/hp heal target:Mira amount:{hp - 1}")
    assert await fight.conditions("Mira") == held


async def test_drained_lowers_hp_and_only_the_maximum_comes_back(fight):
    await set_hp(fight, "Mira", 18)
    assert "HP 13/15" in await fight.add("Mira", "Drained 5")
    assert "HP 11/13" in await fight.add("Mira", "Drained 2")
    assert "heals 2 · HP 11 → 13" in await fight.gm("/hp heal target:Mira amount:9")
    assert "HP 13/20" in await remove(fight, "Mira", "Drained")


async def test_bloodied_follows_the_drained_maximum(fight):
    await fight.add("Mira", "Drained 12")
    assert await fight.conditions("Mira") == {"Drained 12"}
    await hit(fight, "Mira", 4)
    assert await fight.conditions("Mira") == {"Drained 12", "Bloodied"}


async def test_being_drained_to_nothing_means_dying(fight):
    await set_hp(fight, "Mira", 3)
    await fight.add("Mira", "Drained 5")
    assert "Dying" in await fight.conditions("Mira")


async def test_frozen_with_a_total_needs_the_damage_type_to_count(table):
    await table.fight()
    refused = await table.add("Ogre", "Frozen 5")
    assert refused.private
    assert "Frozen with a value needs a damage type" in refused
    assert await table.conditions("Ogre") == set()
