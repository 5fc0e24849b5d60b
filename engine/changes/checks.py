"""Calling for a Test that has consequences."""

from dataclasses import dataclass, replace

from engine.base.errors import Refusal
from engine.changes import reading
from engine.changes.adding import check_addable
from engine.changes.applications import Options, read_application
from engine.changes.change import Change
from engine.changes.damage_text import read_damage
from engine.changes.fitness import living
from engine.changes.targets import doer, targets
from engine.rules import damage, prompts
from engine.rules.blows import Blow
from engine.rules.clocks import usual_span
from engine.rules.play import Play
from engine.rules.scope import QUIET
from engine.rules.triggers import fire
from engine.rules.wording import name_test
from engine.state.creature import Application, Creature, Test
from engine.state.prompt import Consequence, Portion, Prompt


@dataclass(frozen=True)
class CallTest(Change):
    """Each target's owner is prompted, and a failure brings the damage and the condition."""

    target: str
    trait: str = ""
    tg: int | None = None
    bonus: int = 0
    damage: str = ""
    type: str = ""
    half: bool = False
    condition: str = ""
    value: str = ""
    duration: str = ""
    source: str = ""
    against: str = ""

    def apply(self, play: Play) -> None:
        self._check_options()
        victims = living(play, targets(play, self.target))
        test = reading.read_test(play, self.trait, self.tg) or Test()
        play.title, play.hushed = f"Call for {name_test(play, test)}", all(each.hidden for each in victims)
        play.say(None, f"🎲 **{name_test(play, test)}** is called for.")
        blow = self._damage(play, victims) if self.damage else Blow([Portion(0)])
        condition = self._condition(play, test, victims, blow.types) if self.condition else None
        first, *more = blow.portions
        consequence = Consequence(*first, half=self.half, condition=condition, bonus=self.bonus, more=tuple(more))
        for victim in victims:
            prompts.offer(play, victim, Prompt(0, 0, "called", 0, test=test, consequence=consequence))

    def _check_options(self) -> None:
        if self.half and not self.damage:
            raise Refusal("`half` needs `damage`. Add that, or leave `half` out.")
        if (self.value or self.duration) and not self.condition:
            raise Refusal("`value` and `duration` need a `condition`. Add one, or leave them out.")
        if not (self.damage or self.condition):
            raise Refusal("`type` and `source` need `damage` or a `condition`. Add one, or leave them out.")
        if self.against:
            raise Refusal("`against` can't go with `damage` or a `condition`. Name who causes them with `source`.")

    def _damage(self, play: Play, victims: list[Creature]) -> Blow:
        """It is rolled once, for all the targets."""
        dice = read_damage(play.game, self.damage, self.type)
        by, assumed = doer(play, self.source, victims)
        dealt = damage.roll_damage(play, dice, by, QUIET)
        text = f"Damage at stake: **{dealt.amount}**{''.join(dealt.steps)}"
        if by:
            text += f" · by {play.name(by)}{' (assumed)' if assumed else ''}"
            fire(play, by, "deals", replace(QUIET, types=dealt.types, damage=dealt.amount, portions=dealt.portions))
        play.say(None, text)
        return dealt

    def _condition(self, play: Play, test: Test, victims: list[Creature], types: tuple[str, ...]) -> Application:
        named = reading.find_condition(play.game, self.condition)
        condition, spec = named.condition, named.condition.type
        if not self.damage:
            kind = self.type
        elif types and spec and spec.kind == "damage" and not named.type and (spec.required or condition.harms):
            # An optional type on a condition that deals no damage means something else, such as what ends it.
            kind = types[0]
        else:
            kind = ""
        options = Options(self.condition, self.value, kind, self.source, self.duration)
        application = read_application(play, options, victims)
        check_addable(condition, application.effect, victims)
        return application if test == Test() else _repeating(play, application, test)


def _repeating(play: Play, application: Application, test: Test) -> Application:
    """The Test is repeated if the condition's own rules say so, or if a save ends it and the game fixes none."""
    effect = application.effect
    if effect.held:
        return replace(application, effect=replace(effect, held=_repeating(play, effect.held, test)))
    condition = play.game.condition(effect.condition)
    saves = (application.span or usual_span(play, condition)).kind == "save"
    if condition.repeat or (saves and play.game.file.tests.save_tg is None):
        return replace(application, effect=replace(effect, test=test))
    return application
