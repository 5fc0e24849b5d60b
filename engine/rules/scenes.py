"""What happens between fights: an encounter's end, leaving the table, rests and the passing of time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.games.gamefile import RestKind
from engine.rules import answers, timers
from engine.rules.actions import resolve
from engine.rules.play import Play, Step
from engine.rules.prompts import withdraw
from engine.rules.scene import Scene
from engine.rules.scope import QUIET
from engine.rules.settle import without
from engine.rules.sheet import Active
from engine.rules.triggers import always, fire
from engine.state.creature import Creature, Effect, Ends
from engine.state.table import Encounter, Rested


def leave(play: Play, leaving: Sequence[Creature]) -> None:
    """Remove creatures. What they caused keeps their name, and what waited for their turn waits for their place."""
    table, gone = play.table, {creature.id: creature for creature in leaving}
    acted = table.encounter.acted if table.encounter else frozenset()

    def unhooked(ends: Ends) -> Ends:
        if not (who := gone.get(ends.who)):
            return ends
        to_come = ends.at > table.turns.get(who.id, 0)
        later = to_come and (who.id in acted or not who.place)
        return Ends("time", table.clock + later, who.place, late=ends.kind == "turn_end")

    timers.retime(play, unhooked)
    withdraw(play, lambda prompt: prompt.creature in gone)
    for id_ in gone:
        del table.creatures[id_]
        table.turns.pop(id_, None)
    table.blows = {id_: blow for id_, blow in table.blows.items() if id_ not in gone}
    if table.encounter:
        table.encounter.acted -= frozenset(gone)
        table.encounter.delayed -= frozenset(gone)
    for creature in list(table.creatures.values()):
        effects = tuple(_orphaned(effect, gone) for effect in creature.effects)
        if effects != creature.effects:
            table.creatures[creature.id] = replace(creature, effects=effects)
    play.loose = True
    resolve(play)


def _orphaned(effect: Effect, gone: Mapping[int, Creature]) -> Effect:
    if effect.held:
        effect = replace(effect, held=replace(effect.held, effect=_orphaned(effect.held.effect, gone)))
    source = gone.get(effect.source)
    return replace(effect, origin="something unseen" if source.hidden else source.name) if source else effect


def open_encounter(play: Play, stakes: str) -> None:
    table = play.table
    table.encounters += 1
    table.encounter, table.rested, table.paused = Encounter(stakes), None, False
    timers.expire(play, lambda ends: ends.kind == "next_start")
    resolve(play)
    for id_ in list(table.creatures):
        fire(play, play[id_], "encounter_start")
        resolve(play)


def end_encounter(play: Play) -> None:
    table = play.table
    answers.lapse_all(play)
    table.entered = ()
    timers.retime(play, lambda ends: timers.off_the_order(play, ends))
    table.encounter, table.rested = None, None
    for creature in list(table.creatures.values()):
        table.creatures[creature.id] = replace(creature, initiative=None, place=(), usual_place=())
    leave(play, [creature for creature in table.creatures.values() if not creature.party])
    if play.game.file.ends_with_encounter:
        for creature in list(table.creatures.values()):
            without(play, creature, creature.effects, triggers=False)
    timers.expire(play, lambda ends: ends.kind == "next_end" and ends.at <= table.encounters)
    end_scene(play, list(table.creatures))


def end_scene(play: Play, creatures: Sequence[int]) -> None:
    timers.expire(play, lambda ends: ends.kind == "encounter", [play[id_] for id_ in creatures])
    resolve(play)
    for id_ in creatures:
        if positions := [each for each in play[id_].effects if play.game.condition(each.condition).position]:
            without(play, play[id_], positions)
        fire(play, play[id_], "scene_end")
        resolve(play)


def dangers(scene: Scene, treated: Sequence[str] = ()) -> list[tuple[Creature, Active]]:
    """What would go on doing harm, if the time that is about to pass were played in turns."""
    return [
        (creature, active)
        for creature in scene.creatures
        for active in scene.sheet(creature).live
        if active.condition.harms and active.condition.key not in treated and not scene.sheet(creature).dead
    ]


def pass_time(play: Play, rounds: int) -> None:
    """Moves from one ending to the next, since one may restart another's clock."""
    table, until = play.table, play.table.clock + rounds
    if not table.encounter:
        answers.lapse_all(play)
    timers.expire(play, lambda ends: ends.kind in ("turn_start", "turn_end"))
    resolve(play)
    while table.clock < until:
        ends = (effect.ends for creature in table.creatures.values() for effect in creature.effects)
        soonest = min((each.at for each in ends if each and each.kind == "time"), default=until)
        table.clock = max(table.clock + 1, min(soonest, until))
        timers.expire(play, lambda ends: timers.reached(play, ends, turn_over=True))
        resolve(play)


def just_rested(scene: Scene, kind: RestKind) -> Rested | None:
    """The rest of this kind that some have taken, if no time has passed since."""
    rested = scene.table.rested
    return rested if rested and (rested.kind, rested.clock) == (kind, scene.table.clock) else None


def rest(play: Play, kind: RestKind, creatures: Sequence[int], *, fed: bool) -> None:
    table, rests = play.table, play.game.file.rests
    if (shared := just_rested(play, kind)) and shared.creatures.isdisjoint(creatures):
        answers.lapse(play, [each for each in play.prompts if each.creature in creatures])
    else:
        pass_time(play, rests[kind].minutes * play.rounds_per_minute)
        shared = Rested(kind, table.clock, frozenset())
    by_players = shared.by_players.union(() if play.is_gm else creatures)
    table.rested = replace(shared, creatures=shared.creatures.union(creatures), by_players=by_players)
    kinds = [*rests[kind].includes, kind]
    occasion = replace(QUIET, facts={**QUIET.facts, "fed": fed} | {f"rest:{each}": True for each in kinds})
    over = {"long": ("rest", "short_rest"), "short": ("short_rest",), "breath": ()}[kind]
    for id_ in creatures:
        if play.sheet(play[id_]).dead:
            play.say(play[id_], "is dead, and gets nothing from it")
            continue
        fire(play, play[id_], "rest", occasion)
        resolve(play)
        # Maximum HP comes back before the healing does.
        timers.expire(play, lambda ends: ends.kind in over, [play[id_]])
        resolve(play)
        for each in kinds:
            play.queue.append(Step(id_, always(play), rests[each].do, occasion, secret=False))
            resolve(play)
        end_scene(play, [id_])
