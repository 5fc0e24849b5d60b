"""A prompt or a button means what is true when it is pressed, and never lapses without a word."""

import pytest

from tests.degrees.steps import end_encounter, has, hit
from tests.homebrew.kit import addition, upload
from tests.seats import condition_lines, refused, seat, stored, turns, whose_turn

CALL = "/check test target:Mira trait:Agility tg:12 damage:6"
MILD = '{ on = "turn_end", test = { tg = 10 }, failed = { damage = 1 } }'
HARSH = '{ on = "rest", test = { tg = 10 }, failed = { damage = 15 } }'
SIP, GULP = (
    f'{{ on = "button", label = "{label}", do = {{ damage = {n} }} }}' for label, n in (("Sip", 1), ("Gulp", 15))
)


async def curse(table, *triggers):
    return await upload(table.gm, addition(f"[conditions.Curse]\ntriggers = [{', '.join(triggers)}]"))


async def test_a_corrected_test_is_the_one_that_an_old_button_rolls(fight):
    await fight.gm("/combatant edit target:Mira stats:physique=9 agility=1")
    await fight.add("Mira", "Silenced", "test:Physique 2")
    asked = await fight.end_turns()
    await fight.gm("/condition edit target:Mira name:Silenced test:Agility tg:30")
    fight.roll(15)
    assert "Agility TG 30: 1d20+1 (15) = 16" in await fight.ana.press("Roll", on=asked)
    assert await fight.conditions("Mira") == {"Silenced"}


@pytest.mark.parametrize("change", ["edit target:Mira name:Silenced test:none", "remove target:Mira name:Silenced"])
async def test_a_test_that_is_taken_away_can_no_longer_be_passed(fight, change):
    await fight.add("Mira", "Silenced", "test:Physique 12")
    asked = await fight.end_turns()
    await fight.gm(f"/condition {change}")
    await refused(fight, fight.ana.press("Passed", on=asked), "has lapsed")


async def test_an_escape_goes_by_the_grapplers_numbers_now(fight):
    await fight.add("Mira", "Grappled", "source:Ogre")
    await fight.ana("/status")
    asked = await fight.ana.press("Escape")
    await fight.gm("/combatant edit target:Ogre stats:sb=2 physique=5")
    assert "TG 15" in await fight.ana.press("Roll", on=asked)


@pytest.mark.parametrize(("change", "left"), [("edit value:2", 18), ("remove", 20), ("add value:9", 15)])
async def test_a_question_follows_a_correction_but_not_a_new_application(table, change, left):
    await table.fight("odyssey")
    await table.add("Mira", "Ongoing Damage 5")
    asked = await table.end_turns()
    await table.gm(f"/condition {change} target:Mira name:Ongoing Damage")
    await table.ana.press("Yes", on=asked)
    assert await table.hp("Mira") == left


@pytest.mark.parametrize(("triggers", "left"), [((HARSH, MILD), 19), ((HARSH,), 20)])
async def test_a_prompt_stays_with_its_trigger_when_homebrew_is_replaced(fight, triggers, left):
    await curse(fight, MILD)
    await fight.add("Mira", "Curse")
    asked = await fight.end_turns()
    assert ("its rule has changed" in await curse(fight, *triggers)) == (left == 20)
    await fight.ana.press("Failed", on=asked)
    assert await fight.hp("Mira") == left


@pytest.mark.parametrize(("triggers", "left"), [((GULP, SIP), 19), ((GULP,), 20)])
@pytest.mark.parametrize("kind", ["label", "menu = true, label"])
async def test_a_button_stays_with_its_trigger_when_homebrew_is_replaced(fight, triggers, left, kind):
    await curse(fight, SIP.replace("label", kind))
    await fight.add("Mira", "Curse")
    card = await fight.ana("/status")
    await curse(fight, *triggers)
    await fight.ana.press("Sip", on=card)
    assert await fight.hp("Mira") == left


async def test_a_button_for_one_source_never_acts_on_another(table):
    await seat(table, "Mira 15 player:@ana", "Ogre 10", "Wolf 5", game="mythcraft")
    for source in ("Ogre", "Wolf"):
        await table.add("Mira", "Engaged", f"source:{source}")
    cards = [await table.ana("/status") for _ in range(2)]
    await table.ana.press("Got away: Ogre", on=cards[0])
    await refused(table, table.ana.press("Got away: Ogre", on=cards[1]), "already ended")
    assert await condition_lines(table, "Mira") == "🤺 Engaged · by Wolf"


async def test_roll_all_rolls_only_what_it_was_shown_for(table):
    await seat(table, "Rat 9 count:2")
    asked = await table.gm("/check test target:Rat 1-2 tg:30 damage:1")
    await table.gm.press("Roll all", on=asked)
    await table.gm("/check test target:Rat 1-2 tg:30 damage:5")
    await refused(table, table.gm.press_late("Roll all", on=asked), "been answered")


