"""The base of requests that use the database themselves, and the running of ordinary changes and queries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from engine.base.errors import Refusal, confirm
from engine.base.intent import Asker, Intent
from engine.changes.change import NO_TABLE, Change, perform
from engine.desk.desk import Desk, Loaded, stepped
from engine.games.game import Game
from engine.rules.play import Play
from engine.rules.scene import Scene
from engine.state.history import KEPT, Entry
from engine.state.table import Book
from engine.store.database import Write
from engine.views.news import is_public, report
from engine.views.query import Query, look
from engine.views.reply import Outcome


@dataclass(frozen=True)
class Errand(Intent):
    locks: ClassVar[bool] = True  # it runs while no other change to the channel's table does
    anywhere: ClassVar[bool] = False  # it needs no server
    uses_up_button: ClassVar[bool] = False  # its own write does, so that one which fails can be pressed again

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        raise NotImplementedError


class Repeated(Exception):
    """Discord delivered an interaction that has already changed the table."""


def check_fresh(loaded: Loaded, asker: Asker) -> None:
    if asker.interaction and asker.interaction in loaded.record.seen:
        raise Repeated
    check_button(loaded, asker)


def check_button(loaded: Loaded, asker: Asker) -> None:
    """Another table gives the same ids to other creatures. A form counts as the button that opened it."""
    if asker.message and not loaded.record.owns(asker.message):
        raise Refusal("That button belongs to a table that is no longer here." if loaded.table.opened else NO_TABLE)


def confirm_loss(loaded: Loaded, asker: Asker, key: str, message: str) -> None:
    """An answer holds only for the table as it was when the question was put."""
    again = "The table has changed since I asked. " if any(each.startswith(key) for each in asker.answers) else ""
    confirm(asker.answers, f"{key} {loaded.record.trail[-1]}", again + message)


async def run_change(desk: Desk, asker: Asker, change: Change) -> Outcome:
    loaded = await desk.load(asker.channel, trusting=True)
    proposed = None
    if change.wanted_game:
        proposed = await desk.library.choose(asker.channel, asker.guild, loaded.table, change.wanted_game)
    return await make_change(desk, asker, loaded, change, proposed)


async def make_change(
    desk: Desk,
    asker: Asker,
    loaded: Loaded,
    change: Change,
    proposed: tuple[Game, tuple[Book, ...]] | None = None,
    *,
    texts: Mapping[str, str] = {},
    writes: Sequence[Write] = (),
) -> Outcome:
    """`texts` and `writes` are as for `Desk.commit`."""
    check_fresh(loaded, asker)
    play = Play(loaded.game, loaded.table.copy(), True, asker, desk.dice, proposed)
    perform(change, play)
    return await record_play(desk, loaded, play, texts=texts, writes=writes)


async def record_play(
    desk: Desk, loaded: Loaded, play: Play, *, texts: Mapping[str, str] = {}, writes: Sequence[Write] = ()
) -> Outcome:
    asker, table, public = play.asker, play.table, is_public(play)
    if public:
        table.idle_since = asker.now
    mark = table.next_id(secret=not public)
    entry = Entry(asker.user, asker.now, play.title, tuple(play.lines), mark, play.rolled)
    # Drawn first, so that a fault in drawing changes nothing.
    outcome = report(play, mark)
    record = stepped(loaded, table)
    if not public:
        # A player who found nothing to redo would know that something had changed.
        record = replace(record, undone=loaded.record.undone[-KEPT:])
    await desk.commit(asker, loaded, record, play.game, entry, texts, writes=writes)
    if table.encounter or loaded.table.encounter:
        outcome.boards = [asker.channel]
    return outcome


async def run_query(desk: Desk, asker: Asker, query: Query) -> Outcome:
    loaded = await desk.load(asker.channel)
    if query.needs_table:
        check_button(loaded, asker)
    game = loaded.game
    if query.wanted_game:
        game, _ = await desk.library.choose(asker.channel, asker.guild, loaded.table, query.wanted_game)
    return look(query, Scene(game, loaded.table, secrets=True), asker)
