"""Adding a condition."""

from dataclasses import dataclass, replace

from engine.base.errors import Refusal
from engine.base.text import fold, quote, squash
from engine.changes.applications import Options, read_application
from engine.changes.change import Change, not_twice, require_gm, titled
from engine.changes.reading import UnknownCondition
from engine.changes.targets import targets
from engine.games.condition import Condition
from engine.rules import conditions
from engine.rules.actions import resolve
from engine.rules.play import Play
from engine.rules.prompts import shakeable
from engine.rules.scene import Scene
from engine.rules.wording import newest_test
from engine.state.creature import Application, Creature, Effect


@dataclass(frozen=True)
class _Targeted:
    target: str


@dataclass(frozen=True)
class AddCondition(Options, _Targeted, Change):
    def apply(self, play: Play) -> None:
        if self.secret:
            require_gm(play, play.asker.user)
            play.private = play.hushed = True
        victims = targets(play, self.target)
        with play.hush(self.secret or all(victim.hidden for victim in victims)):
            application = self._read(play, victims)
        effect = application.effect
        condition = play.game.condition(effect.condition)
        meant = effect.held.effect if effect.held else effect
        check_addable(play.game.condition(meant.condition), meant, victims)
        if not self.secret:
            not_twice(play, f"{meant.condition}{fold(meant.name)}{meant.value}{meant.dice}{meant.type}", victims)
        play.title = titled(f"Add {quote(effect.name or condition.name)}", secret=self.secret)
        for victim in victims:
            play.shown[victim.id] = None
            if conditions.apply(play, play[victim.id], application):
                resolve(play)
                _note_untested(play, play[victim.id], condition, effect)

    def _read(self, play: Play, victims: list[Creature]) -> Application:
        try:
            return read_application(play, self, victims)
        except UnknownCondition as unknown:
            tracked = custom_names(play.view if self.secret else play.public)
            if name := next((each for each in tracked if squash(each) == squash(self.name)), ""):
                return read_application(play, replace(self, name=name, custom=True), victims)
            offers = {"Track as a custom effect": replace(self, custom=True)}
            raise Refusal(str(unknown), offers, slip=unknown.slip) from None


def custom_names(scene: Scene) -> list[str]:
    """The custom effects that are being tracked at this table."""
    effects = (effect for creature in scene.creatures for effect in creature.effects)
    return [*dict.fromkeys(each.name for each in effects if each.name and (scene.secrets or not each.secret))]


def check_addable(condition: Condition, effect: Effect, victims: list[Creature]) -> None:
    name = quote(condition.name)
    if condition.hp and any(victim.max_hp is not None for victim in victims):
        raise Refusal(f"{name} comes and goes with HP. Use `/hp damage` or `/hp set`.")
    if condition.exclusive and effect.source and victims[1:]:
        raise Refusal(f"A creature can keep only one target {name} at a time. Name one.")
    if effect.secret and (condition.out or condition.hp == 0):
        raise Refusal(f"{name} can't be kept secret, since everyone would see it. Leave out `secret`.")


def _note_untested(play: Play, creature: Creature, condition: Condition, effect: Effect) -> None:
    """The repeat Test that was not given may by now belong to the condition that this one turned into."""
    if not condition.repeat or condition.role or effect.secret:
        return
    for active in play.public.sheet(creature).live:
        repeat = active.condition.repeat
        mine = repeat and condition.key in (active.condition.key, repeat.shares)
        if mine and not newest_test(active) and shakeable(play, active, secret=False):
            play.untested.append((creature.id, active.name))
