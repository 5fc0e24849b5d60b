"""What a Test's outcome does: to the condition that it repeats, or as the GM called it."""

from dataclasses import replace

from engine.base.text import quote
from engine.rules import conditions, damage
from engine.rules.actions import resolve
from engine.rules.modifiers import rounded
from engine.rules.play import Play
from engine.rules.prompts import repeat_of, shakeable
from engine.rules.scope import QUIET
from engine.rules.settle import without
from engine.rules.sheet import Active
from engine.state.prompt import Consequence, Prompt


def repeated(play: Play, prompt: Prompt, active: Active, outcome: str) -> None:
    creature, repeat = play[prompt.creature], repeat_of(play, active)
    effects = shakeable(play, active, secret=prompt.secret)
    if not effects:
        return
    newest = effects[-1]
    if outcome == "failed":
        if (more := min(repeat.failed, conditions.most(active.condition) - active.total)) > 0:
            conditions.amend(play, creature, newest, replace(newest, value=newest.value + more))
        return
    if repeat.successes > 1:
        count = (newest.count + 1) % repeat.successes
        creature = conditions.amend(play, creature, newest, replace(newest, count=count))
        if count:
            play.say(creature, f"{quote(active.name)}: {count}/{repeat.successes} successes")
            return
        effects = shakeable(play, play.sheet(creature).actives[active.key], secret=prompt.secret)
    degrees = repeat.inspired if outcome == "inspired" and repeat.inspired else repeat.passed
    if saves := [effect for effect in effects if effect.ends and effect.ends.kind == "save"]:
        without(play, creature, saves)
    elif isinstance(degrees, int):
        conditions.reduce(play, creature, effects, degrees)
    else:
        without(play, creature, effects)


def called(play: Play, prompt: Prompt, consequence: Consequence, *, failed: bool) -> None:
    taken = damage.Sum(consequence.damage) if failed else damage.Sum(rounded(play, consequence.damage / 2), [" · half"])
    if (failed or consequence.half) and taken.amount and play[prompt.creature].max_hp is not None:
        damage.deal(play, play[prompt.creature], taken, replace(QUIET, types=consequence.types), cause="")
        resolve(play)
    if failed and consequence.condition:
        conditions.apply(play, play[prompt.creature], consequence.condition)
