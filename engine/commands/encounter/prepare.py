"""/encounter prepare and /encounter load."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.base.dice import Dice
from engine.base.errors import Refusal
from engine.base.intent import Asker, decode
from engine.base.matching import name_meant, unknown
from engine.base.text import clean, echo, listed, plain, quote, squash
from engine.commands.combatant.add import AddCombatant
from engine.commands.combatant.names import read_name
from engine.commands.common.change import Change
from engine.commands.common.running import DatabaseRequest, run_change
from engine.commands.encounter.start_end import StartEncounter
from engine.derived.secrecy import GM_ALONE, all_of, in_the_open
from engine.reading.attacks import drops, name_and_clauses, split_attacks
from engine.reading.targets import is_reserved
from engine.replies.reply import Button, Card, Outcome, Reply, note
from engine.repository.tables import Repository
from engine.rules.actions import draft_of
from engine.rules.draft import Draft
from engine.state.table import Table
from engine.store.database import dropping, putting
from engine.store.models import Prepared
from engine.store.prepared import prepared_by

MOST_PREPARED, MOST_STATS_TYPED = 100, 500
_BETWEEN_STATS = re.compile(r"[ ,;]+(?=[^\W\d]\w*(?: ?[=:]| [-+]?\d))")
_STAT = re.compile(r"(\w*)[ =:]*(.*)")


def _creatures(row: Prepared) -> list[AddCombatant]:
    stored = map(decode, row.creatures.split("\n") if row.creatures else ())
    return [_loadable(each) for each in stored if isinstance(each, AddCombatant)]


def _loadable(creature: AddCombatant) -> AddCombatant:
    """A stored list may have a name such as "Me", or a stat that is empty or given twice. The last value counts."""
    pairs = {squash(key): pair for pair, key, value in _pairs(creature.stats) if value}
    name = f"{creature.name} 1" if is_reserved(creature.name) else creature.name
    whole = len(pairs) == len(_pairs(creature.stats))
    return replace(creature, name=name, stats=creature.stats if whole else " ".join(pairs.values()))


def _pairs(stats: str) -> list[tuple[str, ...]]:
    """Each with its key and its value."""
    return [(pair, *_STAT.findall(pair)[0]) for pair in _BETWEEN_STATS.split(plain(stats)) if pair]


def _find(rows: Sequence[Prepared], typed: str) -> Prepared:
    names = {row.name: row for row in rows}
    if not (found := name_meant(typed, names)):
        yours = f" You have {listed(map(quote, [*names][:20]))}." if names else ""
        start = " To start one, give `/encounter prepare` a `creature` as well."
        raise unknown(f"You have prepared nothing called {echo(typed)}.", typed, names, yours + start)
    return names[found]


def _named(creatures: list[AddCombatant], name: str) -> AddCombatant | None:
    return next((each for each in creatures if squash(each.name) == squash(name)), None)


def _line(creature: AddCombatant) -> str:
    details = {"HP": creature.hp, "initiative": creature.initiative, "group": creature.group, "stats": creature.stats}
    details["attacks"] = creature.attacks
    words = [f"{name} {quote(clean(value))}" for name, value in details.items() if value]
    words += [mark for mark, holds in (("🔒 hidden", creature.hidden), ("ally", creature.ally)) if holds]
    return " · ".join([f"**{quote(creature.name)}**{f' ×{creature.count}' if creature.count else ''}", *words])


def _clears(typed: str) -> bool:
    return squash(typed) in ("none", "-")


def _option(old: str, new: str) -> str:
    return "" if _clears(new) else new or old


def _stats(old: str, new: str) -> str:
    """Merged by key. They stay text, since only a table's game can read them."""
    if not new or _clears(new):
        return _option(old, new)
    pairs: dict[str, str] = {}
    for pair, key, value in (*_pairs(old), *_pairs(new)):
        if _clears(value) and squash(key) in pairs:
            del pairs[squash(key)]
        else:
            pairs[squash(key)] = pair
    return " ".join(pairs.values())


def _attacks(old: str, new: str) -> str:
    """Merged by name, and kept as text for the same reason."""
    if not new or _clears(new):
        return _option(old, new)
    texts: dict[str, str] = {}
    for text in (*split_attacks(old), *split_attacks(new)):
        name, clauses = name_and_clauses(text)
        if drops(clauses) and squash(name) in texts:
            del texts[squash(name)]
        else:
            texts[squash(name)] = text
    return "; ".join(texts.values())


