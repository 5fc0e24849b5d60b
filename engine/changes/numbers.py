"""A creature's own numbers: its maximum HP and its stats."""

import re
from dataclasses import replace

from engine.base.dice import LARGEST, notation, whole
from engine.base.text import fold, quote
from engine.base.veil import veil
from engine.changes.stats import shown_stats, with_stats
from engine.rules.play import Play
from engine.rules.settle import settle
from engine.state.creature import Creature


def is_signed(typed: str) -> bool:
    """A number with a sign is a change, or a bonus."""
    return fold(typed).startswith(("+", "-"))


def read_hp(play: Play, creature: Creature, typed: str) -> tuple[int | None, int]:
    """Current HP if it is stated, and the maximum, from "20", "3d8+4", "14/20" or the change "+5"."""
    if match := re.fullmatch(r"([\d,]+) ?/ ?([\d,]+)(?: ?hp)?", fold(typed)):
        most = whole(match[2], "Maximum HP", 1)
        return whole(match[1], "Current HP", 0, most), most
    roll = play.roll(notation(typed), creature)
    if is_signed(typed) and creature.max_hp is not None:
        roll = replace(roll, total=creature.max_hp + roll.total)
    if not roll.dice:
        return None, whole(str(roll.total), "HP", 1)
    most = max(1, min(roll.total, LARGEST))
    text = f"HP {roll.shown} = {most}"
    play.say(creature, veil(text) if play.banded(creature) else text)
    return None, most


def change_numbers(play: Play, creature: Creature, hp: str, stats: str) -> None:
    """Someone unhurt stays so at a new maximum. Someone hurt keeps the HP that they have."""
    after, banded = creature, play.banded(creature)
    play.private |= banded and bool(hp or stats)
    if stats:
        after = with_stats(play, after, stats)
        play.say(after, f"stats: {quote(shown_stats(play, after)) or 'none'}", secret=banded)
    if hp:
        current, most = read_hp(play, after, hp)
        if current is None:
            hurt = creature.max_hp is not None and creature.hp < play.sheet(creature).max_hp
            current = min(creature.hp, most) if hurt else most
        after = replace(after, hp=current, max_hp=most)
        play.say(after, f"maximum HP {creature.max_hp or 'none'} → **{most}**", secret=banded)
    settle(play, after)
