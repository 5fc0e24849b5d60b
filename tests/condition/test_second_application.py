"""Each application of a condition stands by itself."""

import pytest

from tests.check.answers import attack
from tests.homebrew.kit import addition, upload
from tests.seats import condition_lines, seat, stored

THREE = ("Mira 15 player:@ana", "Ogre 10", "Goblin 5")


async def lost_to(table, amount, options=""):
    await table.gm("/hp set target:Mira amount:10")
    await table.gm(f"/hp damage target:Mira amount:{amount} {options}".strip())
    return 10 - await table.hp("Mira")


@pytest.mark.parametrize(("game", "name"), [("degrees", "Damage Down"), ("mythcraft", "Absorb")])
@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize(("lasting", "brief"), [(5, 2), (2, 5)])
async def test_the_strongest_counts_and_the_next_takes_over(table, game, name, backwards, lasting, brief):
    await seat(table, *THREE, game=game)
    applications = [f"value:{lasting}", f"value:{brief} duration:1 round"]
    for options in applications[::-1] if backwards else applications:
        await table.add("Mira", name, f"type:Fire {options}")
    assert await lost_to(table, 8, "type:Fire") == 3
    assert (await condition_lines(table, "Mira")).count(name) == 1
    await table.end_turns(3)
    assert await lost_to(table, 8, "type:Fire") == 8 - lasting


async def test_the_weaker_ongoing_damage_ticks_once_the_stronger_has_ended(table):
    await seat(table, *THREE, game="odyssey")
    await table.add("Mira", "Ongoing Damage 5", "type:Fire duration:end of round")
    await table.add("Mira", "Ongoing Damage 2", "type:Fire")
    for left in (15, 13):
        await table.end_turns(3)
        await table.ana.press("Yes")
        assert await table.hp("Mira") == left


@pytest.mark.parametrize(
    ("game", "first", "name"),
    [("degrees", "Dazed 5", "Stunned"), ("mythcraft", "Stunned", "Stunned"), ("odyssey", "Stuck", "Stuck")],
)
async def test_a_shorter_one_does_not_cut_a_longer_short(table, game, first, name):
    await seat(table, *THREE, game=game)
    await table.add("Ogre", first, "duration:1 minute")
    await table.add("Ogre", name, "duration:end of next turn")
    await table.end_turns(6)
    assert name in await table.conditions("Ogre")


async def test_the_same_application_again_and_again_takes_no_more_room(fight):
    for _ in range(3):
        await fight.add("Ogre", "Silenced")
        await fight.end_turns()
    [ogre] = [each for each in (await stored(fight)).table.creatures.values() if each.effects]
    assert [effect.ends.at for effect in ogre.effects] == [10]


@pytest.mark.parametrize(("game", "name"), [("mythcraft", "Frightened"), ("degrees", "Terror"), ("odyssey", "Marked")])
async def test_each_source_counts_and_has_its_own_end(table, game, name):
    await seat(table, *THREE, game=game)
    await table.add("Mira", name, "source:Ogre duration:5 rounds")
    await table.add("Mira", name, "source:Goblin duration:1 round")
    line = f"{name} · {'by' if game == 'odyssey' else 'from'} Ogre · 5 rounds"
    assert (await condition_lines(table, "Mira")).count(name) == 1
    assert "Ogre or Goblin" in await table.status("Mira")
    await table.end_turns(3)
    assert (await condition_lines(table, "Mira")).endswith(line.replace("5", "4"))


async def test_an_attack_on_one_marker_still_leaves_out_the_other(table):
    await seat(table, *THREE, game="odyssey")
    await table.add("Mira", "Marked", "source:Ogre")
    assert await attack(table, "Mira", "Ogre") == ["+0"]
    await table.add("Mira", "Marked", "source:Goblin")
    assert [await attack(table, "Mira", each) for each in ("Ogre", "Goblin")] == [["+1 Bane"]] * 2


async def test_a_second_phobia_is_feared_too(table):
    await seat(table, *THREE, game="mythcraft")
    await table.add("Mira", "Phobic", "type:Spiders")
    await table.add("Mira", "Phobic", "type:Heights")
    assert "while they see Spiders or Heights" in await table.status("Mira")


