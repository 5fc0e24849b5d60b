"""Prompts, with their buttons."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.base.intent import Asker
from engine.base.text import counted, listed, quote, ranged, shorten
from engine.changes.change import require_gm
from engine.changes.prompts import Answer, RollAll, choices
from engine.rules import answers
from engine.rules.memory import remembered
from engine.rules.prompts import repeat_of
from engine.rules.rolls import summary
from engine.rules.scene import Scene
from engine.rules.sheet import lone
from engine.rules.wording import brief
from engine.state.prompt import Prompt
from engine.views.query import Query
from engine.views.reply import Button, Card, Menu, Reply, Row, Style

_FEW = 3  # more prompts than this for the GM's creatures get one Roll all
_STYLES: dict[str, Style] = {"roll": "main", "failed": "bad", "no": "plain"}


def prompt_text(scene: Scene, prompt: Prompt) -> str:
    head = answers.heading(scene, prompt)
    if prompt.kind == "stat":
        return f"{head} needs their **{quote(prompt.key.upper())}**. What is it?"
    if prompt.doubts:
        return f"{head}: {prompt.doubts[0].question}".removeprefix(": ")
    parts = [f"**{head}**"]
    trigger = answers.trigger_of(scene, prompt)
    if trigger and trigger.test and trigger.test.against and prompt.test and prompt.test.tg is None:
        parts[0] += f" against {quote(trigger.test.against)}"
    if prompt.faces:
        return f"{parts[0]} · rolled already: did it pass?"
    creature, bonus = scene.table.creatures[prompt.creature], prompt.consequence and prompt.consequence.bonus
    if trigger:  # its Test may be aimed at another creature
        rolling = _rolling_at(scene, prompt)
    else:
        rolling = remembered(scene, creature, (prompt.test, bonus), lambda: _rolling_at(scene, prompt))
    return "\n╰ ".join(filter(None, [*parts, rolling, _stakes(scene, prompt)]))


def _rolling_at(scene: Scene, prompt: Prompt) -> str:
    check = answers.check_of(scene, prompt)
    if not (check.parts or check.numbers):
        return ""
    ways = check.ways(check.usual)
    rolls = [f"{summary(scene, check.net(way))} {words}".rstrip() for words, way in ways]
    reasons = check.reasons(ways[0][1])
    lead = "" if "fail" in check.net(ways[0][1]).results else "roll at "
    return lead + "; ".join(rolls) + f" ({reasons})" * bool(reasons)


def _stakes(scene: Scene, prompt: Prompt) -> str:
    if consequence := prompt.consequence:
        parts = " + ".join(f"{amount} {quote(listed(types))}".rstrip() for amount, types in consequence.portions)
        damage = [f"{parts} damage"] if parts else []
        condition = [brief(lone(scene.game, consequence.condition.effect))] if consequence.condition else []
        return (
            "a failure means "
            f"{listed(damage + condition)}{'; a success, half damage' * (consequence.half and bool(damage))}"
        )
    active = answers.subject(scene, prompt)
    if prompt.kind != "repeat" or not active:
        return ""
    repeat, inspired = repeat_of(scene, active), scene.game.words.inspired
    if repeat.successes > 1:
        return f"it takes {repeat.successes} successes"
    if repeat.passed == "ends" or any(each.ends and each.ends.kind == "save" for each in active.stored):
        return "a success ends it"
    better = f", {quote(inspired)} {repeat.inspired}" if inspired and repeat.inspired else ""
    return f"a success removes {repeat.passed}{better}" + f"; a failure adds {repeat.failed}" * bool(repeat.failed)


def _row(scene: Scene, prompt: Prompt, number: str, name: str) -> Row:
    if prompt.kind == "stat":
        options = [(str(value), str(value)) for value in range(-4, 21)]
        return Menu(f"{number}{name}{prompt.key.upper()}", Answer(prompt.id, "number"), "number", options)
    doubt = prompt.doubts[0] if prompt.doubts else None
    labels = {"inspired": scene.game.words.inspired, "yes": doubt and doubt.yes, "no": doubt and doubt.no}
    # On a phone the fourth button wraps to a line of its own, so it repeats the number.
    leads = (number + name, "", "", number)
    return [
        Button(lead + (labels.get(choice) or choice.title()), Answer(prompt.id, choice), _STYLES.get(choice, "good"))
        for lead, choice in zip(leads, choices(scene, prompt), strict=False)
    ]


def waiting(scene: Scene, prompts: Sequence[Prompt], *, fold: bool = True) -> tuple[list[Card], list[Row]]:
    """Each prompt has a row of buttons, numbered if there are several. A horde's share one."""
    if not prompts:
        return [], []
    creatures = scene.table.creatures
    theirs = [prompt for prompt in prompts if not creatures[prompt.creature].player]
    folded = {prompt.id for prompt in theirs} if fold and len(theirs) > _FEW else set()
    single = [prompt for prompt in prompts if prompt.id not in folded]
    # The buttons sit under the acting creature's card, so they say whose they are if that could mislead.
    whose = {prompt.creature for prompt in single}
    named = len(whose) > 1 or (len(single) == 1 and not whose.issubset(scene.table.acting or whose))
    lines, rows = [], list[Row]()
    for n, prompt in enumerate(single, 1):
        number, creature = f"{n}. " * (len(single) > 1), creatures[prompt.creature]
        lines.append(f"{f'`{n}` ' * bool(number)}**{quote(creature.name)}** · {prompt_text(scene, prompt)}")
        rows.append(_row(scene, prompt, number, f"{shorten(creature.name, 12)}: " * named))
    alike: dict[str, list[str]] = {}
    for prompt in theirs if folded else ():
        alike.setdefault(prompt_text(scene, prompt), []).append(creatures[prompt.creature].name)
    lines += [f"**{quote(ranged(names))}** · {text}" for text, names in alike.items()]
    rolls = {prompt.id for prompt in answers.gm_rolls(scene)} if len(theirs) > 1 else set()
    extra = [Button("Roll all", RollAll.of(scene), "main")] * (len(rolls & {each.id for each in theirs}) > 1)
    if extra := extra + [Button("Answer one by one", GmPrompts())] * bool(folded):
        rows.append(extra)
    return [Card("🎲 Waiting for an answer", "\n".join(lines), tone="warn")], rows


@dataclass(frozen=True)
class GmPrompts(Query):
    start: int = 0

    def show(self, scene: Scene, asker: Asker) -> Reply:
        require_gm(scene, asker.user)
        prompts = sorted(scene.prompts, key=lambda prompt: bool(scene.table.creatures[prompt.creature].player))
        start = self.start if self.start < len(prompts) else 0
        cards, rows = waiting(scene, prompts[start : start + 3], fold=False)
        if rest := len(prompts) - start - 3 if len(prompts) > start + 3 else 0:
            rows.append([Button(f"Next ({counted(rest, 'prompt')} left)", GmPrompts(start + 3))])
        return Reply(cards, rows, "" if prompts else "Nothing is waiting for an answer.", replaces=bool(self.start))
