"""Rests, and the passing of time."""

from dataclasses import dataclass

from engine.base.errors import Refusal, confirm
from engine.base.text import listed, quote, ranged
from engine.changes.change import Change, require_owner
from engine.changes.encounters import close
from engine.changes.targets import targets
from engine.games.durations import spell
from engine.games.gamefile import RestKind
from engine.rules import clocks, scenes
from engine.rules.play import Play
from engine.rules.wording import brief, length
from engine.state.creature import Creature


def _warning(play: Play, treated: list[str], *, party_only: bool = False) -> str:
    found: dict[str, list[str]] = {}
    for creature, active in scenes.dangers(play.view, treated):
        if creature.party or not party_only:
            found.setdefault(brief(active), []).append(creature.name)
    lines = "".join(f"\n• {quote(ranged(names))}: {what}" for what, names in found.items())
    return lines and f"Passing time plays no turns, so these would do no harm meanwhile:{lines}\nGo ahead?"


def _confirm(play: Play, what: str, message: str) -> None:
    """A yes does not hold once other time has passed."""
    table = play.table
    confirm(play.asker.answers, f"{what} {0 if table.encounter else table.clock}", message)


@dataclass(frozen=True)
class Rest(Change):
    kind: RestKind
    target: str = ""
    fed: bool = True

    def apply(self, play: Play) -> None:
        rests, table = play.game.file.rests, play.table
        if self.kind not in rests:
            has = listed(f"`/rest {kind}`" for kind in rests)
            raise Refusal(
                f"{quote(play.game.name)} has no such rest. " + (f"It has {has}." if has else "Use `/time pass`.")
            )
        rest = rests[self.kind]
        party = [each for each in play.view.creatures if each.party and (play.is_gm or each.player == play.asker.user)]
        resting = targets(play, self.target) if self.target else party
        for creature in resting:
            require_owner(play, creature, "rest")
        if not resting:
            raise Refusal("There are no characters here to rest. Players add theirs with `/join`.")
        if table.encounter and not play.is_gm:
            raise Refusal("An encounter is under way. Ask the GM to end it first.")
        resting, done = self._yet_to_rest(play, resting)
        treated = [key for kind in (self.kind, *rest.includes) for key in rests[kind].treats]
        warning = _warning(play, treated, party_only=bool(table.encounter))
        if table.encounter:
            _confirm(play, "rest", f"An encounter is under way. End it, and rest?\n{warning}".strip())
            close(play)
        elif warning:
            _confirm(play, "rest", warning)
        play.title = quote(rest.name)
        play.say(None, f"🏕️ **{play.title}** ({spell(rest.minutes * 60)})")
        for creature in done:
            play.say(creature, "has had this rest already")
        ids = [creature.id for creature in resting if creature.id in table.creatures]
        scenes.rest(play, self.kind, ids, fed=self.fed)
        play.shown |= dict.fromkeys(ids)

    def _yet_to_rest(self, play: Play, called: list[Creature]) -> tuple[list[Creature], list[Creature]]:
        """And those who have had it. Players and the GM often call the same rest; only a repeat of one's own is new."""
        if not (rested := scenes.just_rested(play, self.kind)):
            return called, []
        done = [each for each in called if each.id in rested.creatures]
        if any(not play.sheet(each).dead for each in called if each not in done):
            return [each for each in called if each not in done], done
        if done and all((each.id in rested.by_players) == play.is_gm for each in done):
            names, rest = quote(ranged([each.name for each in done])), quote(play.game.file.rests[self.kind].name)
            _confirm(play, "again", f"{names} just had this rest ({rest}). Take another one?")
        return called, []


@dataclass(frozen=True)
class PassTime(Change):
    duration: str

    who = "gm"

    def apply(self, play: Play) -> None:
        span = play.game.span(self.duration)
        if span.kind != "time":
            raise Refusal("Give a length of time, such as `10 minutes`, `3 rounds` or `1 day`.")
        if warning := _warning(play, []):
            _confirm(play, "time", warning)
        rounds = clocks.in_rounds(play, span)
        play.title = "Pass time"
        play.say(None, f"🕰️ **Time passes:** {spell(span.seconds) if not span.rounds else length(play, rounds)}")
        for creature in play.table.creatures.values():
            if any(not effect.secret for effect in creature.effects):
                play.shown[creature.id] = None
        scenes.pass_time(play, rounds)
        if not play.table.encounter:
            scenes.end_scene(play, list(play.table.creatures))