async def test_one_source_can_be_removed_alone(table):
    await seat(table, *THREE, game="mythcraft")
    for source in ("Ogre", "Goblin"):
        await table.add("Mira", "Frightened", f"source:{source} duration:5 rounds")
    offered = await table.gm.suggest("/condition remove target:Mira name:Fri")
    assert offered == ["Frightened", "Frightened (from Goblin)", "Frightened (from Ogre)"]
    await table.gm("/condition remove target:Mira name:Frightened from Goblin")
    assert await condition_lines(table, "Mira") == "😨 Frightened · from Ogre · 5 rounds"


async def test_an_edit_does_weaken_and_leaves_a_weaker_one_alone(fight):
    await fight.add("Mira", "Damage Down Fire 5", "duration:1 round")
    await fight.add("Mira", "Damage Down Fire 2")
    for typed, lost in (("3", 5), ("+4", 1)):
        await fight.gm(f"/condition edit target:Mira name:Damage Down value:{typed}")
        assert await lost_to(fight, 8, "type:Fire") == lost
    await fight.end_turns(3)
    assert await lost_to(fight, 8, "type:Fire") == 6


@pytest.mark.parametrize("name", ["Poisoned", "Slowed"])
async def test_a_success_takes_the_degrees_that_would_end_soonest(fight, name):
    await fight.add("Mira", f"{name} 2", "duration:1 day test:Endurance 10")
    await fight.add("Mira", name, "test:Endurance 10")
    await fight.end_turns()
    await fight.ana.press("Passed")
    await fight.gm("/time pass duration:1 hour")
    assert await fight.conditions("Mira") == {f"{name} 2"}


@pytest.mark.parametrize("lasting", ["1 day", "long rest", "until removed"])
async def test_lasting_poison_with_no_test_is_a_floor_even_after_a_test_is_added(fight, lasting):
    await fight.add("Mira", "Poisoned 2", f"duration:{lasting}")
    await fight.add("Mira", "Poisoned")
    await fight.gm("/condition edit target:Mira name:Poisoned test:Endurance 10")
    await fight.end_turns()
    await fight.ana.press("Inspired")
    assert await fight.conditions("Mira") == {"Poisoned 2"}


@pytest.mark.parametrize(("first", "left"), [("", {"Silenced"}), ("test:Physique 18", {"Silenced"}), ("tg:8", set())])
async def test_an_easy_test_does_not_end_what_it_could_not_have_ended(fight, first, left):
    await fight.add("Mira", "Silenced", first)
    await fight.add("Mira", "Silenced", "test:Physique 10")
    assert (await fight.end_turns()).text.count("[Mira: Failed]") == 1
    await fight.ana.press("Passed")
    assert await fight.conditions("Mira") == left


async def test_a_save_leaves_the_persistent_application(table):
    await seat(table, *THREE, game="odyssey")
    await table.add("Mira", "Stuck")
    await table.add("Mira", "Stuck", "duration:save ends")
    await table.end_turns()
    await table.ana.press("Passed")
    assert await condition_lines(table, "Mira") == "🕸️ Stuck · until the encounter ends"


@pytest.mark.parametrize(
    ("first", "second", "lost"),
    [
        ("Absorb Fire", "Absorb Fire 2", -8),
        ("Absorb Fire 5", "Full Absorb Fire 1", -2),
        ("Absorb Fire 2", "Full Absorb Fire 1", -1),
    ],
)
async def test_of_two_absorbs_the_better_against_this_blow_counts(fight, first, second, lost):
    await fight.add("Mira", first)
    await fight.add("Mira", second)
    assert await lost_to(fight, 8, "type:Fire") == lost


async def test_each_critical_opening_counts_the_same_hits(fight):
    await fight.add("Ogre", "Critical Opening 3")
    await fight.add("Ogre", "Critical Opening 1")
    await fight.gm("/hp damage target:Ogre amount:1")
    assert await condition_lines(fight, "Ogre") == "🎯 Critical Opening 2 · until the next encounter ends"


async def test_a_second_frozen_does_not_thaw_the_first(fight):
    await fight.add("Ogre", "Frozen Fire 8")
    await fight.gm("/hp damage target:Ogre amount:1 fire")
    await fight.add("Ogre", "Frozen Fire")
    await fight.gm("/hp damage target:Ogre amount:1 fire")
    assert "2/8 so far" in await fight.status("Ogre")


