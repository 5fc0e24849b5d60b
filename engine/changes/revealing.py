"""Revealing what was hidden or secret."""

from dataclasses import dataclass, replace

from engine.base.errors import Refusal
from engine.changes.change import Change
from engine.changes.held import held_by
from engine.changes.targets import targets
from engine.rules.play import Play
from engine.rules.settle import settle
from engine.state.creature import Creature


@dataclass(frozen=True)
class Reveal(Change):
    """A hidden creature; or, if it is in view, its secret conditions."""

    target: str
    condition: str = ""

    who = "gm"

    def apply(self, play: Play) -> None:
        play.title, play.private = "Reveal", True
        for creature in targets(play, self.target):
            if creature.hidden and not self.condition:
                play.say(settle(play, replace(creature, hidden=False)), "is revealed")
                play.shown[creature.id] = None
            elif creature.has_secrets:
                self._conditions(play, creature)
        if not play.shown:
            raise Refusal("There is nothing secret there to reveal. `/gm` shows what is hidden.")

    def _conditions(self, play: Play, creature: Creature) -> None:
        actives = (
            held_by(play, creature, self.condition).actives if self.condition else play.sheet(creature).actives.values()
        )
        chosen = {id(effect) for active in actives for effect in active.stored if effect.secret}
        if chosen:
            effects = tuple(replace(each, secret=False) if id(each) in chosen else each for each in creature.effects)
            keys = {active.key for active in actives}
            play.table.prompts = tuple(
                replace(each, secret=False) if each.creature == creature.id and each.key in keys else each
                for each in play.table.prompts
            )
            settle(play, replace(creature, effects=effects))
            play.shown[creature.id] = None
