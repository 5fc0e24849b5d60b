"""/condition edit, and the form that adds a Test."""

from dataclasses import fields, replace

from engine.base.dice import notation
from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.text import capitalised, fold, quote
from engine.commands.common.change import Change, require_owner
from engine.commands.common.query import Query
from engine.derived.secrecy import any_of
from engine.derived.sheet import Active, key_of, newest_test, strength
from engine.derived.stacking import is_floor, swapped
from engine.derived.view import TableView
from engine.games.durations import Span
from engine.reading.applications import given_once, no_repeat
from engine.reading.conditions import read_note, read_span, read_type, read_value
from engine.reading.current_conditions import audience, find_matches, picks, which_one
from engine.reading.numbers import is_signed
from engine.reading.targets import one, reference, targets
from engine.reading.traits import read_test
from engine.replies.reply import Form, Input, Reply
from engine.rules import conditions, timers
from engine.rules.draft import Draft, event
from engine.rules.prompts import save_test
from engine.rules.restating import follow_correction
from engine.rules.settle import settle
from engine.state.creature import Creature, Effect
from engine.wording.changes import hp_change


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

    def apply(self, draft: Draft) -> None:
        found = find_matches(draft, targets(draft, self.target), self.name)
        edit = replace(self, value=given_once("value", found[0].value, self.value))
        if not edit._given():
            raise Refusal("Say what to correct: `value`, `type`, `test`, `tg`, `source`, `duration` or `note`.")
        draft.entitle(f"Edit {quote(found[0].actives[0].name)}", about=audience(found))
        for match in found:
            if match.actives[1:]:
                raise which_one(draft.view, match, self.name)
            if match.actives[0].stored:
                edit._correct(draft, match.creature.id, match.actives[0])

    def _given(self) -> set[str]:
        return {field.name for field in fields(self)[2:] if getattr(self, field.name) != field.default} - {"every"}

    def _correct(self, draft: Draft, id_: int, active: Active) -> None:
        # Supplying a missing Test finishes adding the condition, which any player may do.
        if newest_test(active) or not self._given() <= {"test", "tg"}:
            require_owner(draft, draft[id_], "correct a condition of")
        self._check_which(draft, draft[id_], active)
        draft.shown[id_] = None
        with draft.about(any_of(active, draft[id_])):
            source = one(draft, self.source) if self.source else draft.table.creatures.get(active.lead.source)
            span, whose = read_span(draft, self.duration, source)
            edited = [
                self._edited(draft, active, effect, span, whose or id_) for effect in self._revalued(draft, active)
            ]
            # A Test for further Degrees must not take the floor from under them.
            tested = {id(each) for each in edited if not is_floor(draft, each)} or set(map(id, edited))
            edited = [self._retested(draft, active, each) if id(each) in tested else each for each in edited]
            after = replace(draft[id_], effects=swapped(draft[id_].effects, active.stored, edited))
            # A correction gives back the HP that too low a maximum took.
            regained = max(0, draft.sheet(after).max_hp - draft.sheet(draft[id_]).max_hp)
            after, key = replace(after, hp=after.hp + regained), key_of(active.condition, edited[-1])
            if regained:
                draft.say(after, hp_change(draft, draft[id_], after), about=after)
            if key == active.key or active.key not in draft.sheet(after).actives:
                follow_correction(draft, id_, active.key, draft.sheet(after).actives.get(key))
            _store(draft, after, key, new_source=edited[-1] if self.source else None)

    def _check_which(self, draft: Draft, creature: Creature, active: Active) -> None:
        """A new duration for applications that differ would wipe out the difference."""
        kinds = {each.ends if active.condition.adds else (each.value, each.dice, each.source) for each in active.stored}
        if self.duration and len(kinds) > 1 and not self.every:
            names = [*picks(draft.view, creature, active)][1:20]
            offers = {name: replace(self, target=reference(creature), name=name) for name in names}
            offers["All of them"] = replace(self, every=True)
            raise Refusal(f"{quote(creature.name)} has {quote(active.name)} more than once. Which one is it?", offers)

    def _revalued(self, draft: Draft, active: Active) -> list[Effect]:
        if not self.value:
            return active.stored
        condition, typed = active.condition, self.value
        if is_signed(typed):
            typed = f"{active.lead.dice or active.total}{typed}"
            typed = typed if active.lead.dice else notation(typed)
        value, dice, form = read_value(condition, typed)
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
            degrees = quote(draft.game.words.degrees)
            raise Refusal(f"That leaves no {degrees} of its own. Use `/condition remove` for {quote(active.name)}.")
        for effect in active.stored:
            if room > 0:
                kept.append(replace(effect, value=room if effect is active.stored[-1] else min(room, effect.value)))
                room -= kept[-1].value
        return kept

    def _edited(self, draft: Draft, active: Active, effect: Effect, span: Span | None, whose: int) -> Effect:
        if self.type:
            effect = replace(effect, type=read_type(draft, active.condition, self.type))
        if self.source:
            effect = replace(effect, source=one(draft, self.source).id, origin="")
        if self.note:
            effect = replace(effect, note="" if fold(self.note) == "none" else read_note(self.note))
        if span:
            test = effect.test or (save_test(draft) if span.kind == "save" else None)
            effect = replace(effect, ends=timers.start(draft, span, whose), test=test)
        return effect

    def _retested(self, draft: Draft, active: Active, effect: Effect) -> Effect:
        if fold(self.test) in ("none", "no"):
            return replace(effect, test=None)
        if new := read_test(draft, self.test, self.tg):
            if not draft.game.repeats(active.condition, save_ends=bool(effect.test)):
                raise Refusal(no_repeat(draft.game, active.name))
            old = newest_test(active) or new
            test = replace(new, trait=new.trait or old.trait, tg=old.tg if new.tg is None else new.tg)
            effect = replace(effect, test=test)
        return effect


@event
def _store(draft: Draft, after: Creature, key: str, *, new_source: Effect | None) -> None:
    after = settle(draft, after, refreshed=key, verb="corrected")
    if new_source:
        conditions.take_from_others(draft, after, new_source)
        conditions.concentrate(draft, new_source)


class AddTestForm(Query):
    target: str
    name: str

    def show(self, view: TableView, asker: Asker) -> Reply:
        words = view.game.words
        inputs = [
            Input("test", capitalised(words.trait), ", ".join(view.traits)),
            Input("tg", words.tg, "13"),
        ]
        return Reply(
            form=Form(f"Repeat {words.test}: {self.name}", EditCondition(target=self.target, name=self.name), inputs)
        )
