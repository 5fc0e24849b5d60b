"""Showing and rolling a check in each case that its unknown facts allow."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from engine.base.errors import Refusal
from engine.base.text import capitalised, quote, signed
from engine.derived.checks import Check
from engine.derived.modifiers import Net, counting, open_doubts
from engine.derived.secrecy import GM_ALONE
from engine.replies.reply import Card
from engine.rules.draft import Draft
from engine.rules.rolling import tell_roll, throw, throw_extras
from engine.state.creature import Creature
from engine.wording.rolls import edge_word, part_words, summary

Judge = Callable[[Net, Sequence[int]], str | None]


def check_card(
    title: str, check: Check, *, named: bool, more: dict[str, list[str]] | None = None, most: int | None = None
) -> Card:
    """The net roll in each case, then its reasons. `named` says whose condition each reason is."""
    answers = []
    for words, way in cases(check).items():
        total = summary(check.view, check.net(way))
        answers.append(f"{capitalised(words)}: **{total}**" if words else f"### {total}")
    if most and answers[most:]:
        sure = replace(check, parts=[part for part in check.parts if not part.doubts])
        answers = [f"**{summary(check.view, sure.net({}))}**, and whichever of these hold:"]
    reasons, notes = [f"• {quote(name)}: **{signed(number)}**" for name, number in check.numbers], []
    if check.edge:
        reasons.append(f"• **{edge_word(check.view, check.edge)}**")
    for part in counting(check.parts):
        name = f"{quote(part.scope.creature.name)}'s {part.name}" if named else part.name
        if part.modifier.only_notes:
            notes.append(f"• {name}: {part_words(part)}{part.proviso}")
        else:
            reasons.append(f"• {name}: **{part_words(part)}**{part.proviso}")
    fields = {"Why": reasons, **(more or {}), "Remember": notes}
    shown = [(name, "\n".join(dict.fromkeys(lines))) for name, lines in fields.items() if lines]
    return Card(title, "\n".join(answers), shown, "info")


def cases(check: Check) -> dict[str, dict[str, bool]]:
    """The facts to show a roll under, by their words: each mix of the open ones, then each exception to a usual one."""
    found: dict[str, dict[str, bool]] = {}
    for _, way in check.ways(check.usual):
        found.setdefault(_words_needed(check, way), way)
    usual = [*found.items()]
    for doubt in (each for each in open_doubts(check.parts, {}) if each.usually is not None):
        for words, way in usual:
            if check.net(unusual := way | {doubt.key: not doubt.usually}) != check.net(way):
                found[_joined(words, doubt.words(not doubt.usually))] = unusual
                break
    return found


def _words_needed(check: Check, way: dict[str, bool]) -> str:
    """Leaves out each fact that makes no difference, given the rest."""
    needed, every = check.deciding(check.usual), [each for _, each in check.ways(check.usual)]
    for doubt in reversed([*needed]):
        rest = [each for each in needed if each is not doubt]
        alike = (other for other in every if all(other[each.key] == way[each.key] for each in rest))
        if all(check.net(other) == check.net(way) for other in alike):
            needed = rest
    return _joined(*(doubt.words(way[doubt.key]) for doubt in needed))


def _joined(*words: str) -> str:
    return ", ".join(filter(None, words))


def roll_each_case(
    draft: Draft, creature: Creature, head: str, dice: str, checks: list[Check], judge: Judge | None = None
) -> None:
    """Throw the dice once, and tell what they come to in each case. `checks` are the players' and the true one."""
    if not dice:
        raise Refusal(
            f"I don't know the dice for that in {quote(draft.game.name)}. Roll them yourself, or with `/roll`."
        )
    seen, true = (
        replace(check, parts=[part for part in check.parts if not part.modifier.only_notes]) for check in checks
    )
    public = cases(seen)
    every = public | {words: way for words, way in cases(true).items() if words not in public}
    faces = throw(draft, creature, dice, [check.net(way) for check in (seen, true) for way in every.values()])
    extras = throw_extras(draft, creature, [*seen.parts, *true.parts])
    seen, true = replace(seen, extras=extras), replace(true, extras=extras)
    for words, way in every.items():
        shown = seen if words in public else true
        total = shown.net(way)
        with draft.about(draft.subject if words in public else GM_ALONE):
            if words and (total.fails or "forbid" in total.results):
                draft.say(creature, f"{words}: **{summary(draft, total)}**")
            else:
                outcome = judge(true.net(way), faces) if judge else None
                tell_roll(draft, creature.id, _joined(head, words), dice, (shown, true), way, faces, outcome)
