"""Bringing creatures to the table, changing them, and taking them away."""

import re
from dataclasses import dataclass, fields, replace

from engine.base.dice import LARGEST, notation, whole
from engine.base.errors import Refusal
from engine.base.text import clean, echo, fold, plain, quote, signed, squash
from engine.base.veil import veil
from engine.changes.change import Change, require_gm, require_owner
from engine.changes.correcting import held_by
from engine.changes.stats import shown_stats, with_stats
from engine.changes.targets import groups, is_reserved, targets
from engine.rules import order, turns
from engine.rules.actions import resolve
from engine.rules.initiative import roll_initiative
from engine.rules.play import Play
from engine.rules.scenes import leave
from engine.rules.settle import settle
from engine.state.creature import Creature
from engine.state.fields import MOST_CREATURES, MOST_NAME


def read_name(typed: str, what: str = "A name") -> str:
    name = clean(typed)
    if not 0 < len(name) <= MOST_NAME or not re.search(r"[^\s,\u200c\u200d\u2800\u3164\ufe0f]", name):
        raise Refusal(f"{what} takes 1 to {MOST_NAME} characters; that one has {len(name)}.")
    if is_reserved(name):
        raise Refusal(f"{echo(name)} is how commands pick several targets. Choose another name.")
    return name


def _claim(play: Play, name: str, *, hidden: bool, keeper: int = 0) -> None:
    """Make sure that a name is free. A hidden creature gives way, since a refusal would give it away."""
    for creature in list(play.table.creatures.values()):
        if creature.id == keeper or squash(creature.name) != squash(name):
            continue
        if hidden or not creature.hidden:
            raise Refusal(
                f"There is already a {quote(creature.name)} here. Choose another name, or use `count` for several."
            )
        alias = f"{creature.name[: MOST_NAME - 20]} (hidden {-creature.id if creature.id < 0 else creature.id})"
        play.say(creature, f"is now {quote(alias)}, to free the name")
        play.table.creatures[creature.id] = replace(creature, name=alias)
    if squash(name) in map(squash, groups(play.public)):
        raise Refusal(f"{echo(name)} is the name of a group here. Choose another name.")


def _read_group(play: Play, typed: str) -> str:
    if fold(typed) in ("", "none"):
        return ""
    name = read_name(typed, "A group's name")
    return next((group for group in groups(play) if squash(group) == squash(name)), name)


def _roll_hp(play: Play, creature: Creature, typed: str) -> tuple[int, int]:
    """Current and maximum HP, from "20", "3d8+4" or "14/20"."""
    if match := re.fullmatch(r"(\d{1,6}) ?/ ?(\d{1,6})", plain(typed)):
        most = whole(match[2], "Maximum HP", 1)
        return whole(match[1], "Current HP", 0, most), most
    roll = play.roll(notation(typed), creature)
    hp = max(1, min(roll.total, LARGEST)) if roll.dice else whole(str(roll.total), "HP", 1)
    if roll.dice:
        text = f"HP {roll.shown} = {hp}"
        play.say(creature, veil(text) if play.banded(creature) else text)
    return hp, hp


def _take_initiative(play: Play, creature: Creature, typed: str) -> None:
    """A number is a result, dice are a formula to remember, and "+3" is a bonus to the game's dice."""
    dice, formula = play.game.file.initiative.dice, notation(typed)
    if dice and plain(typed).startswith("+") and "d" not in formula:
        formula = notation(dice + plain(typed))
    if "d" not in formula:
        whole(formula, "Initiative", -999, 999)
    if "d" in formula or not dice:
        creature = play.table.creatures[creature.id] = replace(creature, formula=formula)
    if not play.table.encounter and "d" in formula:
        return
    if "d" in formula:
        order.move(play, order.teammates(play, creature), None, ())
        roll_initiative(play, play[creature.id])
    else:
        order.set_initiative(play, creature, int(formula))
        play.say(creature, f"initiative **{signed(int(formula)).removeprefix('+')}**")


