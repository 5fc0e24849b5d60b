"""Revealing what was hidden or secret."""

from dataclasses import dataclass

from engine.base.errors import Refusal
from engine.changes.change import Change
from engine.changes.combatants import gave_way_to, own_name_back
from engine.changes.held import held_by
from engine.changes.targets import targets
from engine.rules.play import Play
from engine.rules.revealing import reveal_creature, reveal_effects
from engine.state.creature import Creature, Effect


@dataclass(frozen=True)
class Reveal(Change):
    """A hidden creature; or, if it is in view, its secret conditions."""

    target: str
    condition: str = ""

    who = "gm"

    def apply(self, play: Play) -> None:
        play.title, play.private = "Reveal", True
        named = targets(play, self.target)
        if not any(each.hidden or each.has_secrets for each in named):
            named = [gave_way_to(play, each) or each for each in named]
        for creature in (play[each.id] for each in named):
            if creature.hidden and not self.condition:
                creature = reveal_creature(play, own_name_back(play, creature))
                play.say(creature, "is revealed")
            elif chosen := self._secrets(play, creature):
                reveal_effects(play, creature.id, chosen)
            else:
                continue
            play.shown[creature.id] = None
        if not play.shown:
            raise Refusal("There is nothing secret there to reveal. `/gm` shows what is hidden.")

    def _secrets(self, play: Play, creature: Creature) -> list[Effect]:
        if not (self.condition and creature.has_secrets):
            return [effect for effect in creature.effects if effect.secret]
        return [
            each for active in held_by(play, creature, self.condition).actives for each in active.stored if each.secret
        ]
