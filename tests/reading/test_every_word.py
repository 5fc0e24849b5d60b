"""Each word of a Trait, a name, a stat or a setting is used, or refused by name."""

import pytest

from tests.seats import condition_lines, refused, seat, stored


async def total(table, trait):
    """Mira's roll with a 10 on the die."""
    await table.ana("/check test target:Mira", trait=trait)
    table.roll(10)
    return int((await table.ana.press("Roll")).text.rpartition("= ")[2].split()[0])


async def test_the_tables_exact_trait_wins(fight):
    await fight.gm("/table settings traits:Dex, Dex Save, Skill 2")
    await fight.gm("/combatant edit target:Mira stats:dex=1 Dex Save=5 skill2=3")
    for typed, expected in {
        "Dex": 11,
        "dex check": 11,
        "Dex Save": 15,
        "dex sav": 15,
        "Dex Save 13": 15,
        "Skill 2": 13,
    }.items():
        assert await total(fight, typed) == expected, typed


async def test_a_short_trait_stands_only_for_its_own_word(table):
    await table.fight("mythcraft", mira="str=2 int=3 cor=4")
    for typed, expected in {"Strength": 12, "Intelligence check": 13, "Intimidation": 10, "Corruption": 10}.items():
        assert await total(table, typed) == expected, typed
    assert "REF DC 12" in await table.ana("/check test target:Mira trait:ref tg:12")


async def test_a_choice_of_traits_rolls_the_best(fight):
    await fight.gm("/combatant edit target:Mira stats:physique=1 agility=4")
    for typed in ("Physique or Agility", "agi/phys", "Physique, Agility or Endurance 13"):
        assert await total(fight, typed) == 14, typed


async def test_a_word_beside_a_trait_is_refused_by_name(fight):
    for typed in ("Athletics Physique 13", "Physique Athletics 13"):
        await refused(fight, fight.add("Mira", "Dazed", f"test:{typed}"), "can't use “Athletics”")
    await fight.gm.press("Physique")
    assert "Physique TG 13" in await condition_lines(fight, "Mira")
    await refused(fight, fight.add("Mira", "Dazed", "test:d20"), "“d20”")
    await refused(fight, fight.add("Mira", "Dazed", "test:Physique +2"), "can't use “+2”")


async def test_autocomplete_keeps_a_number_after_a_trait(fight):
    assert (await fight.gm.suggest("/condition add target:Mira name:Dazed test:Physique 13"))[0] == "Physique 13"


@pytest.mark.parametrize("name", ["me", "Self", "myself", "Everyone", "the party", "<@123>"])
async def test_nothing_can_take_over_a_word_for_targets(fight, name):
    for line, option in (
        ("/combatant add", "name"),
        ("/join", "name"),
        ("/combatant edit target:Ogre", "name"),
        ("/combatant edit target:Ogre", "group"),
        ("/encounter prepare name:Crypt", "creature"),
    ):
        await refused(fight, fight.gm(line, **{option: name}), "Choose another name")


async def test_a_stored_creature_with_such_a_name_can_be_hit_and_renamed(fight, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("engine.reading.targets._WORDS", set())
        await fight.gm("/combatant edit target:Ogre name:Me")
    for label, amount in (("Mira", 1), ("Called Me", 2)):
        await refused(fight, fight.ana(f"/hp damage target:me amount:{amount}"), "could be")
        await fight.ana.press(label)
    await fight.gm("/combatant edit target:me name:Troll")
    assert (await fight.hp("Mira"), await fight.hp("Troll")) == (19, 18)


async def test_a_duration_can_name_a_creature_called_caster(table):
    await seat(table, "Mira 15 player:@ana", "Caster 10", "Ogre 5")
    await table.add("Mira", "Silenced", "source:Ogre duration:end of Caster's next turn")
    assert "Caster's next turn" in await condition_lines(table, "Mira")


async def test_a_list_given_twice_has_both(fight):
    assert "Immune: Fire, Prone" in await fight.gm("/combatant edit target:Mira stats:immune=Fire ap=2 immune=Prone")


async def test_stats_that_would_lose_a_word_are_refused(fight):
    for typed, phrase in (
        ("ap=3 ap=4", "ap twice"),
        ("speed=9 ap=", "ap has no value"),
        ("ap=.5", "whole number"),
        ("immune=Dazed 2", "can't use “2”"),
        ("immune=Damage Down Fire", "can't use “Fire”"),
    ):
        await refused(fight, fight.gm("/combatant edit target:Mira", stats=typed), phrase)
    assert "Immune: Damage Down, Fire" in await fight.gm.press("Damage Down, Fire")


@pytest.mark.parametrize(
    ("game", "options", "phrase"),
    [
        ("degrees", "name:Dazed magical:yes", "no magical form"),
        ("degrees", "name:Dazed 2 rounds", "can't use “rounds”"),
        ("degrees", "name:Sap 2 rounds", "as duration"),
        ("degrees", "name:Impaired until removed", "as duration"),
        ("degrees", "name:Delay 2 Dazed delay:3", "Give it once"),
        ("degrees", f"name:Dazed{'.' * 200} 3", "too long"),
        ("mythcraft", "name:Total Cover value:partial", "can't be both"),
        ("mythcraft", "name:Total Cover partial", "can't use “partial”"),
        ("odyssey", "name:Flinched duration:2 rounds", "Leave out duration"),
    ],
)
async def test_an_option_that_would_be_ignored_is_refused(table, game, options, phrase):
    await table.fight(game)
    await refused(table, table.gm(f"/condition add target:Mira {options}"), phrase)


async def test_a_value_and_type_beside_a_delay_are_the_held_conditions(fight):
    await fight.add("Ogre", "Delay 1 Absorb", "value:5 type:Fire")
    await fight.end_turns()
    assert "Absorb 5 (Fire)" in await condition_lines(fight, "Ogre")


async def test_an_hour_with_no_am_or_pm_makes_the_shorter_night(fight):
    for typed, hours in {"11-7am": (23, 7), "10-11pm": (22, 23), "10pm-8": (22, 8), "22-8": (22, 8)}.items():
        await fight.gm("/table settings", quiet_hours=typed)
        assert (await stored(fight)).table.settings.quiet == hours
