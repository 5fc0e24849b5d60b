"""Putting creatures into a bestiary, however they came."""

import asyncio
from collections.abc import Iterable, Sequence

from engine.base.dice import Dice
from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.text import listed, quote, shorten, squash
from engine.commands.bestiary.file import MOST_BEASTS, MOST_BLOCK, as_attachment
from engine.commands.bestiary.filling import BLOCK
from engine.commands.combatant.add import AddCombatant
from engine.games.game import Game
from engine.reading.stat_block import StatBlock, block_words
from engine.replies.reply import Card, Reply
from engine.repository.tables import Repository
from engine.rules.actions import draft_of
from engine.state.table import Settings, Table
from engine.store.bestiary import Kept


def rehearse(game: Game, settings: Settings, asker: Asker, creatures: Iterable[AddCombatant]) -> None:
    """Add them to an empty table, so that mistakes show now and not in the middle of the evening."""
    draft = draft_of(game, Table(settings=settings, gms=(asker.user,)), asker, Dice())
    for creature in creatures:
        creature.apply(draft)


def kept(game: str, name: str, block: StatBlock) -> Kept:
    text = BLOCK.dump_json(block, exclude_defaults=True)
    if len(text) > MOST_BLOCK:
        raise Refusal(
            f"{quote(name)} comes to more than {MOST_BLOCK:,} bytes, which is all that a bestiary keeps of one."
        )
    return Kept(game, squash(name), name, text.decode())


async def put_away(repo: Repository, asker: Asker, had: Sequence[Kept], new: Sequence[Kept], text: str) -> Reply:
    """Whatever they take the place of comes back as a file, since there is no undo here."""
    old = {(each.game, each.key): each for each in had}
    changed = [each for each in new if old.get((each.game, each.key)) != each]
    replaced = [old[each.game, each.key] for each in changed if (each.game, each.key) in old]
    if (total := len(had) + len(changed) - len(replaced)) > MOST_BEASTS:
        raise Refusal(
            f"That would make {total:,} creatures, and a bestiary holds {MOST_BEASTS:,}. "
            "Make room with `/bestiary remove`."
        )
    files = [await asyncio.to_thread(as_attachment, replaced, "replaced")] if replaced else []
    await repo.apply(asker, repo.bestiaries.changing(asker.guild, asker.user, put=changed, drop=replaced))
    if replaced:
        names = shorten(listed(quote(each.name) for each in replaced), 300)
        text += f"\nThis replaces your {names}. What you had is attached, for `/bestiary upload`."
    return Reply(text=text, files=files)


def beast_card(beast: Kept) -> Card:
    text = "\n".join(block_words(BLOCK.validate_json(beast.block))) or "Just its name."
    return Card(f"📕 {quote(beast.name)}", text, tone="secret", footer=beast.game)