async def test_an_attack_ends_the_unseen_that_is_not_lasting_and_leaves_the_other(table):
    await seat(table, *THREE, game="mythcraft")
    await table.add("Mira", "Unseen", "value:lasting duration:1 round")
    await table.add("Mira", "Unseen")
    await table.gm("/hp damage target:Ogre amount:1 by:Mira")
    assert "Unseen" in await table.conditions("Mira")
    await table.end_turns(3)
    assert await table.conditions("Mira") == set()


@pytest.mark.parametrize("stack", ["highest", "refresh"])
@pytest.mark.parametrize(("second", "counts"), [("1", "2d6"), ("1d10", "2d6"), ("8", "8"), ("3d4", "3d4")])
async def test_dice_compare_by_their_average(fight, stack, second, counts):
    rot = f'value = {{ kind = "dice" }}\nstack = "{stack}"\ntriggers = {{ on = "turn_end", do = {{ damage = "x" }} }}'
    await upload(fight.gm, addition(f"[conditions.Rot]\n{rot}"))
    await fight.add("Mira", "Rot 2d6")
    await fight.add("Mira", f"Rot {second}")
    assert await fight.conditions("Mira") == {f"Rot {counts}"}
    await fight.end_turns()
    assert 20 - await fight.hp("Mira") == int(counts[0])


async def test_only_the_strongest_lowers_the_maximum_and_brings_degrees(fight):
    rules = 'modifiers = { stat = "max_hp", add = "-x" }\nimplies = { name = "Poisoned", value = "x" }'
    await upload(fight.gm, addition(f'[conditions.Blight]\nvalue = {{ kind = "number" }}\n{rules}'))
    await fight.add("Mira", "Blight 3")
    await fight.add("Mira", "Blight 2")
    assert await fight.conditions("Mira") == {"Blight 3", "Poisoned 3"}
    assert "HP 17/17" in await fight.status("Mira")


async def test_a_lasting_application_takes_the_place_of_all_that_it_outlasts(table):
    await table.fight()
    for duration in ("2 rounds", "end of next turn", "until removed"):
        await table.add("Mira", "Charmed", f"source:Ogre duration:{duration}")
    assert [line.split(" ", 1)[1] for line in (await table.status("Mira")).field("Conditions")] == ["Charmed · by Ogre"]


async def test_lasting_degrees_count_even_if_brief_ones_had_reached_the_limit(table):
    await table.fight()
    await upload(table.gm, addition("[conditions.Rattled]\nvalue = { most = 4 }"))
    await table.add("Mira", "Rattled 3", "duration:1 round")
    await table.add("Mira", "Rattled 3", "duration:until removed")
    assert await table.conditions("Mira") == {"Rattled 4"}
    await table.end_turns(2)
    assert await table.conditions("Mira") == {"Rattled 3"}


@pytest.mark.parametrize(("choice", "left"), [("2 for 10 rounds", {"Poisoned 1"}), ("All of them", set())])
async def test_a_new_duration_asks_which_of_several_that_differ(fight, choice, left):
    await fight.add("Mira", "Poisoned", "duration:1 day")
    await fight.add("Mira", "Poisoned 2")
    await fight.gm("/condition edit target:Mira name:Poisoned duration:1 round")
    await fight.gm.press(choice)
    await fight.end_turns(3)
    assert await fight.conditions("Mira") == left


async def test_terror_is_of_everyone_who_frightened_them(table):
    await seat(table, *THREE)
    await table.add("Mira", "Frightened 3", "source:Ogre")
    await table.add("Mira", "Frightened 2", "source:Goblin")
    assert "Can't move toward Ogre or Goblin" in await table.status("Mira")


async def test_a_corrected_drain_gives_back_what_it_took(fight):
    await fight.gm("/hp damage target:Mira amount:2")
    await fight.add("Mira", "Drained 10")
    await fight.gm("/condition edit target:Mira name:Drained value:1")
    assert "HP 17/19" in await fight.status("Mira")


async def test_the_end_of_one_grapple_names_it(table):
    await seat(table, *THREE)
    for source in ("Ogre", "Goblin"):
        await table.add("Mira", "Grappled", f"source:{source}")
    assert "Grappled (by Ogre) ends" in await table.gm("/hp damage target:Ogre amount:20")
