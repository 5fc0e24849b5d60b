"""/away and /back."""

from engine.base.errors import Refusal
from engine.commands.combatant.placing import arrive, withdraw
from engine.commands.common.change import Change, require_owner
from engine.reading.targets import targets
from engine.rules.draft import Draft
from engine.state.creature import Creature


def _mine(draft: Draft, typed: str, presence: str, doing: str) -> list[Creature]:
    found = targets(draft, typed, presence) if typed else draft.view.owned_by(draft.asker.user)
    for creature in found:
        require_owner(draft, creature, doing)
    if not (found := [creature for creature in found if creature.presence == presence]):
        whose, state = "them" if typed else "your characters", "in play" if presence == "here" else presence
        raise Refusal(f"None of {whose} is {state}. Name a `target` who is.")
    return found


class Away(Change):
    target: str = ""

    while_paused = True

    def apply(self, draft: Draft) -> None:
        draft.title = "Away"
        withdraw(draft, _mine(draft, self.target, "here", "send away"), "away")


class Back(Change):
    target: str = ""

    while_paused = True

    def apply(self, draft: Draft) -> None:
        draft.title = "Back"
        for creature in _mine(draft, self.target, "away", "bring back"):
            arrive(draft, creature)
            draft.shown[creature.id] = None
