"""What comes of a prompt: answered, rolled, or left to lapse."""

from dataclasses import replace

from engine.base.text import quote
from engine.base.veil import veil
from engine.games.condition import Trigger
from engine.rules import outcomes
from engine.rules.actions import resolve
from engine.rules.modifiers import open_doubts
from engine.rules.play import Play, Step
from engine.rules.prompts import drop, reoffer, repeat_of
from engine.rules.rolls import Check, as_attack, throw, thrown, trait_check, verdict, verdict_word
from engine.rules.scene import Scene
from engine.rules.scope import Scope, fact_of
from engine.rules.settle import settle
from engine.rules.sheet import Active, lone
from engine.rules.triggers import begin, fire, occasion_of
from engine.rules.wording import name_test
from engine.state.prompt import Prompt

_MOST_FOLLOW_UPS = 3


def subject(scene: Scene, prompt: Prompt) -> Active | None:
    """The condition that a prompt is about."""
    if prompt.effect:
        return lone(scene.game, prompt.effect)
    return scene.sheet(scene.table.creatures[prompt.creature]).actives.get(prompt.key)


def trigger_of(scene: Scene, prompt: Prompt) -> Trigger | None:
    active = subject(scene, prompt) if prompt.kind in ("test", "question") else None
    return next(iter(active.condition.triggers[prompt.trigger :]), None) if active else None


def heading(scene: Scene, prompt: Prompt) -> str:
    active = subject(scene, prompt)
    names = [quote(active.name)] if active and active.lead.condition else []
    return ": ".join([*names, name_test(scene, prompt.test)] if prompt.test else names)


def check_of(scene: Scene, prompt: Prompt) -> Check:
    bonus = prompt.consequence.bonus if prompt.consequence else 0
    creature, trigger = scene.table.creatures[prompt.creature], trigger_of(scene, prompt)
    check = trait_check(scene, creature, prompt.test.trait if prompt.test else None, bonus)
    if prompt.effect and trigger and trigger.test and trigger.test.attack:
        return as_attack(check, creature, scene.table.creatures.get(prompt.effect.source))
    return check


def roll(play: Play, prompt: Prompt, *, lapsed: bool = False) -> None:
    """Roll a Test, or carry on with dice already rolled. A missing fact is asked for only if it decides the Test."""
    creature, tg = play[prompt.creature], prompt.test.tg if prompt.test else None
    check = check_of(play, prompt)
    known = check.usual | dict(prompt.known)
    if lapsed:
        known = {doubt.key: doubt.unanswered for doubt in open_doubts(check.parts, known)} | known
    open_check = check if play.is_secret(prompt) else check_of(play.public, prompt)
    ways = open_check.ways(known)
    with play.hush(prompt.secret):
        nets = [each.net(way) for _, way in ways for each in (check, open_check)]
        faces = prompt.faces or throw(play, creature, play.test_dice, nets)
        verdicts = {verdict(play, check.net(way), faces, tg) for _, way in ways}
        outcome = verdicts.pop() if len(verdicts) == 1 else None
        if not prompt.faces:
            head = heading(play, prompt) + (" (nobody answered)" if lapsed else "")
            tell_roll(play, creature.id, head, play.test_dice, (open_check, check), known, faces, outcome)
    if outcome:
        conclude(play, prompt, outcome, told=not prompt.faces)
        return
    doubts = open_doubts(open_check.parts, known)[:1] if tg is not None else []
    reoffer(play, replace(prompt, faces=faces, doubts=tuple(doubts)))


def tell_roll(
    play: Play,
    creature: int,
    head: str,
    dice: str,
    checks: tuple[Check, Check],
    known: dict[str, bool],
    faces: tuple[int, ...],
    outcome: str | None = None,
) -> None:
    """Players see the roll as it would be without secret conditions; the GM is also told the true one."""
    (open_check, check), told = checks, set()
    ending = verdict_word(play, outcome) if outcome else ""
    for words, way in open_check.ways(known):
        for each, secret in ((open_check, None), (check, True)):
            reasons = each.reasons(way)
            text = f"🎲 {head}: {thrown(dice, faces, each.net(way))}" + (f" ({reasons})" if reasons else "")
            if text not in told:
                told.add(text)
                play.say(play[creature], " ".join(filter(None, [text, words, ending])), secret=secret)


def conclude(play: Play, prompt: Prompt, outcome: str, *, told: bool = False) -> None:
    """Apply the outcome of a Test. It is `told` already if it came with the roll."""
    creature, active, trigger = play[prompt.creature], subject(play, prompt), trigger_of(play, prompt)
    drop(play, prompt)
    fire(play, creature, "tested")
    with play.hush(prompt.secret):
        if not told:
            play.say(creature, f"{heading(play, prompt)} {verdict_word(play, outcome)}")
        if prompt.consequence:
            outcomes.called(play, prompt, prompt.consequence, failed=outcome == "failed")
        elif active and trigger:
            actions = trigger.failed if outcome == "failed" else trigger.passed
            play.queue.append(Step(creature.id, active, actions, occasion_of(play, prompt), prompt.secret))
        elif active and prompt.kind == "repeat":
            outcomes.repeated(play, prompt, active, outcome)
    resolve(play)


