"""How a condition, a duration and a Test are put into words."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.base.text import counted, listed, quote
from engine.base.veil import veil
from engine.games.durations import spell
from engine.rules.clocks import rounds_left
from engine.rules.scene import Scene
from engine.rules.scope import Scope
from engine.rules.sheet import Active, lone, strength
from engine.state.creature import Creature, Ends, Test

_UNTIL = {
    "save": "save ends",
    "encounter": "until the encounter ends",
    "next_start": "until the next encounter starts",
    "short_rest": "until a short rest",
}


def label(active: Active) -> str:
    """Its name and value, as plain text."""
    value = active.lead.dice or active.total
    return f"{active.name} {value}" if value else active.name


def detail(active: Active) -> str:
    words = [*filter(None, [active.lead.form.title()]), *active.types]
    return f" ({quote(', '.join(words))})" if words else ""


def brief(active: Active) -> str:
    """For a list of many."""
    text = quote(label(active)) + detail(active)
    if active.suppressed_by:
        text = f"~~{text}~~ (suppressed by {quote(active.suppressed_by)})"
    return f"{text} 🔒" if active.secret else text


def describe(scene: Scene, creature: Creature, active: Active, aside: str = "") -> str:
    """Its whole line on a creature's card. `aside` says what has just happened to it."""
    if aside or active.sources or any(effect.ends for effect in active.stored):
        return _describe(scene, creature, active, aside)
    active.line = active.line or _describe(scene, creature, active)
    return active.line


def _describe(scene: Scene, creature: Creature, active: Active, aside: str = "") -> str:
    condition = active.condition
    head = f"{condition.emoji} **{quote(label(active))}**".lstrip() + detail(active)
    if condition.value and (pips := condition.value.pips):
        head += " " + "●" * min(active.value, pips) + "○" * (pips - active.value)
    parts = [f"{head} ({aside})" if aside else head]
    if active.suppressed_by:
        parts.append(f"suppressed by {quote(active.suppressed_by)}")
    if active.ignored:
        parts.append(f"{active.ignored} ablative")
    first, *others = _applications(active)
    parts += [*_terms(scene, creature, first), *(_also(scene, creature, each, active) for each in others)]
    return " · ".join(filter(None, parts))


def _applications(active: Active) -> list[Active]:
    """Those that are told apart on its line, strongest first. What other conditions bring goes with the first."""
    condition = active.condition
    if condition.adds or len(active.parts) == 1:
        return [active]
    own = sorted((each for each in active.stored if each is not active.lead), key=lambda x: -strength(condition, x))
    first = (part for part in active.parts if not any(part is each for each in own))
    alike = replace(active.lead, began=None)
    return [active.only(first), *(active.only([each]) for each in own if replace(each, began=None) != alike)]


def _terms(scene: Scene, creature: Creature, active: Active) -> Iterator[str]:
    """Where it is from, how long it lasts, and how to be rid of it."""
    condition, lead = active.condition, active.lead
    if lead.held:
        yield f"then {brief(lone(scene.game, lead.held.effect))}"
    if lead.count:
        successes = condition.repeat.successes if condition.repeat else 1
        yield f"{lead.count}/{successes} successes" if successes > 1 else f"{lead.count}/{active.value} so far"
    if names := Scope(scene, creature, active).source_names():
        yield f"{quote(condition.source_word)} {names}" + (" (Concentration)" if lead.concentration else "")
    if active.causes:
        yield f"{'also from' if active.stored else 'from'} {quote(listed(active.causes))}"
    yield _lasts(scene, creature, active)
    if test := newest_test(active):
        yield name_test(scene, test)
    yield from dict.fromkeys(quote(effect.note) for effect in active.stored)
    if active.secret:
        yield "🔒 secret"
    elif condition.adds and (secret := sum(part.value for part in active.parts if part.secret)):
        yield f"🔒 {secret} secret"


