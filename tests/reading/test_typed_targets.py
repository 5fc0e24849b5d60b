"""Targets as people type them."""

import pytest

from tests.seats import refused, seat, stored

CAST = (
    "Mira 15 player:@ana",
    "Dan 14 player:@ben",
    "Daniel 13",
    "K’tharr 12",
    "Zoë Øst 11",
    "Bob, the Bold 9",
    "Salt and Pepper 8 count:3",
    "The Drowned King 7",
    "Goblin 5 count:12 group:Horde",
)


def goblins(*numbers):
    return {f"Goblin {number}" for number in numbers}


@pytest.fixture
async def crowd(table):
    await seat(table, *CAST)
    return table


async def hit(table, typed):
    """Whom 1 damage reaches."""
    before = (await stored(table)).table.creatures
    seen = await table.ana("/hp damage amount:1", target=typed)
    assert not seen.private
    after = (await stored(table)).table.creatures
    return {each.name for id_, each in after.items() if each.hp < before[id_].hp}


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        (
            "Mira",
            ["mira", "MIRA ", "Mira.", "Míra", "mi", "Ｍｉｒａ", "Mi\u200bra", "“Mira”", "me", "Mira,", "Mira, mira"],
        ),
        ("K’tharr", ["K'tharr", "k‘tharr", "k`tharr", "ktharr", "k tharr"]),
        ("Zoë Øst", ["zoe ost", "Zoe\u0308  Øst", "zoe\u00a0ost", "zoe-ost", "ost"]),
        ("Bob, the Bold", ["bob, the bold", "bob,the bold", "bob the bold", "bob"]),
        ("The Drowned King", ["drowned king", "king"]),
        ("Goblin 1", ["goblin1", "Goblin #1", "goblin 1."]),
    ],
)
async def test_a_name_matches_however_it_is_spelled(crowd, name, spellings):
    for typed in spellings:
        assert await hit(crowd, typed) == {name}, typed


async def test_an_exact_name_beats_a_prefix(crowd):
    assert await hit(crowd, "dan") == {"Dan"}
    assert await hit(crowd, "dani") == {"Daniel"}


async def test_several_targets_can_be_listed(crowd):
    for typed in ("Mira,Dan", "mira , dan", "Mira and Dan", "Mira & Dan", "Mira; Dan", "Mira，Dan", "Mira, and Dan"):
        assert await hit(crowd, typed) == {"Mira", "Dan"}, typed
    assert await hit(crowd, "Dan, Bob, the Bold, Salt and Pepper 2") == {"Dan", "Bob, the Bold", "Salt and Pepper 2"}


async def test_a_list_is_never_read_as_one_name(table):
    await seat(table, "Wolf 3 player:@ana", "Rider 2", "Wolf Rider 1")
    assert await hit(table, "Wolf, Rider") == {"Wolf", "Rider"}


async def test_a_range_takes_those_numbers(crowd):
    for typed in ("Goblin 2-4", "goblin 2–4", "Goblins 2 - 4", "gob 2—4", "Goblin 2 to 4", "Goblin 2 - Goblin 4"):
        assert await hit(crowd, typed) == goblins(2, 3, 4), typed
    assert await hit(crowd, "Goblin 1, 3 and 5-6") == goblins(1, 3, 5, 6)
    assert await hit(crowd, "Salt and Pepper 2-3") == {"Salt and Pepper 2", "Salt and Pepper 3"}


async def test_a_range_is_never_read_as_one_number(crowd):
    assert await hit(crowd, "Goblin 1-2") == goblins(1, 2)
    assert await hit(crowd, "Goblin 1,2") == goblins(1, 2)


async def test_a_word_can_stand_for_many(crowd):
    assert await hit(crowd, "Party") == {"Mira", "Dan"}
    assert await hit(crowd, "horde") == await hit(crowd, "goblins") == goblins(*range(1, 13))
    assert await hit(crowd, f"<@{crowd.ben.id}>") == {"Dan"}
    assert len(everyone := await hit(crowd, "ALL")) == 22
    assert await hit(crowd, "enemies") == everyone - {"Mira", "Dan"}


async def test_a_change_never_guesses_its_target(crowd):
    for typed, *phrases in (
        ("Da", "Dan or Daniel"),
        ("Goblin", "Goblin 1–12 for them all"),
        ("Mria", "Did you mean Mira"),
        ("Mira, Nobody", "Nobody here is called"),
        ("Goblin 13-15", "Nobody here is called"),
        (",", "Give a target"),
    ):
        await refused(crowd, crowd.gm("/hp damage amount:1", target=typed), *phrases)


async def test_an_option_for_one_creature_refuses_several(crowd):
    await refused(crowd, crowd.gm("/hp damage target:Mira amount:1 by:Horde"), "just one")
    await refused(crowd, crowd.gm("/combatant edit target:Horde name:Imp"), "one creature at a time")


async def test_a_name_that_would_be_confused_with_another_is_refused(crowd):
    for name, phrase in (("MÍRA", "already"), ("k'tharr", "already"), ("horde", "group"), ("Party", "several targets")):
        await refused(crowd, crowd.gm("/combatant add", name=name), phrase)
        await refused(crowd, crowd.gm("/combatant edit target:Dan", name=name), phrase)


async def test_the_doer_is_assumed_and_shown_but_is_never_the_target(fight):
    assert "By Tor (assumed)" in await fight.ben("/hp damage target:Ogre amount:1")
    assert (await fight.ben("/hp damage target:Tor amount:1")).news == ["Tor: 1 damage · HP 20 → 19"]
    assert (await fight.gm("/hp damage target:Ogre amount:2")).news == ["Ogre: 2 damage · Hurt"]
    await fight.end_turns()
    assert "Source assumed: Ogre" in await fight.add("Mira", "Frightened")
    assert (await fight.add("Ogre", "Frightened")).news == ["Ogre: 😨 Frightened 1 ●○○○○ · 10 rounds"]
