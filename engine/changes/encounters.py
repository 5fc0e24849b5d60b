"""Opening and closing an encounter."""

import re
from dataclasses import dataclass, replace

from engine.base.errors import Refusal
from engine.base.matching import word
from engine.base.text import clean, listed, quote
from engine.changes.change import Change, titled
from engine.changes.combatants import AddCombatant
from engine.changes.games import adopt_game
from engine.rules import order
from engine.rules.initiative import roll_missing
from engine.rules.play import Play
from engine.rules.scenes import end_encounter, open_encounter
from engine.state.table import Encounter

NO_ENCOUNTER = "There is no encounter under way. The GM opens one with `/encounter start`."


def running(play: Play, number: int = 0) -> Encounter:
    """`number` is the encounter that a button was posted for."""
    if not play.table.encounter:
        raise Refusal(NO_ENCOUNTER)
    if number not in (0, play.table.encounters):
        raise Refusal("That encounter has already ended. `/encounter show` has this one's buttons.")
    return play.table.encounter


@dataclass(frozen=True)
class StartEncounter(Change):
    game: str = ""
    stakes: str = ""

    who = "gm"
    opens = True

    def apply(self, play: Play) -> None:
        table, before = play.table, play.table.game
        adopt_game(play)
        choices = play.game.file.stakes
        if self.stakes and not choices:
            raise Refusal(f"{quote(play.game.name)} has only one kind of encounter. Leave out `stakes`.")
        typed = re.sub(r"(?i) encounter$", "", clean(self.stakes))
        stakes = word(typed, choices, "stakes") if self.stakes else next(iter(choices), "")
        if table.encounter and self.stakes:
            table.encounter.stakes, play.title = stakes, "Stakes"
            play.say(None, f"⚔️ The stakes are now **{quote(stakes)}**.")
            return
        if table.encounter and before == table.game:
            raise Refusal(
                "An encounter is already under way. `/encounter show` shows it, and `/encounter end` ends it."
            )
        play.title, play.lobby = "Start the encounter", True
        play.say(None, "⚔️ An encounter opens.")
        open_encounter(play, stakes)
        if not play.game.file.initiative.dice:
            roll_missing(play, [each for each in order.in_order(play) if each.formula])


@dataclass(frozen=True)
class RollInitiative(Change):
    """For the asker's own: a player's characters, or the GM's creatures."""

    encounter: int = 0

    def apply(self, play: Play) -> None:
        running(play, self.encounter)
        waiting = [each for each in order.in_order(play.view) if not each.place]
        mine = [each for each in waiting if each.player == play.asker.user or (play.is_gm and not each.player)]
        if not mine:
            others = listed(quote(each.name) for each in waiting[:10])
            raise Refusal(
                "Yours all have an initiative." + f" Still to roll: {others}. **Begin** rolls for them." * bool(others)
            )
        play.title, play.lobby = "Roll initiative", not play.table.acting
        roll_missing(play, mine)


@dataclass(frozen=True)
class EndEncounter(Change):
    number: int = 0

    who = "gm"

    def apply(self, play: Play) -> None:
        running(play, self.number)
        if not self.number:
            ending = "Every condition ends" if play.game.file.ends_with_encounter else "Conditions keep their time left"
            message = f"End this encounter? The GM's creatures leave, and the party stays. {ending}."
            raise Refusal(message, {"Confirm": EndEncounter(play.table.encounters)})
        close(play)


def close(play: Play) -> None:
    play.title = "End the encounter"
    play.say(None, "🏁 The encounter is over.")
    end_encounter(play)
    play.shown |= dict.fromkeys(play.table.creatures)


@dataclass(frozen=True)
class LoadEncounter(Change):
    name: str
    creatures: tuple[AddCombatant, ...]

    who = "gm"
    opens = True

    def apply(self, play: Play) -> None:
        # Everyone sees an encounter open, so hidden creatures alone wait for one.
        unseen = all(each.hidden for each in self.creatures)
        if not (play.table.encounter or unseen):
            StartEncounter().apply(play)
        for creature in self.creatures:
            try:
                replace(creature, count=creature.count or 1).apply(play)
            except Refusal as refusal:
                raise Refusal(f"I can't bring in {quote(creature.name)}, so nobody came. {refusal}") from None
        if not play.table.encounter:
            play.say(None, "Players have seen none of them. `/encounter start` opens the encounter.", secret=True)
        play.title, play.private = titled("Bring in prepared creatures", secret=unseen), True
