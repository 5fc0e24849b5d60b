"""Each word in the boxes of /homebrew create is used where it stands, or refused."""

import pytest

from tests.homebrew.kit import upload
from tests.seats import refused


async def rules(table, **options):
    """The lines of the lookup of a condition that was made so."""
    await table.gm("/homebrew create name:Rot", **options)
    return (await table.gm.press("Look it up")).messages[0].embeds[0].description.replace("• ", "").splitlines()


@pytest.mark.parametrize(
    ("options", "ap", "speed", "hp"),
    [
        ({"penalty": "-1 AP per Degree, -1 speed", "damage": "2"}, 3, 1, 18),
        ({"penalty": "-1 AP, -1 speed/degree", "damage": "2"}, 1, 3, 18),
        ({"penalty": "-1 AP and speed per Degree", "damage": "2"}, 3, 3, 18),
        ({"penalty": "-1 AP and speed", "damage": "2 per Degree"}, 1, 1, 14),
        ({"penalty": "-1 AP per Degree, -1 speed", "damage": "2", "degrees": True}, 3, 3, 14),
    ],
)
async def test_per_degree_scales_only_what_says_it(table, options, ap, speed, hp):
    await table.fight()
    await table.gm("/homebrew create name:Rot", **options)
    added = await table.add("Mira", "Rot 3")
    assert f"AP -{ap}" in added
    assert f"Speed -{speed}" in added
    await table.end_turns()
    assert await table.hp("Mira") == hp


@pytest.mark.parametrize(
    ("penalty", "hp"),
    [("2 damage taken", 13), ("damage taken-2", 17), ("-2 damage taken", 17), ("1 AP and damage taken", 14)],
)
async def test_a_number_with_no_sign_is_for_the_worse(table, penalty, hp):
    await table.fight()
    await table.gm("/homebrew create name:Rot", penalty=penalty)
    await table.add("Mira", "Rot")
    await table.gm("/hp damage target:Mira amount:5")
    assert await table.hp("Mira") == hp


@pytest.mark.parametrize(
    ("options", "line"),
    [
        ({"penalty": "2 bonus to attacks"}, "Attack Rolls: +2."),
        ({"penalty": "-2 to all"}, "All rolls: -2."),
        ({"penalty": "speed 0"}, "Speed: 0."),
        ({"duration": "save ends Physique 13"}, "Lasts: save ends."),
        ({"duration": "1 hour, 30 minutes, TG 13 Agility"}, "Agility TG 13 after each turn: a success removes it."),
        ({"duration": "3 rounds, TG 13", "test": "Agility"}, "Agility TG 13 after each turn: a success removes it."),
    ],
)
async def test_a_word_changes_the_rule(table, options, line):
    assert line in await rules(table, **options)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"penalty": "half speed per Degree"}, "can't be per Degree"),
        ({"penalty": "+2 penalty to attacks"}, "says otherwise"),
        ({"penalty": "1 movement action"}, "which way"),
        ({"penalty": "per Degree"}, "as a penalty"),
        ({"damage": "per Degree"}, "number or dice"),
        ({"duration": "rounds 3"}, "as a duration"),
        ({"duration": "1 hour 30"}, "as a duration"),
        ({"duration": "3 rounds, Physique 13", "test": "Agility"}, "Give it once"),
    ],
)
async def test_a_word_that_would_be_dropped_is_refused(table, options, cause):
    await refused(table, table.gm("/homebrew create name:Rot", **options), cause)


@pytest.mark.parametrize("closed", [False, True])
async def test_the_tables_own_traits_can_be_used(table, closed):
    await table.fight()
    if closed:
        await upload(table.gm, 'name = "Strict"\nextends = "degrees"\n[tests]\nopen = false')
    await table.gm("/table settings traits:Dex, Dex Save, Wits")
    await table.gm("/homebrew create name:Rot penalty:-2 dex save, -1 Dex test:Wits tg:12")
    assert "Wits TG 12" in await table.add("Mira", "Rot")
    for trait, number in (("Dex Save", "-2"), ("Dex", "-1")):
        assert (await table.ana("/check test target:Mira", trait=trait)).field("Why") == [f"• Rot: {number}"]


async def test_a_slip_is_corrected_in_its_own_box(table):
    await table.fight()
    await table.gm("/homebrew create name:Sped penalty:-1 AP, -2 sped")
    await table.gm.press("speed")
    assert (await table.add("Mira", "Sped")).changes() == ["AP -1", "Speed -2"]
