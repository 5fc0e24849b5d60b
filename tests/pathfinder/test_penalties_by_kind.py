"""Each condition's numbers, and how kinds of modifier meet."""

import pytest

from tests.pathfinder.moves import added, armor, bonus, dealt, give, hurt, modifiers, roll, save, strike, values

TRAITS = ("Fortitude", "Reflex", "Will", "Perception", "Athletics", "Stealth", "Arcana")
WEAPONS = ("Sword", "Knife", "Bow", "Ray")


@pytest.mark.parametrize(
    ("names", "ac", "checks", "attacks"),
    [
        ("Clumsy 2", -2, [0, -2, 0, 0, 0, -2, 0], [0, -2, -2, 0]),
        ("Enfeebled 2, Drained 1", 0, [-1, 0, 0, 0, -2, 0, 0], [-2, 0, 0, 0]),
        ("Stupefied 2, Encumbered", -1, [0, -1, -2, -2, 0, -1, -2], [0, -1, -1, -2]),
        ("Fascinated, Fatigued", -1, [-1, -1, -1, -2, -2, -2, -2], []),
        ("Frightened 2, Sickened 1, Clumsy 3, Prone", -5, [-2, -3, -2, -2, -2, -3, -2], [-4, -5, -5, -4]),
        ("Unconscious, Sickened 1", -6, [-1, -4, -1, -4, -1, -1, -1], []),
    ],
)
async def test_only_the_worst_penalty_of_each_kind_counts(pf, names, ac, checks, attacks):
    await give(pf, "Mira", *names.split(", "))
    assert await armor(pf, "Mira") == 18 + ac
    assert await modifiers(pf, *TRAITS) == checks
    assert [await bonus(pf, each) - 10 for each in WEAPONS[: len(attacks)]] == attacks


async def test_what_each_does_to_ac_and_what_it_brings(pf):
    for name, ac, brings in (
        ("Off-Guard", 16, []),
        ("Blinded", 16, ["Off-Guard"]),
        ("Confused", 16, ["Off-Guard"]),
        ("Paralyzed", 16, ["Off-Guard"]),
        ("Grabbed", 16, ["Off-Guard", "Immobilized"]),
        ("Restrained", 16, ["Off-Guard", "Immobilized"]),
        ("Petrified", 9, []),
        ("Broken 3", 15, []),
        ("Shield Raised 2", 20, []),
        *((each, 18, []) for each in ("Friendly", "Helpful", "Hostile", "Indifferent", "Unfriendly", "Observed")),
    ):
        await give(pf, "Mira", name)
        assert (await armor(pf, "Mira"), await pf.conditions("Mira")) == (ac, {name, *brings})
        await pf.gm("/undo")


async def test_the_best_bonus_counts_beside_the_worst_penalty(pf):
    await give(pf, "Mira", "Shield Raised", "Cover value:lesser", "Prone", "Grabbed")
    assert await armor(pf, "Mira") == 18
    await give(pf, "Mira", "Taking Cover")
    await pf.end_turns()
    for using, face, outcome in (
        ("Club", 8, "Hit"),
        ("Rock +10 ranged 1", 9, "Miss"),
        ("Rock +10 ranged 1", 10, "Hit"),
    ):
        assert f"= {face + 10} · {outcome}" in await strike(pf, using, face, by="Ogre", target="Mira", undo=True)


async def test_enfeebled_lowers_strength_damage_before_it_is_doubled(pf):
    await give(pf, "Mira", "Enfeebled 2")
    seen = [await strike(pf, each, 15, 3, undo=True) for each in ("Sword", "Knife", "Axe", "Bow", "Ray")]
    assert [*map(dealt, seen)] == [5, 5, 5, 3, 4]
    assert dealt(await strike(pf, "Sword", 20, 3)) == 10


async def test_penalties_lower_the_dcs_that_a_creature_sets(pf):
    for name, dc in (("Frightened 1", 19), ("Stupefied 3", 17), ("Sickened 2", 17)):
        await give(pf, "Mira", name)
        assert f"Reflex DC {dc}" in await strike(pf, "Blast", undo=True)


async def test_a_card_never_shows_penalties_of_one_kind_as_if_they_added(pf):
    await give(pf, "Mira", "Frightened 2", "Clumsy 3", "Sickened 1", "Prone")
    card = await pf.status("Mira")
    assert card.changes("Dexterity") == ["Dexterity-based checks -3 (Clumsy), in place of Frightened"]
    assert card.changes("All d20") == ["All d20 rolls -2 (Frightened)"]
    await give(pf, "Tor", "Drained 1", "Fatigued", "Clumsy 1", "Slowed 1")
    assert [each for each in (await pf.status("Tor")).changes() if "-1" in each and "Attack" not in each] == [
        "AC -1 → 15 (Fatigued)",
        "Maximum HP -1 (Drained)",
        "Actions -1 at turn start (Slowed)",
        "Saves -1 (Fatigued)",
        "Dexterity-based checks -1 (Clumsy), in place of Fatigued",
    ]


async def test_frightened_falls_each_turn_unless_it_lasts(pf):
    await give(pf, "Mira", "Frightened 2", "Frightened 1")
    await give(pf, "Ogre", "Frightened 3", "Frightened value:lasting 2")
    for mira, ogre in (({"Frightened 1"}, {"Frightened 2"}), (set(), {"Frightened 2"})):
        await pf.end_turns(3)
        assert (await values(pf, "Mira"), await values(pf, "Ogre")) == (mira, ogre)


async def test_retching_takes_an_action_and_one_or_two_points(pf):
    await pf.add("Mira", "Sickened 4", "tg:6")
    for face, left in ((9, 4), (10, 3), (19, 1)):
        await pf.gm.press("Retch", on=await pf.status("Mira"))
        await roll(pf, face)
        assert await values(pf, "Mira") == {f"Sickened {left}"}
    assert "Actions 0/3" in await pf.status("Mira")
    await pf.end_turns()
    assert await pf.prompts() == []


async def test_what_overrides_and_what_ends_by_itself(pf):
    await give(pf, "Mira", "Dazzled", "Blinded", "Grabbed source:Ogre", "Restrained")
    assert await pf.conditions("Mira") == {"Blinded", "Restrained", "Off-Guard", "Immobilized"}
    await give(pf, "Tor", "Fascinated", "Confused")
    await strike(pf, "Club", 2, by="Ogre", target="Mira")
    assert await values(pf, "Tor") == {"Confused"}
    for face, left in ((10, {"Confused"}), (11, set())):
        await hurt(pf, "Tor", face, "attack:melee")
        await roll(pf, face)
        assert await values(pf, "Tor") == left


async def test_speeds_and_senses(pf):
    await give(pf, "Mira", "Encumbered", "Blinded")
    assert "Speed -10 ft → 15" in await pf.status("Mira")
    await pf.gm("/combatant edit target:Mira stats:speed=10")
    assert "Speed -10 ft → 5" in await pf.status("Mira")
    assert added(await save(pf, "Perception", 10)) == -4
    assert "if it needs sight: critically fail automatically" in await pf.status("Mira")
    await give(pf, "Tor", "Deafened", "Frightened 1")
    await pf.gm("/combatant edit target:Tor stats:perception=7")
    assert "if it needs hearing: critically fail automatically" in await pf.status("Tor")
    pf.roll(10)
    assert "= 15" in await pf.gm("/combatant edit target:Tor initiative:+7")
