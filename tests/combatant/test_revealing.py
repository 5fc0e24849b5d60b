"""What is revealed is what would have been there in the open."""

import re

import pytest

from tests.driver import controls
from tests.seats import condition_lines, seat, stored, turns

SPELL = "source:Ogre concentration:yes secret:yes"


@pytest.fixture
async def fight(table):
    await table.fight()
    return table


async def as_players_see(table, name):
    return [line.split(" ", 1)[-1] for line in (await table.ana(f"/status target:{name}")).field("Conditions")]


@pytest.mark.parametrize("reveals", [["Mira"], ["Ogre", "Mira"], ["all"], ["Ogre, Mira"]])
async def test_a_revealed_spell_goes_on_with_its_concentration(fight, reveals):
    await fight.add("Mira", "Charmed", SPELL)
    for target in reveals:
        await fight.gm(f"/combatant reveal target:{target}")
        assert await fight.conditions("Mira") == {"Charmed"}
    assert await as_players_see(fight, "Mira") == ["Charmed · by Ogre (Concentration) · 10 rounds"]
    assert await as_players_see(fight, "Ogre") == ["Concentration"]
    await fight.gm("/condition remove target:Mira name:Charmed")
    assert await fight.conditions("Ogre") == set()


async def test_revealing_one_target_of_a_spell_keeps_the_other_secret(fight):
    await fight.gm("/combatant add name:Tor player:@ben")
    await fight.add("party", "Charmed", SPELL)
    await fight.gm("/combatant reveal target:Mira")
    assert (await fight.conditions("Tor"), await as_players_see(fight, "Tor")) == ({"Charmed"}, ["None"])
    await fight.gm("/condition remove target:Ogre name:Concentration")
    assert [await fight.conditions(name) for name in ("Mira", "Tor")] == [set(), set()]


async def test_a_revealed_delay_brings_an_open_condition(fight):
    await fight.add("Ogre", "Silenced", "delay:1 secret:yes")
    await fight.gm("/combatant reveal target:Ogre")
    await fight.end_turns()
    assert await as_players_see(fight, "Ogre") == ["Silenced · 10 rounds"]


async def test_open_and_secret_degrees_share_one_test(fight):
    await fight.add("Mira", "Poisoned", "test:Endurance 10")
    await fight.add("Mira", "Poisoned 3", "test:Endurance 14 secret:yes")
    assert (await condition_lines(fight, "Mira")).endswith("🔒 3 secret")
    await fight.end_turns()
    assert len((await stored(fight)).table.prompts) == 1
    await fight.ana.press("Inspired")
    assert (await fight.conditions("Mira"), await as_players_see(fight, "Mira")) == ({"Poisoned 2"}, ["None"])


async def test_revealed_degrees_restart_the_minute_as_of_when_they_came(fight):
    await fight.add("Mira", "Slowed")
    await fight.end_turns(4)
    await fight.add("Mira", "Slowed", "secret:yes")
    await fight.end_turns(2)
    assert await as_players_see(fight, "Mira") == ["Slowed 1 ●○○○○ · 7 rounds"]
    await fight.gm("/combatant reveal target:Mira")
    assert await as_players_see(fight, "Mira") == ["Slowed 2 ●●○○○ · 9 rounds"]


async def test_a_waiting_test_is_revealed_with_its_condition(fight):
    await fight.add("Mira", "Silenced", "test:Physique 12 secret:yes")
    await fight.end_turns()
    await fight.gm("/combatant reveal target:Mira")
    await fight.ana.press("Passed")
    assert await fight.conditions("Mira") == set()


@pytest.mark.parametrize("change", ["edit target:Spy initiative:30", "edit target:Spy initiative:1d20+30"])
async def test_a_hidden_member_never_moves_its_group(table, change):
    await seat(table, "Mira 15 player:@ana", "Rat 9 group:Pack", "Spy 9 group:Pack hidden:yes")
    await table.gm(f"/combatant {change}")
    assert await turns(table, 3) == ["Mira", "Rat", "Mira"]
    await table.gm("/combatant reveal target:Spy")
    assert ["Initiative 9" in await table.status(name) for name in ("Rat", "Spy")] == [True, True]


async def test_a_hidden_newcomer_gives_its_group_no_initiative(table):
    await table.gm("/encounter start")
    await table.gm("/combatant add name:Rat group:Pack")
    await table.gm("/combatant add name:Spy group:Pack initiative:30 hidden:yes")
    assert (await table.gm("/encounter show")).field("No initiative yet") == ["Rat"]


