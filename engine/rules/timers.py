"""Starting durations, and ending those that have run out."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from engine.games.durations import Span
from engine.rules.clocks import in_rounds, rounds_left
from engine.rules.play import Play
from engine.rules.scene import Scene
from engine.rules.settle import without
from engine.rules.triggers import fire
from engine.state.creature import Creature, Ends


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