@dataclass(frozen=True)
class AddCombatant(Change):
    name: str
    hp: str = ""
    initiative: str = ""
    stats: str = ""
    player: int = 0
    count: int | None = None
    group: str = ""
    hidden: bool = False
    ally: bool = False
    reserve: bool = False

    who = "gm"

    def reinforce(self, play: Play) -> None:
        """A name that is taken gets a number."""
        taken = any(squash(each.name) == squash(self.name) for each in (play if self.hidden else play.public).creatures)
        name = self._numbered(play, self.name, 1, least=2)[0] if taken and (self.count or 1) == 1 else self.name
        replace(self, name=name).apply(play)

    def apply(self, play: Play) -> None:
        table, name = play.table, read_name(self.name)
        count = 1 if self.count is None else whole(str(self.count), "`count`", 1, MOST_CREATURES)
        if len(table.creatures) + count > MOST_CREATURES:
            raise Refusal(f"A table holds {MOST_CREATURES} creatures at most. Remove some first.")
        if self.hidden and self.player:
            raise Refusal("A player's character can't be hidden. Give them a condition for that instead.")
        names = [name] if count == 1 else self._numbered(play, name, count)
        play.title, group = f"Add {quote(name)}", _read_group(play, self.group)
        for each in names:
            self._add(play, read_name(each, "A name with its number"), group)

    def _numbered(self, play: Play, name: str, count: int, least: int = 1) -> list[str]:
        others = (play if self.hidden else play.public).creatures
        taken = [re.fullmatch(rf"{re.escape(fold(name))} (\d{{1,6}})", fold(each.name)) for each in others]
        first = max((int(match[1]) + 1 for match in taken if match), default=least)
        return [f"{name} {number}" for number in range(first, first + count)]

    def _add(self, play: Play, name: str, group: str) -> None:
        table = play.table
        _claim(play, name, hidden=self.hidden)
        rank = max((each.rank for each in table.creatures.values()), default=0) + 1
        creature = Creature(
            table.next_id(secret=self.hidden), name, rank, self.player, self.ally, self.hidden, group=group
        )
        creature = with_stats(play, replace(creature, presence="reserve" if self.reserve else "here"), self.stats)
        play.private |= self.hidden or (play.banded(creature) and bool(self.hp or self.stats))
        owner = f", played by <@{self.player}>" if self.player else ", as an ally" * self.ally
        where = " the reserve" * self.reserve + f" {quote(group)}" * bool(group)
        play.say(creature, f"joins{where}{owner}{' 🔒 hidden' * self.hidden}")
        if self.hp:
            hp, most = _roll_hp(play, creature, self.hp)
            creature = replace(creature, hp=hp, max_hp=most)
        table.creatures[creature.id], play.shown[creature.id] = creature, None
        placed = any(each.place and (self.hidden or not each.hidden) for each in order.teammates(play, creature))
        if self.initiative and not placed:
            _take_initiative(play, creature, self.initiative)
        elif placed or (table.encounter and table.encounter.begun):
            roll_initiative(play, creature)
        order.enter(play, play[creature.id])


@dataclass(frozen=True)
class Join(Change):
    name: str = ""
    hp: str = ""
    initiative: str = ""
    stats: str = ""
    group: str = ""
    reserve: bool = False

    who = "anyone"

    def apply(self, play: Play) -> None:
        user, name = play.asker.user, read_name(self.name)
        twin = next((each for each in play.public.creatures if squash(each.name) == squash(name)), None)
        if not twin:
            _check_group(play, self.group)
            AddCombatant(
                name, self.hp, self.initiative, self.stats, user, group=self.group, reserve=self.reserve
            ).apply(play)
            return
        if twin.player != user:
            raise Refusal(
                f"There is already a {quote(twin.name)} here, who isn't yours. Choose another name, "
                "or ask the GM to hand them over."
            )
        play.title, play.shown[twin.id] = f"{quote(twin.name)} returns", None
        if twin.presence == "away":
            arrive(play, twin)
        if self.hp or self.initiative or self.stats or self.group:
            EditCombatant(
                f"§{twin.id}", hp=self.hp, initiative=self.initiative, stats=self.stats, group=self.group
            ).apply(play)
        elif play.table.encounter and not play[twin.id].place:
            roll_initiative(play, play[twin.id])
        elif twin.presence != "away":
            raise Refusal(f"{quote(twin.name)} is already here. Add `initiative`, `hp` or `stats` to change them.")


def _check_group(play: Play, typed: str) -> None:
    members = groups(play.public).get(_read_group(play, typed), [])
    if not play.is_gm and any(not each.party for each in members):
        raise Refusal("That group is the GM's. Choose another name for yours.")


def arrive(play: Play, creature: Creature) -> None:
    creature = settle(play, replace(creature, presence="here"))
    play.say(creature, "is back")
    if play.table.encounter and play.table.encounter.begun and not creature.place:
        roll_initiative(play, creature)
    order.enter(play, play[creature.id])


