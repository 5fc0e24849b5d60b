"""Dying, Wounded, Doomed and rests."""

from tests.driver import roster
from tests.pathfinder.moves import end_fight, give, hurt, roll, strike, values

OUT = "Unconscious"


async def test_what_the_blow_that_drops_someone_gives(pf):
    for before, amount, options, after in (
        ([], 30, "attack:melee", {"Dying 1", OUT}),
        ([], 59, "critical:yes", {"Dying 2", OUT}),
        ([], 60, "attack:no", {"Dead"}),
        (["Wounded 1"], 31, "critical:yes", {"Dying 3", "Wounded 1", OUT}),
        (["Wounded 3"], 32, "attack:no", {"Dead", "Dying 4", "Wounded 3", OUT}),
        (["Doomed 1"], 33, "critical:yes", {"Dying 2", "Doomed 1", OUT}),
        (["Doomed 2"], 34, "critical:yes", {"Dead", "Dying 2", OUT}),
    ):
        await give(pf, "Tor", *before)
        await hurt(pf, "Tor", amount, options)
        assert await values(pf, "Tor") == after
        for _ in range(1 + len(before)):
            await pf.gm("/undo")
    await hurt(pf, "Ogre", 500)
    assert await values(pf, "Ogre") == {"Dead"}


async def test_a_critically_failed_save_counts_twice_and_other_damage_once(pf):
    await strike(pf, "Nova, DC 20 basic Reflex, 15 fire", target="Tor")
    await pf.gm.press("Critical failure")
    assert await values(pf, "Tor") == {"Dying 2", OUT}
    await hurt(pf, "Tor", 1)
    assert await values(pf, "Tor") == {"Dying 3", OUT}
    await pf.gm("/undo")
    await hurt(pf, "Tor", 2, "critical:yes")
    assert await values(pf, "Tor") == {"Dying 4", "Dead", OUT}
    await pf.gm("/condition remove target:Tor name:Dead")
    assert await values(pf, "Tor") == {"Dying 3", OUT}
    await hurt(pf, "Tor", 3)
    assert "Dead" in await values(pf, "Tor")


async def test_a_recovery_check_is_flat_and_has_four_outcomes(pf):
    await give(pf, "Tor", "Sickened 3")
    await hurt(pf, "Tor", 30, "critical:yes")
    assert "DC 12" in await pf.end_turns(2)
    for face, after in (
        (20, {"Wounded 1"}),
        (12, {"Dying 1"}),
        (11, {"Dying 3"}),
        (3, {"Dying 3"}),
        (2, {"Dying 4", "Dead"}),
    ):
        await roll(pf, face)
        assert await values(pf, "Tor") == {*after, "Sickened 3", OUT}
        await pf.gm("/undo")
    await pf.end_turns(3)
    pf.roll(12)
    await pf.end_turns()  # the first is still unanswered, so the bot rolls it
    assert "Dying 1" in await values(pf, "Tor")
    assert "DC 11" in await roll(pf, 11)


async def test_wounded_grows_each_time_and_follows_them_to_the_next_fight(pf):
    await hurt(pf, "Tor", 30)
    await pf.gm.press("Stabilized")
    assert await values(pf, "Tor") == {"Wounded 1", OUT}
    await hurt(pf, "Tor", 1)
    assert await values(pf, "Tor") == {"Dying 2", "Wounded 1", OUT}
    await pf.gm("/hp heal target:Tor amount:2")
    assert await pf.conditions("Tor") == {"Wounded 2", "Prone", "Off-Guard"}
    await end_fight(pf)
    await pf.gm("/encounter start")
    await hurt(pf, "Tor", 2)
    assert await values(pf, "Tor") == {"Dying 3", "Wounded 2", OUT}


async def test_the_fallen_move_to_just_before_the_turn_and_a_miss_moves_them_back(pf):
    await pf.end_turns()
    await strike(pf, "Club", 20, 10, by="Ogre", target="Tor")
    assert roster(pf.tracker) == ["Mira", "Tor", "Ogre"]
    await pf.gm.press("make it a miss")
    assert (roster(pf.tracker), await pf.conditions("Tor")) == (["Mira", "Ogre", "Tor"], set())
    assert "Tor's turn · Round 1" in await pf.end_turns()
    await hurt(pf, "Mira", 40)
    await pf.restart()
    assert "Ogre's turn · Round 2" in await pf.end_turns()
    assert "Mira's turn · Round 2" in await pf.end_turns()


async def test_an_ally_is_dying_and_the_gm_makes_its_checks(pf):
    await pf.gm("/combatant add name:Dog hp:10 initiative:1 ally:yes")
    await hurt(pf, "Dog", 10)
    assert "Mira's turn · Round 2" in await pf.end_turns(3)
    await roll(pf, 11)
    assert await values(pf, "Dog") == {"Wounded 1", OUT}


