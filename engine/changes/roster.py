"""Players who step away, and teams that switch."""

from dataclasses import dataclass, replace

from engine.base.errors import Refusal
from engine.base.text import listed, quote
from engine.changes.change import Change, require_owner
from engine.changes.placing import arrive, withdraw
from engine.changes.targets import one, targets
from engine.rules import order
from engine.rules.actions import resolve
from engine.rules.initiative import roll_initiative
from engine.rules.play import Play
from engine.rules.scene import Scene
from engine.rules.triggers import fire
from engine.state.creature import Creature


def _mine(play: Play, typed: str, presence: str, doing: str) -> list[Creature]:
    found = targets(play, typed, presence) if typed else play.view.owned_by(play.asker.user)
    for creature in found:
        require_owner(play, creature, doing)
    if not (found := [creature for creature in found if creature.presence == presence]):
        whose, state = "them" if typed else "your characters", "in play" if presence == "here" else presence
        raise Refusal(f"None of {whose} is {state}. Name a `target` who is.")
    return found


@dataclass(frozen=True)
class Away(Change):
    target: str = ""

    while_paused = True

    def apply(self, play: Play) -> None:
        play.title = "Away"
        withdraw(play, _mine(play, self.target, "here", "send away"), "away")


@dataclass(frozen=True)
class Back(Change):
    target: str = ""

    while_paused = True

    def apply(self, play: Play) -> None:
        play.title = "Back"
        for creature in _mine(play, self.target, "away", "bring back"):
            arrive(play, creature)
            play.shown[creature.id] = None


def reserves(scene: Scene, creature: Creature) -> list[Creature]:
    """Who could come in for it."""
    side = (creature.player, creature.party)
    bench = (each for each in scene.creatures if each.presence == "reserve" and (each.player, each.party) == side)
    return [each for each in bench if not scene.sheet(each).out]


@dataclass(frozen=True)
class Switch(Change):
    """The newcomer takes over the other's place, and whatever is left of their turn."""

    out: str = ""
    to: str = ""

    def apply(self, play: Play) -> None:
        incoming = one(play, self.to) if self.to else None
        leaving = self._leaving(play, incoming)
        require_owner(play, leaving, "switch")
        bench = reserves(play.view, leaving)
        if leaving.presence != "here":
            raise Refusal(f"{quote(leaving.name)} has already left the field.")
        if not incoming and len(bench) == 1:
            incoming = bench[0]
        if not incoming or incoming not in bench:
            names = listed((quote(each.name) for each in bench[:25]), "or")
            able = (
                f"Choose {names}"
                if bench
                else f"Add one with `/{'join' if leaving.player else 'combatant add'} reserve:yes`"
            )
            raise Refusal(f"`to` must be someone in reserve who can fight. {able}.")
        if incoming.hidden or leaving.hidden:
            raise Refusal("Reveal a hidden creature before you switch it.")
        play.title, play.shown[incoming.id] = "Switch", None
        play.say(leaving, f"switches out for **{quote(incoming.name)}**")
        fire(play, leaving, "switched")
        resolve(play)
        self._swap(play, play[leaving.id], play[incoming.id])

    def _leaving(self, play: Play, incoming: Creature | None) -> Creature:
        if self.out:
            return one(play, self.out)
        acting = play.view.acting if play.is_gm else []
        player = incoming.player if incoming else acting[0].player if acting else 0 if play.is_gm else play.asker.user
        field = [each for each in play.view.creatures if each.presence == "here" and each.player == player]
        likely = [each for each in field if play.view.sheet(each).out] or field
        if len(likely) != 1:
            names = listed((quote(each.name) for each in likely[:25]), "or")
            raise Refusal(f"Say who leaves the field, with `out`{f': {names}' * bool(names)}.")
        return likely[0]

    @staticmethod
    def _swap(play: Play, leaving: Creature, incoming: Creature) -> None:
        table, encounter = play.table, play.table.encounter
        table.creatures[leaving.id] = replace(
            leaving, presence="reserve", group="", initiative=None, place=(), usual_place=()
        )
        play.loose = True
        table.creatures[incoming.id] = replace(incoming, presence="here", group=leaving.group)
        if not (encounter and encounter.begun):
            return
        order.move(play, [incoming], leaving.initiative, leaving.place)
        table.creatures[incoming.id] = replace(play[incoming.id], usual_place=leaving.usual_place)
        if not leaving.place:
            roll_initiative(play, play[incoming.id])
        encounter.acted = (
            encounter.acted | {incoming.id} if leaving.id in encounter.acted else encounter.acted - {incoming.id}
        )
        if leaving.id in (*encounter.acting, *encounter.delayed):
            encounter.acting = tuple(incoming.id if each == leaving.id else each for each in encounter.acting)
            encounter.delayed = frozenset(incoming.id if each == leaving.id else each for each in encounter.delayed)
            table.turns[incoming.id] = table.turns.get(incoming.id, 0) + 1
