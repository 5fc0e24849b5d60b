"""/combatant add."""

import math
from dataclasses import replace

from engine.base.dice import whole
from engine.base.errors import Refusal
from engine.base.text import quote
from engine.commands.attack.saving import save_attacks
from engine.commands.combatant import placing
from engine.commands.combatant.names import claim, last_number, read_group, read_name
from engine.commands.common.change import Change
from engine.derived.secrecy import EVERYONE
from engine.reading.numbers import read_hp
from engine.reading.stats import with_stats
from engine.rules import order
from engine.rules.draft import Draft
from engine.rules.initiative import roll_initiative
from engine.rules.settle import admit
from engine.state.creature import Creature
from engine.state.fields import MOST_CREATURES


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
    attacks: str = ""

    who = "gm"

    @property
    def secret(self) -> bool:
        return self.hidden

    def apply(self, draft: Draft) -> None:
        name = read_name(self.name)
        count = 1 if self.count is None else whole(str(self.count), "`count`", 1, MOST_CREATURES)
        if len(draft.table.creatures) + count > MOST_CREATURES:
            raise Refusal(f"A table holds {MOST_CREATURES} creatures at most. Make room with `/combatant remove`.")
        if self.hidden and self.player:
            raise Refusal("A player's character can't be hidden. Give them a condition for that instead.")
        draft.entitle(f"Add {quote(name)}", about=self)
        group = read_group(draft, self.group)
        names = [read_name(each, "A name with its number") for each in self._names(draft, name, count)]
        made = []
        for each in names:
            claim(draft, each, self)
            made.append(self._create(draft, each, group))
            self._seat(draft, made[-1])
        save_attacks(draft, [each.id for each in made], self.attacks)

    def _names(self, draft: Draft, name: str, count: int) -> list[str]:
        """Numbers go on from the highest at the table."""
        if self.count is None:
            return [name]
        last = last_number(draft.for_audience_of(self), name)
        return [f"{name} {last + n}" for n in range(1, count + 1)] if last or count > 1 else [name]

    def _create(self, draft: Draft, name: str, group: str) -> Creature:
        table = draft.table
        # A place keeps the rank of whoever made it, who may have left.
        ranks = (rank for each in table.creatures.values() for rank in (each.rank, *each.place[-1:], *each.home[-1:]))
        id_, rank = draft.new_id(self), math.floor(max(ranks, default=0)) + 1
        creature = Creature(id_, name, rank, self.player, self.ally and not self.player, self.hidden, group=group)
        creature = with_stats(draft, replace(creature, presence="reserve" if self.reserve else "here"), self.stats)
        draft.typed(creature, draft.numbers_of(creature) if self.hp or self.stats else EVERYONE)
        where = " the reserve" if self.reserve else f" {quote(group)}" if group else ""
        owner = f", played by <@{self.player}>" if self.player else (", as an ally" if self.ally else "")
        draft.say(creature, f"joins{where}{owner}{' 🔒 hidden' if self.hidden else ''}")
        if self.hp:
            hp, most = read_hp(draft, creature, self.hp)
            creature = replace(creature, hp=most if hp is None else hp, max_hp=most)
        admit(draft, creature)
        draft.shown[id_] = None
        return creature

    def _seat(self, draft: Draft, creature: Creature) -> None:
        """One whose group has a place takes that, whatever its own initiative."""
        encounter, placed = draft.table.encounter, order.group_place(draft, creature)
        own = ""
        if self.initiative and (placed or self.reserve):
            own = placing.remember_initiative(draft, creature, self.initiative)
        elif self.initiative:
            placing.take_initiative(draft, creature, self.initiative)
        if self.reserve:
            return
        if not draft[creature.id].place and (placed or (encounter and encounter.begun)):
            roll_initiative(draft, draft[creature.id])
        creature = draft[creature.id]
        if own and "d" not in own and int(own) != creature.initiative:
            draft.say(creature, f"acts at the group's initiative, {creature.initiative}")
        order.enter(draft, creature)
