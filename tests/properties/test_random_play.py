"""Random evenings in every game. SEEDS=200 in the environment plays that many of each."""

import os
from dataclasses import replace

import pytest

from engine.base.intent import decode
from engine.changes.combatants import AddCombatant
from engine.changes.travel import Redo, Undo
from engine.errands.transfer import ExportTable, ImportTable
from engine.rules import memory
from engine.rules.scene import Scene
from engine.views.cards import card, order_card
from engine.views.prompts import prompt_text
from engine.views.status import tracker
from tests.properties.club import ANA, BEN, GAMES, GM, channels, replies
from tests.properties.invariants import Rounds, check_reply, check_table, in_play
from tests.properties.moves import Moves, begin_fight

pytestmark = [
    pytest.mark.parametrize("game", GAMES),
    pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "1")))),
]


async def evening(channel, game, seed, length, *, travels=True):
    """Yields the table before each move, and the move's outcome."""
    moves, offered = Moves(f"{game} {seed}"), []
    await begin_fight(channel, game)
    for step in range(length):
        channel.engine.desk.dice.moment = seed * 10**6 + step
        before = await channel.loaded()
        if offered and moves.random() < 0.4:
            user, control, message = moves.choice(offered[-12:] if moves.random() < 0.9 else offered)
            user, move = moves.maybe(0.8, user, moves.person()), moves.press(control, before.scene, message)
        else:
            user, move = moves.person(), moves.command(before.scene)
        outcome = await channel.do(user, move)
        controls = [control for reply in replies(outcome) for control in reply.controls]
        offered += [(user, each, 10**6 + step) for each in controls if travels or not _travels(each)]
        yield before, outcome


def _travels(control):
    return not control.code.startswith("!") and isinstance(decode(control.code), Undo | Redo)


async def test_random_commands_keep_the_invariants(tmp_path, game, seed):
    async with channels(tmp_path, 1) as [channel]:
        changes = 0
        async for before, outcome in evening(channel, game, seed, 300):
            after = await channel.loaded()
            check_table(after.scene)
            for reply in (*replies(outcome), tracker(after.scene)):
                check_reply(reply)
            changes += outcome.changed
            if not outcome.changed:
                assert after.revision == before.revision
            # Compared with the disk, since a refusal might have altered the table in memory.
            assert await channel.engine.desk.steps.record(channel.id, after.revision) == after.record
        assert changes > 50


async def test_replies_fit_at_a_table_with_ninety_creatures(tmp_path, game, seed):
    moves = Moves(f"crowd {game} {seed}")
    async with channels(tmp_path, 1) as [channel]:
        await begin_fight(channel, game)
        for n, player in enumerate((0, 0, 0, 0, ANA, BEN)):
            name = f"{n}{'*🐉_' * 18}"
            await channel.do(GM, AddCombatant(name, hp="9d100", count=14, player=player, group=name * (n % 2)))
        assert len((await channel.scene()).creatures) == 90
        for _ in range(30):
            scene = await channel.scene()
            move = moves.maybe(0.3, moves.condition(scene, "all"), moves.command(scene))
            for reply in (*replies(await channel.do(GM, move)), tracker(await channel.scene())):
                check_reply(reply)


async def test_everyone_has_one_turn_a_round(tmp_path, game, seed):
    async with channels(tmp_path, 1) as [channel]:
        rounds = Rounds()
        async for _ in evening(channel, game, seed + 1000, 300, travels=False):
            rounds.check((await channel.loaded()).table)


async def test_undo_restores_and_redo_returns(tmp_path, game, seed):
    async with channels(tmp_path, 1) as [channel]:
        states = [
            in_play(before.table)
            async for before, outcome in evening(channel, game, seed + 2000, 130, travels=False)
            if outcome.changed
        ]
        states = [*states[-60:], in_play((await channel.loaded()).table)]
        for move, expected in ((Undo(confirmed=True), states[-2::-1]), (Redo(), states[1:])):
            for state in expected:
                for reply in replies(await channel.do(GM, move)):
                    check_reply(reply)
                assert in_play((await channel.loaded()).table) == state


async def test_export_then_import_changes_nothing(tmp_path, game, seed):
    async with channels(tmp_path, 151) as [channel, *empty]:
        async for _, outcome in evening(channel, game, seed + 3000, 150):
            if outcome.changed and (await channel.loaded()).table.opened:
                [(_, file)], other = (await channel.do(GM, ExportTable())).reply.files, empty.pop()
                imported = await other.do(GM, ImportTable(file.decode()))
                assert imported.changed, imported.reply.text
                assert in_play((await other.loaded()).table) == in_play((await channel.loaded()).table)


def shown(scene, forget=lambda: None):
    found = []
    for view in (scene, scene.public):
        for draw, things in ((card, view.creatures), (prompt_text, view.prompts)):
            for thing in things:
                forget()
                found.append(draw(view, thing))
        found.append(order_card(view))
    return found


async def test_remembered_text_is_what_would_be_worked_out_afresh(tmp_path, monkeypatch, game, seed):
    async with channels(tmp_path, 1) as [channel]:
        async for _, outcome in evening(channel, game, seed + 4000, 150):
            if not outcome.changed:
                continue
            scene = await channel.scene()
            remembered = shown(scene)
            # A copy of a creature has none of its sheets.
            table = replace(scene.table, creatures={id_: replace(each) for id_, each in scene.table.creatures.items()})
            with monkeypatch.context() as patch:
                patch.setattr(memory, "_known", known := {})
                assert remembered == shown(Scene(scene.game, table, secrets=True), known.clear)
