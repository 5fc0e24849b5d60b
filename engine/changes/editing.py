"""Changing a creature that is at the table."""

from dataclasses import dataclass, fields, replace

from engine.base.errors import Refusal
from engine.base.text import quote
from engine.changes import placing
from engine.changes.change import Change, require_gm, require_owner
from engine.changes.combatants import claim, read_group, read_name
from engine.changes.numbers import change_numbers
from engine.changes.targets import targets
from engine.rules.actions import resolve
from engine.rules.play import Play
from engine.rules.settle import settle
from engine.state.creature import Creature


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
        play.title, ids = "Edit", [creature.id for creature in found]
        for id_ in ids:
            require_owner(play, play[id_], "edit")
            play.shown[id_] = None
            self._rename(play, play[id_])
            self._hand_over(play, play[id_])
            change_numbers(play, play[id_], self.hp, self.stats)
            if self.group:
                placing.regroup(play, play[id_], read_group(play, self.group))
            resolve(play)
        if self.initiative:
            # A group has one initiative, so one member takes it for them all.
            in_view_first = sorted(ids, key=lambda id_: play[id_].hidden)
            for id_ in {play[id_].group or id_: id_ for id_ in reversed(in_view_first)}.values():
                placing.take_initiative(play, play[id_], self.initiative)
        if self.reserve is not None:
            self._bench(play, [play[id_] for id_ in ids])

    def _rename(self, play: Play, creature: Creature) -> None:
        if self.name:
            name = read_name(self.name)
            claim(play, name, hidden=creature.hidden, keeper=creature.id)
            play.say(creature, f"is now **{quote(name)}**")
            settle(play, replace(creature, name=name))

    def _hand_over(self, play: Play, creature: Creature) -> None:
        if self.player is not None:
            if self.player and creature.hidden:
                raise Refusal("Reveal it with `/combatant reveal` before you hand it to a player.")
            creature = settle(play, replace(creature, player=self.player, ally=creature.party and not self.player))
            play.say(creature, f"is now played by {f'<@{self.player}>' if self.player else 'the GM'}")
        if self.ally is not None:
            if creature.player:
                raise Refusal(f"{quote(creature.name)} is a player's character, and so in the party. Leave out `ally`.")
            settle(play, replace(creature, ally=self.ally))
            play.say(creature, "is now an ally" if self.ally else "is no longer an ally")

    def _bench(self, play: Play, creatures: list[Creature]) -> None:
        moving = [each for each in creatures if (each.presence == "reserve") != self.reserve]
        if not moving and not play.lines:
            raise Refusal(f"{quote(creatures[0].name)} is {'already' if self.reserve else 'not'} in reserve.")
        if self.reserve:
            placing.withdraw(play, moving, "reserve")
        else:
            for creature in moving:
                placing.arrive(play, creature)
