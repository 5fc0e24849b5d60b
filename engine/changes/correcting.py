"""Removing and correcting the conditions that a creature has."""

from dataclasses import dataclass, fields, replace

from engine.base.dice import notation, whole
from engine.base.errors import Refusal
from engine.base.text import fold, listed, quote
from engine.changes import reading
from engine.changes.applications import given_once, no_repeat
from engine.changes.change import Change, not_twice, require_owner, titled
from engine.changes.held import Held, all_secret, holders, picks, which_one
from engine.changes.numbers import is_signed
from engine.changes.targets import one, reference, targets
from engine.games.durations import Span
from engine.rules import conditions, timers
from engine.rules.actions import resolve
from engine.rules.clocks import soonest_first
from engine.rules.play import Play
from engine.rules.prompts import save_test
from engine.rules.restating import follow_correction
from engine.rules.settle import settle
from engine.rules.sheet import Active, key_of, strength
from engine.rules.stacking import is_floor, swapped
from engine.rules.wording import hp_change, label, newest_test
from engine.state.creature import Creature, Effect


@dataclass(frozen=True)
class RemoveCondition(Change):
    target: str
    name: str
    value: str = ""
    type: str = ""

    def apply(self, play: Play) -> None:
        found = holders(play, targets(play, self.target), self.name, self.type)
        first = found[0].actives[0]
        typed = reading.bare_value(given_once("value", found[0].value, self.value))
        degrees = 0 if typed in ("", "all") else whole(typed, "`value`", 1)
        if degrees and not first.condition.value:
            raise Refusal(f"{quote(first.name)} has no Degrees. Leave out `value`.")
        if not play.private:
            not_twice(play, f"remove{first.name}{degrees}{found[0].type}", [held.creature for held in found])
        play.title = titled(f"Remove {quote(first.name)}", secret=all_secret(found))
        for held in found:
            _take_away(play, held, degrees, self.name)


def _take_away(play: Play, held: Held, degrees: int, typed: str) -> None:
    id_, condition = held.creature.id, held.actives[0].condition
    if len({each.types for each in held.actives}) > 1:
        raise which_one(play.view, held, typed)
    play.shown[id_] = None
    effects = [effect for active in held.actives for effect in active.stored]
    if held.type and condition.type and condition.type.merge:
        effects = [each for each in effects if each.type == held.type]
    if degrees:
        conditions.reduce(play, play[id_], soonest_first(play, effects), degrees)
    else:
        conditions.remove(play, play[id_], effects)
    for active in held.actives:
        if active.key not in play.sheet(play[id_]).actives:
            follow_correction(play, id_, active.key, None)
    resolve(play)
    for left in play.view.sheet(play[id_]).of(condition.key):
        if not left.stored and left.causes:
            secret = left.secret or any(effect.secret for effect in effects)
            play.say(play[id_], f"{quote(label(left))} stays, from {quote(listed(left.causes))}", secret=secret)


