"""Starting and ending turns. The order is never stored: it is whoever has not yet acted, by place."""

from collections.abc import Iterator

from engine.rules import answers, prompts, timers
from engine.rules.actions import resolve
from engine.rules.order import end_delays, in_order
from engine.rules.play import Play
from engine.rules.triggers import can_act, fire
from engine.state.creature import Creature
from engine.state.table import Encounter


def begin_fight(play: Play, encounter: Encounter) -> None:
    encounter.begun = True
    order = in_order(play)
    first = {each.id for each in order if any(active.condition.opening_turn for active in play.sheet(each).live)}
    # Round 0 is for those who act before the fight proper. Usually that is nobody.
    encounter.acted = frozenset(each.id for each in order) - first
    advance(play, encounter)


def advance(play: Play, encounter: Encounter) -> None:
    """Start the next turn that someone can take, running those that pass by themselves on the way."""
    table = play.table
    encounter.acting, table.entered = (), ()
    if table.paused:
        encounter.turn = table.next_id()
        play.say(None, "⏸️ The next turn starts when the game is resumed.")
        return
    while any(_takes_turn(play, each) for each in _present(play)):
        waiting = [each for each in _present(play) if each.id not in encounter.acted]
        if not waiting:
            _new_round(play, encounter)
            continue
        encounter.place = min(each.place for each in waiting)
        members = [each.id for each in waiting if each.place == encounter.place]
        timers.expire(play, lambda ends: timers.reached(play, ends, turn_over=False))
        resolve(play)
        # Settled before the turn's own effects, since a turn under way never ends by itself.
        idle = [member for member in members if not _takes_turn(play, play[member])]
        encounter.acted |= set(members)
        encounter.acting = tuple(members)
        for member in members:
            _start(play, encounter, member)
            if member in idle:
                _pass(play, encounter, play[member])
        if encounter.acting:
            encounter.turn, play.turn_began = table.next_id(), True
            return
    encounter.turn = table.next_id()
    play.say(None, "⏸️ Nobody can act, so the order has stopped. `/turn start` goes on once someone can.")


def _present(play: Play) -> Iterator[Creature]:
    return (each for each in play.table.creatures.values() if each.presence == "here")


def _takes_turn(play: Play, creature: Creature) -> bool:
    return not creature.hidden and can_act(play.public, creature)


def _new_round(play: Play, encounter: Encounter) -> None:
    if encounter.round:
        play.table.clock += 1
    encounter.round += 1
    encounter.acted, encounter.delayed, encounter.place = frozenset(), frozenset(), ()
    end_delays(play)
    timers.expire(play, lambda ends: timers.reached(play, ends, turn_over=False))
    resolve(play)
    play.say(None, f"**Round {encounter.round}**")


def _start(play: Play, encounter: Encounter, member: int) -> None:
    play.asked |= {prompt.id: None for prompt in play.table.prompts if prompt.creature == member}
    if member in encounter.delayed:
        encounter.delayed -= {member}
        return
    if encounter.used:
        encounter.used = frozenset(each for each in encounter.used if not each.startswith(f"{member} "))
    turn = play.table.turns[member] = play.table.turns.get(member, 0) + 1
    timers.expire(play, lambda ends: ends.who == member and ends.kind == "turn_start" and ends.at <= turn)
    resolve(play)
    for active in play.sheet(play[member]).live:
        prompts.ask_stats(play, play[member], active)
    fire(play, play[member], "turn_start")
    resolve(play)


def _pass(play: Play, encounter: Encounter, creature: Creature) -> None:
    if creature.hidden and can_act(play, creature):
        play.say(creature, "🔒 takes its hidden turn now")
        play.hidden_turns.append(creature.id)
    else:
        play.say(creature, "turn passes")
    finish(play, encounter, creature.id)


def finish(play: Play, encounter: Encounter, member: int) -> None:
    """One creature's turn ends: damage, then repeat Tests, then durations."""
    turn = play.table.turns.get(member, 0)
    if member in encounter.delayed:
        encounter.delayed, encounter.acted = encounter.delayed - {member}, encounter.acted | {member}
    due = (each for each in play.table.prompts if each.creature == member and each.due <= turn)
    answers.lapse(play, [each for each in due if each.id not in play.offered])
    fire(play, play[member], "turn_end")
    resolve(play)
    if can_act(play, play[member]):
        prompts.offer_repeats(play, play[member])
    encounter.acting = tuple(each for each in encounter.acting if each != member)
    over = not encounter.acting
    timers.expire(
        play,
        lambda ends: (
            (ends.who == member and ends.kind == "turn_end" and ends.at <= turn)
            or (over and timers.reached(play, ends, turn_over=True))
        ),
    )
    resolve(play)
    answers.auto_roll(play)


def step_out(play: Play, members: set[int]) -> None:
    """Take creatures out of the turn under way, and hand it on if nobody is left in it."""
    encounter = play.table.encounter
    if encounter and not members.isdisjoint(encounter.acting):
        encounter.acting = tuple(each for each in encounter.acting if each not in members)
        if not encounter.acting:
            advance(play, encounter)
