"""Beginning the fight, and ending or delaying a turn."""

from dataclasses import dataclass, replace

from engine.base.errors import Refusal
from engine.base.text import listed, quote, ranged
from engine.changes.change import Change, require_gm
from engine.changes.encounters import running
from engine.changes.targets import targets
from engine.rules import order, turns
from engine.rules.initiative import roll_missing
from engine.rules.play import Play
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


def _my_part(play: Play, doing: str) -> list[Creature]:
    acting, user = play.public.acting, play.asker.user
    if play.is_gm or (acting := [each for each in acting if each.player == user]):
        return acting
    names = quote(ranged([each.name for each in play.public.acting])) if play.table.acting else "nobody"
    raise Refusal(f"It is {names}'s turn, and you can {doing} only your own. Ask their player or the GM.")


@dataclass(frozen=True)
class StartTurns(Change):
    who = "gm"

    def apply(self, play: Play) -> None:
        encounter = running(play)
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

    def apply(self, play: Play) -> None:
        if self.skip:
            require_gm(play, play.asker.user)
        asker, encounter = play.asker, play.table.encounter
        if self.turn and (not encounter or encounter.turn != self.turn):
            raise Refusal("That turn has already ended.")
        encounter = _under_way(play)
        if not encounter.acting:
            if not play.is_gm:
                raise Refusal("The order has stopped, since nobody could act. The GM goes on with `/turn start`.")
            StartTurns().apply(play)
            return
        sharing = [each for each in play.owned_by(asker.user) if each.place == encounter.place]
        if self.turn and sharing and not play.is_gm and not any(each.id in encounter.acting for each in sharing):
            raise Refusal("Your part of that turn has already ended.")
        mine = _my_part(play, "end")
        names = quote(ranged([each.name for each in mine]))
        if not self.turn and encounter.ended_by not in (0, asker.user) and asker.now - encounter.ended_at < HASTE:
            message = f"<@{encounter.ended_by}> ended a turn moments ago, so it is now {names}'s. End that turn too?"
            raise Refusal(message, {"Confirm": EndTurn(encounter.turn)})
        play.title = f"End the turn of {names}"
        play.say(None, f"{names}'s turn {'is skipped' if self.skip else 'ends'}.")
        for creature in mine:
            turns.finish(play, encounter, creature.id)
        if encounter.acting:
            play.say(None, f"Still to act: {listed(quote(each.name) for each in play.public.acting)}.")
            play.turn_continues = True
        else:
            encounter.ended_by, encounter.ended_at = asker.user, asker.now
            turns.advance(play, encounter)


@dataclass(frozen=True)
class DelayTurn(Change):
    """The turn is put aside and taken up again later, so its start and end each happen once."""

    after: str

    def apply(self, play: Play) -> None:
        encounter = _under_way(play)
        mine, named = _my_part(play, "delay"), targets(play, self.after)
        if not mine:
            raise Refusal("Nobody is acting. The GM goes on with `/turn start`.")
        other = max(named, key=lambda each: each.place)
        if other.id in encounter.acted or other.presence != "here" or not other.place:
            to_come = [each for each in order.in_order(play.view) if each.id not in encounter.acted]
            choose = (
                f"Choose {quote(ranged([each.name for each in to_come[:25]]))}"
                if to_come
                else "Nobody has; end the turn instead"
            )
            raise Refusal(f"A turn can wait only for someone who has yet to act in this round. {choose}.")
        moving = {each.id for each in mine}
        whole = all(
            each.id in moving for each in order.teammates(play, mine[0]) if each.presence == "here" and not each.hidden
        )
        play.title = "Delay a turn"
        place = order.just_after(play, other.place)
        for creature in mine:
            play.table.creatures[creature.id] = creature if whole else replace(creature, group="")
            play.say(creature, f"delays until after {play.name(other, 'a while')}")
        order.move(play, order.teammates(play, mine[0]) if whole else mine, other.initiative, place)
        encounter.acted -= moving
        encounter.delayed |= moving
        turns.step_out(play, moving)