@pytest.mark.parametrize("ending", ["turns", "fight", "time"])
@pytest.mark.parametrize(("face", "left"), [(12, 20), (11, 14)])
async def test_an_unanswered_called_test_is_rolled(fight, ending, face, left):
    if ending == "time":
        await end_encounter(fight)
    await fight.gm(CALL)
    fight.roll(face)
    lapse = {"turns": lambda: fight.end_turns(4), "fight": lambda: end_encounter(fight)}
    told = await lapse.get(ending, lambda: fight.gm("/time pass duration:1 hour"))()
    assert f"Agility TG 12 (nobody answered): 1d20 ({face}) = {face}" in told
    assert await fight.hp("Mira") == left


async def test_one_that_the_bot_cannot_judge_fails_and_says_why(fight):
    await fight.gm("/check test target:Mira trait:Agility damage:6")
    assert "Failed (nobody answered, and it has no TG)" in await end_encounter(fight)
    assert await fight.hp("Mira") == 14


async def test_a_newer_test_does_not_let_an_older_one_off(fight):
    await curse(fight, '{ on = "turn_start", test = { tg = 30 }, failed = { damage = 1 } }')
    await fight.add("Mira", "Curse")
    await fight.end_turns(9)
    await end_encounter(fight)
    assert await fight.hp("Mira") == 17


async def test_a_lost_repeat_test_gets_a_line(fight):
    await fight.add("Mira", "Silenced", "test:Physique 12")
    assert "Silenced: Physique TG 12 lapses unanswered" in await fight.end_turns(4)
    assert "Silenced: Physique TG 12 lapses unanswered" in await end_encounter(fight)


@pytest.mark.parametrize(("typist", "by", "knows"), [("ben", "Tor", "ben"), ("gm", "Tor", "ben"), ("gm", "Ogre", "gm")])
async def test_the_attacker_is_asked_whether_it_was_melee(fight, typist, by, knows):
    await hit(fight, "Mira", 20)
    assert (await getattr(fight, typist)(f"/hp damage target:Mira amount:1 by:{by}")).pings == {knows}
    await getattr(fight, knows).press("Yes")
    assert await has(fight, "Mira", "Wounded 2")


async def test_a_question_about_an_attack_lapses_with_a_line(table):
    await table.fight("mythcraft")
    await table.add("Ogre", "Helpless")
    await table.ana("/hp damage target:Ogre amount:1")
    assert "No, ranged (nobody answered)" in await table.end_turns(2)
    assert await table.hp("Ogre") == 39


@pytest.mark.parametrize(
    ("game", "options", "line"),
    [
        ("odyssey", "condition:Stuck", "🕸️ Stuck · until the encounter ends"),
        ("odyssey", "condition:Stuck duration:save ends", "🕸️ Stuck · save ends · Save Check DC 10"),
        ("mythcraft", "condition:Dazed duration:3 rounds", "💫 Dazed · 3 rounds"),
        ("degrees", "condition:Restrained duration:save ends", "⛓️ Restrained · save ends · Luck TG 17"),
    ],
)
async def test_a_called_test_is_repeated_only_where_the_rules_say_so(table, game, options, line):
    await table.fight(game)
    await table.gm(f"/check test target:Mira trait:Luck tg:17 {options}")
    await table.ana.press("Failed")
    assert await condition_lines(table, "Mira") == line


@pytest.mark.parametrize("leaving", ["/away target:Mira", "/combatant edit target:Mira reserve:yes"])
async def test_leaving_after_a_delay_ends_that_turn_and_skips_no_start(fight, leaving):
    await curse(fight, '{ on = "turn_end", do = { damage = 1 } }', '{ on = "turn_start", do = { damage = 10 } }')
    await fight.add("Mira", "Curse")
    await fight.ana("/turn delay after:Tor")
    await fight.gm(leaving)
    assert await fight.hp("Mira") == 19
    await fight.gm("/combatant edit target:Mira reserve:no" if "reserve" in leaving else "/back target:Mira")
    assert await turns(fight, 3) == ["Ogre", "Tor", "Mira"]
    assert await fight.hp("Mira") == 9


async def test_a_change_of_initiative_while_delaying_counts_from_the_next_round(fight):
    await fight.ana("/turn delay after:Tor")
    await fight.gm("/combatant edit target:Mira initiative:7")
    assert await turns(fight, 6) == ["Ogre", "Tor", "Mira", "Ogre", "Mira", "Tor"]


@pytest.mark.parametrize(("who", "leaving"), [("ana", "/away"), ("gm", "/combatant remove target:Mira")])
async def test_no_turn_starts_during_a_pause(fight, who, leaving):
    await fight.gm("/combatant edit target:Tor initiative:12")
    await fight.gm("/table pause")
    assert (await getattr(fight, who)(leaving)).pings == set()
    assert (await stored(fight)).table.acting == ()
    assert (await fight.gm("/table pause")).pings == {"ben"}
    assert await whose_turn(fight) == "Tor"
