"""Erasing a table, and forgetting someone."""

import logging
from dataclasses import dataclass, replace

from engine.base.errors import Refusal, confirm
from engine.base.intent import Asker
from engine.base.text import counted, quote
from engine.changes.change import NO_TABLE, require_gm
from engine.changes.combatants import remove
from engine.desk.desk import Desk
from engine.errands.errand import Errand, check_fresh
from engine.games.loader import no_rules
from engine.rules.play import Play
from engine.state.history import Record
from engine.state.prompt import Prompt
from engine.state.table import Table
from engine.store.database import StoreError
from engine.store.steps import Damaged
from engine.views.reply import Outcome, Reply, note

log = logging.getLogger(__name__)


async def _erase(desk: Desk, channel: int) -> dict[int, str]:
    """Returns the tracker that it leaves behind."""
    row = await desk.channels.get(channel)
    await desk.channels.erase(channel)
    desk.forget(channel)
    desk.wakes.pop(channel, None)
    return {channel: row.board} if row else {}


@dataclass(frozen=True)
class DeleteTable(Errand):
    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        try:
            loaded = await desk.load(asker.channel)
            if not loaded.revision:
                raise Refusal(NO_TABLE)
            check_fresh(loaded, asker)
            # A table that was undone to nothing has no GM, but still has its history.
            if not asker.manager and (loaded.table.opened or asker.user not in loaded.record.people):
                require_gm(loaded.scene, asker.user)
        except Damaged:
            if not asker.manager:
                raise
        confirm(
            asker.answers,
            "delete",
            "Erase this table for good, with its characters and history? This can't be undone. "
            "`/table export` saves a copy first.",
        )
        outcome = Outcome(Reply(text="🗑️ This table and its history are erased.", private=False), changed=True)
        outcome.abandoned = await _erase(desk, asker.channel)
        await desk.database.scrub()
        return outcome


@dataclass(frozen=True)
class ForgetMe(Errand):
    locks = False
    anywhere = True

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        rows = await desk.channels.of_person(asker.user)
        confirm(
            asker.answers,
            "forget",
            "Erase everything about you, "
            f"in every server? That is your characters and GM seats at {counted(len(rows), 'table')}, "
            "the history of those tables, your prepared encounters and your homebrew. This can't be undone.",
        )
        outcome = note("🗑️ Everything about you is erased.")
        try:
            for row in rows:
                async with desk.lock(row.id):
                    there = replace(asker, channel=row.id, guild=row.guild, interaction=0)
                    outcome.abandoned |= await _forget_at(desk, there)
            await desk.channels.forget(asker.user)
        except StoreError as error:
            log.error("Someone could not be wholly forgotten: %s", error)
            outcome.reply.text = "My database failed, so some of it may be left. Use `/forget-me` again in a moment."
        await desk.database.scrub()
        outcome.boards, outcome.changed = [row.id for row in rows if row.id not in outcome.abandoned], True
        return outcome


async def _forget_at(desk: Desk, asker: Asker) -> dict[int, str]:
    """Returns the tracker that it leaves behind, if the whole table goes."""
    try:
        loaded = await desk.load(asker.channel)
    except Damaged:
        return await _erase(desk, asker.channel)  # there is no picking one person out of it
    if not {*loaded.table.gms, *(each.player for each in loaded.table.creatures.values())} - {0, asker.user}:
        return await _erase(desk, asker.channel)
    try:
        table = _without_asker(Play(loaded.game, loaded.table.copy(), True, asker, desk.dice))
    except Refusal:
        # Homebrew that runs without end must not keep anyone's data.
        table = _without_asker(Play(no_rules(), loaded.table.copy(), True, asker, desk.dice))
    record = Record(1, table, (loaded.revision + 1,), people=loaded.record.people - {asker.user})
    await desk.commit(asker, loaded, record, loaded.game, None)
    await desk.steps.erase_before(asker.channel, loaded.revision + 1)
    await desk.shelves.keep_editions(asker.channel, [book.digest for book in table.homebrew])
    return {}


def _without_asker(play: Play) -> Table:
    table, user = play.table, play.asker.user
    theirs = play.owned_by(user)
    table.gms, table.entered = tuple(gm for gm in table.gms if gm != user), ()
    table.prompts = tuple(
        replace(prompt, asker=0) if prompt.asker == user else prompt
        for prompt in table.prompts
        if not any(_mentions(prompt, quote(each.name)) for each in theirs)
    )
    # What they caused would otherwise keep their name.
    table.creatures |= {each.id: replace(each, name="someone") for each in theirs}
    remove(play, [play[each.id] for each in theirs])
    if table.encounter and table.encounter.ended_by == user:
        table.encounter.ended_by = 0
    return table


def _mentions(prompt: Prompt, name: str) -> bool:
    texts = [text for each in prompt.doubts for text in (each.key, each.text, each.otherwise, each.question)]
    return any(name in text for text in (*texts, *dict(prompt.known)))
