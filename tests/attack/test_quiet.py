"""What a round leaves in the channel."""

import pytest

from bot.demo import AT_ONCE
from cogs.delivery import tidying
from tests.driver import labels


@pytest.fixture
async def tidied(table):
    table.pace = AT_ONCE
    await table.restart()
    return lambda viewer=None: [
        found for each in table.channel.history(viewer=viewer) if not each.pinned and (found := labels(each))
    ]


async def test_spent_buttons_leave_old_messages(table, duel, tidied):
    await duel()
    await table.ana.press("Sword")
    await table.ana.press("Ogre")
    await table.end_turns(2)
    assert tidied(table.ana.actor) == [["End turn", "Attack", "Damage", "Heal", "Condition", "Undo (GM)"]]


async def test_a_secret_change_takes_no_button_away(table, duel, tidied):
    await duel()
    before = tidied(table.ana.actor)
    await table.add("Ogre", "Dazed", "secret:yes")
    assert tidied(table.ana.actor) == before


async def test_an_answer_is_edited_into_the_turns_message(table):
    await table.fight()
    await table.add("Mira", "Dazed 2", "test:Physique 13")
    turn = await table.end_turns()
    answered = await table.ana.press("Mira: Passed")
    assert answered.messages[0].id == turn.messages[0].id
    assert answered.lines[0] == turn.lines[0]
    assert answered.titles == ["Mira · HP 20/20", "Ogre · Unhurt"]
    assert answered.buttons == ["End turn", "Attack", "Damage", "Heal", "Condition", "Undo"]


async def test_a_hit_and_a_heal_are_one_line(table):
    await table.fight()
    assert (await table.gm("/hp damage target:Mira amount:3")).lines == ["Mira: 3 damage · HP 20 → 17"]
    assert (await table.gm("/hp heal target:Mira amount:2")).lines == ["Mira: heals 2 · HP 17 → 19"]


@pytest.mark.parametrize(
    ("game", "stats", "peril"),
    [
        ("degrees", "ap=4 speed=9", "Knocked Out at Wounded 5: 4 more"),
        ("degrees", "ablative=2", "Knocked Out at Wounded 7: 6 more"),
        ("mythcraft", "", "7 more Death Points and they are Dead"),
    ],
)
async def test_a_dying_characters_card_is_short_and_says_how_near_the_end_is(table, game, stats, peril):
    await table.fight(game, mira=stats)
    await table.gm("/hp damage target:Mira amount:20")
    turn = await table.end_turns(2)
    card = turn.lines[turn.lines.index("Mira · HP 0/20") :]
    assert card[1] == f"☠️ {peril}"
    assert len(card) <= 8, card


async def test_whoever_sees_someone_fall_can_stabilise_them(table, duel):
    await duel(game="degrees", ogre="", mira="")
    fell = await table.gm("/hp damage target:Tomas amount:20")
    await table.ana.press("Tomas: Stabilised", on=fell)
    assert "Stabilised" in await table.conditions("Tomas")


async def test_no_button_is_offered_that_would_be_refused(table, duel):
    await duel(game="degrees", ogre="defense=5", mira="")
    assert (await table.ana("/attack target:Ogre")).buttons == ["GM: make it a miss"]
    await table.add("Mira", "Prone")
    await table.add("Mira", "Knocked Out")
    assert (await table.status("Mira")).buttons == ["Share"]


async def test_lines_that_cancel_are_left_to_status(table):
    await table.fight("mythcraft")
    assert (await table.add("Mira", "Prone")).changes("Attacks 1") == ["Attacks 1 TD"]
    assert (await table.add("Mira", "Unseen")).changes("Attacks 1") == []
    assert (await table.status("Mira")).changes("Attacks 1") == ["Attacks 1 TD, +1 TA (Prone, Unseen), +0 in all"]


async def test_a_team_switches_with_two_presses(table):
    await table.fight("odyssey", begin=False)
    await table.ana("/join name:Pidgey hp:9 reserve:yes")
    await table.gm("/turn start")
    assert (await table.ana.press("Switch")).private
    assert "switches out for Pidgey" in await table.ana.press("Pidgey")


async def test_tidying_gives_way_to_busy_trackers_and_a_stale_press_is_still_refused(table, duel, tidied, monkeypatch):
    turn = await duel()
    monkeypatch.setattr(tidying, "GIVE_UP", -1)
    monkeypatch.setattr(table.bot.outbox.tidier, "_busy", lambda: True)
    await table.end_turns()
    assert (await table.ana.press("End turn", on=turn)).lines == ["That turn has already ended."]
    assert sum("End turn" in each for each in tidied()) == 2


async def test_an_old_message_is_tidied_with_the_bots_own_token(table, duel, tidied, monkeypatch):
    turn = await duel()
    monkeypatch.setattr(tidying, "TOKEN_LASTS", 0)
    await table.end_turns()
    assert sum("End turn" in each for each in tidied()) == 1
    assert any(
        each.path == f"/channels/{table.channel.id}/messages/{turn.messages[0].id}" for each in table.env.http_requests
    )


async def test_an_answer_leaves_the_button_for_helping_the_fallen(table, duel):
    await duel(game="degrees", ogre="", mira="", ogres="Club +6, 30, Physique 13 or Dazed")
    await table.gm("/combatant edit target:Tomas stats:defense=1")
    await table.gm("/attack target:Tomas by:Ogre")
    assert "Tomas: Stabilised" in (await table.ben.press("Failed")).buttons


async def test_an_answer_leaves_the_lobby_its_buttons(table):
    rules = b'name = "Omens"\nextends = "degrees"\n[conditions.Omen]\ntext = "Bad."\n'
    rules += b'triggers = { on = "encounter_start", test = { tg = 10 }, passed = { remove = "this" } }\n'
    await table.fight()
    await table.gm("/homebrew upload", file=("omens.toml", rules))
    await table.add("Mira", "Omen", "duration:until removed")
    await table.gm("/encounter end")
    await table.gm.press("Confirm")
    await table.gm("/encounter start")
    assert {"Join", "Begin"} <= {*(await table.ana.press("Passed")).buttons}


async def test_the_forms_can_say_not_an_attack_and_name_a_source(table):
    turn = await table.fight()
    await table.add("Ogre", "Critical Opening 1")
    await table.ana.submit(await table.ana.press("Damage", on=turn), target="Ogre", amount="3", attack="Not an attack")
    assert (await table.hp("Ogre"), await table.conditions("Ogre")) == (37, {"Critical Opening 1"})
    await table.ana.submit(
        await table.ana.press("Condition", on=turn), target="Mira", name="Frightened 2", source="Ogre"
    )
    assert "Ogre" in (await table.status("Mira")).field("Conditions")[0]
