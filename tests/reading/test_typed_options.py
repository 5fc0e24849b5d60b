"""Conditions, values, durations, Tests, dice and stats as people type them."""

import pytest

from tests.seats import condition_lines, refused


async def added(table, **options):
    """Mira's conditions after one /condition add, which is then taken back."""
    seen = await table.gm("/condition add target:Mira", **options)
    assert not seen.private, options
    lines = await condition_lines(table, "Mira")
    await table.gm("/undo")
    return lines


@pytest.mark.parametrize(
    ("game", "clean", "spellings"),
    [
        ("degrees", "Paralysed", ["paralyzed", "PARALYSIS", "paral", "Paralysed."]),
        ("degrees", "Exhaustion", ["Exhausted", "éxhaustion"]),
        ("degrees", "Poisoned", ["Poison"]),
        ("degrees", "Frightened", ["Fear"]),
        ("degrees", "Wide Open", ["wideopen", "wide-open", " wide   open "]),
        (
            "degrees",
            "Dazed 2",
            ["dazed2", "Dazed x2", "Dazed (2)", "Dazed: 2", "Dazed ×2", "2 dazed", "daze 2 degrees"],
        ),
        ("degrees", "Absorb Fire 5", ["absorb 5 fire", "Absorb (Fire) 5", "absorb fire damage 5"]),
        ("degrees", "Full Absorb Fire 5", ["full absorb 5 fire"]),
        ("mythcraft", "Paralyzed", ["Paralysed"]),
        ("mythcraft", "Total Cover", ["cover total", "Cover (total)"]),
        ("mythcraft", "Bleeding 1d4+1", ["bleed d4 + 1", "Bleeding (1D4+1)"]),
    ],
)
async def test_a_condition_is_found_however_it_is_spelled(table, game, clean, spellings):
    await table.fight(game)
    expected = await added(table, name=clean)
    for typed in spellings:
        assert await added(table, name=typed) == expected, typed


async def test_a_value_may_be_typed_with_its_trimmings(fight):
    for typed in ("2", " 2 ", "+2", "x2", "2 Degrees", "２", "2."):
        assert "Dazed 2" in await added(fight, name="Dazed", value=typed)


async def test_a_change_never_guesses_its_condition(fight):
    for options, *phrases in (
        ("name:dazd", "Did you mean Dazed"),
        ("name:Da", "Damage Up", "Dazed"),
        ("name:Dazed 2 value:3", "Give it once"),
        ("name:Dazed -1", "from 1"),
        ("name:Dazed value:0", "from 1"),
        ("name:Dazed value:1 2", "whole number"),
        ("name:Dazed value:1.5", "whole number"),
        ("name:Prone value:2", "takes no value"),
        ("name:Prone type:Fire", "takes no type"),
        ("name:Absorb value:2", "needs a damage type"),
        ("name:Absorb value:2 type:Fier", "Did you mean Fire"),
        ("name:Drained", "needs a value"),
        ("name:Bloodied", "/hp"),
        ("name:Prone delay:0", "from 1"),
    ):
        await refused(fight, fight.gm(f"/condition add target:Mira {options}"), *phrases)


@pytest.mark.parametrize(
    ("clean", "spellings"),
    [
        ("3 rounds", ["3 Rounds.", "3r", "3 rds", "three rounds", "for 3 rounds", "3 turns", "3-round"]),
        ("10 rounds", ["1 minute", "1min", "a minute", "60 sec"]),
        ("90 minutes", ["1.5 hours", "1h30m", "1 hour and 30 mins"]),
        ("end of next turn", ["until the end of their next turn", "End Of Next Turn", "end of Mira's next turn"]),
        ("start of Tor's next turn", ["start of tor’s next turn", "until the beginning of Tors next turn"]),
        ("end of round", ["end of the round", "start of next round"]),
        ("one full round", ["1 full round", "a full round"]),
        ("save ends", ["Save Ends", "save-ends", "until saved"]),
        ("encounter", ["persistent", "until the end of the fight"]),
        ("long rest", ["until a long rest", "Long Rest"]),
        ("until removed", ["permanent", "forever"]),
    ],
)
async def test_a_duration_is_read_however_it_is_spelled(fight, clean, spellings):
    expected = await added(fight, name="Silenced", duration=clean)
    for typed in spellings:
        assert await added(fight, name="Silenced", duration=typed) == expected, typed


