"""Rolling initiative."""

import re
from collections.abc import Iterator

from engine.base.text import signed
from engine.rules.actions import resolve
from engine.rules.modifiers import gather
from engine.rules.order import group_place, in_order, move, set_initiative
from engine.rules.play import Play
from engine.rules.rolls import Check, throw, thrown
from engine.rules.scope import Occasion, stat
from engine.rules.triggers import fire
from engine.state.creature import Creature


def roll_initiative(play: Play, creature: Creature) -> None:
    """By the creature's own formula, or else the game's. One whose group has a place simply takes it."""
    if placed := group_place(play, creature):
        move(play, [creature], placed.initiative, placed.home)
    else:
        roll_own_initiative(play, creature)


def roll_own_initiative(play: Play, creature: Creature) -> None:
    """Its group follows."""
    rules = play.game.file.initiative
    formula = creature.formula or rules.dice or "0"
    if "d" not in formula:
        set_initiative(play, creature, int(formula))
        play.say(creature, f"initiative **{formula}**")
        return
    # Advantage rolls the dice again, and not what is added to them.
    split = re.fullmatch(r"(\d+d\d+)([-+]\d+)", formula)
    dice, own = (split[1], int(split[2])) if split else (formula, 0)
    if rules.stat and not creature.formula:
        own = stat(play, creature, rules.stat) or 0
    set_initiative(play, creature, _roll(play, creature, dice, own))
    if rules.is_test:
        fire(play, play[creature.id], "tested")
        resolve(play)


def _roll(play: Play, creature: Creature, dice: str, bonus: int) -> int:
    stats = ["initiative", "d20", "test"] if play.game.file.initiative.is_test else ["initiative", "d20"]
    check, open_check = (
        Check(scene, gather(scene, creature, stats, Occasion(trait=""))) for scene in (play, play.public)
    )
    total, open_total = check.net({}), open_check.net({})
    total.bonus += bonus
    open_total.bonus += bonus
    faces = throw(play, creature, dice, [total, open_total])
    initiative = total.natural(faces) + total.bonus
    if initiative == open_total.natural(faces) + open_total.bonus:
        reasons = open_check.reasons({})
        shown = thrown(dice, faces, open_total) + (f" ({reasons})" if reasons else "")
    else:
        shown = f"**{initiative}**"  # its dice would give a secret condition away
    play.say(creature, " · ".join([f"initiative {shown}", *_reminders(open_check)]))
    return initiative


def _reminders(check: Check) -> Iterator[str]:
    for part in check.parts:
        if part.add and not part.holds({}):
            yield f"not counted: {part.name} {signed(part.add)}{part.proviso}"
        if part.modifier.note:
            yield f"{part.name}: {part.scope.fill(part.modifier.note)}"


def roll_missing(play: Play, among: list[Creature] | None = None) -> None:
    # Those in view roll first, so that a hidden member never rolls for its group.
    for creature in sorted(in_order(play) if among is None else among, key=lambda each: each.hidden):
        if not play[creature.id].place:
            roll_initiative(play, play[creature.id])