@dataclass(frozen=True)
class EditCombatant(Change):
    target: str
    name: str = ""
    hp: str = ""
    initiative: str = ""
    player: int | None = None  # 0 gives it to the GM
    stats: str = ""
    group: str = ""
    ally: bool | None = None
    reserve: bool | None = None

    def apply(self, play: Play) -> None:
        if all(getattr(self, field.name) == field.default for field in fields(self)[1:]):
            raise Refusal(
                "Say what to change: `name`, `hp`, `initiative`, `player`, `stats`, `group`, `ally` or `reserve`."
            )
        if self.player is not None or self.ally is not None:
            require_gm(play, play.asker.user)
        found = targets(play, self.target)
        if self.name and found[1:]:
            raise Refusal("Rename one creature at a time.")
        _check_group(play, self.group)
        play.title = "Edit"
        for creature in found:
            require_owner(play, creature, "edit")
            play.shown[creature.id] = None
            self._describe(play, play[creature.id])
            self._place(play, play[creature.id])
            resolve(play)

    def _describe(self, play: Play, creature: Creature) -> None:
        after, say = creature, play.say
        if self.name:
            after = replace(after, name=read_name(self.name))
            _claim(play, after.name, hidden=creature.hidden, keeper=creature.id)
            say(creature, f"is now **{quote(after.name)}**")
        if self.player is not None:
            if self.player and creature.hidden:
                raise Refusal("Reveal it before you hand it to a player.")
            after = replace(after, player=self.player, ally=creature.party and not self.player)
            say(after, f"is now played by {f'<@{self.player}>' if self.player else 'the GM'}")
        if self.ally is not None:
            after = replace(after, ally=self.ally)
            say(after, "is now an ally" if self.ally else "is no longer an ally")
        banded = play.banded(after)
        play.private |= banded and bool(self.hp or self.stats)
        if self.stats:
            after = with_stats(play, after, self.stats)
            say(after, f"stats: {quote(shown_stats(play, after)) or 'none'}", secret=banded)
        if self.hp:
            hp, most = _roll_hp(play, after, self.hp)
            hurt = creature.max_hp is not None and creature.hp < play.sheet(creature).max_hp and hp == most
            after = replace(after, hp=min(creature.hp, most) if hurt else hp, max_hp=most)
            say(after, f"maximum HP {creature.max_hp or 'none'} → **{most}**", secret=banded)
        settle(play, after)

    def _place(self, play: Play, creature: Creature) -> None:
        if self.group:
            group = _read_group(play, self.group)
            creature = settle(play, replace(creature, group=group))
            play.say(creature, f"is now in {quote(group)}" if group else "leaves its group")
            if any(each.place for each in order.teammates(play, creature) if each.id != creature.id):
                roll_initiative(play, creature)
            elif creature.initiative is not None:
                order.set_initiative(play, creature, creature.initiative)
                order.stand_apart(play, play[creature.id])
        if self.initiative:
            _take_initiative(play, play[creature.id], self.initiative)
        if self.reserve:
            withdraw_to(play, [play[creature.id]], "reserve")
        elif self.reserve is False and creature.presence != "here":
            arrive(play, play[creature.id])


def withdraw_to(play: Play, creatures: list[Creature], presence: str) -> None:
    for creature in creatures:
        settle(play, replace(creature, presence="reserve" if presence == "reserve" else "away"))
        play.say(creature, "goes into reserve" if presence == "reserve" else "is away, and out of the order")
    turns.step_out(play, {creature.id for creature in creatures})


@dataclass(frozen=True)
class RemoveCombatant(Change):
    target: str

    def apply(self, play: Play) -> None:
        found = targets(play, self.target)
        for creature in found:
            require_owner(play, creature, "remove")
            play.say(creature, "leaves the table")
        play.title = "Remove"
        remove(play, found)


def remove(play: Play, creatures: list[Creature]) -> None:
    encounter, acting = play.table.encounter, play.table.acting
    if encounter:
        encounter.acting = tuple(each for each in acting if each not in {creature.id for creature in creatures})
    leave(play, creatures)
    if encounter and acting and not encounter.acting:
        turns.advance(play, encounter)


@dataclass(frozen=True)
class Reveal(Change):
    """A hidden creature; or, if it is in view, its secret conditions."""

    target: str
    condition: str = ""

    who = "gm"

    def apply(self, play: Play) -> None:
        play.title, play.private = "Reveal", True
        for creature in targets(play, self.target):
            if creature.hidden and not self.condition:
                play.say(settle(play, replace(creature, hidden=False)), "is revealed")
                play.shown[creature.id] = None
            elif creature.has_secrets:
                self._conditions(play, creature)
        if not play.shown:
            raise Refusal("There is nothing secret there to reveal. `/gm` shows what is hidden.")

    def _conditions(self, play: Play, creature: Creature) -> None:
        actives = (
            held_by(play, creature, self.condition)[0] if self.condition else play.sheet(creature).actives.values()
        )
        chosen = {id(effect) for active in actives for effect in active.stored if effect.secret}
        if chosen:
            effects = tuple(replace(each, secret=False) if id(each) in chosen else each for each in creature.effects)
            keys = {active.key for active in actives}
            play.table.prompts = tuple(
                replace(each, secret=False) if each.creature == creature.id and each.key in keys else each
                for each in play.table.prompts
            )
            settle(play, replace(creature, effects=effects))
            play.shown[creature.id] = None
