"""Starting durations, and ending those that have run out."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

from engine.games.durations import Span
from engine.rules.play import Play
from engine.rules.scene import Scene
from engine.rules.settle import without
from engine.rules.triggers import fire
from engine.rules.wording import rounds_left
from engine.state.creature import Creature, Ends

# Only for comparing durations of different kinds.
_LIKELY_MINUTES = {"save": 2, "encounter": 5, "next_start": 10, "next_end": 15, "short_rest": 120, "rest": 720}


def in_rounds(scene: Scene, span: Span) -> int:
    return span.rounds + math.ceil(span.seconds * scene.rounds_per_minute / 60)


def start(scene: Scene, span: Span, who: int) -> Ends | None:
    """`who` is the creature whose turn the span names, or 0 if there is none to name."""
    table = scene.table
    match span.kind:
        case "never":
            return None
        case "time" | "full_round":
            rounds = in_rounds(scene, span)
            return Ends("time", table.clock + rounds, table.place, length=rounds, late=span.kind == "full_round")
        case "round_end":
            return Ends("time", table.clock + span.rounds)
        case "this_turn" | "turn_end" | "turn_start":
            if who not in table.creatures:
                return Ends("time", table.clock + 1)
            under_way = table.encounter and (who in table.acting or who in table.encounter.delayed)
            turn = table.turns.get(who, 0) + (0 if span.kind == "this_turn" and under_way else 1)
            return Ends("turn_start" if span.kind == "turn_start" else "turn_end", turn, who=who)
        case "next_end":
            return Ends("next_end", table.encounters + 1)
        case kind:
            return Ends(kind)


def restarted(scene: Scene, ends: Ends | None, newest: Ends | None, usual: Span) -> Ends | None:
    """Timed Degrees start again when one is added: for the usual time at most, and never for less than was left."""
    if not ends or ends.kind != "time" or not ends.length:
        return ends
    most = in_rounds(scene, usual) or ends.length
    rounds = min(max(ends.length, newest.length if newest else 0), most)
    again = replace(ends, at=scene.table.clock + rounds, place=scene.table.place, length=rounds)
    return ends if outlasts(scene, ends, again) else again


def outlasts(scene: Scene, old: Ends | None, new: Ends | None) -> bool:
    if old is None or new is None:
        return old is None
    if old.kind == new.kind == "time":
        return (old.at, old.place, old.late) > (new.at, new.place, new.late)
    return _likely_rounds(scene, old) > _likely_rounds(scene, new)


def _likely_rounds(scene: Scene, ends: Ends) -> int:
    if ends.kind in _LIKELY_MINUTES:
        return _LIKELY_MINUTES[ends.kind] * scene.rounds_per_minute
    return rounds_left(scene, ends) if ends.kind == "time" else 1


def expire(play: Play, due: Callable[[Ends], bool], among: Iterable[Creature] | None = None) -> None:
    for creature in list(play.table.creatures.values() if among is None else among):
        if over := [effect for effect in creature.effects if effect.ends and due(effect.ends)]:
            old = play.sheet(creature).actives
            after = without(play, creature, over)
            new = play.sheet(after).actives
            fire(play, after, "expired", among=[active for key, active in old.items() if key not in new])


def reached(scene: Scene, ends: Ends, *, turn_over: bool) -> bool:
    if ends.kind != "time":
        return False
    end, now = (ends.at, ends.place), (scene.table.clock, scene.table.place)
    return end < now or (end == now and (turn_over or not ends.late))


def retime(play: Play, change: Callable[[Ends], Ends]) -> None:
    """Restate durations without announcing anything."""
    for creature in list(play.table.creatures.values()):
        effects = tuple(replace(each, ends=change(each.ends)) if each.ends else each for each in creature.effects)
        if effects != creature.effects:
            play.table.creatures[creature.id] = replace(creature, effects=effects)


def off_the_order(scene: Scene, ends: Ends) -> Ends:
    """When a fight ends its places go, and what is left is whole rounds."""
    if ends.kind != "time":
        return ends
    return Ends("time", scene.table.clock + rounds_left(scene, ends), length=ends.length)