class Prepare(DatabaseRequest):
    name: str
    creature: AddCombatant | None = None  # its options go over those of a namesake; its name may be left out
    drop: str = ""
    delete: bool = False
    hidden: bool | None = None
    ally: bool | None = None

    async def run(self, repo: Repository, asker: Asker) -> Outcome:
        rows = await prepared_by(repo.database, asker.guild, asker.user)
        if self.delete:
            return await self._delete(repo, rows)
        row = self._named_or_new(rows, asker) if self.creature else _find(rows, self.name)
        creatures, dropped = _creatures(row), None
        if self.drop:
            creatures.remove(dropped := self._to_drop(creatures))
        if self.creature:
            creatures = self._with(self.creature, creatures)
            await self._rehearse(repo, asker, creatures)
        if self.creature or self.drop:
            row.creatures = "\n".join(each.encode() for each in creatures)
            await repo.database.apply(putting(row))
        card = Card(
            f"🔒 Prepared: {quote(row.name)}",
            "\n".join(map(_line, creatures)) or "Nobody yet.",
            tone="secret",
            footer="Add more with the same name; /encounter load brings them in.",
        )
        text = f"Dropped: {_line(dropped)}" if dropped else ""
        return Outcome(Reply([card], [[Button("Load here", Load(name=row.name), "main", frozenset())]], text))

    async def _delete(self, repo: Repository, rows: Sequence[Prepared]) -> Outcome:
        if self.creature or self.drop:
            raise Refusal(
                "`delete` erases the whole prepared encounter, so it takes only `name`. "
                "To take out one creature, give only `drop`."
            )
        try:
            row = _find(rows, self.name)
        except Refusal as refusal:
            refusal.slip = None  # typing the whole name is what confirms a deletion
            raise
        if row.key != squash(self.name):
            raise Refusal(f"A deletion can't be undone, so type the whole name: **{quote(row.name)}**.")
        await repo.database.apply(dropping(row))
        return note("\n".join([f"Deleted the prepared encounter **{quote(row.name)}**.", *map(_line, _creatures(row))]))

    def _named_or_new(self, rows: Sequence[Prepared], asker: Asker) -> Prepared:
        name = read_name(self.name)
        if same := next((row for row in rows if row.key == squash(name)), None):
            return same
        if len(rows) >= MOST_PREPARED:
            raise Refusal(f"You can keep {MOST_PREPARED} prepared encounters in a server. Delete one first.")
        return Prepared(guild=asker.guild, person=asker.user, key=squash(name), name=name, creatures="")

    def _to_drop(self, creatures: list[AddCombatant]) -> AddCombatant:
        if found := _named(creatures, self.drop):
            return found
        has = listed(quote(each.name) for each in creatures) or "nobody"
        raise Refusal(f"It has no {echo(self.drop)} to drop. It has {has}.")

    def _with(self, new: AddCombatant, creatures: list[AddCombatant]) -> list[AddCombatant]:
        # With details but no creature, the encounter is named for its creature.
        name = read_name(new.name or self.name)
        known = _named(creatures, name)
        if creatures and not (new.name or known):
            has = listed(quote(each.name) for each in creatures)
            raise Refusal(f"Which creature is that for? Name it as `creature`. This encounter has {has}.")
        old = known or AddCombatant(name=name)
        merged = replace(
            old,
            hp=_option(old.hp, new.hp),
            initiative=_option(old.initiative, new.initiative),
            stats=_stats(old.stats, new.stats),
            attacks=_attacks(old.attacks, new.attacks),
            count=old.count if new.count is None else new.count,
            group=_option(old.group, new.group),
            hidden=old.hidden if self.hidden is None else self.hidden,
            ally=old.ally if self.ally is None else self.ally,
        )
        return [merged if each is known else each for each in creatures] if known else [*creatures, merged]

    @staticmethod
    async def _rehearse(repo: Repository, asker: Asker, creatures: list[AddCombatant]) -> None:
        """Mistakes show now, not in the middle of the evening."""
        loaded = await repo.load(asker.channel)
        draft = draft_of(loaded.game, Table(settings=loaded.table.settings, gms=(asker.user,)), asker, Dice())
        for creature in creatures:
            if len(creature.stats) > MOST_STATS_TYPED:
                raise Refusal(f"`stats` takes {MOST_STATS_TYPED} characters at most here. Leave some out.")
            # Without a table here, there is no telling which game the stats are for.
            (creature if loaded.table.opened else replace(creature, stats="", attacks="")).apply(draft)


class Load(DatabaseRequest):
    name: str

    uses_up_button = True

    async def run(self, repo: Repository, asker: Asker) -> Outcome:
        row = _find(await prepared_by(repo.database, asker.guild, asker.user), self.name)
        if not (creatures := _creatures(row)):
            raise Refusal(f"**{quote(row.name)}** has no creatures yet. Add some with `/encounter prepare`.")
        return await run_change(repo, asker, LoadEncounter(name=row.name, creatures=tuple(creatures)))


async def creature_names(repo: Repository, asker: Asker, encounter: str) -> list[str]:
    rows = await prepared_by(repo.database, asker.guild, asker.user)
    return [each.name for row in rows if row.key == squash(encounter) for each in _creatures(row)]


class LoadEncounter(Change):
    name: str
    creatures: tuple[AddCombatant, ...]

    who = "gm"
    opens = True

    def apply(self, draft: Draft) -> None:
        # Everyone sees an encounter open, so hidden creatures alone wait for one.
        seen = in_the_open(self.creatures)
        if seen and not draft.table.encounter:
            StartEncounter().apply(draft)
        for creature in self.creatures:
            try:
                replace(creature, count=creature.count or 1).apply(draft)
            except Refusal as refusal:
                raise Refusal(f"I can't bring in {quote(creature.name)}, so nobody came. {refusal}") from None
        if not draft.table.encounter:
            draft.say(None, "Players have seen none of them. `/encounter start` opens the encounter.", about=GM_ALONE)
        draft.entitle("Bring in prepared creatures", about=all_of(self.creatures))
        draft.typed(GM_ALONE)
