"""Time, initiative, and the game's own words."""

import pytest

BRIEF = """Blinded Broken Charmed Chilled Dazed Deafened Demoralized Enthralled Focused Frightened Grounded Helpless
Paralyzed Protected Rallied Shaken Sickened Silenced Slowed Staggered Stunned Suppressed Taunted"""
LASTING = """Absorb Fire 1, Affinity Fire, Bleeding 1, Burning 1, Concealed, Cover, Engaged, Fatigued, Flanking,
Grappled, Petrified, Phobic, Pinned, Prone, Restrained, Suffocating, Unconscious, Unseen"""


async def test_by_default_a_condition_ends_with_the_turn_under_way(table):
    await table.fight("mythcraft")
    for name in BRIEF.split():
        await table.add("Mira", name)
    assert {"Blinded", "Taunted"} <= await table.conditions("Mira")
    await table.end_turns()
    assert (await table.status("Mira")).field("Conditions") == ["None"]


async def test_by_default_someone_who_is_not_acting_keeps_it_through_their_next_turn(table):
    await table.fight("mythcraft")
    await table.add("Ogre", "Slowed")
    await table.end_turns()
    assert await table.conditions("Ogre") == {"Slowed"}
    await table.end_turns()
    assert await table.conditions("Ogre") == set()


async def test_traits_positions_and_those_with_a_way_out_have_no_end(table):
    await table.fight("mythcraft", mira="end=5")
    for name in LASTING.split(","):
        await table.add("Mira", name.strip())
    lines = (await table.status("Mira")).field("Conditions")
    assert len(lines) > len(LASTING.split(","))
    assert {part for line in lines for part in line.split(" · ")[1:]} == {
        "also from Pinned",
        "also from Pinned and Restrained",
        "also from Unseen",
        "from Paralyzed",
        "from Petrified",
        "from Phobic",
        "suppressed by Unconscious",
    }


async def test_a_round_is_ten_seconds(table):
    await table.fight("mythcraft")
    assert "6 rounds" in await table.add("Mira", "Slowed", "duration:1 minute")


async def test_a_condition_given_a_check_offers_it_as_each_turn_ends(table):
    await table.fight("mythcraft", mira="end=2")
    await table.add("Mira", "Slowed", "duration:1 minute test:END tg:12")
    assert "END DC 12" in await table.end_turns()
    table.roll(10)
    await table.ana.press("Roll")
    assert await table.conditions("Mira") == set()


async def test_initiative_is_d20_plus_awr_and_ties_go_to_the_higher_awr(table):
    await table.gm("/encounter start game:mythcraft")
    await table.gm("/combatant add name:Ogre hp:40 stats:awr=1")
    await table.gm("/combatant add name:Mira hp:20 player:@ana stats:awr=3")
    table.roll(12, 10)
    begun = await table.gm("/turn start")
    assert begun.text.count("= 13") == 2
    assert "Mira's turn" in begun


@pytest.mark.parametrize(("name", "total"), [("Shaken", 13), ("Sickened", 4)])
async def test_initiative_is_a_d20_roll_like_any_other(table, name, total):
    await table.gm("/encounter start game:mythcraft")
    await table.gm("/combatant add name:Mira hp:20 player:@ana")
    await table.add("Mira", name)
    table.roll(15, 4)
    assert f"= {total}" in await table.gm("/turn start")


async def test_autocomplete_offers_only_this_games_words(table):
    await table.fight("mythcraft")
    suggest = table.ana.suggest
    assert set(await suggest("/hp damage target:Ogre amount:1 type:")) == {
        *("Blunt", "Sharp", "Cold", "Corrosive", "Fire", "Lightning", "Toxic", "Necrotic", "Psychic", "Radiant"),
        *("Sonic", "Physical", "Elemental", "Energy"),
    }
    assert {"STR", "AWR"} <= set(traits := await suggest("/check test target:Mira trait:"))
    assert "Physique" not in traits
    assert {"ap=", "actions=", "end="} <= set(stats := await suggest("/join name:Mira stats:"))
    assert not {"rp=", "save=", "types="} & set(stats)
    assert "Burning" in (names := await suggest("/condition add target:Mira name:Bur"))
    assert "Burned" not in names
    assert not {"one full round", "persistent"} & set(await suggest("/condition add target:Mira name:Dazed duration:"))


@pytest.mark.parametrize(
    "line",
    [
        "/condition add target:Mira name:Exhaustion",
        "/condition add target:Mira name:Soaked",
        "/condition add target:Mira name:Dazed value:2",
        "/hp damage target:Mira amount:3 type:slashing",
        "/combatant edit target:Mira stats:rp=2",
    ],
)
async def test_another_games_words_are_refused(table, line):
    await table.fight("mythcraft")
    before = (await table.status("Mira")).text
    assert (await table.gm(line)).private
    assert (await table.status("Mira")).text == before


async def test_a_lookup_at_the_table_gives_this_games_version_alone(table):
    await table.fight("mythcraft")
    dazed = await table.ana("/condition info name:Dazed")
    assert "3 AP at most" in dazed
    assert "Default duration: end of their turn" in dazed
    assert dazed.footers == ["MythCraft"]
    assert "44 conditions" in await table.ana("/condition list")


async def test_a_lookup_with_no_table_offers_the_other_games_versions(table):
    assert "Disadvantage" in await table.ana("/condition info name:Prone")
    assert "1 TD" in await table.ana.press("In MythCraft")
    assert "+1 Boon" in await table.ana.press("In Pokémon Odyssey")


FACTS = {
    "Absorb": ["X less damage", "does not heal"],
    "Affinity": ["half damage", "3 more"],
    "Bleeding": ["physical", "magical healing", "Catch your Breath", "INT/Medicine"],
    "Burning": ["fire", "water", "Prone", "3 AP"],
    "Charmed": ["+1 TA", "ANT, LOG or WILL", "INT and CHA", "know afterwards"],
    "Chilled": ["1 AP more", "at least 1"],
    "Cover": ["half", "+1 to +3", "Line of Sight"],
    "Dazed": ["Reactive AP", "carried over", "2 at most", "no reactions"],
    "Engaged": ["0 AP", "speed is 0"],
    "Fatigued": ["1 Death Point", "Recoup", "eat and drink"],
    "Grappled": ["two-handed", "three or more Sizes", "Forced movement", "2 AP", "FORT or REF", "+ 10"],
    "Restrained": ["2d20 higher", "3 AP", "two actions"],
    "Suffocating": ["END + 1", "Death Point"],
    "Surprised (Complete)": ["double AP", "30 ft", "AWR/Perceiving", "DEX/Sneaking"],
    "Surprised (Partial)": ["first round", "TD in the second", "+1 TA"],
    "Unconscious": ["3d20", "critical", "1 HP", "1 AP"],
    "Unseen": ["2d20 higher", "2d20 lower", "60 ft", "ANT", "direction"],
    "Death Points": ["1 for", "2 for", "4 for", "At 8"],
}


async def test_lookups_give_the_numbers_and_ways_out(table):
    for name, facts in FACTS.items():
        seen = await table.stranger(f"/condition info name:{name} game:mythcraft")
        assert [fact for fact in facts if fact not in seen] == [], name


async def test_a_lookup_links_each_related_condition_once(table):
    seen = await table.stranger("/condition info name:Surprised game:mythcraft")
    assert seen.text.count("[Surprised (Partial)]") == 1
