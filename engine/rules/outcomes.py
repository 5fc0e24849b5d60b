"""What a Test's outcome does: to the condition that it repeats, or as the GM called it."""

from dataclasses import replace

from engine.base.text import quote
from engine.rules import conditions, damage
from engine.rules.actions import resolve
from engine.rules.blows import Blow
from engine.rules.play import Play
from engine.rules.prompts import repeat_of, shakeable
from engine.rules.scope import QUIET
from engine.rules.settle import without
from engine.rules.sheet import Active
from engine.state.creature import Creature, Effect, Test
from engine.state.prompt import Consequence, Prompt


def repeated(play: Play, prompt: Prompt, active: Active, outcome: str) -> None:
    creature, repeat = play[prompt.creature], repeat_of(play, active)
    degrees = repeat.inspired if outcome == "inspired" and repeat.inspired else repeat.passed
    effects = shakeable(play, active, secret=prompt.secret)
    if degrees == "ends" or not active.condition.adds:
        effects = [each for each in effects if _reaches(prompt.test, each.test)]
    if not effects:
        return
    if outcome == "failed":
        _worsen(play, creature, active, effects, repeat.failed)
    elif (count := max(each.count for each in effects) + 1) < repeat.successes:
        conditions.amend(play, creature, {id(each): replace(each, count=count) for each in effects})
        play.say(creature, f"{quote(active.name)}: {count}/{repeat.successes} successes")
    else:
        if repeat.successes > 1:
            afresh = {id(each): replace(each, count=0) for each in effects}
            creature, effects = conditions.amend(play, creature, afresh), [*afresh.values()]
        saves = [effect for effect in effects if effect.ends and effect.ends.kind == "save"]
        if saves or degrees == "ends":
            without(play, creature, saves or effects)
        else:
            conditions.reduce(play, creature, effects, degrees)


def _reaches(made: Test | None, own: Test | None) -> bool:
    """A success ends the applications that have this Test or an easier one, and leaves those that have another."""
    return bool(made and own and own.trait in ("", made.trait) and (made.tg is None or (own.tg or 0) <= made.tg))


def _worsen(play: Play, creature: Creature, active: Active, effects: list[Effect], degrees: int) -> None:
    if active.condition.adds:
        effects = [each for each in effects if each.secret == effects[0].secret][-1:]
    if (more := min(degrees, active.condition.most - active.total)) > 0:
        conditions.amend(play, creature, {id(each): replace(each, value=each.value + more) for each in effects})


def called(play: Play, prompt: Prompt, consequence: Consequence, *, failed: bool) -> None:
    blow = Blow.of(consequence.portions)
    if not failed:
        blow.scale(play, [0.5] * len(blow.portions))
        blow.steps.append(" · half")
    if (failed or consequence.half) and blow.amount and play[prompt.creature].max_hp is not None:
        damage.deal(play, play[prompt.creature], blow, QUIET, cause="")
        resolve(play)
    if failed and consequence.condition:
        conditions.apply(play, play[prompt.creature], consequence.condition)
