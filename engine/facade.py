"""The engine's one door. It locks the table, runs the request, and turns every way of stopping into a reply."""

import logging
from collections.abc import Mapping
from contextlib import suppress

from pydantic import ValidationError

from engine.base.dice import Dice
from engine.base.errors import Question, Refusal, Stop
from engine.base.intent import Asker, Intent, decode, opener_of
from engine.base.matching import suggestions
from engine.changes.change import Change, asked_in
from engine.changes.travel import Redo, Undo
from engine.desk.desk import Desk, Stale
from engine.errands import held, reopening
from engine.errands.chores import Chores
from engine.errands.errand import Errand, Repeated, run_change, run_query
from engine.errands.prepared import creature_names
from engine.errands.repair import Repair
from engine.errands.undo import redo, undo
from engine.games.loader import SHIPPED, shipped
from engine.rules.scene import Scene
from engine.store.database import Database
from engine.store.steps import Damaged
from engine.views.complete import Completer
from engine.views.query import Query
from engine.views.reply import Button, Outcome, Reply, in_rows, note

log = logging.getLogger(__name__)
_TRIES = 8


class Engine:
    def __init__(self, database: Database, dice: Dice | None = None) -> None:
        self.desk = Desk(database, dice or Dice())
        self.chores = Chores(self.desk)

    async def close(self) -> None:
        await self.desk.steps.drain()
        await self.desk.database.close()

    async def run(self, asker: Asker, intent: Intent, *, opener: str = "") -> Outcome:
        """A change is durable by the time that this returns. If it can't be stored, this raises StoreError."""
        return await self._ready(asker, await self._answer(asker, intent), opener, vars(intent))

    async def press(self, asker: Asker, code: str, filled: Mapping[str, str]) -> Outcome:
        """A button, menu or form has sent its code back, with whatever was chosen or typed."""
        if code.startswith(held.HELD):
            if not (taken := await held.take(self.desk.shelves, asker, code)):
                return note("That has already been answered.")
            asker, code = taken
        try:
            intent = decode(code, **filled)
        except (ValueError, LookupError) as error:
            field = error.errors()[0]["loc"][0] if isinstance(error, ValidationError) else None
            if field not in filled:
                return note("That button is from another version. Use the command instead.")
            return await self._ready(asker, note(f"`{field}` must be a whole number."), opener_of(code), filled)
        return await self.run(asker, intent, opener=opener_of(code))

    async def _ready(self, asker: Asker, outcome: Outcome, opener: str, typed: Mapping[str, object]) -> Outcome:
        """`opener` is the code that opens the form which the request came from, if any."""
        if opener and not outcome.changed:
            outcome = reopening.offered(outcome, opener, typed)
        if controls := held.to_hold(outcome):
            await held.hold(self.desk.shelves, asker, controls, changed=outcome.changed)
        return outcome

    async def _answer(self, asker: Asker, intent: Intent) -> Outcome:
        if isinstance(intent, reopening.Reopen):
            return intent.refilled(await self._answer(asker, decode(intent.opener)))
        try:
            return reopening.marked(await self._retrying(asker, intent), intent)
        except Refusal as refusal:
            corrections = refusal.slip.corrections(intent) if refusal.slip else {}
            # They carry none of the earlier answers, so whatever the request asks is asked of the corrected one too.
            buttons = [
                Button(label, each, "main", refusal.answers)
                for label, each in {**corrections, **refusal.offers}.items()
            ]
            return Outcome(Reply(text=str(refusal), rows=in_rows(buttons)))
        except Question as question:
            return note(
                str(question),
                *(
                    Button(label, intent, "main", asker.answers | question.answers | {key})
                    for label, key in question.options.items()
                ),
            )
        except Repeated:
            return note("That was already done.")
        except Damaged as error:
            log.error("table=%d command=%s found the table damaged: %s", asker.channel, type(intent).__name__, error)
            text = (
                "This table's stored state is damaged, so nothing was changed. It is kept for repair, "
                "and other tables are fine."
            )
            return note(text, Button("Go back to the last good state", Repair()))

    async def _retrying(self, asker: Asker, intent: Intent) -> Outcome:
        desk = self.desk
        tableless = (isinstance(intent, Query) and not intent.needs_table) or (
            isinstance(intent, Errand) and intent.anywhere
        )
        if not asker.guild and not tableless:
            raise Refusal(
                "Tables need a server that has Turnkeeper in it. Here you can look up conditions and `/roll`."
            )
        if isinstance(intent, Query):
            return await run_query(desk, asker, intent)
        for _ in range(_TRIES):
            with suppress(Stale):
                if isinstance(intent, Errand) and not intent.locks:
                    return await intent.run(desk, asker)
                async with desk.lock(asker.channel):
                    return await self._locked(asker, intent)
        raise Refusal("This table is changing too fast elsewhere, so nothing changed. Try again.")

    async def _locked(self, asker: Asker, intent: Intent) -> Outcome:
        desk = self.desk
        match intent:
            case Change():
                trusted = await desk.load(asker.channel, trusting=True)
                try:
                    return await run_change(desk, asker, intent)
                except Stop as stop:
                    # Nothing was committed, so nothing has yet shown that the table in memory is the newest.
                    if (await desk.load(asker.channel)).revision != trusted.revision:
                        raise Stale from None
                    stop.answers = frozenset({asked_in(trusted.table)})
                    raise
            case Undo():
                return await undo(desk, asker, intent)
            case Redo():
                return await redo(desk, asker, intent)
            case Errand():
                return await intent.run(desk, asker)
        raise TypeError(intent)

    async def complete(self, asker: Asker, completer: Completer, typed: str, filled: Mapping[str, str]) -> list[str]:
        with suppress(Refusal, Damaged):
            loaded = await self.desk.load(asker.channel)
            game = loaded.game
            if wanted := filled.get("game"):
                game, _ = await self.desk.library.choose(asker.channel, asker.guild, loaded.table, wanted)
            return completer(
                Scene(game, loaded.table, asker.user in loaded.table.gms), typed, {**filled, "user": str(asker.user)}
            )
        return []

    async def games(self, asker: Asker, typed: str) -> list[str]:
        return suggestions(
            typed, [name for name, (id_, _) in (await self.desk.library.names(asker.guild)).items() if name != id_]
        )

    async def homebrew(self, asker: Asker, typed: str, *, with_games: bool = False) -> list[str]:
        names = [each.name for each in await self.desk.shelves.homebrew(asker.guild)]
        with suppress(Damaged):
            names += [book.name for book in (await self.desk.load(asker.channel)).table.homebrew if not book.retired]
        return suggestions(typed, [*(shipped(id_).name for id_ in SHIPPED if with_games), *names])

    async def prepared(self, asker: Asker, typed: str) -> list[str]:
        return suggestions(typed, [row.name for row in await self.desk.shelves.prepared(asker.guild, asker.user)])

    async def prepared_creatures(self, asker: Asker, encounter: str, typed: str) -> list[str]:
        return suggestions(typed, await creature_names(self.desk, asker, encounter))

    async def tables(self, asker: Asker) -> list[int]:
        """The other channels of this server where the asker has a seat."""
        rows = await self.desk.channels.of_person(asker.user)
        return [row.id for row in rows if row.guild == asker.guild and row.id != asker.channel]
