"""A prepared encounter as it is stored and shown."""

from collections.abc import Sequence
from dataclasses import replace

from engine.base.errors import Refusal
from engine.base.intent import Asker, Intent, decode
from engine.base.matching import name_meant, unknown
from engine.base.text import echo, listed, quote, squash
from engine.commands.combatant.add import AddCombatant
from engine.commands.combatant.names import read_name
from engine.commands.encounter.start_end import StartEncounter
from engine.reading.stat_block import StatBlock, block_words, stat_pairs
from engine.reading.targets import is_reserved
from engine.replies.reply import Button, Card, Outcome, Reply
from engine.repository.tables import Repository
from engine.store.database import putting
from engine.store.models import Prepared

MOST_PREPARED = 100


def _stored(row: Prepared) -> list[Intent]:
    return [*map(decode, row.creatures.split("\n") if row.creatures else ())]


def creatures_in(row: Prepared) -> list[AddCombatant]:
    return [_loadable(each) for each in _stored(row) if isinstance(each, AddCombatant)]


def game_of(row: Prepared) -> str:
    """Empty if nothing told which it is for."""
    return next((each.game for each in _stored(row) if isinstance(each, StartEncounter)), "")


def _loadable(creature: AddCombatant) -> AddCombatant:
    """A stored list may have a name such as "Me", or a stat that is empty or given twice. The last value counts."""
    pairs = {squash(key): pair for pair, key, value in stat_pairs(creature.stats) if value}
    name = f"{creature.name} 1" if is_reserved(creature.name) else creature.name
    whole = len(pairs) == len(stat_pairs(creature.stats))
    return replace(creature, name=name, stats=creature.stats if whole else " ".join(pairs.values()))


def find_prepared(rows: Sequence[Prepared], typed: str) -> Prepared:
    names = {row.name: row for row in rows}
    if not (found := name_meant(typed, names)):
        yours = f" You have {listed(map(quote, [*names][:20]))}." if names else ""
        start = " To start one, give `/encounter prepare` a `creature` as well."
        raise unknown(f"You have prepared nothing called {echo(typed)}.", typed, names, yours + start)
    return names[found]


def prepared_line(creature: AddCombatant) -> str:
    words = [*block_words(StatBlock.of(creature)), *([f"group {quote(creature.group)}"] if creature.group else [])]
    marks = {"🔒 hidden": creature.hidden, "ally": creature.ally, "in reserve": creature.reserve}
    words += [mark for mark, holds in marks.items() if holds]
    return " · ".join([f"**{quote(creature.name)}**{f' ×{creature.count}' if creature.count else ''}", *words])


def prepared_reply(row: Prepared, text: str, *buttons: Button) -> Outcome:
    card = Card(
        f"🔒 Prepared: {quote(row.name)}",
        "\n".join(map(prepared_line, creatures_in(row))) or "Nobody yet.",
        tone="secret",
        footer="Add more with the same name; /encounter load brings them in.",
    )
    return Outcome(Reply([card], [buttons], text), stored=True)


def named_or_new(rows: Sequence[Prepared], asker: Asker, typed: str) -> Prepared:
    name = read_name(typed)
    if same := next((row for row in rows if row.key == squash(name)), None):
        return same
    if len(rows) >= MOST_PREPARED:
        raise Refusal(f"You can keep {MOST_PREPARED} prepared encounters in a server. Delete one first.")
    return Prepared(guild=asker.guild, person=asker.user, key=squash(name), name=name, creatures="")


def leaders_first(creatures: Sequence[AddCombatant]) -> list[AddCombatant]:
    """One whose turn others join has to be there before them."""
    groups = {squash(each.group) for each in creatures}
    return sorted(creatures, key=lambda each: squash(each.name) not in groups)


async def keep_prepared(
    repo: Repository, asker: Asker, row: Prepared, game: str, creatures: Sequence[AddCombatant]
) -> None:
    opening = [StartEncounter(game=game)] if game and creatures else []
    row.creatures = "\n".join(each.encode() for each in (*opening, *creatures))
    await repo.apply(asker, putting(row))
