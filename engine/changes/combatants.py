"""Bringing creatures to the table under names of their own, and taking them away."""

import math
import re
from dataclasses import dataclass, replace

from engine.base.dice import whole
from engine.base.errors import Refusal
from engine.base.text import clean, echo, fold, quote, squash
from engine.changes import placing
from engine.changes.change import Change, require_owner, titled
from engine.changes.numbers import change_numbers, read_hp
from engine.changes.stats import with_stats
from engine.changes.targets import groups, is_reserved, targets
from engine.rules import order, turns
from engine.rules.initiative import roll_initiative
from engine.rules.play import Play
from engine.rules.scene import Scene
from engine.rules.scenes import leave
from engine.rules.settle import settle
from engine.state.creature import Creature
from engine.state.fields import MOST_CREATURES, MOST_NAME

_ALIAS = re.compile(r"((.+?)(?: \d{1,6})?) \(hidden \d+\)")


def read_name(typed: str, what: str = "A name") -> str:
    name = clean(typed)
    if not re.search(r"[^\s,\u200c\u200d\u2800\u3164\ufe0f]", name):
        raise Refusal(f"{what} can't be blank. Give it a letter, a digit or an emoji.")
    if len(name) > MOST_NAME:
        raise Refusal(f"{what} takes {MOST_NAME} characters at most; that one has {len(name)}. Shorten it.")
    if is_reserved(name):
        raise Refusal(f"{echo(name)} is a word that commands use for one or several targets. Choose another name.")
    return name


def claim(play: Play, name: str, *, hidden: bool, keeper: int = 0) -> None:
    """Make sure that a name is free. A hidden creature gives way, since a refusal would give it away."""
    for creature in list(play.table.creatures.values()):
        if creature.id == keeper or squash(creature.name) != squash(name):
            continue
        if hidden or not creature.hidden:
            numbering = "" if keeper else ", or add `count:1` to number it"
            raise Refusal(f"There is already a {quote(creature.name)} here. Choose another name{numbering}.")
        alias = f"{creature.name[: MOST_NAME - 20].rstrip()} (hidden {abs(creature.id)})"
        play.say(creature, f"is now {quote(alias)}, to free the name")
        play.table.creatures[creature.id] = replace(creature, name=alias)
    if squash(name) in map(squash, groups(play.public)):
        raise Refusal(f"{echo(name)} is the name of a group here. Choose another name.")


def gave_way_to(play: Play, creature: Creature) -> Creature | None:
    """The hidden creature that had this one's name before it."""
    aliases = ((each, _ALIAS.fullmatch(each.name)) for each in play.creatures if each.hidden)
    return next((each for each, alias in aliases if alias and squash(alias[1]) == squash(creature.name)), None)


def own_name_back(play: Play, creature: Creature) -> Creature:
    """For one that gave way while it was hidden. If its name is still taken, it gets the next number."""
    if not (alias := _ALIAS.fullmatch(creature.name)):
        return creature
    name, stem = alias.groups()
    taken = {squash(each.name) for each in play.public.creatures} | {*map(squash, groups(play.public))}
    if squash(name) in taken:
        name = f"{stem} {max(1, _last_number(play.public, stem)) + 1}"
    claim(play, name, hidden=False, keeper=creature.id)
    play.say(creature, f"is now {quote(name)}")
    return settle(play, replace(creature, name=name))


def _last_number(scene: Scene, name: str) -> int:
    """The highest of those so named, where a bare name counts as the first."""
    alike = (re.fullmatch(rf"{re.escape(fold(name))}(?: (\d{{1,6}}))?", fold(each.name)) for each in scene.creatures)
    return max((int(match[1] or 1) for match in alike if match), default=0)


def read_group(play: Play, typed: str) -> str:
    """The group that the asker means and may put someone in; empty for none."""
    if fold(typed) in ("", "none"):
        return ""
    name = read_name(typed, "A group's name")
    name = next((group for group in groups(play) if squash(group) == squash(name)), name)
    if not play.is_gm and any(not each.party for each in groups(play.public).get(name, ())):
        raise Refusal("That group is the GM's. Choose another name for yours.")
    return name


