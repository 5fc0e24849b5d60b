"""Damage, healing and corrections to HP."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from engine.base.dice import LARGEST, Roll, notation
from engine.base.errors import Refusal
from engine.base.text import echo, plain, quote
from engine.base.veil import veil
from engine.changes.change import Change, not_twice, require_owner
from engine.changes.targets import doer, targets
from engine.rules import damage
from engine.rules.actions import resolve
from engine.rules.conditions import set_hp
from engine.rules.play import Play
from engine.rules.scene import Scene
from engine.rules.scope import Occasion
from engine.rules.settle import settle
from engine.rules.triggers import fire
from engine.state.creature import Creature

_WITH_TYPE = re.compile(r"(?i)(.*[\d)]) ?(?!k[hl]\b)([^\W\d]{2}\D*)")
_FILLER = re.compile(r"(?i)\b(?:damage|dmg|hp|points?|pts|of)\b|\.")


def read_amount(typed: str, what: str) -> str:
    dice = notation(typed)
    if "d" not in dice and not 0 <= int(dice) <= LARGEST:
        raise Refusal(f"{what} must be from 0 to {LARGEST:,}, not {echo(typed)}.")
    return dice


def read_damage(scene: Scene, amount: str, types: str) -> tuple[str, tuple[str, ...]]:
    """The amount may carry its type, as in "2d6 fire"."""
    game = scene.game
    if not amount.isdigit() and (match := _WITH_TYPE.fullmatch(plain(amount)[:200])):
        words = _FILLER.sub("", match[2])
        if not set(game.damage_types(words)) <= set(game.damage_words):
            raise Refusal(f"I can't read {echo(match[2])} in the amount. Give a number or dice, and a type as `type`.")
        amount, types = match[1], f"{words}, {types}"
    return read_amount(amount, "Damage"), game.damage_types(types)


def rolled(play: Play, typed: str, what: str) -> Roll:
    roll = play.roll(read_amount(typed, what))
    return replace(roll, total=max(0, min(roll.total, LARGEST)))


def _with_hp(play: Play, typed: str) -> list[Creature]:
    found = targets(play, typed)
    if not (tracked := [creature for creature in found if creature.max_hp is not None]):
        raise Refusal(f"{quote(found[0].name)} has no HP to track. Give some with `/combatant edit hp:…`.")
    play.shown |= {creature.id: None for creature in tracked}
    return tracked


@dataclass(frozen=True)
class Damage(Change):
    target: str
    by: str = ""
    attack: Literal["", "melee", "ranged", "no"] = ""
    critical: bool | None = None
    checked: bool = False  # the attack was rolled, and has already used up what it would
    amount: str = ""
    type: str = ""
    magical: bool | None = None

    def apply(self, play: Play) -> None:
        victims = _with_hp(play, self.target)
        dice, types = read_damage(play, self.amount, self.type)
        by, assumed = doer(play, self.by, victims) if self.by or self.attack != "no" else (None, False)
        not_twice(play, f"damage{dice}{sorted(types)}", victims)
        stated = {
            "melee": {"melee": True, "ranged": False}.get(self.attack),
            "critical": self.critical,
            "magical": self.magical,
        }
        facts = {"attack": self.attack != "no"} | {key: value for key, value in stated.items() if value is not None}
        own = Occasion(facts, types, other=victims[0] if len(victims) == 1 else None)
        play.title = "Damage"
        with play.hush(all(victim.hidden for victim in victims)):
            if by:
                play.say(None, f"By {play.name(by)}{' (assumed)' * assumed}")
            dealt = damage.roll_damage(play, dice, by, own)
        for victim in victims:
            damage.deal(play, play[victim.id], dealt, replace(own, other=by))
            resolve(play)
        if by:
            play.table.blows = play.table.blows | {by.id: (dice, ", ".join(types)[:100])}
            fire(play, play[by.id], "deals", replace(own, damage=dealt.amount))
            if facts["attack"] and not self.checked:
                fire(play, play[by.id], "attacks", own)


@dataclass(frozen=True)
class Heal(Change):
    target: str
    amount: str = ""
    magical: bool | None = None

    def apply(self, play: Play) -> None:
        patients = _with_hp(play, self.target)
        if all(play.public.sheet(patient).dead for patient in patients):
            dead = next(each for each in play.public.sheet(patients[0]).live if each.condition.dead)
            raise Refusal(
                f"{quote(patients[0].name)} is {quote(dead.name)}. To bring them back, first `/condition remove` that."
            )
        not_twice(play, f"heal{notation(self.amount)}", patients)
        roll = rolled(play, self.amount, "Healing")
        play.title = "Healing"
        occasion = Occasion({"attack": False} | ({} if self.magical is None else {"magical": self.magical}), ())
        for patient in patients:
            damage.heal(play, play[patient.id], roll.total, occasion, shown=roll.shown)
            resolve(play)


@dataclass(frozen=True)
class SetHp(Change):
    target: str
    amount: str

    def apply(self, play: Play) -> None:
        play.title = "Set HP"
        for creature in _with_hp(play, self.target):
            require_owner(play, creature, "set the HP of")
            play.private |= play.banded(creature)
            hp, sheet = rolled(play, self.amount, "HP").total, play.sheet(creature)
            if sheet.dead and hp:
                raise Refusal(f"{quote(creature.name)} is dead. To bring them back, first `/condition remove` that.")
            if hp > (most := play.view.sheet(creature).max_hp):
                text = f"can have {most} HP at most"
                play.say(creature, veil(text) if play.banded(creature) else text)
            set_hp(play, creature, hp)
            resolve(play)


@dataclass(frozen=True)
class TempHp(Change):
    target: str
    amount: str

    def apply(self, play: Play) -> None:
        creatures = _with_hp(play, self.target)
        roll = rolled(play, self.amount, "Temporary HP")
        play.title = "Temporary HP"
        for creature in creatures:
            # Zero is how to clear it.
            temp = max(creature.temp, roll.total) if roll.total else 0
            same = temp == creature.temp
            text = f"keeps **{temp}** temporary HP" if same else f"temporary HP {creature.temp} → **{temp}**"
            text += f" · {roll.shown}" * bool(roll.dice) + " (the larger stays)" * bool(creature.temp and roll.total)
            play.private |= play.banded(creature) and play.is_gm
            play.say(creature, veil(text, "temporary HP changes") if play.banded(creature) else text)
            settle(play, replace(creature, temp=temp))
