"""Giving a creature its place in the order, and taking it out of play or bringing it back."""

from dataclasses import replace
from typing import Literal

from engine.base.dice import notation, whole
from engine.base.text import plain, quote, signed
from engine.reading.numbers import is_signed
from engine.rules import order, turns
from engine.rules.draft import Draft
from engine.rules.initiative import roll_initiative, roll_own_initiative
from engine.rules.settle import settle
from engine.state.creature import Creature


def take_initiative(draft: Draft, creature: Creature, typed: str) -> None:
    """A number is a result, dice are a formula to remember, and "+3" or "-2" is a bonus to the game's dice."""
    formula = remember_initiative(draft, creature, typed)
    if "d" not in formula:
        order.set_initiative(draft, draft[creature.id], int(formula))
        draft.say(creature, f"initiative **{signed(int(formula)).removeprefix('+')}**")
    elif draft.table.encounter:
        roll_own_initiative(draft, draft[creature.id])
    else:
        draft.say(creature, f"will roll `{formula}` for initiative")


def remember_initiative(draft: Draft, creature: Creature, typed: str) -> str:
    """Keeps what will serve again in the next fight: dice, or the number in a game that rolls none."""
    dice, formula = draft.game.file.initiative.dice, notation(plain(typed).removeprefix("="))
    if "d" not in formula:
        whole(formula, "Initiative", -999, 999)
    if dice and is_signed(typed):
        formula = notation(f"{dice}+{formula}")
    if "d" in formula or not dice:
        settle(draft, replace(draft[creature.id], formula=formula))
    return formula


def regroup(draft: Draft, creature: Creature, group: str) -> None:
    creature = settle(draft, replace(creature, group=group))
    draft.say(creature, f"is now in {quote(group)}" if group else "leaves its group")
    if order.group_place(draft, creature):
        roll_initiative(draft, creature)
    elif creature.initiative is not None:
        order.set_initiative(draft, creature, creature.initiative)
        order.stand_apart(draft, draft[creature.id])


def arrive(draft: Draft, creature: Creature) -> None:
    draft.say(creature, "is back" if creature.presence == "away" else "comes out of reserve")
    creature = settle(draft, replace(creature, presence="here"))
    if draft.table.encounter and draft.table.encounter.begun and not creature.place:
        roll_initiative(draft, creature)
    order.enter(draft, draft[creature.id])


def withdraw(draft: Draft, creatures: list[Creature], presence: Literal["away", "reserve"]) -> None:
    """A turn that is under way or delayed ends first, so that leaving dodges none of its effects."""
    encounter = draft.table.encounter
    acting = [creature.id for creature in creatures if creature.id in draft.table.acting]
    for creature in creatures:
        draft.say(creature, "goes into reserve" if presence == "reserve" else "is away, and out of the order")
        if encounter and (creature.id in acting or creature.id in encounter.delayed):
            turns.finish(draft, encounter, creature.id)
        settle(draft, replace(draft[creature.id], presence=presence))
    if encounter and acting and not encounter.acting:
        turns.advance(draft, encounter)
