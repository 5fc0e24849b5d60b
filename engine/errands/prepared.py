"""Encounters that a GM prepares in private."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.base.dice import Dice
from engine.base.errors import Refusal
from engine.base.intent import Asker, decode
from engine.base.matching import candidates, did_you_mean
from engine.base.text import echo, listed, quote, squash
from engine.changes.combatants import AddCombatant, read_name
from engine.changes.encounters import LoadEncounter
from engine.desk.desk import Desk
from engine.errands.errand import Errand, run_change
from engine.rules.play import Play
from engine.state.table import Table
from engine.store.models import Prepared
from engine.views.reply import Button, Card, Outcome, Reply, note

MOST_PREPARED = 100


def _creatures(row: Prepared) -> list[AddCombatant]:
    return [
        each
        for each in map(decode, row.creatures.split("\n") if row.creatures else ())
        if isinstance(each, AddCombatant)
    ]


def _find(rows: Sequence[Prepared], typed: str) -> Prepared:
    names = {row.name: row for row in rows}
    found = candidates(typed, names)
    if len(found) != 1:
        yours = f" You have {listed(map(quote, [*names][:20]))}." if names else " Make one with `/encounter prepare`."
        raise Refusal(f"{echo(typed)} is not one of your prepared encounters.{did_you_mean(typed, names) or yours}")
    return found[0]


def _line(creature: AddCombatant) -> str:
    details = {"HP": creature.hp, "initiative": creature.initiative, "group": creature.group, "stats": creature.stats}
    words = (
        [f"{name} {quote(value)}" for name, value in details.items() if value]
        + ["🔒 hidden"] * creature.hidden
        + ["ally"] * creature.ally
    )
    return " · ".join([f"**{quote(creature.name)}**{f' ×{creature.count}' * bool(creature.count)}", *words])


@dataclass(frozen=True)
class Prepare(Errand):
    name: str
    creature: AddCombatant | None = None  # replaces one of the same name
    drop: str = ""
    delete: bool = False

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        rows = await desk.shelves.prepared(asker.guild, asker.user)
        if self.delete:
            await desk.shelves.drop(row := _find(rows, self.name))
            return note(f"Deleted the prepared encounter **{quote(row.name)}**.")
        name = read_name(self.name)
        if not self.creature:
            row = _find(rows, name)
        elif not (same := [row for row in rows if row.key == squash(name)]) and len(rows) >= MOST_PREPARED:
            raise Refusal(f"You can keep {MOST_PREPARED} prepared encounters in a server. Delete one first.")
        else:
            row = (
                same[0]
                if same
                else Prepared(guild=asker.guild, person=asker.user, key=squash(name), name=name, creatures="")
            )
        creatures = _creatures(row)
        if self.drop and squash(self.drop) not in [squash(each.name) for each in creatures]:
            raise Refusal(
                f"**{quote(row.name)}** has no {echo(self.drop)}. "
                f"It has {listed(quote(each.name) for each in creatures)}."
            )
        if self.creature or self.drop:
            new = [replace(self.creature, name=read_name(self.creature.name))] if self.creature else []
            gone = {squash(self.drop), *(squash(each.name) for each in new)}
            creatures = [*(each for each in creatures if squash(each.name) not in gone), *new]
            await self._rehearse(desk, asker, creatures)
            row.creatures = "\n".join(each.encode() for each in creatures)
            await desk.shelves.put(row)
        footer = "Add more with the same name; /encounter load brings them in."
        card = Card(
            f"🔒 Prepared: {quote(row.name)}",
            "\n".join(map(_line, creatures)) or "Nobody yet.",
            tone="secret",
            footer=footer,
        )
        return Outcome(Reply([card], [[Button("Load here", Load(row.name), "main", frozenset())]]))

    @staticmethod
    async def _rehearse(desk: Desk, asker: Asker, creatures: list[AddCombatant]) -> None:
        """Mistakes show now, not in the middle of the evening."""
        loaded = await desk.load(asker.channel)
        play = Play(loaded.game, Table(settings=loaded.table.settings, gms=(asker.user,)), True, asker, Dice())
        for creature in creatures:
            # Without a table here, there is no telling which game the stats are for.
            replace(creature, stats=creature.stats * loaded.table.opened).apply(play)


@dataclass(frozen=True)
class Load(Errand):
    name: str

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        row = _find(await desk.shelves.prepared(asker.guild, asker.user), self.name)
        if not (creatures := _creatures(row)):
            raise Refusal(f"**{quote(row.name)}** has no creatures yet. Add some with `/encounter prepare`.")
        return await run_change(desk, asker, LoadEncounter(row.name, tuple(creatures)))
