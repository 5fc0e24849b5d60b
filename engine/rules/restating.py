"""Keeps the prompts that wait true to the table, so that each asks what holds when it is answered."""

from dataclasses import replace

from engine.games.game import Game
from engine.rules.answers import heading, subject, trigger_of
from engine.rules.play import Play
from engine.rules.prompts import drop, reoffer, repeat_test
from engine.rules.scene import Scene
from engine.rules.scope import Scope
from engine.rules.sheet import Active, key_of
from engine.rules.triggers import asked_test, occasion_of, snapshot
from engine.state.prompt import Prompt


def restate(play: Play) -> None:
    for prompt in play.table.prompts:
        if prompt.kind == "repeat" and prompt.creature in play.changed and _left_to_secrets(play, prompt):
            reoffer(play, replace(prompt, secret=True))
    prompts = (
        _restated(play, each) if each.creature in play.changed or each.kind not in ("repeat", "called") else each
        for each in play.table.prompts
    )
    play.table.prompts = tuple(filter(None, prompts))


def _left_to_secrets(scene: Scene, prompt: Prompt) -> bool:
    """Whether an open repeat Test has outlived the open applications, and secret ones that shared it go on."""
    active = scene.sheet(scene.table.creatures[prompt.creature]).actives.get(prompt.key)
    if prompt.secret or not active:
        return False
    return bool(repeat_test(active, secret=True)) and not repeat_test(active, secret=False)


def _restated(scene: Scene, prompt: Prompt) -> Prompt | None:
    creature = scene.table.creatures[prompt.creature]
    sheet = scene.sheet(creature)
    active = sheet.actives.get(prompt.key)
    if sheet.dead and prompt.kind != "question":
        return None
    match prompt.kind:
        case "repeat":
            test = active and repeat_test(active, secret=prompt.secret)
            return _with_test(prompt, replace(prompt, test=test)) if test else None
        case "stat":
            lines = sheet.of(prompt.effect.condition) if prompt.effect else []
            needed = any(part.secret == prompt.secret for each in lines for part in each.parts)
            return prompt if needed and prompt.key not in creature.stats else None
        case "test" if active and (trigger := trigger_of(scene, prompt)) and trigger.test:
            active = (scene if prompt.secret else scene.public).sheet(creature).actives.get(prompt.key, active)
            test = asked_test(Scope(scene, creature, active, occasion_of(scene, prompt)), trigger.test)
            return _with_test(prompt, replace(prompt, effect=snapshot(active), test=test))
        case "question" if about := subject(scene, prompt):
            return replace(prompt, doubts=tuple(map(Scope(scene, creature, about).reworded, prompt.doubts)))
    return prompt


def _with_test(was: Prompt, now: Prompt) -> Prompt:
    """Dice that were thrown for one Trait are not another's."""
    same = was.test and now.test and was.test.trait == now.test.trait
    return now if same else replace(now, faces=(), doubts=(), known=())


def follow_rules(play: Play, old: Game) -> None:
    """After homebrew has changed, a prompt stays with its own trigger wherever that now stands, or else lapses."""
    before, moved = Scene(old, play.table, secrets=True), dict[int, Prompt]()
    for prompt in play.table.prompts:
        if not (prompt.effect and (trigger := trigger_of(before, prompt)) and (active := subject(play, prompt))):
            continue
        if trigger in (triggers := active.condition.triggers):
            key = key_of(active.condition, prompt.effect)
            moved[prompt.id] = replace(prompt, key=key, trigger=triggers.index(trigger))
        else:
            text = f"{heading(before, prompt)} no longer waits for an answer, since its rule has changed"
            play.say(play[prompt.creature], text, secret=prompt.secret)
            drop(play, prompt)
    play.table.prompts = tuple(moved.get(each.id, each) for each in play.table.prompts)


def follow_correction(play: Play, creature: int, key: str, now: Active | None) -> None:
    """A question keeps its condition as it was, unless that was a mistake: then it goes by the correction, or goes."""
    for prompt in play.table.prompts:
        if prompt.creature != creature or prompt.key != key:
            continue
        if not now:
            play.say(play[creature], f"{heading(play, prompt)} no longer waits for an answer", secret=prompt.secret)
            drop(play, prompt)
            continue
        corrected = replace(prompt, key=now.key, effect=prompt.effect and snapshot(now))
        play.table.prompts = tuple(corrected if each is prompt else each for each in play.table.prompts)
