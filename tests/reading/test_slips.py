"""A refusal that names what may have been meant has a button that does it."""

import pytest

from tests.seats import condition_lines, refused, revision, seat, stored


async def test_a_corrected_condition_keeps_its_value_and_every_option(fight):
    typed = "/condition add target:Mira, Tor name:dazd 2 duration:3 rounds test:Physique 13 note:dazd by a club"
    await refused(fight, fight.gm(typed), "Did you mean Dazed", "Track as a custom effect")
    assert not (await fight.gm.press("Dazed")).private
    for name in ("Mira", "Tor"):
        assert await fight.conditions(name) == {"Dazed 2"}
        line = await condition_lines(fight, name)
        assert all(each in line for each in ("3 rounds", "Physique TG 13", "dazd by a club"))


@pytest.mark.parametrize(
    ("options", "label", "expected"),
    [
        ("name:Absrb 5 fire", "Absorb", "Absorb 5 (Fire)"),
        ("name:Absorb Fier 5", "Fire", "Absorb 5 (Fire)"),
        ("name:Absorb value:5 type:Fier", "Fire", "Absorb 5 (Fire)"),
        ("name:Da 2", "Dazed", "Dazed 2"),
        ("name:dazd2", "Dazed", "Dazed 2"),
        ("name:Feer", "Frightened", "Frightened"),
        ("name:Dazed test:Physiqe 13", "Physique", "Physique TG 13"),
        ("name:Silenced duration:end of Ogrre’s next turn", "Ogre", "Ogre's next turn"),
    ],
)
async def test_only_the_slip_is_replaced(fight, options, label, expected):
    await refused(fight, fight.gm(f"/condition add target:Mira {options}"))
    await fight.gm.press(label)
    assert expected in await condition_lines(fight, "Mira")


@pytest.mark.parametrize(
    ("typed", "label", "hurt"),
    [
        ("Mria, Goblin 2", "Mira", {"Mira", "Goblin 2"}),
        ("Gobiln 1-2 and Mira", "Goblin 1–2", {"Mira", "Goblin 1", "Goblin 2"}),
        ("Gob Boss, Gob", "Goblin 3", {"Gob Boss", "Goblin 3"}),
        ("Goblin", "Goblin 1–3", {"Goblin 1", "Goblin 2", "Goblin 3"}),
        ("Goblin 1, 9", "Goblin 3", {"Goblin 1", "Goblin 3"}),
        ("praty", "party", {"Mira"}),
    ],
)
async def test_a_corrected_target_keeps_the_rest_of_its_list(table, typed, label, hurt):
    await seat(table, "Mira 15 player:@ana", "Gob Boss 9", "Goblin 5 count:3")
    await refused(table, table.gm("/hp damage amount:3", target=typed))
    await table.gm.press(label)
    assert {each.name for each in (await stored(table)).table.creatures.values() if each.hp == 17} == hurt


async def test_the_same_word_in_another_option_is_left_alone(table):
    await seat(table, "Dan 15 player:@ana", "Ogre 9")
    await table.gm("/condition add target:Da name:Da")
    await table.gm.press("Dazed")
    assert await table.conditions("Dan") == {"Dazed 1"}
    await table.gm("/combatant add name:Sped hp:5 stats:ap=2 sped=9")
    await table.gm.press("speed")
    assert (await stored(table)).table.creatures[max((await stored(table)).table.creatures)].name == "Sped"


async def test_two_slips_take_two_presses_and_outlast_a_restart(fight):
    await fight.ana("/condition add target:Orge name:porne")
    await fight.restart()
    await fight.ana.press("Ogre")
    await fight.ana.press("Prone")
    assert await fight.conditions("Ogre") == {"Prone"}


async def test_a_refusal_is_answered_once(fight):
    asked = await fight.gm("/condition add target:Mira name:dazd")
    await fight.gm.press("Dazed", on=asked)
    for label in ("Dazed", "Track as a custom effect"):
        await refused(fight, fight.gm.press(label, on=asked), "already been answered")
    assert await fight.conditions("Mira") == {"Dazed 1"}