def _also(scene: Scene, creature: Creature, other: Active, first: Active) -> str:
    """A further application, on the first one's line."""
    lead = other.lead
    differs = (label(other), detail(other)) != (label(first), detail(first))
    what = f"{lead.dice or lead.value or quote(other.name)}{detail(other) if lead.form else ''}" if differs else ""
    lasts = _lasts(scene, creature, other)
    timed = {lasts: f"for {lasts}"} if lasts[:1].isdigit() else {}
    terms = [*filter(None, [what, *(timed.get(each, each) for each in _terms(scene, creature, other))])]
    return f"also {', '.join(terms if lead.ends or not other.stored else [*terms, 'until removed'])}"


def card_lines(scene: Scene, creature: Creature, actives: Sequence[Active]) -> list[str]:
    """A line for each condition. One that several sources keep up is still one line."""
    lines: dict[object, str] = {}
    for active in actives:
        same = brief(active).removesuffix(" 🔒") if active.condition.stacking == "source" else active.key
        if same in lines:
            lines[same] += "".join(f" · {_also(scene, creature, each, active)}" for each in _applications(active))
        else:
            lines[same] = describe(scene, creature, active)
    return [*lines.values()]


def newest_test(active: Active) -> Test | None:
    return next((effect.test for effect in reversed(active.stored) if effect.test), None)


def name_test(scene: Scene, test: Test) -> str:
    words = scene.game.words
    if test.tg is None:
        return quote(test.trait if test.trait == scene.game.file.tests.save else f"{test.trait} {words.test}".strip())
    return quote(f"{test.trait} {words.tg} {test.tg}".strip())


def _lasts(scene: Scene, creature: Creature, active: Active) -> str:
    shares: dict[str, int] = {}
    for effect in active.stored:
        until = time_left(scene, creature, effect.ends) if effect.ends else ""
        shares[until] = shares.get(until, 0) + effect.value
    if len(shares) > 1 and active.condition.adds:
        return ", ".join(lasting(value, until or "until removed") for until, value in shares.items())
    return ", ".join(filter(None, shares))


def lasting(degrees: int | str, until: str) -> str:
    return f"{degrees} for {until}" if until[0].isdigit() else f"{degrees} {until}"


def length(scene: Scene, rounds: int) -> str:
    minute = scene.rounds_per_minute
    if rounds <= 2 * minute:
        return counted(rounds, "round")
    return spell(math.ceil(rounds / minute) * 60)


def time_left(scene: Scene, creature: Creature, ends: Ends) -> str:
    table = scene.table
    match ends.kind:
        case "time" if table.place and not ends.place and ends.at == table.clock + 1:
            return "until the round ends"
        case "time":
            return length(scene, rounds_left(scene, ends))
        case "paused":
            return f"{length(scene, ends.at)}, paused"
        case "turn_start" | "turn_end":
            who = table.creatures.get(ends.who, creature)
            whose = "their" if who.id == creature.id else f"{scene.name(who)}'s"
            now = ends.kind == "turn_end" and table.turns.get(who.id, 0) >= ends.at
            text = f"until {'this' if now else f'{whose} next'} turn {ends.kind.removeprefix('turn_')}s"
            return veil(text, "for a moment") if who.hidden else text
        case "next_end":
            return f"until {'this' if ends.at <= table.encounters else 'the next'} encounter ends"
        case "rest":
            rest = scene.game.file.rests.get("long")
            return f"until {quote(rest.name) if rest else 'a long rest'}"
    return _UNTIL[ends.kind]


def hp_change(scene: Scene, before: Creature, after: Creature) -> str:
    exact = f"HP {before.hp} → {after.hp}" if before.hp != after.hp else f"HP stays {after.hp}"
    if before.temp != after.temp:
        exact += f", temporary HP {before.temp} → {after.temp}"
    return veil(exact, scene.band(after)) if scene.banded(after) else exact
