"""One creature's card, and lists of many."""

import itertools
import math
from collections.abc import Iterable, Sequence

from engine.base.text import quote, ranged, shorten
from engine.rules.order import in_order
from engine.rules.scene import Scene
from engine.rules.sheet import Active
from engine.rules.totals import totals
from engine.rules.triggers import can_act
from engine.rules.wording import brief, card_lines
from engine.state.creature import Creature
from engine.views.reply import Card, Tone

_SQUARES = {"good": "🟩", "warn": "🟨", "bad": "🟥"}


def _share(scene: Scene, creature: Creature) -> float:
    """How full its bar is. A band's bar says no more than the band does."""
    share = min(1, creature.hp / max(1, scene.sheet(creature).max_hp))
    if scene.secrets or not scene.banded(creature) or share in (0, 1):
        return share
    return 0.75 if share > 0.5 else 0.5 if share > 0.25 else 0.2


def _tone(share: float) -> Tone:
    return "good" if share > 0.5 else "warn" if share > 0.25 else "bad"


def _bar(share: float, width: int, full: str, empty: str) -> str:
    filled = width if share == 1 else min(width - 1, math.ceil(share * width))
    return full * filled + empty * (width - filled)


def hp_words(scene: Scene, creature: Creature) -> str:
    if creature.max_hp is None:
        return ""
    if scene.banded(creature) and not scene.secrets:
        return scene.band(creature)
    return f"HP {creature.hp}/{scene.sheet(creature).max_hp}" + f" +{creature.temp} temp" * bool(creature.temp)


def _tags(creature: Creature) -> list[str]:
    where = {"here": "delayed" if creature.usual_place else "", "away": "away", "reserve": "in reserve"}
    return [*filter(None, ["🔒 hidden" if creature.hidden else "", where[creature.presence]])]


def _fallen(scene: Scene, creature: Creature) -> bool:
    """One of the GM's creatures that is out of the fight. What follows from that is left to its /status."""
    return not creature.player and not can_act(scene, creature)


def _listed(scene: Scene, creature: Creature, *, whole: bool = False) -> list[Active]:
    actives = scene.sheet(creature).conditions
    return actives if whole or not _fallen(scene, creature) else [active for active in actives if active.stored]


def _effects(scene: Scene, creature: Creature, *, whole: bool = False) -> str:
    moot = scene.sheet(creature).dead or (not whole and _fallen(scene, creature))
    return "" if moot else totals(scene, creature)


def _fields(scene: Scene, creature: Creature, *, whole: bool) -> list[tuple[str, str]]:
    conditions = "\n".join(card_lines(scene, creature, _listed(scene, creature, whole=whole)))
    effects = _effects(scene, creature, whole=whole)
    return [(name, value) for name, value in (("Conditions", conditions), ("Effects", effects)) if value]


def card(scene: Scene, creature: Creature, *, whole: bool = False) -> Card:
    title = " · ".join(filter(None, [quote(creature.name), hp_words(scene, creature), *_tags(creature)]))
    if creature.max_hp is None:
        return Card(title, fields=_fields(scene, creature, whole=whole))
    share = _share(scene, creature)
    return Card(
        title, _bar(share, 10, _SQUARES[_tone(share)], "⬛"), _fields(scene, creature, whole=whole), _tone(share)
    )


def cards(scene: Scene, creatures: Sequence[Creature]) -> list[Card]:
    """A card each for a few. Many make one list, with the penalties that any of them share."""
    if len(creatures) <= 2:
        return [card(scene, creature) for creature in creatures]
    alike: dict[tuple[object, ...], list[Creature]] = {}
    for creature in creatures:
        kind = (
            _conditions(scene, creature),
            *(each.source for each in creature.effects if scene.secrets or not each.secret),
        )
        alike.setdefault((*kind, bool(creature.player), *creature.stats.items()), []).append(creature)
    fields = [
        (f"Effects: {shorten(quote(ranged([each.name for each in same])), 200)}", effects)
        for same in alike.values()
        if len(alike) <= 6 and (effects := _effects(scene, same[0]))
    ]
    footer = "/status shows anyone's penalties." * (len(alike) > 6)
    return [Card(text="\n".join(lines(scene, creatures)), fields=fields, footer=footer)]


