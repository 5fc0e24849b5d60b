"""A secret condition works, but only the GM knows of it."""

import pytest

from tests.homebrew.kit import addition, upload
from tests.seats import stored
from tests.secrets.audience import channel_as_seen, everything_seen


async def test_adding_one_puts_nothing_in_the_channel(table):
    await table.fight()
    before = channel_as_seen(table, table.ana)
    added = await table.add("Mira", "Dazed 2", "secret:yes")
    assert added.private
    assert "AP -2" in added
    assert channel_as_seen(table, table.ana) == before


@pytest.mark.parametrize(
    ("game", "name", "traces"),
    [
        ("degrees", "Dazed 3", ["dazed", "ap -", "disadvantage"]),
        ("degrees", "Unconscious", ["unconscious", "incapacitated", "prone", "rise"]),
        ("mythcraft", "Paralyzed", ["paralyzed", "helpless"]),
        ("odyssey", "Blinded", ["blinded", "bane"]),
    ],
)
async def test_neither_it_nor_what_it_implies_nor_its_totals_show(table, game, name, traces):
    await table.fight(game)
    await table.add("Mira", name, "secret:yes duration:3 rounds")
    assert traces[0] in await table.status("Mira")
    await table.end_turns(2)
    await table.ana("/check attack target:Ogre")
    await table.gm("/check attack by:Ogre target:Mira")
    await table.ana("/check test target:Mira")
    seen = await everything_seen(table, table.ana)
    assert [trace for trace in traces if trace in seen] == []


async def test_the_gms_public_check_has_a_private_follow_up_with_the_truth(table):
    await table.fight()
    await table.add("Mira", "Poisoned 2", "secret:yes")
    seen = await table.gm("/check test target:Mira trait:Agility")
    assert not seen.private
    assert "Poisoned" not in seen
    assert "Poisoned" in seen.aside


async def test_the_gms_shared_status_leaves_it_out(table):
    await table.fight()
    await table.add("Mira", "Poisoned 2", "secret:yes")
    await table.status("Mira")
    shared = await table.gm.press("Share")
    assert not shared.private
    assert "Poisoned" not in shared


async def test_its_repeat_test_goes_to_the_gm_and_pings_no_player(table):
    await table.fight()
    await table.add("Mira", "Dazed 1", "secret:yes test:Physique tg:13")
    ended = await table.gm("/turn end")
    assert not ended.pings
    assert "Physique TG 13" in ended.aside
    assert "Physique TG 13" in await table.gm("/gm")
    assert "physique" not in await everything_seen(table, table.ana)
    assert not (await table.gm.press("Passed")).announced
    assert await table.conditions("Mira") == set()


async def test_it_counts_in_a_roll_without_being_named(table):
    await table.fight()
    await table.add("Mira", "Dazed 1", "test:Physique tg:13")
    await table.add("Mira", "Poisoned 2", "secret:yes")
    await table.ana("/turn end")
    table.roll(14)
    rolled = await table.ana.press("Roll")
    assert "Failed" in rolled
    assert "Poisoned" not in rolled
    assert "Poisoned" in table.direct_messages(table.gm)


async def test_its_damage_shows_but_not_its_name_even_in_history_or_undo(table):
    await table.fight()
    table.roll(3)
    added = await table.add("Mira", "Burned", "type:Fire secret:yes")
    assert added.private
    assert "HP 20 → 16" in added.announced
    await table.ana("/undo")
    await table.gm("/undo")
    await table.gm("/redo")
    assert "Burned" in await table.gm("/history")
    seen = await everything_seen(table, table.ana)
    assert "burned" not in seen
    assert "fire" not in seen


async def test_what_it_does_to_damage_is_not_spelled_out(table):
    await table.fight()
    await table.add("Ogre", "Vulnerability", "secret:yes")
    hit = await table.ana("/hp damage target:Ogre amount:5 type:Fire")
    assert await table.hp("Ogre") == 30
    assert "Vulnerability" not in hit
    assert hit.news == ["By Mira (assumed)", "Ogre: 10 Fire damage · Hurt"]


async def test_open_degrees_are_counted_apart_from_secret_ones(table):
    await table.fight()
    await table.add("Mira", "Poisoned 2", "secret:yes")
    added = await table.ana("/condition add target:Mira name:Poisoned")
    assert "Trait Tests -1" in added
    assert added.field("Conditions") == ["🤢 Poisoned 1 · 10 rounds"]
    assert added.news[0] == "Mira: 🤢 Poisoned 1 · 10 rounds"
    assert await table.conditions("Mira") == {"Poisoned 3"}
    await table.ana("/condition remove target:Mira name:Poisoned")
    assert await table.conditions("Mira") == {"Poisoned 2"}


