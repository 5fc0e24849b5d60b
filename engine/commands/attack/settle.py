"""Settling an attack that waits, and changing how one came out."""

from dataclasses import replace
from typing import Literal

from engine.base.errors import Refusal
from engine.base.text import quote
from engine.commands.attack.make import is_total
from engine.commands.common.change import Change, require_owner, require_runner
from engine.derived.scope import fact_of
from engine.derived.view import TableView
from engine.reading.attacks import with_damage
from engine.rules import attacks, volleys
from engine.rules.draft import Draft
from engine.state.volley import Swing, Verdict, Volley
from engine.wording.changes import hp_change

SETTLED = "That attack has already been settled, or has lapsed."


def swings_named(view: TableView, ids: str) -> list[tuple[Volley, Swing]]:
    """Those of them that are still as their button knew them."""
    wanted = set(ids.split(","))
    return [(volley, swing) for volley, swing in volleys.swings(view) if str(swing.id) in wanted]


def waiting_swings(view: TableView, user: int, ids: str) -> tuple[Volley, list[Swing]]:
    if not (found := [(volley, swing) for volley, swing in swings_named(view, ids) if not swing.landing]):
        raise Refusal(SETTLED)
    for _, swing in found:
        require_runner(view, view.table.creatures[swing.by], "settle an attack by", user)
    return found[0][0], [swing for _, swing in found]


def _go_on(draft: Draft, volley: Volley, swings: list[Swing]) -> None:
    draft.amends, draft.volleys[volley.id] = True, []
    for swing in swings:
        draft.watch(draft[swing.target])
    attacks.go_on(draft, volley, swings)


class SettleAttack(Change):
    swings: str = ""
    verdict: Verdict = "hit"
    damage: str = ""
    type: str = ""

    def apply(self, draft: Draft) -> None:
        volley, swings = waiting_swings(draft.view, draft.asker.user, self.swings)
        draft.entitle(self.verdict.title(), about=volley)
        _go_on(draft, volley, [self._settled(draft, each) for each in swings])

    def _settled(self, draft: Draft, swing: Swing) -> Swing:
        if self.damage:
            attack = with_damage(draft, swing.attack, self.damage, self.type)
            swing = replace(swing, attack=attack, typed=is_total(attack))
        return replace(swing, verdict=self.verdict)


class AnswerAttack(Change):
    swings: str
    yes: bool

    def apply(self, draft: Draft) -> None:
        volley, swings = waiting_swings(draft.view, draft.asker.user, self.swings)
        draft.entitle("Answer", about=volley)
        answered = []
        for swing in swings:
            # A roll goes by the question's own key, and the triggers that follow by the fact's name.
            keys = {swing.doubt.key, fact_of(draft, swing.doubt)} if swing.doubt else set()
            answered.append(
                replace(swing, known=(*swing.known, *((key, self.yes) for key in sorted(keys))), doubt=None)
            )
        _go_on(draft, volley, answered)


class ChangeVerdict(Change):
    """It is taken back, with any later attacks that went by it, and they all land again on the same dice."""

    swings: str = ""
    verdict: Literal["hit", "critical", "miss"] = "miss"

    def apply(self, draft: Draft) -> None:
        found = [each for each in swings_named(draft.view, self.swings) if volleys.changeable(draft, each[1])]
        if not found:
            raise Refusal("That attack has been changed already, or it is too late for that.")
        volley, swing = found[0]
        target = draft[swing.target]
        require_owner(draft, target, "change an attack on")
        draft.entitle(f"Make an attack a {self.verdict}", about=volley)
        draft.amends, draft.volleys[volley.id] = True, []
        again = volleys.entangled(draft, swing)
        draft.watch(target)
        if not all(volleys.take_back(draft, each.landing) for _, each in reversed(again) if each.landing):
            raise Refusal(
                f"Too much has happened to {quote(target.name)} since, so nothing changed. "
                "Put it right with `/hp set` and `/condition remove`, or `/undo`."
            )
        for other, each in again:
            attacks.go_on(draft, other, [replace(self._changed(each) if each.id == swing.id else each, landing=None)])
        now = draft[target.id]
        hp = f" · {hp_change(draft, target, now)}" if now.max_hp is not None else ""
        word = quote(draft.game.words.critical) if self.verdict == "critical" else self.verdict
        draft.say(now, f"↩️ {draft.name(draft[swing.by])}'s attack is now a {word}{hp}", about=volley)

    def _changed(self, swing: Swing) -> Swing:
        """A critical hit that was made a miss comes back as one."""
        back = self.verdict == "hit" and swing.overruled == "critical"
        return replace(swing, verdict="critical" if back else self.verdict, overruled=swing.verdict)
