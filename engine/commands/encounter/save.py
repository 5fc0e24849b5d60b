"""/encounter save."""

import asyncio
import zlib
from dataclasses import replace

from engine.base.errors import Refusal, confirm
from engine.base.intent import Asker
from engine.base.text import listed, quote, ranged
from engine.commands.bestiary.keeping import rehearse
from engine.commands.combatant.add import AddCombatant
from engine.commands.combatant.names import unnumbered
from engine.commands.common.change import require_gm
from engine.commands.common.running import DatabaseRequest, check_button
from engine.commands.encounter.prepared import keep_prepared, leaders_first, named_or_new, prepared_reply
from engine.derived.sheet import lone
from engine.derived.view import TableView, can_act
from engine.reading.stat_block import StatBlock
from engine.reading.writing import fresh_block, present_block, stands_alone
from engine.replies.reply import Button, Outcome
from engine.repository.tables import Repository
from engine.state.creature import Creature
from engine.store.models import Prepared
from engine.store.prepared import prepared_by


class SaveEncounter(DatabaseRequest):
    name: str
    fresh: bool = False  # as they were before the fight, not as they are

    uses_up_button = True

    async def run(self, repo: Repository, asker: Asker) -> Outcome:
        loaded = await repo.load(asker.channel)
        view = loaded.view
        require_gm(view, asker.user)
        check_button(loaded, asker)
        theirs = [each for each in view.creatures if not (each.player or each.summoned)]
        standing = [each for each in theirs if self.fresh or can_act(view, each)]
        if not standing:
            raise Refusal(
                "None of your creatures is standing. `fresh:yes` keeps them as they began."
                if theirs
                else "You have no creatures here to keep."
            )
        row = named_or_new(await prepared_by(repo.database, asker.guild, asker.user), asker, self.name)
        creatures, other = await asyncio.to_thread(self._written, view, asker, standing)
        if row.creatures:
            confirm(
                asker.answers, _replacing(row), f"You have prepared **{quote(row.name)}** already. Replace all of it?"
            )
        await keep_prepared(repo, asker, row, loaded.table.game, creatures)
        instead = Button("Keep them fresh instead", replace(self, fresh=True), answers=frozenset({_replacing(row)}))
        worn = not self.fresh and (creatures != other or standing != theirs)
        return prepared_reply(row, self._told(view, theirs, standing), *([instead] if worn else []))

    def _written(
        self, view: TableView, asker: Asker, standing: list[Creature]
    ) -> tuple[list[AddCombatant], list[AddCombatant]]:
        """As they will be kept, and as they would be kept fresh."""
        worn, fresh = [], []
        for each in standing:
            now = present_block(view, each, block := fresh_block(view, each))
            worn.append(_again(view, each, now))
            fresh.append(_again(view, each, replace(block, initiative=now.initiative)))
        creatures = _folded(fresh if self.fresh else worn)
        rehearse(view.game, view.table.settings, asker, leaders_first(creatures))
        return creatures, _folded(fresh)

    def _told(self, view: TableView, theirs: list[Creature], standing: list[Creature]) -> str:
        if self.fresh:
            return "Kept fresh: full HP and counters, and only their lasting traits."
        fallen = [each.name for each in theirs if each not in standing]
        tied = [lone(view.game, x).name for each in standing for x in each.effects if not stands_alone(view, x)]
        left = [*([ranged(fallen)] if fallen else []), *dict.fromkeys(tied)]
        return "Kept as they are now." + (f" Left out: {quote(listed(left))}." if left else "")


def _replacing(row: Prepared) -> str:
    return f"replace {zlib.crc32(row.creatures.encode())}"


def _again(view: TableView, creature: Creature, block: StatBlock) -> AddCombatant:
    # A player's character may not be there next time, and its name is theirs to erase.
    with_a_player = any(each.name == creature.group and each.player for each in view.creatures)
    return AddCombatant(
        name=creature.name,
        group="" if with_a_player else creature.group,
        hidden=creature.hidden,
        ally=creature.ally,
        reserve=creature.presence != "here",
        **vars(block),
    )


def _folded(creatures: list[AddCombatant]) -> list[AddCombatant]:
    """Goblin 1 to Goblin 4 are four Goblins, if they are alike."""
    kinds: dict[str, list[AddCombatant]] = {}
    for each in creatures:
        kinds.setdefault(unnumbered(each.name), []).append(each)
    found, groups = [], {each.group for each in creatures}
    for name, alike in kinds.items():
        numbered = [replace(alike[0], name=f"{name} {n}") for n in range(1, len(alike) + 1)]
        folds = alike[1:] and alike == numbered and groups.isdisjoint(each.name for each in alike)
        found += [replace(alike[0], name=name, count=len(alike))] if folds else alike
    return found