async def test_a_corrected_request_still_asks_its_question(fight):
    await fight.ana("/hp damage target:Ogre amount:3")
    await fight.gm("/hp damage target:Orge amount:3")
    await refused(fight, fight.gm.press("Ogre"), "already entered")
    assert await fight.hp("Ogre") == 17


async def test_a_correction_keeps_secrets(fight):
    await fight.gm("/combatant add name:Assassin hp:9 hidden:yes")
    assert not (await fight.ana("/hp damage target:Asassin amount:1")).messages[0].components
    for line, label in (
        ("/hp damage target:Asassin amount:1", "Assassin"),
        ("/condition add target:Mira name:dazd secret:yes", "Dazed"),
    ):
        await fight.gm(line)
        done = await fight.gm.press(label)
        assert (done.private, done.announced) == (True, "")
    assert await fight.hp("Assassin") == 8
    assert (await fight.ana("/status target:Mira")).field("Conditions") == ["None"]


async def test_a_prepared_creatures_stat_and_a_time_zone_can_be_corrected(fight):
    await fight.gm("/encounter prepare name:Crypt creature:Ghoul stats:sped=9")
    assert "stats speed=9" in await fight.gm.press("speed")
    await fight.gm("/table settings timezone:Berlni")
    await fight.gm.press("Europe/Berlin")
    assert (await stored(fight)).table.settings.timezone == "Europe/Berlin"


async def test_a_lookup_of_another_games_word_offers_it_and_the_near_ones(fight):
    before = await revision(fight)
    asked = await fight.ana("/condition info name:Blinded")
    assert asked.text.startswith("Degrees has no condition “Blinded”.")
    assert not asked.messages[0].embeds
    fight.ana.find("Bloodied", asked)
    card = (await fight.ana.press("Blinded in MythCraft")).messages[0].embeds[0]
    assert card.title.endswith("Blinded")
    assert card.footer.text.startswith("MythCraft")
    assert await revision(fight) == before


async def test_a_lookup_goes_straight_to_the_card_only_for_a_plain_slip(table):
    slips = {
        "dazd": "Dazed",
        "Absrb Fire 5": "Absorb",
        "porne 2": "Prone",
        "Poisend": "Poisoned",
        "unconcious": "Unconscious",
        "Stunnrd": "Stunned",
    }
    for typed, name in slips.items():
        seen = await table.ana(f"/condition info name:{typed} game:degrees")
        assert seen.messages[0].embeds[0].title.endswith(name)
        assert f"I took “{typed}” for {name}" in seen
    for typed in ("Blinded", "Charged", "Dazzled", "Confined", "Invincible", "Masked", "Grounded", "zzz"):
        seen = await table.ana(f"/condition info name:{typed} game:degrees")
        assert (seen.messages[0].embeds, f"has no condition “{typed}”" in seen) == ([], True), typed


async def test_a_game_a_prepared_encounter_and_homebrew_can_be_corrected(table):
    await table.gm("/encounter start game:mythcarft")
    await table.gm.press("MythCraft")
    assert (await stored(table)).table.game == "mythcraft"
    await table.gm("/encounter prepare name:Crypt creature:Ghoul hp:7")
    await table.gm("/encounter load name:Cyrpt")
    await table.gm.press("Crypt")
    assert await table.hp("Ghoul") == 7
    await table.gm("/homebrew create name:Hexed")
    await table.gm("/homebrew use name:Hxed on:no")
    assert "Hexed is no longer in force" in await table.gm.press("Hexed")


async def test_a_slip_is_no_way_round_typing_a_name_to_delete(table):
    await table.gm("/encounter prepare name:Crypt creature:Ghoul")
    asked = await table.gm("/encounter prepare name:Cyrpt delete:yes")
    assert ("Did you mean Crypt" in asked, asked.messages[0].components) == (True, [])
