"""Beginning the fight, and ending or delaying a turn."""

from dataclasses import dataclass, replace

from engine.base.errors import Refusal
from engine.base.text import quote, ranged
from engine.changes.change import Change, require_gm
from engine.changes.encounters import running
from engine.changes.targets import find_many, targets
from engine.rules import order, turns
from engine.rules.initiative import roll_missing
from engine.rules.play import Play
from engine.rules.scene import Scene
from engine.state.creature import Creature
from engine.state.table import Encounter

HASTE = 8  # seconds within which two people probably mean the same turn


def _under_way(play: Play) -> Encounter:
    encounter = running(play)
    if play.table.paused:
        raise Refusal("The game is paused. Resume it with `/table pause`.")
    if not encounter.begun:
        raise Refusal("The fight has not begun. The GM begins it with `/turn start`.")
    return encounter


def _my_part(play: Play, doing: str, typed: str = "") -> list[Creature]:
    """Those of the acting creatures that the asker speaks for, or names."""
    acting = play.public.acting
    if typed:
        named = find_many(play.public, typed, play.asker.user)
        if not (acting := [each for each in acting if each in named]):
            raise Refusal(f"It is {_names(play.public.acting)}'s turn. Name one of them, or leave out `target`.")
    mine = [each for each in acting if play.is_gm or each.player == play.asker.user]
    if mine or play.is_gm:
        return mine
    raise Refusal(f"It is {_names(acting)}'s turn, and you can {doing} only your own. Ask their player or the GM.")


def _names(creatures: list[Creature]) -> str:
    return quote(ranged([each.name for each in creatures])) if creatures else "nobody"


def _done_in_this_turn(play: Play, encounter: Encounter, user: int) -> bool:
    """Whether they share the turn under way with others, and have ended their own part of it."""
    sharing = {each.id for each in play.public.owned_by(user) if each.place == encounter.place}
    return bool(sharing) and sharing.isdisjoint(encounter.acting)


@dataclass(frozen=True)
class StartTurns(Change):
    encounter: int = 0  # which one a button belongs to; 0 for whichever is open

    who = "gm"

    def apply(self, play: Play) -> None:
        encounter = running(play, self.encounter)
        if encounter.acting:
            raise Refusal(f"The fight is already in round {encounter.round}. `/turn end` moves it on.")
        if not order.in_order(play.public):
            raise Refusal("Nobody is in the order yet. Add someone with `/join` or `/combatant add`.")
        play.title, play.table.paused = "Begin the fight", False
        roll_missing(play)
        if encounter.begun:
            turns.advance(play, encounter)
        else:
            turns.begin_fight(play, encounter)


@dataclass(frozen=True)
class EndTurn(Change):
    turn: int = 0  # which turn a button belongs to; 0 for whichever is under way
    skip: bool = False
    target: str = ""  # just these of a group

    def apply(self, play: Play) -> None:
        asker, encounter = play.asker, play.table.encounter
        if self.skip:
            require_gm(play, asker.user)
        if self.turn and (not encounter or encounter.turn != self.turn):
            raise Refusal("That turn has already ended.")
        encounter = _under_way(play)
        if not encounter.acting:
            if not play.is_gm:
                raise Refusal("The order has stopped, since nobody could act. The GM goes on with `/turn start`.")
            StartTurns().apply(play)
            return
        if not (play.is_gm or self.target) and _done_in_this_turn(play, encounter, asker.user):
            raise Refusal(f"Your part of this turn has already ended. Still to act: {_names(play.public.acting)}.")
        mine = _my_part(play, "end", self.target)
        names = _names(mine)
        if self._hasty(play, encounter):
            message = f"<@{encounter.ended_by}> ended a turn moments ago, so it is now {names}'s. End that turn too?"
            raise Refusal(message, {"Confirm": replace(self, turn=encounter.turn)})
        play.title = f"End the turn of {names}"
        play.say(None, f"{names}'s turn {'is skipped' if self.skip else 'ends'}.")
        encounter.ended_by, encounter.ended_at = asker.user, asker.now
        for creature in mine:
            turns.finish(play, encounter, creature.id)
        if encounter.acting:
            play.say(None, f"Still to act: {_names(play.public.acting)}.")
            play.turn_continues = True
        else:
            turns.advance(play, encounter)

    def _hasty(self, play: Play, encounter: Encounter) -> bool:
        """Whether the command may be meant for the turn that someone else has just ended."""
        asker = play.asker
        if self.turn or self.target or encounter.ended_by in (0, asker.user) or asker.now - encounter.ended_at >= HASTE:
            return False
        # Players who share a turn each end their own part, as quickly as they like.
        return play.is_gm or not _done_in_this_turn(play, encounter, encounter.ended_by)


@dataclass(frozen=True)
class DelayTurn(Change):
    """The turn is put aside and taken up again later, so its start and end each happen once."""

    after: str

    def apply(self, play: Play) -> None:
        encounter = _under_way(play)
        if not (mine := _my_part(play, "delay")):
            raise Refusal("Nobody is acting. The GM goes on with `/turn start`.")
        to_come = yet_to_act(play.view)
        if not (named := [each for each in targets(play, self.after) if each in to_come]):
            choose = f"Choose from {_names(to_come)}" if to_come else "Nobody has, so end the turn instead"
            raise Refusal(f"A turn can wait only for someone who has yet to act in this round. {choose}.")
        other, moving = max(named, key=lambda each: each.place), {each.id for each in mine}
        play.title = "Delay a turn"
        for creature in mine:
            play.say(creature, f"delays until after {play.name(other, 'a while')}, for this round")
        order.delay(play, mine, other)
        encounter.acted -= moving
        encounter.delayed |= moving
        turns.step_out(play, moving)


def yet_to_act(scene: Scene) -> list[Creature]:
    encounter = scene.table.encounter
    return [each for each in order.in_order(scene) if encounter and each.place and each.id not in encounter.acted]