@pytest.mark.parametrize(
    "line", ["/condition remove target:Mira name:Dazed", "/condition edit target:Mira name:Dazed value:2"]
)
async def test_a_player_who_guesses_it_is_told_that_it_is_not_there(table, line):
    await table.fight()
    before = (await table.ana(line)).text
    await table.add("Mira", "Dazed", "secret:yes")
    assert (await table.ana(line)).text == before


@pytest.mark.parametrize(
    "line", ["/condition remove target:Mira name:Dazed", "/condition edit target:Mira name:Dazed value:2"]
)
async def test_the_gm_removes_or_corrects_it_in_private(table, line):
    await table.fight()
    await table.add("Mira", "Dazed", "secret:yes")
    seen = await table.gm(line)
    assert seen.private
    assert not seen.announced


async def test_its_ending_is_told_to_the_gm_alone(table):
    await table.fight()
    await table.add("Mira", "Dazed", "secret:yes")
    passed = await table.gm("/time pass duration:2 minutes")
    assert "Mira" not in passed
    assert "Dazed ends" in passed.aside


async def test_once_revealed_it_is_like_any_other(table):
    await table.fight()
    await table.add("Mira", "Dazed 2", "secret:yes")
    assert "Dazed 2" in (await table.gm("/combatant reveal target:Mira")).announced
    assert "Dazed 2" in table.tracker
    assert "AP -2" in await table.ana("/status")


async def test_only_the_gm_adds_one_or_opens_gm(table):
    await table.fight()
    assert "Only the GM" in await table.ana("/condition add target:Ogre name:Dazed secret:yes")
    assert "Only the GM" in await table.ana("/gm")


async def test_a_secret_application_of_an_open_condition_says_nothing(table):
    await table.fight()
    await table.add("Mira", "Mind Lock")
    assert not (await table.add("Mira", "Mind Lock", "secret:yes")).announced


async def test_removing_one_that_is_also_implied_says_nothing(table):
    await table.fight("mythcraft")
    await table.add("Mira", "Enthralled", "source:Ogre")
    await table.add("Mira", "Charmed", "source:Ogre secret:yes")
    removed = await table.gm("/condition remove target:Mira name:Charmed")
    assert removed.private
    assert not removed.announced


@pytest.mark.parametrize(("command", "title"), [("edit", "Edit Prone"), ("remove", "Remove Prone")])
async def test_history_names_a_change_to_an_open_condition_that_has_a_secret_twin(table, command, title):
    await table.fight()
    await table.add("Mira", "Prone")
    await table.add("Mira", "Prone", "secret:yes")
    await table.gm(f"/condition {command} target:Mira name:Prone" + (" duration:2 rounds" if command == "edit" else ""))
    assert (await table.ana("/history")).text.splitlines()[1].startswith(title)


@pytest.mark.parametrize(
    ("faces", "shown"), [((8, 15), "Tor: initiative 1d20 (8) = 8"), ((15, 8), "Tor: initiative 8")]
)
async def test_an_initiative_roll_that_it_left_as_it_was_is_shown_as_usual(table, faces, shown):
    await table.fight(begin=False)
    await table.gm("/combatant add name:Tor player:@ben")
    await upload(table.gm, addition('[conditions.Drowsy]\nmodifiers = { stat = "initiative", edge = "disadvantage" }'))
    await table.add("Tor", "Drowsy", "secret:yes")
    table.roll(*faces)
    assert shown in await table.gm("/turn start")


@pytest.mark.parametrize("brief_is_secret", [True, False])
async def test_a_question_about_a_stat_ends_with_the_application_that_asked_it(table, brief_is_secret):
    await table.fight("mythcraft")
    for secret in (False, True):
        duration = "start of next turn" if secret == brief_is_secret else "until removed"
        await table.add("Ogre", "Suffocating", f"duration:{duration} secret:{'yes' if secret else 'no'}")
    await table.end_turns()
    assert [each.secret for each in (await stored(table)).table.prompts] == [not brief_is_secret]


async def test_a_clock_that_a_secret_stops_is_not_shown_as_paused(table):
    await table.fight()
    await table.add("Ogre", "Poisoned 3")
    before = (await table.ana("/status target:Ogre")).lines
    await table.add("Ogre", "Petrified", "secret:yes")
    assert (await table.ana("/status target:Ogre")).lines == before
