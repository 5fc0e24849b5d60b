"""Starting and ending turns. The order is never stored: it is whoever has not yet acted, by place."""

from collections.abc import Iterator

from engine.derived.view import can_act
from engine.rules import answers, prompts, timers, volleys
from engine.rules.draft import Draft
from engine.rules.order import end_delays, in_order
from engine.rules.triggers import fire
from engine.state.creature import Creature
from engine.state.table import Encounter


def begin_fight(draft: Draft, encounter: Encounter) -> None:
    encounter.begun = True
    order = in_order(draft)
    first = {each.id for each in order if any(active.condition.opening_turn for active in draft.sheet(each).live)}
    # Round 0 is for those who act before the fight proper. Usually that is nobody.
    encounter.acted = frozenset(each.id for each in order) - first
    advance(draft, encounter)


def advance(draft: Draft, encounter: Encounter) -> None:
    """Start the next turn that someone can take, running those that pass by themselves on the way."""
    table = draft.table
    encounter.acting, table.entered = (), ()
    if table.paused:
        encounter.turn = table.next_id()
        draft.say(None, "⏸️ The next turn starts when the game is resumed.")
        return
    while any(_takes_turn(draft, each) for each in _present(draft)):
        waiting = [each for each in _present(draft) if each.id not in encounter.acted]
        if not waiting:
            _new_round(draft, encounter)
            continue
        encounter.place = min(each.place for each in waiting)
        members = [each.id for each in waiting if each.place == encounter.place]
        timers.expire(draft, lambda ends: timers.reached(draft, ends, turn_over=False))
        # Settled before the turn's own effects, since a turn under way never ends by itself.
        idle = [member for member in members if not _takes_turn(draft, draft[member])]
        encounter.acted |= set(members)
        encounter.acting = tuple(members)
        for member in members:
            _start(draft, encounter, member)
            if member in idle:
                _pass(draft, encounter, draft[member])
        if encounter.acting:
            encounter.turn, draft.turn_began = table.next_id(), True
            volleys.next_turn(draft)
            return
    encounter.turn = table.next_id()
    draft.say(None, "⏸️ Nobody can act, so the order has stopped. `/turn start` goes on once someone can.")


def _present(draft: Draft) -> Iterator[Creature]:
    return (each for each in draft.table.creatures.values() if each.presence == "here")


def _takes_turn(draft: Draft, creature: Creature) -> bool:
    return not creature.hidden and can_act(draft.public, creature)


def _new_round(draft: Draft, encounter: Encounter) -> None:
    if encounter.round:
        draft.table.clock += 1
    encounter.round += 1
    encounter.acted, encounter.delayed, encounter.place = frozenset(), frozenset(), ()
    end_delays(draft)
    timers.expire(draft, lambda ends: timers.reached(draft, ends, turn_over=False))
    draft.say(None, f"**Round {encounter.round}**")


def _start(draft: Draft, encounter: Encounter, member: int) -> None:
    draft.asked |= {prompt.id: None for prompt in draft.table.prompts if prompt.creature == member}
    if member in encounter.delayed:
        encounter.delayed -= {member}
        return
    if encounter.used:
        encounter.used = frozenset(each for each in encounter.used if not each.startswith(f"{member} "))
    turn = draft.table.turns[member] = draft.table.turns.get(member, 0) + 1
    timers.expire(draft, lambda ends: ends.who == member and ends.kind == "turn_start" and ends.at <= turn)
    for active in draft.sheet(draft[member]).live:
        prompts.ask_stats(draft, draft[member], active)
    fire(draft, draft[member], "turn_start")


def _pass(draft: Draft, encounter: Encounter, creature: Creature) -> None:
    if creature.hidden and can_act(draft, creature):
        draft.say(creature, "🔒 takes its hidden turn now")
        draft.hidden_turns.append(creature.id)
    else:
        draft.say(creature, "turn passes")
    finish(draft, encounter, creature.id)


def finish(draft: Draft, encounter: Encounter, member: int) -> None:
    """One creature's turn ends: damage, then repeat Tests, then durations."""
    turn = draft.table.turns.get(member, 0)
    if member in encounter.delayed:
        encounter.delayed, encounter.acted = encounter.delayed - {member}, encounter.acted | {member}
    due = (each for each in draft.table.prompts if each.creature == member and each.due <= turn)
    answers.lapse(draft, [each for each in due if each.id not in draft.offered])
    fire(draft, draft[member], "turn_end")
    if can_act(draft, draft[member]):
        prompts.offer_repeats(draft, draft[member])
    encounter.acting = tuple(each for each in encounter.acting if each != member)
    over = not encounter.acting
    timers.expire(
        draft,
        lambda ends: (
            (ends.who == member and ends.kind == "turn_end" and ends.at <= turn)
            or (over and timers.reached(draft, ends, turn_over=True))
        ),
    )
    answers.auto_roll(draft)


def step_out(draft: Draft, encounter: Encounter, members: set[int]) -> None:
    """Take creatures out of the turn under way, and hand it on if nobody is left in it."""
    encounter.acting = tuple(each for each in encounter.acting if each not in members)
    if not encounter.acting:
        advance(draft, encounter)
