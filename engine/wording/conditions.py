"""A condition's line, in words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.base.text import listed, quote
from engine.derived.scope import QUIET, Scope
from engine.derived.secrecy import locked
from engine.derived.sheet import Active, lone, newest_test, strength
from engine.derived.stats import stat
from engine.derived.view import TableView
from engine.games.condition import Condition
from engine.state.creature import Creature, Effect
from engine.wording.durations import lasting, time_left
from engine.wording.rolls import name_test

_FURTHEST = 21  # a count further than this from its limit is no news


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
    return locked(text, active)


def describe(view: TableView, creature: Creature, active: Active, aside: str = "") -> str:
    """Its whole line on a creature's card. `aside` says what has just happened to it."""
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
    parts += [*_terms(view, creature, first), *(_also(view, creature, each, active) for each in others)]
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


def _terms(view: TableView, creature: Creature, active: Active) -> Iterator[str]:
    """Where it is from, how long it lasts, and how to be rid of it."""
    condition, lead = active.condition, active.lead
    if lead.held:
        yield f"then {brief(lone(view.game, lead.held.effect))}"
    if lead.count:
        successes = condition.repeat.successes if condition.repeat else 1
        yield f"{lead.count}/{successes} successes" if successes > 1 else f"{lead.count}/{active.value} so far"
    if (active.sources or any(part.origin for part in active.parts)) and (
        names := Scope(view, creature, active).source_names()
    ):
        yield f"{quote(condition.source_word)} {names}" + (" (Concentration)" if lead.concentration else "")
    if active.causes:
        yield f"{'also from' if active.stored else 'from'} {quote(listed(active.causes))}"
    yield _lasts(view, creature, active)
    if test := newest_test(active):
        yield name_test(view, test)
    yield from dict.fromkeys(quote(effect.note) for effect in active.stored)
    if active.secret:
        yield "🔒 secret"
    elif condition.adds and (secret := sum(part.value for part in active.parts if part.secret)):
        yield f"🔒 {secret} secret"


def _also(view: TableView, creature: Creature, other: Active, first: Active) -> str:
    """A further application, on the first one's line."""
    lead = other.lead
    differs = (label(other), detail(other)) != (label(first), detail(first))
    what = (
        f"{quote(lead.dice) or lead.value or quote(other.name)}{detail(other) if lead.form else ''}" if differs else ""
    )
    lasts = _lasts(view, creature, other)
    timed = {lasts: f"for {lasts}"} if lasts[:1].isdigit() else {}
    terms = [*filter(None, [what, *(timed.get(each, each) for each in _terms(view, creature, other))])]
    if (repeat := other.condition.repeat) and repeat.fixed and (test := newest_test(first)):
        terms = [each for each in terms if each != name_test(view, test)]  # one roll ends them all
    # Having no end is news only beside one that has an end. Both may well wear off by a rule.
    endless = other.stored and not lead.ends and (first.lead.ends or not terms)
    return f"also {', '.join([*terms, 'until removed'] if endless else terms)}"


def card_lines(view: TableView, creature: Creature, actives: Sequence[Active], *, folded: bool = False) -> list[str]:
    """A line for each condition, however many sources keep it up. Those that others bring may be `folded` into them."""
    lines: dict[object, str] = {}
    brought = _brought(actives) if folded else {}
    implied = {each.key for group in brought.values() for each in group}
    for active in (each for each in actives if each.key not in implied):
        sourced = active.condition.stacking == "source"
        same = (label(active), detail(active), active.suppressed_by) if sourced else active.key
        if same in lines:
            lines[same] += "".join(f" · {_also(view, creature, each, active)}" for each in _applications(active))
        else:
            lines[same] = describe(view, creature, active)
        if active.key in brought:
            lines[same] += f" · with {', '.join(map(brief, brought[active.key]))}"
    return [*lines.values()]


def _brought(actives: Sequence[Active]) -> dict[str, list[Active]]:
    """By the key of the line that each goes on: that of the first cause that has a line of its own."""
    named, found = {each.condition.name: each for each in actives}, dict[str, list[Active]]()
    for active in actives:
        root = active
        for _ in actives:
            if root.stored or not (cause := next(filter(None, map(named.get, root.causes)), None)):
                break
            root = cause
        if root is not active and (root.stored or not root.causes):
            found.setdefault(root.key, []).append(active)
    return found


def peril(view: TableView, creature: Creature) -> str:
    """How near someone at 0 HP is to the fate that being there counts toward."""
    game, sheet = view.game, view.sheet(creature)
    states = [each.condition for each in sheet.live if each.condition.hp == 0 or each.condition.urgent]
    worse = (action for state in states for each in state.triggers for action in (*each.do, *each.failed))
    for key in dict.fromkeys([*(each.key for each in states), *(action.apply for action in worse)]):
        count = game.condition(key or "")
        active = next(iter(sheet.of(count.key)), None) or lone(game, Effect(count.key))
        spare = (count.value and stat(view, creature, count.value.ignores or "")) or 0
        for more in range(1, _FURTHEST) if count.value else ():
            if fate := _fate(Scope(view, creature, replace(active, total=active.total + more, ignored=spare), QUIET)):
                if " " not in count.name:  # a state, such as Dying, and not something that is counted
                    return f"☠️ {quote(fate.name)} at {quote(count.name)} {active.total + more}: **{more} more**"
                name = count.name.removesuffix("s") if more == 1 else count.name
                return f"☠️ **{more} more {quote(name)}** and they are {quote(fate.name)}"
    return ""


def _fate(scope: Scope) -> Condition | None:
    rising = (
        each for each in scope.active.condition.triggers if "raised" in each.on and each.reaches(scope.active.value)
    )
    applied = (action.apply for each in rising if scope.doubts(each.when) == () for action in each.do if action.apply)
    return next((each for each in map(scope.view.game.condition, applied) if each.fateful), None)


def _lasts(view: TableView, creature: Creature, active: Active) -> str:
    shares: dict[str, int] = {}
    for effect in active.stored:
        until = time_left(view, creature, effect.ends) if effect.ends else ""
        shares[until] = shares.get(until, 0) + effect.value
    if len(shares) > 1 and active.condition.adds:
        return ", ".join(lasting(value, until or "until removed") for until, value in shares.items())
    return ", ".join(filter(None, shares))