async def test_a_duration_can_name_a_creature_with_a_long_title(fight):
    await fight.gm("/combatant edit target:Ogre name:Lord of the Pit")
    assert "Lord of the Pit" in await added(fight, name="Silenced", duration="end of Lord of the Pit's next turn")


async def test_a_duration_in_dice_is_rolled(fight):
    fight.roll(3)
    assert "4 rounds" in await added(fight, name="Silenced", duration="1d4+1 rounds")


async def test_a_duration_that_cannot_be_read_is_refused(fight):
    for typed, phrase in (
        ("3", "needs a unit"),
        ("soon", "3 rounds"),
        ("0 rounds", "between one round"),
        ("-1 rounds", "3 rounds"),
        ("1.5 rounds", "whole number"),
        ("99999 days", "ten years"),
        ("end of Nobody's next turn", "Nobody here"),
        ("short rest", "no short rest"),
    ):
        await refused(fight, fight.gm("/condition add target:Mira name:Silenced", duration=typed), phrase)
    await refused(fight, fight.gm("/time pass duration:1d4 hours"), "can't read")


async def test_a_test_may_carry_its_target_number(fight):
    for typed in ("Physique 13", "physique tg13", "phys, DC 13", "TG 13 Physique", "Physique (13)", "Physique test 13"):
        assert "Physique TG 13" in await added(fight, name="Dazed", test=typed), typed
    await refused(fight, fight.add("Mira", "Dazed", "test:Physique 13 tg:14"), "Give it once")
    await refused(fight, fight.add("Mira", "Dazed", "test:Physique 1234"), "0 to 999")


async def test_a_new_trait_or_damage_type_must_be_a_word(fight):
    assert "Dragon's Will TG 9" in await added(fight, name="Dazed", test="dragon’s will 9")
    await refused(fight, fight.add("Mira", "Dazed", "test:1d20+3"), "Choose from Physique")
    await refused(fight, fight.gm("/hp damage target:Mira amount:1 type:2d6"), "no damage type")


async def test_an_amount_is_read_however_it_is_spelled(fight):
    for typed in (
        "5",
        "+5",
        "3 + 2",
        "５",
        "5 hp",
        "5 dmg",
        "5 points of damage",
        "2D6 + 3",
        "2d6+3.",
        "d6+4",
        "1d6x5",
    ):
        assert "5 damage" in await fight.gm("/hp damage target:Mira", amount=typed), typed
        await fight.gm("/undo")


async def test_damage_types_may_come_with_the_amount(fight):
    for typed in ("1 fire, cold", "1 Fire and Cold damage", "1d4 fire/cold", "1fire cold"):
        assert "1 Fire and Cold damage" in await fight.gm("/hp damage target:Mira", amount=typed), typed


async def test_an_amount_that_cannot_be_read_is_refused(fight):
    for typed in (
        "five",
        "5 to Ogre",
        "-5",
        "−5",
        "2.5",
        "1 2",
        "2d",
        "0d6",
        "1d0",
        "1d6+",
        "(1d6",
        "1d6/0",
        "1e5",
        "1d6**9",
    ):
        for command in ("damage", "heal", "set", "temp"):
            await refused(fight, fight.gm(f"/hp {command} target:Mira", amount=typed))


async def test_stats_are_read_however_they_are_spelled(fight):
    for typed in (
        "ap=4 speed=9 immune=Poisoned,Wide Open,Fire",
        "AP: 4, Speed: 9m, Immune: poisoned, wide-open and fire damage.",
        "ap 4; speed 9; immunities = Poisoned / Wide Open / fire",
    ):
        seen = await fight.gm("/combatant edit target:Mira", stats=typed)
        assert "AP 4 · Speed 9 · Immune: Poisoned, Wide Open, Fire" in seen, typed


async def test_a_stat_keeps_its_value_until_it_is_cleared(fight):
    await fight.gm("/combatant edit target:Mira stats:ap=4 speed=9 immune=Prone Fear")
    assert "stats: Speed 9 · Immune: Prone, Frightened" in await fight.gm("/combatant edit target:Mira stats:ap=none")


async def test_a_stat_that_cannot_be_read_is_refused(fight):
    for typed, phrase in (
        ("fast", "Write pairs"),
        ("sped=9", "Did you mean speed"),
        ("ap=lots", "whole number"),
        ("hp=20", "option of its own"),
        ("size=enormous", "Choose from"),
        ("immune=Poisend", "Did you mean Poisoned"),
        ("immune=Da", "could be"),
    ):
        await refused(fight, fight.gm("/combatant edit target:Mira", stats=typed), phrase)
