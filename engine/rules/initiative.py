"""Rolling initiative."""

import re
from collections.abc import Iterator

from engine.base.text import signed
from engine.derived.checks import Check
from engine.derived.modifiers import gather
from engine.derived.scope import Occasion, stat
from engine.derived.secrecy import open_first
from engine.rules.draft import Draft
from engine.rules.order import group_place, in_order, move, set_initiative
from engine.rules.rolling import throw
from engine.rules.triggers import fire
from engine.state.creature import Creature
from engine.wording.rolls import reasons, thrown


def roll_initiative(draft: Draft, creature: Creature) -> None:
    """By the creature's own formula, or else the game's. One whose group has a place simply takes it."""
    if placed := group_place(draft, creature):
        move(draft, [creature], placed.initiative, placed.home)
    else:
        roll_own_initiative(draft, creature)


def roll_own_initiative(draft: Draft, creature: Creature) -> None:
    """Its group follows."""
    rules = draft.game.file.initiative
    formula = creature.formula or rules.dice or "0"
    if "d" not in formula:
        set_initiative(draft, creature, int(formula))
        draft.say(creature, f"initiative **{formula}**")
        return
    # Advantage rolls the dice again, and not what is added to them.
    split = re.fullmatch(r"(\d+d\d+)([-+]\d+)", formula)
    dice, own = (split[1], int(split[2])) if split else (formula, 0)
    if rules.stat and not creature.formula:
        own = stat(draft, creature, rules.stat) or 0
    set_initiative(draft, creature, _roll(draft, creature, dice, own))
    if rules.is_test:
        fire(draft, draft[creature.id], "tested")


def _roll(draft: Draft, creature: Creature, dice: str, bonus: int) -> int:
    stats = ["initiative", "d20", "test"] if draft.game.file.initiative.is_test else ["initiative", "d20"]
    check, open_check = (
        Check(view, gather(view, creature, stats, Occasion(trait=""))) for view in (draft, draft.public)
    )
    total, open_total = check.net({}), open_check.net({})
    total.bonus += bonus
    open_total.bonus += bonus
    faces = throw(draft, creature, dice, [total, open_total])
    initiative = total.natural(faces) + total.bonus
    if initiative == open_total.natural(faces) + open_total.bonus:
        why = reasons(open_check, {})
        shown = thrown(dice, faces, open_total) + (f" ({why})" if why else "")
    else:
        shown = f"**{initiative}**"  # its dice would give a secret condition away
    draft.say(creature, " · ".join([f"initiative {shown}", *_reminders(open_check)]))
    return initiative


def _reminders(check: Check) -> Iterator[str]:
    for part in check.parts:
        if part.add and not part.holds({}):
            yield f"not counted: {part.name} {signed(part.add)}{part.proviso}"
        if part.modifier.note:
            yield f"{part.name}: {part.scope.fill(part.modifier.note)}"


def roll_missing(draft: Draft, among: list[Creature] | None = None) -> None:
    for creature in open_first(in_order(draft) if among is None else among):
        if not draft[creature.id].place:
            roll_initiative(draft, draft[creature.id])