def answer(play: Play, prompt: Prompt, yes: bool, *, lapsed: bool = False) -> None:
    """Answer the question that a prompt is asking, for every rule that hangs on it."""
    doubt, creature = prompt.doubts[0], play[prompt.creature]
    reply = f"**{quote(doubt.yes if yes else doubt.no)}**" + (" (nobody answered)" if lapsed else "")
    play.say(creature, f"{doubt.question} {reply}", secret=prompt.secret)
    if prompt.faces:
        roll(play, replace(prompt, known=(*prompt.known, (doubt.key, yes)), doubts=()))
        return
    for each in (prompt, *(each for each in play.table.prompts if each.follows == prompt.id)):
        _go_on(play, each, [yes, *(rest.unanswered for rest in each.doubts[1:] if lapsed)])
    resolve(play)


def _go_on(play: Play, prompt: Prompt, answers: list[bool]) -> None:
    """With its first doubts answered, its trigger is off, asks the next, or runs."""
    answered = list(zip(prompt.doubts, answers, strict=False))
    facts = (*prompt.facts, *((fact_of(play, doubt), yes) for doubt, yes in answered))
    prompt = replace(prompt, facts=facts, doubts=prompt.doubts[len(answers) :])
    holds = all(doubt.either or yes == doubt.wanted for doubt, yes in answered)
    if holds and prompt.doubts:
        reoffer(play, prompt)
        return
    drop(play, prompt)
    if holds and (active := subject(play, prompt)) and trigger_of(play, prompt):
        begin(play, Scope(play, play[prompt.creature], active, occasion_of(play, prompt)), prompt.trigger)


def state_stat(play: Play, prompt: Prompt, value: int) -> None:
    creature = play[prompt.creature]
    drop(play, prompt)
    text = f"{quote(prompt.key.upper())} is **{value}**"
    play.say(creature, veil(text, "noted") if play.banded(creature) else text, secret=prompt.secret)
    settle(play, replace(creature, stats=creature.stats | {prompt.key: value}))


def lapse(play: Play, prompts: list[Prompt]) -> None:
    """A question gets its game's default answer. A Test with consequences is rolled, and any other is lost."""
    for lapsing in prompts:
        if not (prompt := next((each for each in play.table.prompts if each.id == lapsing.id), None)):
            continue
        creature = play[prompt.creature]
        if prompt.kind == "question":
            answer(play, prompt, prompt.doubts[0].unanswered, lapsed=True)
        elif not _has_consequences(play, prompt):
            play.say(creature, f"{heading(play, prompt)} lapses unanswered", secret=prompt.secret)
            drop(play, prompt)
        elif play.test_dice and prompt.test and prompt.test.tg is not None:
            roll(play, prompt, lapsed=True)
        else:
            why = f"it has no {quote(play.game.words.tg)}" if play.test_dice else "I have no dice for it"
            text = f"{heading(play, prompt)} {verdict_word(play, 'failed')} (nobody answered, and {why})"
            play.say(creature, text, secret=prompt.secret)
            conclude(play, prompt, "failed", told=True)


def lapse_all(play: Play) -> None:
    """With those that the lapses raise in turn, as far as any honest rule would go."""
    for _ in range(_MOST_FOLLOW_UPS):
        lapse(play, play.prompts)
    play.table.prompts = ()


def _has_consequences(scene: Scene, prompt: Prompt) -> bool:
    if prompt.kind == "repeat":
        return bool((active := subject(scene, prompt)) and repeat_of(scene, active).failed)
    trigger = trigger_of(scene, prompt)
    return bool(prompt.consequence or (trigger and trigger.failed))


def rollable(scene: Scene, prompt: Prompt) -> bool:
    return bool(prompt.test and scene.test_dice and not prompt.faces)


def gm_rolls(scene: Scene) -> list[Prompt]:
    """The Tests of the GM's creatures that dice alone can settle."""
    theirs = (prompt for prompt in scene.prompts if not scene.table.creatures[prompt.creature].player)
    return [prompt for prompt in theirs if prompt.test and prompt.test.tg is not None and rollable(scene, prompt)]


def roll_all(play: Play, prompts: list[Prompt]) -> None:
    for prompt in prompts:
        if prompt in play.table.prompts:
            roll(play, prompt)


def auto_roll(play: Play) -> None:
    if play.table.settings.auto_roll:
        roll_all(play, [prompt for prompt in gm_rolls(play) if prompt.id in play.asked])
