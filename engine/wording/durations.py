"""How long something has left, in words."""

import math

from engine.base.text import counted, quote
from engine.derived.clocks import rounds_left
from engine.derived.secrecy import masked
from engine.derived.view import TableView
from engine.games.durations import spell
from engine.state.creature import Creature, Ends

_UNTIL = {
    "save": "save ends",
    "encounter": "until the encounter ends",
    "next_start": "until the next encounter starts",
    "short_rest": "until a short rest",
}


def lasting(degrees: int | str, until: str) -> str:
    return f"{degrees} for {until}" if until[0].isdigit() else f"{degrees} {until}"


def length(view: TableView, rounds: int) -> str:
    minute = view.rounds_per_minute
    if rounds <= 2 * minute:
        return counted(rounds, "round")
    return spell(math.ceil(rounds / minute) * 60)


def time_left(view: TableView, creature: Creature, ends: Ends) -> str:
    table = view.table
    match ends.kind:
        case "time" if table.place and not ends.place and ends.at == table.clock + 1:
            return "until the round ends"
        case "time":
            return length(view, rounds_left(view, ends))
        case "paused":
            seen = any(each.paused for each in view.sheet(creature).actives.values())  # a secret may be the cause
            return length(view, ends.at) + (", paused" if seen else "")
        case "turn_start" | "turn_end":
            who = table.creatures.get(ends.who, creature)
            whose = "their" if who.id == creature.id else f"{view.name(who)}'s"
            now = ends.kind == "turn_end" and table.turns.get(who.id, 0) >= ends.at
            text = f"until {'this' if now else f'{whose} next'} turn {ends.kind.removeprefix('turn_')}s"
            return masked(text, who, "for a moment")
        case "next_end":
            return f"until {'this' if ends.at <= table.encounters else 'the next'} encounter ends"
        case "rest":
            rest = view.game.file.rests.get("long")
            return f"until {quote(rest.name) if rest else 'a long rest'}"
    return _UNTIL[ends.kind]