async def test_a_nonlethal_blow_only_knocks_out(pf):
    for target, amount in (("Ogre", 500), ("Tor", 30)):
        await strike(pf, f"Sap +10 nonlethal, {amount} bludgeoning", 15, target=target)
        assert await values(pf, target) == {OUT}


async def test_whoever_is_brought_back_at_0_hp_is_unconscious(pf):
    await give(pf, "Mira", "Doomed 4")
    await hurt(pf, "Tor", 60)
    for name in ("Mira", "Tor"):
        assert await values(pf, name) == {"Dead"}
        await pf.gm(f"/condition remove target:{name} name:Dead")
        assert await values(pf, name) == {OUT}
        await pf.gm(f"/hp heal target:{name} amount:1")
        assert await values(pf, name) == set()


async def test_a_sleeper_wakes_to_damage_healing_or_a_shake_and_stays_prone(pf):
    for command in ("/hp damage target:Tor amount:3", "/hp heal target:Tor amount:1", ""):
        await give(pf, "Tor", OUT)
        await (pf.gm(command) if command else pf.gm.press("Shake awake", on=await pf.status("Tor")))
        assert await pf.conditions("Tor") == {"Prone", "Off-Guard"}


async def test_rests(pf):
    await hurt(pf, "Mira", 20)
    await give(pf, "Mira", "Drained 2", "Doomed 2", "Fatigued", "Wounded 1")
    await give(pf, "Tor", "Wounded 2")
    await end_fight(pf)
    await pf.gm("/rest short")
    assert (await values(pf, "Tor"), await pf.hp("Mira")) == (set(), 14)
    await pf.gm("/combatant edit target:Tor stats:level=4 con=-1")
    await hurt(pf, "Tor", 10)
    await pf.gm("/rest long")
    assert "HP 20/37" in await pf.status("Mira")
    assert (await values(pf, "Mira"), await pf.hp("Tor")) == ({"Drained 1", "Doomed 1", "Wounded 1"}, 24)
    await pf.gm.press("Wounds treated", on=await pf.status("Mira"))
    assert await values(pf, "Mira") == {"Drained 1", "Doomed 1"}


async def test_a_dying_ally_gets_its_flat_check_against_persistent_damage(pf):
    await pf.gm("/combatant add name:Dog hp:10 initiative:1 ally:yes")
    await give(pf, "Dog", "1 persistent bleed")
    await hurt(pf, "Dog", 10)
    await pf.end_turns(3)
    assert ("Dog", "repeat", "persistent damage") in await pf.prompts()


async def test_a_miss_gives_back_the_delayed_turn_that_a_fall_took(pf):
    await give(pf, "Mira", "Shield Raised")
    await pf.gm("/hp set target:Mira amount:5")
    await pf.gm("/turn delay after:Ogre")
    await strike(pf, "Club", 15, 10, by="Ogre", target="Mira")
    await pf.gm.press("make it a miss")
    assert "Mira's turn · Round 1" in await pf.end_turns()
    assert await values(pf, "Mira") == {"Shield Raised 2"}  # a turn that started afresh would have ended it


async def test_a_killing_blow_can_be_made_a_miss_and_its_victims_prompts_come_back(pf):
    await give(pf, "Tor", "Confused")
    await pf.gm("/check test target:Tor trait:Will tg:15 condition:Fleeing")
    waiting = await pf.prompts()
    await strike(pf, "Maul +10 70 bludgeoning", 15, by="Ogre", target="Tor")
    assert ("Dead" in await values(pf, "Tor"), await pf.prompts()) == (True, [])
    await pf.gm.press("make it a miss")
    assert (await values(pf, "Tor"), await pf.prompts()) == ({"Confused"}, waiting)


async def test_a_lower_maximum_caps_the_hp_of_the_drained(pf):
    await give(pf, "Mira", "Drained 2")
    await hurt(pf, "Mira", 1)
    await pf.gm("/combatant edit target:Mira hp:35")
    assert await pf.hp("Mira") == 29


async def test_a_fall_takes_a_delayed_turn_with_all_that_its_end_would_bring(pf):
    await pf.add("Mira", "Persistent Damage", "value:2 type:Fire")
    await pf.gm("/turn delay after:Ogre")
    await pf.gm(f"/hp damage target:Mira amount:{await pf.hp('Mira')}")
    assert "Tor's turn" in await pf.end_turns()
    assert "Mira's turn" in await pf.end_turns()
    assert "Dying 1" in await pf.conditions("Mira")


async def test_the_dead_are_listed_as_that_alone_but_for_their_status(pf):
    await pf.add("Mira", "Dying")
    assert (await pf.add("Mira", "Dying", "value:3")).field("Conditions") == ["💀 Dead"]
    assert "Dying" not in pf.tracker
    assert {"Dead", "Dying 4"} <= await pf.conditions("Mira")