@dataclass(frozen=True)
class AddCombatant(Change):
    name: str
    hp: str = ""
    initiative: str = ""
    stats: str = ""
    player: int = 0
    count: int | None = None  # with one, a name that is taken gets a number
    group: str = ""
    hidden: bool = False
    ally: bool = False
    reserve: bool = False

    who = "gm"

    def apply(self, play: Play) -> None:
        name = read_name(self.name)
        count = 1 if self.count is None else whole(str(self.count), "`count`", 1, MOST_CREATURES)
        if len(play.table.creatures) + count > MOST_CREATURES:
            raise Refusal(f"A table holds {MOST_CREATURES} creatures at most. Make room with `/combatant remove`.")
        if self.hidden and self.player:
            raise Refusal("A player's character can't be hidden. Give them a condition for that instead.")
        play.title, group = titled(f"Add {quote(name)}", secret=self.hidden), read_group(play, self.group)
        names = [read_name(each, "A name with its number") for each in self._names(play, name, count)]
        for each in names:
            claim(play, each, hidden=self.hidden)
            self._seat(play, self._create(play, each, group))

    def _names(self, play: Play, name: str, count: int) -> list[str]:
        """Numbers go on from the highest at the table."""
        if self.count is None:
            return [name]
        last = _last_number(play if self.hidden else play.public, name)
        return [f"{name} {last + n}" for n in range(1, count + 1)] if last or count > 1 else [name]

    def _create(self, play: Play, name: str, group: str) -> Creature:
        table = play.table
        # A place keeps the rank of whoever made it, who may have left.
        ranks = (rank for each in table.creatures.values() for rank in (each.rank, *each.place[-1:], *each.home[-1:]))
        id_, rank = table.next_id(secret=self.hidden), math.floor(max(ranks, default=0)) + 1
        creature = Creature(id_, name, rank, self.player, self.ally and not self.player, self.hidden, group=group)
        creature = with_stats(play, replace(creature, presence="reserve" if self.reserve else "here"), self.stats)
        play.private |= self.hidden or (play.banded(creature) and bool(self.hp or self.stats))
        where = " the reserve" if self.reserve else f" {quote(group)}" if group else ""
        owner = f", played by <@{self.player}>" if self.player else ", as an ally" * self.ally
        play.say(creature, f"joins{where}{owner}{' 🔒 hidden' * self.hidden}")
        if self.hp:
            hp, most = read_hp(play, creature, self.hp)
            creature = replace(creature, hp=most if hp is None else hp, max_hp=most)
        table.creatures[id_], play.shown[id_] = creature, None
        return creature

    def _seat(self, play: Play, creature: Creature) -> None:
        """One whose group has a place takes that, whatever its own initiative."""
        encounter, placed = play.table.encounter, order.group_place(play, creature)
        own = ""
        if self.initiative and (placed or self.reserve):
            own = placing.remember_initiative(play, creature, self.initiative)
        elif self.initiative:
            placing.take_initiative(play, creature, self.initiative)
        if self.reserve:
            return
        if not play[creature.id].place and (placed or (encounter and encounter.begun)):
            roll_initiative(play, play[creature.id])
        creature = play[creature.id]
        if own and "d" not in own and int(own) != creature.initiative:
            play.say(creature, f"acts at the group's initiative, {creature.initiative}")
        order.enter(play, creature)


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
        user = play.asker.user
        twin = next((each for each in play.public.creatures if squash(each.name) == squash(self.name)), None)
        if not twin:
            name = read_name(self.name)
            add = AddCombatant(name, self.hp, self.initiative, self.stats, user, group=self.group, reserve=self.reserve)
            add.apply(play)
        elif twin.player == user:
            self._return(play, twin.id)
        else:
            raise Refusal(
                f"There is already a {quote(twin.name)} here, who isn't yours. Choose another name, "
                "or ask the GM to hand them over."
            )

    def _return(self, play: Play, id_: int) -> None:
        name = quote(play[id_].name)
        play.title, play.shown[id_] = f"{name} returns", None
        change_numbers(play, play[id_], self.hp, self.stats)
        if self.group:
            placing.regroup(play, play[id_], read_group(play, self.group))
        if self.initiative:
            placing.take_initiative(play, play[id_], self.initiative)
        if self.reserve and play[id_].presence != "reserve":
            placing.withdraw(play, [play[id_]], "reserve")
        elif play[id_].presence == "away":
            placing.arrive(play, play[id_])
        if not play.lines and play[id_].presence == "reserve":
            raise Refusal(f"{name} is in reserve. `/switch` brings them in.")
        if not play.lines and play.table.encounter and not play[id_].place:
            roll_initiative(play, play[id_])
        elif not play.lines:
            raise Refusal(f"{name} is already here. Add `initiative`, `hp` or `stats` to change them.")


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
