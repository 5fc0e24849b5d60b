"""/homebrew create."""

import pytest

from tests.homebrew.kit import files_of, go_to_new_channel, upload


@pytest.mark.parametrize(
    ("penalty", "effects"),
    [
        ("-2", ["Trait Tests -2"]),
        ("2 attacks", ["Attack Rolls -2"]),
        ("−2 to hit", ["Attack Rolls -2"]),
        ("Attack Rolls –2.", ["Attack Rolls -2"]),
        ("+1 bonus to all rolls", ["All d20 rolls +1"]),
        ("-1 AP, -3m speed", ["AP -1", "Speed -3"]),
        ("-1 tests and speed", ["Trait Tests -1", "Speed -1"]),
        ("half speed", ["Speed halved"]),
        ("disadvantage on Agility", ["Disadvantage on Agility Tests"]),
        ("-2 physique test; Disadvantage on attacks", ["Physique Tests -2", "Disadvantage on Attack Rolls"]),
        ("+2 damage taken", ["Damage taken: +2"]),
        ("-5 max HP", ["Maximum HP -5"]),
    ],
)
async def test_a_penalty_is_read_as_people_type_it(table, penalty, effects):
    await table.fight()
    await table.gm("/homebrew create name:Hexed", penalty=penalty)
    added, status = await table.add("Mira", "Hexed"), await table.status("Mira")
    assert [effect for effect in effects if effect not in added or f"{effect} (Hexed)" not in status] == []


async def test_with_degrees_the_penalty_and_damage_are_for_each_and_a_success_removes_one(table):
    await table.fight()
    await table.gm("/homebrew create name:Rot degrees:yes penalty:-1 AP damage:2 poison test:Endurance tg:11")
    await table.add("Mira", "Rot")
    assert "AP -3" in await table.add("Mira", "Rot 2")
    assert "6 Poison damage" in await table.ana("/turn end")
    await table.ana.press("Passed")
    assert "Rot 2" in await table.conditions("Mira")


async def test_the_form_alone_can_say_everything(table):
    await table.fight()
    form = await table.gm("/homebrew create")
    answers = {"name": "Rot", "text": "It spreads.", "duration": "2 rounds, Endurance TG 11"}
    await table.gm.submit(form, **answers, penalty="-1 AP per Degree", damage="1d4 poison")
    added = await table.add("Mira", "Rot 2")
    assert "AP -2" in added
    assert "2 rounds · Endurance TG 11" in added
    assert "1d4" in await table.ana("/turn end")


async def test_options_given_with_no_name_carry_over_to_the_form(table):
    await table.fight()
    form = await table.gm("/homebrew create degrees:yes penalty:-1 AP test:Agility")
    await table.gm.submit(form, name="Rot")
    assert "AP -2" in await table.add("Mira", "Rot 2")
    assert "Agility Test" in await table.ana("/turn end")


async def test_the_lookup_tells_every_rule(table):
    await table.gm("/homebrew create name:Hexed text:A curse. duration:3 rounds penalty:-2 AP damage:1d6 fire tg:13")
    assert (await table.gm.press("Look it up")).messages[0].embeds[0].description.splitlines() == [
        "• A curse.",
        "• AP: -2.",
        "• 1d6 Fire damage after each turn.",
        "• Lasts: 3 rounds.",
        "• TG 13 after each turn: a success removes it.",
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"duration": "3"}, "needs a unit"),
        ({"duration": "end of Mira's next turn"}, "only the bearer's turn"),
        ({"penalty": "clumsy"}, "as a penalty"),
        ({"penalty": "-1d4 attacks"}, "as a penalty"),
        ({"penalty": "-2 luck"}, "A penalty can be to"),
        ({"penalty": "disadvantage on speed"}, "doesn't fit Speed"),
        ({"penalty": "half attacks"}, "doesn't fit Attack Rolls"),
        ({"damage": "2d6kh1"}, "plain dice"),
        ({"damage": "1d4 per Degree"}, "Only a plain number"),
        ({"damage": "lots"}, "number or dice"),
        ({"damage": "1d6 fire cold"}, "one damage type"),
        ({"name": "x" * 46}, "45 characters"),
        ({"name": 'The "Hex"'}, "double quote"),
        ({"name": "Delay"}, "needs this name"),
    ],
)
async def test_a_bad_answer_is_refused_by_its_cause_and_nothing_is_kept(table, options, cause):
    refused = await table.gm("/homebrew create", **{"name": "Hexed"} | options)
    assert refused.private
    assert cause in refused
    assert "None yet" in await table.gm("/homebrew list")


async def test_taking_the_name_of_a_games_condition_is_said_to_replace_it(table):
    await table.fight()
    assert "replaces the earlier rules of dazed" in await table.gm("/homebrew create name:dazed penalty:-1 speed")
    await table.add("Mira", "Dazed")
    assert (await table.status("Mira")).field("Effects") == ["Speed -1 (dazed)"]


async def test_its_name_and_text_stay_text(table):
    await table.fight()
    await table.gm("/homebrew create", name="**@everyone**", text='[a](https://example.org) """ \\ <@1>')
    embed = (await table.gm.press("Look it up")).messages[0].embeds[0]
    assert embed.title == "\\*\\*@\u200beveryone\\*\\*"
    assert "\\[a\\](https:\u200b//example.org)" in embed.description


async def test_what_it_made_can_be_downloaded_and_uploaded_elsewhere(table):
    await table.gm("/homebrew create name:Hexed penalty:-2 AP")
    files = await files_of(await table.gm("/homebrew download game:hexed"))
    await go_to_new_channel(table)
    await table.fight()
    await upload(table.gm, files["hexed.toml"])
    assert "AP -2" in await table.add("Mira", "Hexed")


async def test_it_speaks_the_tables_own_game(table):
    await table.fight("odyssey")
    await table.gm("/homebrew create name:Hexed penalty:-2 evasion damage:3 ghost duration:save ends")
    assert "Evasion -2" in await table.add("Mira", "Hexed")
    ended = await table.ana("/turn end")
    assert "3 Ghost damage" in ended
    assert "Save Check" in ended
