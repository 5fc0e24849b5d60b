"""What a Test's outcome does: to the condition that it repeats, or as the GM called it."""

from dataclasses import replace

from engine.base.text import quote
from engine.derived.scope import QUIET
from engine.derived.secrecy import beside
from engine.derived.sheet import Active
from engine.rules import conditions, damage
from engine.rules.blows import Blow
from engine.rules.draft import Draft
from engine.rules.prompts import repeat_of, shakeable
from engine.rules.settle import amend, without
from engine.state.creature import Creature, Effect, Test
from engine.state.prompt import Consequence, Prompt


def repeated(draft: Draft, prompt: Prompt, active: Active, outcome: str) -> None:
    creature, repeat = draft[prompt.creature], repeat_of(draft, active)
    degrees = repeat.inspired if outcome == "inspired" and repeat.inspired else repeat.passed
    effects = shakeable(draft, active, prompt)
    if degrees == "ends" or not active.condition.adds:
        effects = [each for each in effects if _reaches(prompt.test, each.test)]
    if not effects:
        return
    if outcome == "failed":
        _worsen(draft, creature, active, effects, repeat.failed)
    elif (count := max(each.count for each in effects) + 1) < repeat.successes:
        amend(draft, creature, {id(each): replace(each, count=count) for each in effects})
        draft.say(creature, f"{quote(active.name)}: {count}/{repeat.successes} successes")
    else:
        if repeat.successes > 1:
            afresh = {id(each): replace(each, count=0) for each in effects}
            creature, effects = amend(draft, creature, afresh), [*afresh.values()]
        saves = [effect for effect in effects if effect.ends and effect.ends.kind == "save"]
        if saves or degrees == "ends":
            without(draft, creature, saves or effects)
        else:
            conditions.reduce(draft, creature, effects, degrees)


def _reaches(made: Test | None, own: Test | None) -> bool:
    """A success ends the applications that have this Test or an easier one, and leaves those that have another."""
    return bool(made and own and own.trait in ("", made.trait) and (made.tg is None or (own.tg or 0) <= made.tg))


def _worsen(draft: Draft, creature: Creature, active: Active, effects: list[Effect], degrees: int) -> None:
    if active.condition.adds:
        effects = beside(effects[0], effects)[-1:]
    if (more := min(degrees, active.condition.most - active.total)) > 0:
        amend(draft, creature, {id(each): replace(each, value=each.value + more) for each in effects})


def called(draft: Draft, creature: Creature, consequence: Consequence, *, failed: bool) -> None:
    blow = Blow.of(consequence.portions)
    if not failed:
        blow.scale(draft, [0.5] * len(blow.portions))
        blow.steps.append(" · half")
    if (failed or consequence.half) and blow.amount and creature.max_hp is not None:
        damage.deal(draft, creature, blow, QUIET, cause="")
