"""Giving a creature its place in the order, and taking it out of play or bringing it back."""

from dataclasses import replace
from typing import Literal

from engine.base.dice import notation, whole
from engine.base.text import plain, quote, signed
from engine.changes.numbers import is_signed
from engine.rules import order, turns
from engine.rules.initiative import roll_initiative, roll_own_initiative
from engine.rules.play import Play
from engine.rules.settle import settle
from engine.state.creature import Creature


def take_initiative(play: Play, creature: Creature, typed: str) -> None:
    """A number is a result, dice are a formula to remember, and "+3" or "-2" is a bonus to the game's dice."""
    formula = remember_initiative(play, creature, typed)
    if "d" not in formula:
        order.set_initiative(play, play[creature.id], int(formula))
        play.say(creature, f"initiative **{signed(int(formula)).removeprefix('+')}**")
    elif play.table.encounter:
        roll_own_initiative(play, play[creature.id])
    else:
        play.say(creature, f"will roll `{formula}` for initiative")


def remember_initiative(play: Play, creature: Creature, typed: str) -> str:
    """Keeps what will serve again in the next fight: dice, or the number in a game that rolls none."""
    dice, formula = play.game.file.initiative.dice, notation(plain(typed).removeprefix("="))
    if "d" not in formula:
        whole(formula, "Initiative", -999, 999)
    if dice and is_signed(typed):
        formula = notation(f"{dice}+{formula}")
    if "d" in formula or not dice:
        play.table.creatures[creature.id] = replace(play[creature.id], formula=formula)
    return formula


def regroup(play: Play, creature: Creature, group: str) -> None:
    creature = settle(play, replace(creature, group=group))
    play.say(creature, f"is now in {quote(group)}" if group else "leaves its group")
    if order.group_place(play, creature):
        roll_initiative(play, creature)
    elif creature.initiative is not None:
        order.set_initiative(play, creature, creature.initiative)
        order.stand_apart(play, play[creature.id])


def arrive(play: Play, creature: Creature) -> None:
    play.say(creature, "is back" if creature.presence == "away" else "comes out of reserve")
    creature = settle(play, replace(creature, presence="here"))
    if play.table.encounter and play.table.encounter.begun and not creature.place:
        roll_initiative(play, creature)
    order.enter(play, play[creature.id])


def withdraw(play: Play, creatures: list[Creature], presence: Literal["away", "reserve"]) -> None:
    """A turn that is under way or delayed ends first, so that leaving dodges none of its effects."""
    encounter = play.table.encounter
    acting = [creature.id for creature in creatures if creature.id in play.table.acting]
    for creature in creatures:
        play.say(creature, "goes into reserve" if presence == "reserve" else "is away, and out of the order")
        if encounter and (creature.id in acting or creature.id in encounter.delayed):
            turns.finish(play, encounter, creature.id)
        settle(play, replace(play[creature.id], presence=presence))
    if encounter and acting and not encounter.acting:
        turns.advance(play, encounter)
