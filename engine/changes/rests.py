"""Rests, and the passing of time."""

from dataclasses import dataclass

from engine.base.errors import Refusal, confirm
from engine.base.text import listed, quote, ranged
from engine.changes.change import Change, require_owner
from engine.changes.encounters import close
from engine.changes.targets import targets
from engine.games.durations import spell
from engine.games.gamefile import RestKind
from engine.rules import scenes, timers
from engine.rules.play import Play
from engine.rules.wording import brief, length


def _warning(play: Play, treated: list[str], *, party_only: bool = False) -> str:
    found: dict[str, list[str]] = {}
    for creature, active in scenes.dangers(play.view, treated):
        if creature.party or not party_only:
            found.setdefault(brief(active), []).append(creature.name)
    lines = "".join(f"\n• {quote(ranged(names))}: {what}" for what, names in found.items())
    return lines and f"Passing time plays no turns, so these would do no harm meanwhile:{lines}\nGo ahead?"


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
        treated = [key for kind in (self.kind, *rest.includes) for key in rests[kind].treats]
        warning = _warning(play, treated, party_only=bool(table.encounter))
        if table.encounter:
            confirm(play.asker.answers, "rest", f"An encounter is under way. End it, and rest?\n{warning}".strip())
            close(play)
        elif warning:
            confirm(play.asker.answers, "rest", warning)
        play.title = quote(rest.name)
        play.say(None, f"🏕️ **{play.title}** ({spell(rest.minutes * 60)})")
        ids = [creature.id for creature in resting if creature.id in table.creatures]
        scenes.rest(play, self.kind, ids, fed=self.fed)
        play.shown |= dict.fromkeys(ids)


@dataclass(frozen=True)
class PassTime(Change):
    duration: str

    who = "gm"

    def apply(self, play: Play) -> None:
        span = play.game.span(self.duration)
        if span.kind != "time":
            raise Refusal("Give a length of time, such as `10 minutes`, `3 rounds` or `1 day`.")
        if warning := _warning(play, []):
            confirm(play.asker.answers, "time", warning)
        rounds = timers.in_rounds(play, span)
        play.title = "Pass time"
        play.say(None, f"🕰️ **Time passes:** {spell(span.seconds) if not span.rounds else length(play, rounds)}")
        for creature in play.table.creatures.values():
            if any(not effect.secret for effect in creature.effects):
                play.shown[creature.id] = None
        scenes.pass_time(play, rounds)
