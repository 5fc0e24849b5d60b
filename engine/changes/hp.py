"""Damage, healing and corrections to HP."""

from dataclasses import dataclass, replace
from typing import Literal

from engine.base.dice import LARGEST, Roll, notation
from engine.base.errors import Refusal
from engine.base.text import echo, quote
from engine.base.veil import veil
from engine.changes.change import Change, not_twice, require_owner
from engine.changes.damage_text import read_amount, read_damage
from engine.changes.fitness import living, unfit
from engine.changes.numbers import is_signed
from engine.changes.targets import doer, targets
from engine.rules import damage
from engine.rules.actions import resolve
from engine.rules.conditions import set_hp
from engine.rules.play import Play
from engine.rules.scope import Occasion
from engine.rules.settle import settle
from engine.rules.triggers import fire
from engine.state.creature import Creature


def rolled(play: Play, typed: str, what: str) -> Roll:
    roll = play.roll(read_amount(typed, what))
    return replace(roll, total=max(0, min(roll.total, LARGEST)))


def _with_hp(play: Play, typed: str) -> list[Creature]:
    found = living(play, targets(play, typed))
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
        dice = read_damage(play.game, self.amount, self.type)
        types = tuple(dict.fromkeys(kind for _, kinds in dice for kind in kinds))
        by, assumed = doer(play, self.by, victims) if self.by or self.attack != "no" else (None, False)
        not_twice(play, f"damage{sorted((each, sorted(kinds)) for each, kinds in dice)}", victims)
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
                play.say(None, f"By {play.name(by)}{' (assumed)' if assumed else ''}")
            if by and facts["attack"] and not self.checked and (warning := unfit(play, by)):
                play.say(None, warning)
            dealt = damage.roll_damage(play, dice, by, own)
        for victim in victims:
            damage.deal(play, play[victim.id], dealt, replace(own, other=by))
            resolve(play)
        if by:
            last = ("", "") if dice[1:] else (dice[0][0], ", ".join(types)[:100])
            play.table.blows = play.table.blows | {by.id: last}
            fire(play, play[by.id], "deals", replace(own, damage=dealt.amount, portions=dealt.portions))
            if facts["attack"] and not self.checked:
                fire(play, play[by.id], "attacks", own)


@dataclass(frozen=True)
class Heal(Change):
    target: str
    amount: str = ""
    magical: bool | None = None

    def apply(self, play: Play) -> None:
        patients = _with_hp(play, self.target)
        not_twice(play, f"heal{notation(self.amount)}", patients)
        roll = rolled(play, self.amount, "Healing")
        play.title = "Healing"
        occasion = Occasion({"attack": False} | ({} if self.magical is None else {"magical": self.magical}), ())
        for patient in patients:
            damage.heal(play, play[patient.id], roll.total, occasion, shown=roll.shown)
            resolve(play)


@dataclass(frozen=True)
class SetHp(Change):
    """With a sign, as in "+3", it corrects HP by that much."""

    target: str
    amount: str
    lower: bool = False  # a minus sign means less, and not that HP is below 0

    def apply(self, play: Play) -> None:
        play.title, creatures = "Set HP", _with_hp(play, self.target)
        for creature in creatures:
            require_owner(play, creature, "set the HP of")
        if notation(self.amount).startswith("-") and not self.lower:
            offers = {"Lower it by that much": replace(self, lower=True), "Set it to 0": replace(self, amount="0")}
            raise Refusal(f"HP can't be below 0, so I can't tell what {echo(self.amount)} means.", offers)
        for creature in (play[each.id] for each in creatures):
            play.private |= play.banded(creature)
            if is_signed(self.amount):
                hp = creature.hp + play.roll(notation(self.amount)).total
            else:
                hp = rolled(play, self.amount, "HP").total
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
