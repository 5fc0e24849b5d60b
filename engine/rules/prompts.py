"""Putting Tests and questions to the table. `answers` resolves them."""

from collections.abc import Callable
from dataclasses import replace

from engine.games.condition import Repeat
from engine.rules.play import Play
from engine.rules.scene import Scene
from engine.rules.sheet import Active
from engine.state.creature import Creature, Effect, Test
from engine.state.prompt import Prompt

MOST_WAITING = 50  # for one creature; beyond that the oldest go


def offer(play: Play, creature: Creature, prompt: Prompt) -> None:
    """Add a prompt, filling in its id and when it lapses. A Test replaces an older one for the same rule."""
    table = play.table
    if prompt.kind in ("repeat", "test", "stat"):
        same = (creature.id, prompt.kind, prompt.key, prompt.trigger, prompt.secret)
        withdraw(play, lambda old: (old.creature, old.kind, old.key, old.trigger, old.secret) == same)
    if len(table.prompts) >= MOST_WAITING:
        stale = [old.id for old in table.prompts if old.creature == creature.id][: 1 - MOST_WAITING]
        withdraw(play, lambda old: old.id in stale)
    id_ = table.next_id(secret=prompt.secret or creature.hidden)
    table.prompts += (replace(prompt, id=id_, creature=creature.id, due=table.turns.get(creature.id, 0) + 1),)
    play.asked[id_] = None


def withdraw(play: Play, unwanted: Callable[[Prompt], bool]) -> None:
    play.table.prompts = tuple(prompt for prompt in play.table.prompts if not unwanted(prompt))


def repeat_of(scene: Scene, active: Active) -> Repeat:
    return active.condition.repeat or scene.game.file.tests.repeat or Repeat()


def shakeable(scene: Scene, active: Active, *, secret: bool) -> list[Effect]:
    """The applications that a repeat Test can remove, oldest first. Secret ones have a Test of their own."""
    spares = repeat_of(scene, active).spares_lasting
    return [effect for effect in active.stored if effect.secret == secret and (effect.ends or not spares)]


def offer_repeats(play: Play, creature: Creature) -> None:
    for active in play.sheet(creature).live:
        if not any(effect.test for effect in active.stored):
            continue
        for secret in (False, True) if creature.has_secrets else (False,):
            effects = shakeable(play, active, secret=secret)
            if test := next((effect.test for effect in reversed(effects) if effect.test), None):
                offer(play, creature, Prompt(0, 0, "repeat", 0, active.key, test=test, secret=secret))


def ask_stats(play: Play, creature: Creature, active: Active) -> None:
    for key in active.condition.asks:
        if key not in creature.stats:
            offer(play, creature, Prompt(0, 0, "stat", 0, key, active.newest, secret=active.secret))


def save_test(scene: Scene) -> Test:
    tests = scene.game.file.tests
    return Test(tests.save, tests.save_tg)