@dataclass(frozen=True)
class EditCondition(Change):
    target: str
    name: str
    test: str = ""
    tg: int | None = None
    value: str = ""
    type: str = ""
    source: str = ""
    duration: str = ""
    note: str = ""
    every: bool = False  # of the applications on its line

    def apply(self, play: Play) -> None:
        found = holders(play, targets(play, self.target), self.name)
        edit = replace(self, value=given_once("value", found[0].value, self.value))
        if not edit._given():
            raise Refusal("Say what to correct: `value`, `type`, `test`, `tg`, `source`, `duration` or `note`.")
        play.title = titled(f"Edit {quote(found[0].actives[0].name)}", secret=all_secret(found))
        for held in found:
            if held.actives[1:]:
                raise which_one(play.view, held, self.name)
            if held.actives[0].stored:
                edit._correct(play, held.creature.id, held.actives[0])

    def _given(self) -> set[str]:
        return {field.name for field in fields(self)[2:] if getattr(self, field.name) != field.default} - {"every"}

    def _correct(self, play: Play, id_: int, active: Active) -> None:
        # Supplying a missing Test finishes adding the condition, which any player may do.
        if newest_test(active) or not self._given() <= {"test", "tg"}:
            require_owner(play, play[id_], "correct a condition of")
        self._check_which(play, play[id_], active)
        play.shown[id_] = None
        with play.hush(active.secret or play[id_].hidden):
            source = one(play, self.source) if self.source else play.table.creatures.get(active.lead.source)
            span, whose = reading.read_span(play, self.duration, source)
            edited = [self._edited(play, active, effect, span, whose or id_) for effect in self._revalued(active)]
            # A Test for further Degrees must not take the floor from under them.
            tested = {id(each) for each in edited if not is_floor(play, each)} or set(map(id, edited))
            edited = [self._retested(play, active, each) if id(each) in tested else each for each in edited]
            after = replace(play[id_], effects=swapped(play[id_].effects, active.stored, edited))
            # A correction gives back the HP that too low a maximum took.
            regained = max(0, play.sheet(after).max_hp - play.sheet(play[id_]).max_hp)
            after, key = replace(after, hp=after.hp + regained), key_of(active.condition, edited[-1])
            if regained:
                play.say(after, hp_change(play, play[id_], after), secret=False)
            if key == active.key or active.key not in play.sheet(after).actives:
                follow_correction(play, id_, active.key, play.sheet(after).actives.get(key))
            after = settle(play, after, refreshed=key, verb="corrected")
            if self.source:
                conditions.take_from_others(play, after, edited[-1])
                conditions.concentrate(play, edited[-1])
        resolve(play)

    def _check_which(self, play: Play, creature: Creature, active: Active) -> None:
        """A new duration for applications that differ would wipe out the difference."""
        kinds = {each.ends if active.condition.adds else (each.value, each.dice, each.source) for each in active.stored}
        if self.duration and len(kinds) > 1 and not self.every:
            names = [*picks(play.view, creature, active)][1:20]
            offers = {name: replace(self, target=reference(creature), name=name) for name in names}
            offers["All of them"] = replace(self, every=True)
            raise Refusal(f"{quote(creature.name)} has {quote(active.name)} more than once. Which one is it?", offers)

    def _revalued(self, active: Active) -> list[Effect]:
        if not self.value:
            return active.stored
        condition, typed = active.condition, self.value
        if is_signed(typed):
            typed = f"{active.lead.dice or active.total}{typed}"
            typed = typed if active.lead.dice else notation(typed)
        value, dice, form = reading.read_value(condition, typed)
        if not condition.adds:
            old = condition.forms.get(active.lead.form)
            form = form or ("" if old and old.valueless else active.lead.form)
            # A weaker application beside the one that counts stays as it is.
            new = strength(condition, Effect("", value, dice, form=form))
            least = min(new, max(strength(condition, each) for each in active.stored))
            return [
                replace(each, value=value, dice=dice, form=form) if strength(condition, each) >= least else each
                for each in active.stored
            ]
        room, kept = value - (active.total - sum(each.value for each in active.stored)), list[Effect]()
        if room <= 0:
            raise Refusal(f"That leaves no Degrees of its own. Use `/condition remove` for {quote(active.name)}.")
        for effect in active.stored:
            if room > 0:
                kept.append(replace(effect, value=room if effect is active.stored[-1] else min(room, effect.value)))
                room -= kept[-1].value
        return kept

    def _edited(self, play: Play, active: Active, effect: Effect, span: Span | None, whose: int) -> Effect:
        if self.type:
            effect = replace(effect, type=reading.read_type(play, active.condition, self.type))
        if self.source:
            effect = replace(effect, source=one(play, self.source).id, origin="")
        if self.note:
            effect = replace(effect, note="" if fold(self.note) == "none" else reading.read_note(self.note))
        if span:
            test = effect.test or (save_test(play) if span.kind == "save" else None)
            effect = replace(effect, ends=timers.start(play, span, whose), test=test)
        return effect

    def _retested(self, play: Play, active: Active, effect: Effect) -> Effect:
        if fold(self.test) in ("none", "no"):
            return replace(effect, test=None)
        if new := reading.read_test(play, self.test, self.tg):
            if not (active.condition.repeat or play.game.file.tests.repeat or effect.test):
                raise Refusal(no_repeat(play.game, active.name))
            old = newest_test(active) or new
            test = replace(new, trait=new.trait or old.trait, tg=old.tg if new.tg is None else new.tg)
            effect = replace(effect, test=test)
        return effect
