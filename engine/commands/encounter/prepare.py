"""/encounter prepare."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.text import echo, listed, quote, squash
from engine.commands.bestiary.filling import BLOCK, for_other_games, namesakes, spelled, what_was_filled
from engine.commands.bestiary.keeping import rehearse
from engine.commands.combatant.add import AddCombatant
from engine.commands.combatant.names import read_name
from engine.commands.common.running import DatabaseRequest
from engine.commands.encounter.load import Load
from engine.commands.encounter.prepared import (
    creatures_in,
    find_prepared,
    game_of,
    keep_prepared,
    leaders_first,
    named_or_new,
    prepared_line,
    prepared_reply,
)
from engine.reading.stat_block import StatBlock, option, read_conditions
from engine.replies.reply import Button, Outcome, note
from engine.repository.tables import Loaded, Repository
from engine.store.bestiary import Kept
from engine.store.database import dropping
from engine.store.models import Prepared
from engine.store.prepared import prepared_by

MOST_STATS_TYPED = 500


def _named(creatures: list[AddCombatant], name: str) -> AddCombatant | None:
    return next((each for each in creatures if squash(each.name) == squash(name)), None)


class Prepare(DatabaseRequest):
    name: str
    creature: AddCombatant | None = None  # its options go over those of a namesake; its name may be left out
    drop: str = ""
    delete: bool = False
    hidden: bool | None = None
    ally: bool | None = None
    reserve: bool | None = None
    conditions: str = ""

    uses_up_button = True

    async def run(self, repo: Repository, asker: Asker) -> Outcome:
        rows = await prepared_by(repo.database, asker.guild, asker.user)
        if self.delete:
            return await self._delete(repo, asker, rows)
        row = named_or_new(rows, asker, self.name) if self.creature else find_prepared(rows, self.name)
        creatures, game, told = creatures_in(row), game_of(row), []
        if self.drop:
            creatures.remove(dropped := self._to_drop(creatures))
            told.append(f"Dropped: {prepared_line(dropped)}")
        if self.creature:
            loaded = await repo.load(asker.channel)
            name = self._whom(self.creature, creatures)
            known, game = _named(creatures, name), loaded.table.game if loaded.table.opened else game
            beasts = [] if known else await namesakes(repo, asker, name)
            if beast := _meant(beasts, game):
                saved, game = BLOCK.validate_json(beast.block), beast.game
                merged = self._over(self.creature, AddCombatant(name=spelled(name, beast), **vars(saved)))
                told.append(what_was_filled(self._typed(self.creature), StatBlock.of(merged)))
            else:
                merged = self._over(self.creature, known or AddCombatant(name=name))
                told += [for_other_games(beasts)] if beasts else []
            creatures = [merged if each is known else each for each in creatures] if known else [*creatures, merged]
            await asyncio.to_thread(_rehearse, asker, loaded, creatures)
        if self.creature or self.drop:
            await keep_prepared(repo, asker, row, game, creatures)
        return prepared_reply(row, "\n".join(told), Button("Load here", Load(name=row.name), "main", frozenset()))

    async def _delete(self, repo: Repository, asker: Asker, rows: Sequence[Prepared]) -> Outcome:
        if self.creature or self.drop:
            raise Refusal(
                "`delete` erases the whole prepared encounter, so it takes only `name`. "
                "To take out one creature, give only `drop`."
            )
        try:
            row = find_prepared(rows, self.name)
        except Refusal as refusal:
            refusal.slip = None  # typing the whole name is what confirms a deletion
            raise
        if row.key != squash(self.name):
            raise Refusal(f"A deletion can't be undone, so type the whole name: **{quote(row.name)}**.")
        await repo.apply(asker, dropping(row))
        return note(
            "\n".join(
                [f"Deleted the prepared encounter **{quote(row.name)}**.", *map(prepared_line, creatures_in(row))]
            )
        )

    def _to_drop(self, creatures: list[AddCombatant]) -> AddCombatant:
        if found := _named(creatures, self.drop):
            return found
        has = listed(quote(each.name) for each in creatures) or "nobody"
        raise Refusal(f"It has no {echo(self.drop)} to drop. It has {has}.")

    def _whom(self, new: AddCombatant, creatures: list[AddCombatant]) -> str:
        """With details but no creature, the encounter is named for its creature."""
        name = read_name(new.name or self.name)
        if creatures and not (new.name or _named(creatures, name)):
            has = listed(quote(each.name) for each in creatures)
            raise Refusal(f"Which creature is that for? Name it as `creature`. This encounter has {has}.")
        return name

    def _typed(self, new: AddCombatant) -> StatBlock:
        return replace(StatBlock.of(new), conditions=read_conditions(self.conditions))

    def _over(self, new: AddCombatant, old: AddCombatant) -> AddCombatant:
        flags = {name: value for name in ("hidden", "ally", "reserve") if (value := getattr(self, name)) is not None}
        return replace(
            old,
            **vars(self._typed(new).over(StatBlock.of(old))),
            **flags,
            count=old.count if new.count is None else new.count,
            group=option(old.group, new.group),
        )


def _meant(beasts: list[Kept], game: str) -> Kept | None:
    """Where the game is not known yet, the creature tells it."""
    if not game and len({each.game for each in beasts}) > 1:
        raise Refusal(
            f"You have a {quote(beasts[0].name)} for several games. "
            "Prepare it in a channel that has a table of the right one."
        )
    return next((each for each in beasts if game in ("", each.game)), None)


def _rehearse(asker: Asker, loaded: Loaded, creatures: list[AddCombatant]) -> None:
    if any(len(each.stats) > MOST_STATS_TYPED for each in creatures):
        raise Refusal(f"`stats` takes {MOST_STATS_TYPED} characters at most here. Leave some out.")
    if not loaded.table.opened:  # there is no telling which game they are for
        creatures = [replace(each, stats="", attacks="", counters="", conditions=()) for each in creatures]
    rehearse(loaded.game, loaded.table.settings, asker, leaders_first(creatures))


async def creature_names(repo: Repository, asker: Asker, encounter: str) -> list[str]:
    rows = await prepared_by(repo.database, asker.guild, asker.user)
    return [each.name for row in rows if row.key == squash(encounter) for each in creatures_in(row)]
