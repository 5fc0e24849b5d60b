"""/rest and /time pass."""

from engine.base.errors import Refusal, confirm
from engine.base.text import listed, quote, ranged
from engine.commands.common.change import Change, require_owner
from engine.commands.encounter.start_end import close
from engine.derived import clocks
from engine.derived.secrecy import in_the_open
from engine.games.durations import spell
from engine.games.gamefile import RestKind
from engine.reading.targets import targets
from engine.rules import between_fights
from engine.rules.draft import Draft
from engine.state.creature import Creature
from engine.wording.conditions import brief
from engine.wording.durations import length


def _warning(draft: Draft, treated: list[str], *, party_only: bool = False) -> str:
    found: dict[str, list[str]] = {}
    for creature, active in between_fights.dangers(draft.view, treated):
        if creature.party or not party_only:
            found.setdefault(brief(active), []).append(creature.name)
    lines = "".join(f"\n• {quote(ranged(names))}: {what}" for what, names in found.items())
    return lines and f"Passing time plays no turns, so these would do no harm meanwhile:{lines}\nGo ahead?"


def _confirm(draft: Draft, what: str, message: str) -> None:
    """A yes does not hold once other time has passed."""
    table = draft.table
    confirm(draft.asker.answers, f"{what} {0 if table.encounter else table.clock}", message)


class Rest(Change):
    kind: RestKind
    target: str = ""
    fed: bool = True

    def apply(self, draft: Draft) -> None:
        rests, table = draft.game.file.rests, draft.table
        if self.kind not in rests:
            has = listed(f"`/rest {kind}`" for kind in rests)
            raise Refusal(
                f"{quote(draft.game.name)} has no such rest. " + (f"It has {has}." if has else "Use `/time pass`.")
            )
        rest = rests[self.kind]
        party = [
            each for each in draft.view.creatures if each.party and (draft.is_gm or each.player == draft.asker.user)
        ]
        resting = targets(draft, self.target) if self.target else party
        for creature in resting:
            require_owner(draft, creature, "rest")
        if not resting:
            raise Refusal("There are no characters here to rest. Players add theirs with `/join`.")
        if table.encounter and not draft.is_gm:
            raise Refusal("An encounter is under way. Ask the GM to end it first.")
        resting, done = self._yet_to_rest(draft, resting)
        treated = [key for kind in (self.kind, *rest.includes) for key in rests[kind].treats]
        warning = _warning(draft, treated, party_only=bool(table.encounter))
        if table.encounter:
            _confirm(draft, "rest", f"An encounter is under way. End it, and rest?\n{warning}".strip())
            close(draft)
        elif warning:
            _confirm(draft, "rest", warning)
        draft.title = quote(rest.name)
        draft.say(None, f"🏕️ **{draft.title}** ({spell(rest.minutes * 60)})")
        for creature in done:
            draft.say(creature, "has had this rest already")
        ids = [creature.id for creature in resting if creature.id in table.creatures]
        between_fights.rest(draft, self.kind, ids, fed=self.fed)
        draft.shown |= dict.fromkeys(ids)

    def _yet_to_rest(self, draft: Draft, called: list[Creature]) -> tuple[list[Creature], list[Creature]]:
        """And those who have had it. Players and the GM often call the same rest; only a repeat of one's own is new."""
        if not (rested := between_fights.just_rested(draft, self.kind)):
            return called, []
        done = [each for each in called if each.id in rested.creatures]
        if any(not draft.sheet(each).dead for each in in_the_open(called) or called if each not in done):
            return [each for each in called if each not in done], done
        if done and all((each.id in rested.by_players) == draft.is_gm for each in done):
            names, rest = quote(ranged([each.name for each in done])), quote(draft.game.file.rests[self.kind].name)
            _confirm(draft, "again", f"{names} just had this rest ({rest}). Take another one?")
        return called, []


class PassTime(Change):
    duration: str

    who = "gm"

    def apply(self, draft: Draft) -> None:
        span = draft.game.span(self.duration)
        if span.kind != "time":
            raise Refusal("Give a length of time, such as `10 minutes`, `3 rounds` or `1 day`.")
        if warning := _warning(draft, []):
            _confirm(draft, "time", warning)
        rounds = clocks.in_rounds(draft, span)
        draft.title = "Pass time"
        draft.say(None, f"🕰️ **Time passes:** {spell(span.seconds) if not span.rounds else length(draft, rounds)}")
        for creature in draft.table.creatures.values():
            if in_the_open(creature.effects):
                draft.shown[creature.id] = None
        between_fights.pass_time(draft, rounds)
        if not draft.table.encounter:
            between_fights.end_scene(draft, list(draft.table.creatures))