def _conditions(scene: Scene, creature: Creature) -> str:
    key = ("conditions", scene.game, scene.secrets)
    if key not in creature.memo:
        actives = _listed(scene, creature)
        # Each application of a separate condition does its own harm, so each is listed.
        briefs = {each.key if each.condition.stacking == "separate" else brief(each): brief(each) for each in actives}
        creature.memo[key] = ", ".join(briefs.values())
    text: str = creature.memo[key]
    return text


def lines(scene: Scene, creatures: Iterable[Creature], lead: str = "", *, conditions: bool = True) -> list[str]:
    """A line each, with alike creatures folded into one."""
    alike: dict[str, list[str]] = {}
    for creature in creatures:
        bar = (
            ""
            if creature.max_hp is None
            else f"{_bar(_share(scene, creature), 5, '▰', '▱')} {hp_words(scene, creature)}"
        )
        text = " · ".join(filter(None, [bar, *_tags(creature), _conditions(scene, creature) * conditions]))
        alike.setdefault(text, []).append(creature.name)
    return [f"{lead}**{quote(ranged(names))}** {text}".rstrip() for text, names in alike.items()]


def order_lines(scene: Scene) -> list[str]:
    """The initiative order, then the fallen, then those who are not in play."""
    ordered, acting = in_order(scene), scene.table.acting
    fallen = [each for each in ordered if _fallen(scene, each) and each.id not in acting]
    gone = {each.id for each in fallen}
    found = []
    slots = itertools.groupby(
        (each for each in ordered if each.id not in gone),
        key=lambda each: (each.initiative, each.group, each.id in acting, each.player if not each.group else 0),
    )
    for (initiative, group, now, _), members in slots:
        lead = f"{'▶️' if now else '▫️'} `{'–' if initiative is None else initiative:>2}` "
        if group:
            found += [f"{lead}__{quote(group)}__", *lines(scene, members, "╰ ")]
        else:
            found += lines(scene, members, lead)
    if fallen:
        actives = (active for each in fallen for active in _listed(scene, each))
        conditions = ", ".join(dict.fromkeys(quote(active.name) for active in actives))
        found.append(
            f"💀 Down: **{quote(ranged([each.name for each in fallen]))}**{f' · {conditions}' * bool(conditions)}"
        )
    return found + lines(scene, (each for each in scene.creatures if each.presence != "here"), "💺 ")


def whose_turn(scene: Scene) -> str:
    acting = scene.public.acting
    return shorten(
        quote(acting[0].group if acting[1:] and acting[0].group else ranged([each.name for each in acting])), 150
    )


def turn_name(scene: Scene) -> str:
    name = whose_turn(scene)
    plural = name.endswith("s") and scene.public.acting[1:]
    return f"**{name}**' turn" if plural else f"**{name}**'s turn"


def round_name(scene: Scene) -> str:
    encounter = scene.table.encounter
    return f"Round {encounter.round}" if encounter and encounter.round else "Surprise turn"


def order_card(scene: Scene) -> Card:
    table, encounter = scene.table, scene.table.encounter
    if not encounter:
        title = "Between encounters"
    elif not encounter.begun:
        title = "Getting ready"
    else:
        title = f"{round_name(scene)} · " + (turn_name(scene) if encounter.acting else "nobody can act")
    text = "\n".join(order_lines(scene)) or "Nobody is here yet."
    waiting = [each.name for each in in_order(scene) if not each.place] if encounter else []
    footer = " · ".join(filter(None, [scene.game.name, encounter.stakes if encounter else ""]))
    fields = [("No initiative yet", quote(ranged(waiting)))] if waiting else []
    return Card(f"{'⏸️ Paused ·' if table.paused else '⚔️'} {title}", text, fields, "turn", footer)