@pytest.mark.parametrize(
    ("hidden", "open_", "names"),
    [("count:2", "count:3", [f"Goblin {n}" for n in range(1, 6)]), ("", "", ["Goblin", "Goblin 2"])],
)
async def test_those_who_gave_up_their_names_get_plain_ones(table, hidden, open_, names):
    await table.gm("/encounter start")
    await table.gm(f"/combatant add name:Goblin hidden:yes {hidden}".strip())
    await table.gm(f"/combatant add name:Goblin {open_}".strip())
    await table.gm("/combatant reveal target:all")
    assert sorted(each.name for each in (await stored(table)).view.public.creatures) == names


def secret_ids(card):
    return [each.custom_id for each in controls(card.messages[0]) if re.search(r"[§,]-\d", each.custom_id)]


async def test_a_revealed_creature_has_an_open_id_and_keeps_its_ties(fight):
    await fight.add("Mira", "Poisoned", "secret:yes")
    await fight.gm("/combatant add name:Spy hp:9 initiative:12 hidden:yes")
    await fight.add("Spy", "Silenced", "test:Physique 12")
    await fight.add("Mira", "Grappled", "source:Spy duration:end of Spy's next turn")
    await fight.gm("/check test target:Spy tg:10 damage:2")
    assert secret_ids(await fight.status("Spy"))
    await fight.gm("/combatant reveal target:Spy")
    cards = [await fight.ana(f"/status target:{name}") for name in ("Spy", "Mira")]
    assert [secret_ids(card) for card in cards] == [[], []]
    assert "by Spy · until Spy's next turn ends" in cards[1]
    await fight.gm.press("Failed")
    assert await turns(fight, 3) == ["Mira", "Spy", "Ogre"]
    assert (await fight.hp("Spy"), await fight.conditions("Mira")) == (7, {"Poisoned 1"})


@pytest.mark.parametrize("first", ["Concentration", "Prone"])
async def test_a_revealed_spell_shares_the_concentration_that_its_source_had(fight, first):
    await fight.add("Ogre", first, "source:Ogre concentration:yes" if first == "Prone" else "")
    await fight.gm("/condition edit target:Ogre name:Concentration note:on the ritual")
    before = await as_players_see(fight, "Ogre")
    await fight.add("Mira", "Charmed", SPELL)
    await fight.gm("/combatant reveal target:Mira")
    assert await as_players_see(fight, "Ogre") == before


async def test_a_secret_spell_ends_with_a_concentration_that_was_added_by_name(fight):
    await fight.add("Ogre", "Concentration", "duration:1 round")
    await fight.add("Mira", "Charmed", SPELL)
    await fight.end_turns()
    assert await fight.conditions("Mira") == {"Charmed"}
    await fight.end_turns()
    assert await fight.conditions("Mira") == set()


async def test_the_gm_is_told_once_that_a_delay_is_revealed_and_not_that_it_ends(fight):
    await fight.add("Mira", "Prone", "delay:2 secret:yes")
    await fight.gm("/combatant reveal target:Mira")
    [told] = (await fight.engine.repo.steps.entry(fight.channel.id, (await stored(fight)).revision)).lines[1:]
    assert "**Delay 2** (revealed)" in told.text


@pytest.mark.parametrize("then", [[], ["secret:no"]])
async def test_a_question_about_a_stat_is_revealed_with_its_condition(table, then):
    await table.fight("mythcraft")
    for options in ("secret:yes", *then):
        await table.add("Mira", "Suffocating", options)
        await table.end_turns(2)
    await table.gm("/combatant reveal target:Mira")
    assert [each.key for each in (await stored(table)).view.public.prompts] == ["end"]


async def test_secret_degrees_keep_the_test_that_they_shared_when_the_open_ones_end(fight):
    await fight.add("Mira", "Dazed 2", "test:Physique tg:13 secret:yes")
    await fight.add("Mira", "Dazed 1", "test:Physique tg:13 duration:this turn")
    await fight.end_turns()
    assert (await stored(fight)).view.public.prompts == []
    await fight.gm("/gm")
    await fight.gm.press("Passed")
    assert await fight.conditions("Mira") == {"Dazed 1"}


async def test_a_revealed_creature_in_reserve_takes_no_place_in_the_order(table):
    await seat(table, "Mira 15 player:@ana", "Goblin 5 group:Mob")
    await table.gm("/combatant add name:Wolf hp:9 group:Mob reserve:yes hidden:yes")
    await table.gm("/combatant reveal target:Wolf")
    assert [each.initiative for each in (await stored(table)).view.public.creatures] == [15, 5, None]


async def test_one_who_gave_up_its_name_is_revealed_by_it(fight):
    await fight.gm("/combatant add name:Lich hidden:yes")
    await fight.ben("/join name:Lich")
    assert "Lich 2: is revealed" in (await fight.gm("/combatant reveal target:Lich")).announced
