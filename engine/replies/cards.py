"""One creature's card, and lists of many."""

import math
from collections.abc import Iterable, Sequence
from typing import cast

from engine.base.text import quote, ranged, shorten
from engine.derived.allowances import can_spend
from engine.derived.memo import memoised
from engine.derived.sheet import Active
from engine.derived.view import TableView, band_of, fallen
from engine.replies.reply import Card
from engine.state.creature import Creature
from engine.wording.attacks import attack_words
from engine.wording.conditions import brief, card_lines, peril
from engine.wording.supplies import all_left, supply_lines
from engine.wording.totals import net_totals, totals

_SQUARES = {"good": "🟩", "warn": "🟨", "bad": "🟥"}


def _share(view: TableView, creature: Creature) -> float:
    """How full its bar is. A band's bar says no more than the band does."""
    share = min(1, creature.hp / max(1, view.sheet(creature).max_hp))
    return share if view.exact(creature) else band_of(share).shown


def _bar(share: float, width: int, full: str, empty: str) -> str:
    filled = width if share == 1 else min(width - 1, math.ceil(share * width))
    return full * filled + empty * (width - filled)


def hp_words(view: TableView, creature: Creature) -> str:
    if creature.max_hp is None:
        return ""
    if not view.exact(creature):
        return view.band(creature).word
    return f"HP {creature.hp}/{view.sheet(creature).max_hp}" + (f" +{creature.temp} temp" if creature.temp else "")


def _tags(creature: Creature) -> list[str]:
    where = {"here": "delayed" if creature.usual_place else "", "away": "away", "reserve": "in reserve"}
    return [*filter(None, ["🔒 hidden" if creature.hidden else "", where[creature.presence]])]


def listed_conditions(view: TableView, creature: Creature) -> list[Active]:
    """Those that still matter. Its /status has them all."""
    sheet = view.sheet(creature)
    if sheet.dead:
        return [active for active in sheet.live if active.condition.dead]
    return [active for active in sheet.conditions if active.stored] if fallen(view, creature) else sheet.conditions


def _effects(view: TableView, creature: Creature, *, whole: bool = False) -> str:
    sheet = view.sheet(creature)
    if whole:
        attacks = [f"⚔️ {attack_words(view, each)}" for each in creature.attacks if view.exact(creature)]
        return (
            ""
            if sheet.dead
            else "\n".join(filter(None, [*supply_lines(view, creature), totals(view, creature), *attacks]))
        )
    if sheet.out or fallen(view, creature):
        return ""
    return net_totals(view, creature, helpless=creature.down and any(each.condition.cannot_act for each in sheet.live))


def _condition_lines(view: TableView, creature: Creature, *, whole: bool) -> str:
    if whole or not (creature.down or view.sheet(creature).dead or fallen(view, creature)):
        return _every_condition(view, creature, folded=not whole)
    actives = listed_conditions(view, creature)
    if creature.down:
        # That they are at 0 HP comes first, and makes the stages on the way there old news.
        actives = sorted((each for each in actives if not each.condition.hp), key=lambda each: each.condition.hp != 0)
    return "\n".join(card_lines(view, creature, actives, folded=True))


@memoised
def _every_condition(view: TableView, creature: Creature, *, folded: bool) -> str:
    return "\n".join(card_lines(view, creature, view.sheet(creature).conditions, folded=folded))


def _fields(view: TableView, creature: Creature, *, whole: bool) -> list[tuple[str, str]]:
    conditions, effects = _condition_lines(view, creature, whole=whole), _effects(view, creature, whole=whole)
    return [(name, value) for name, value in (("Conditions", conditions), ("Effects", effects)) if value]


def card(view: TableView, creature: Creature, *, whole: bool = False) -> Card:
    """What its owner must know now; or the `whole` of it, with every reason."""
    title = " · ".join(filter(None, [quote(creature.name), hp_words(view, creature), *_tags(creature)]))
    left = "" if whole else _left(view, creature)
    if creature.max_hp is None:
        return Card(title, left, _fields(view, creature, whole=whole))
    share = _share(view, creature)
    dying = creature.down and creature.party and not (whole or creature.summoned or view.sheet(creature).out)
    bar = (peril(view, creature) if dying else "") or _bar(share, 10, _SQUARES[band_of(share).tone], "⬛")
    return Card(title, f"{bar}\n{left}".rstrip(), _fields(view, creature, whole=whole), band_of(share).tone)


def _left(view: TableView, creature: Creature) -> str:
    return all_left(view, creature) if can_spend(view, creature) else ""


def cards(view: TableView, creatures: Sequence[Creature]) -> list[Card]:
    """A card each for a few. Many make one list, with the penalties that any of them share."""
    if len(creatures) <= 2:
        return [card(view, creature) for creature in creatures]
    alike: dict[tuple[object, ...], list[Creature]] = {}
    for creature in creatures:
        kind = (_conditions(view, creature), *(each.source for each in creature.effects if view.sees(each)))
        alike.setdefault((*kind, creature.character, *creature.stats.items()), []).append(creature)
    fields = [
        (f"Effects: {shorten(quote(ranged([each.name for each in same])), 200)}", effects)
        for same in alike.values()
        if len(alike) <= 6 and (effects := _effects(view, same[0]))
    ]
    footer = "/status shows anyone's penalties." if len(alike) > 6 else ""
    spending: dict[str, list[str]] = {}
    for creature in creatures:
        spending.setdefault(_left(view, creature), []).append(creature.name)
    left = [f"{quote(ranged(names))}: {text}" for text, names in spending.items() if text]
    return [Card(text="\n".join([*lines(view, creatures), *left]), fields=fields, footer=footer)]


def _conditions(view: TableView, creature: Creature) -> str:
    key = ("conditions", view.game, view.secrets)
    if key not in creature.memo:
        actives = listed_conditions(view, creature)
        # Each application of a separate condition does its own harm, so each is listed.
        briefs = {each.key if each.condition.stacking == "separate" else brief(each): brief(each) for each in actives}
        creature.memo[key] = ", ".join(briefs.values())
    return cast(str, creature.memo[key])


def lines(view: TableView, creatures: Iterable[Creature], lead: str = "", *, conditions: bool = True) -> list[str]:
    """A line each, with alike creatures folded into one."""
    alike: dict[str, list[str]] = {}
    for creature in creatures:
        bar = (
            "" if creature.max_hp is None else f"{_bar(_share(view, creature), 5, '▰', '▱')} {hp_words(view, creature)}"
        )
        text = " · ".join(filter(None, [bar, *_tags(creature), _conditions(view, creature) if conditions else ""]))
        alike.setdefault(text, []).append(creature.name)
    return [f"{lead}**{quote(ranged(names))}** {text}".rstrip() for text, names in alike.items()]


def with_time_left(view: TableView, creature: Creature) -> list[str]:
    actives = view.sheet(creature).conditions
    return [*lines(view, [creature], conditions=False), *(f"╰ {line}" for line in card_lines(view, creature, actives))]
