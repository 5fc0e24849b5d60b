"""Finding the triggers that an event sets off. They are queued, and run once the event itself is over."""

from collections.abc import Iterable
from dataclasses import replace

from engine.base.dice import LARGEST
from engine.base.text import listed
from engine.rules.play import Play, Step
from engine.rules.prompts import offer
from engine.rules.scene import Scene
from engine.rules.scope import QUIET, Occasion, Scope
from engine.rules.sheet import Active, lone
from engine.state.creature import Creature, Effect, Test
from engine.state.prompt import Prompt

_ATTACKERS_KNOW = ("hit", "damaged", "healed")


def always(scene: Scene) -> Active:
    """The rules that every creature has."""
    return lone(scene.game, Effect(""))


def can_act(scene: Scene, creature: Creature) -> bool:
    return not (scene.sheet(creature).out or (creature.down and not creature.player))


def fallen(creature: Creature) -> bool:
    """An enemy at 0 HP. That it is down says it all, so what follows from that goes untold."""
    return creature.down and not creature.party


def fire(
    play: Play, creature: Creature, event: str, occasion: Occasion = QUIET, among: Iterable[Active] | None = None
) -> None:
    if among is None:
        among = play.sheet(creature).live
        if event in play.game.file.always.by_event and "" not in play.sheet(creature).actives:
            among = [*among, always(play)]
    for active in among:
        for position in active.condition.by_event.get(event, ()):
            if active.condition.triggers[position].reaches(active.level if event == "raised" else active.value):
                _consider(play, Scope(play, creature, active, occasion), position, event)


def _consider(play: Play, scope: Scope, position: int, event: str) -> None:
    active = scope.active
    trigger = active.condition.triggers[position]
    doubts = scope.doubts(trigger.when)
    if doubts is None:
        return
    # Nobody is asked about a turn that passes by itself.
    if (doubts or trigger.test) and event.startswith("turn_") and not can_act(play, scope.creature):
        return
    if event == "gained" and fallen(scope.creature) and not trigger.test and all(each.say for each in trigger.do):
        return
    if not doubts:
        begin(play, scope, position)
        return
    question = replace(_prompt(scope, position), kind="question", doubts=doubts)
    ends_by_name = not trigger.test and all(each.remove not in (None, "this") for each in trigger.do)
    if not (ends_by_name and _just_asked(play, scope, question)):
        offer(play, scope.creature, replace(question, asker=play.asker.user if event in _ATTACKERS_KNOW else 0))


def _just_asked(play: Play, scope: Scope, question: Prompt) -> bool:
    """Whether another application of the condition has put the same question in this change."""
    same = (scope.creature.id, scope.active.condition.key, question.trigger, question.doubts, question.secret)
    return any(
        (each.creature, each.effect.condition, each.trigger, each.doubts, each.secret) == same
        for each in play.table.prompts
        if each.effect and each.id in play.asked
    )


def begin(play: Play, scope: Scope, position: int) -> None:
    """Set off a trigger whose facts hold."""
    active = scope.active
    trigger = active.condition.triggers[position]
    play.queue.append(Step(scope.creature.id, active, trigger.do, scope.occasion, active.telling))
    if trigger.test:
        test = Test(listed(trigger.test.trait, "or")[:200], scope.amount(trigger.test.tg))
        offer(play, scope.creature, replace(_prompt(scope, position), test=test))


def _prompt(scope: Scope, position: int) -> Prompt:
    active = scope.active
    effect = replace(active.newest, value=min(active.value, LARGEST))
    damage = min(scope.occasion.damage, LARGEST)
    return Prompt(0, 0, "test", 0, active.key, effect, position, damage, secret=active.telling)
