"""/combatant remove."""

from engine.commands.common.change import Change, require_owner
from engine.reading.targets import targets
from engine.rules import turns
from engine.rules.draft import Draft
from engine.rules.leaving import leave
from engine.state.creature import Creature


class RemoveCombatant(Change):
    target: str

    def apply(self, draft: Draft) -> None:
        found = targets(draft, self.target)
        for creature in found:
            require_owner(draft, creature, "remove")
            draft.say(creature, "leaves the table")
        draft.title = "Remove"
        remove_creatures(draft, found)


def remove_creatures(draft: Draft, creatures: list[Creature]) -> None:
    encounter, acting = draft.table.encounter, draft.table.acting
    if encounter:
        encounter.acting = tuple(each for each in acting if each not in {creature.id for creature in creatures})
    leave(draft, creatures)
    if encounter and acting and not encounter.acting:
        turns.advance(draft, encounter)
