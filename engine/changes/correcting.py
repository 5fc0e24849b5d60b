"""Removing and correcting the conditions that a creature has."""

import re
from dataclasses import dataclass, fields, replace

from engine.base.dice import whole
from engine.base.errors import Refusal
from engine.base.matching import candidates
from engine.base.text import clean, echo, fold, listed, quote, shorten
from engine.changes import reading
from engine.changes.change import Change, not_twice
from engine.changes.targets import one, targets
from engine.rules import conditions, timers
from engine.rules.actions import resolve
from engine.rules.play import Play
from engine.rules.prompts import save_test
from engine.rules.scene import Scene
from engine.rules.settle import settle, without
from engine.rules.sheet import Active, key_of
from engine.rules.wording import brief, label, newest_test
from engine.state.creature import Creature, Effect
from engine.state.fields import MOST_NOTE


def held_by(scene: Scene, creature: Creature, typed: str, kind: str = "") -> tuple[list[Active], str]:
    """Those of a creature's conditions that a name means, and any number that came with the name."""
    actives = [active for active in scene.sheet(creature).actives.values() if active.newest.condition]
    for each in actives:
        if fold(typed) == fold(choice(scene, each)) != fold(each.name):
            return [other for other in actives if choice(scene, other) == choice(scene, each)], ""
    custom = {
        active.name: active
        for active in actives
        if active.condition.role == "custom" or active.condition.key not in scene.game.names
    }
    if exact := [active for name, active in custom.items() if fold(name) == fold(typed)]:
        return exact, ""
    try:
        named = reading.find_condition(scene.game, typed)
    except Refusal:
        # A prefix may be ambiguous in the game, yet clear among what the creature has.
        meant = candidates(typed, {active.name: active.name for active in actives})
        if len(meant) != 1:
            raise
        return [active for active in actives if active.name == meant[0]], ""
    found = [active for active in actives if active.condition is named.condition]
    if kind := kind or named.type:
        kind = reading.read_type(scene, named.condition, kind) if named.condition.type else kind
        found = [each for each in found if fold(kind) in map(fold, (*each.types, *_held_names(scene, each)))]
    return found, named.value


def _held_names(scene: Scene, active: Active) -> list[str]:
    held = active.newest.held
    return [held.effect.name or scene.game.condition(held.effect.condition).name] if held else []


def choice(scene: Scene, active: Active) -> str:
    """The name that picks out one of a creature's conditions from others of its kind."""
    condition, source = active.condition, scene.table.creatures.get(active.newest.source)
    words = [*_held_names(scene, active), *(active.types if condition.type and not condition.type.merge else ())]
    if condition.stacking == "source" and source and scene.sees(source):
        words.append(f"{condition.source_word} {source.name}")
    if condition.stacking == "separate" and not words:
        words.append(f"no. {abs(active.newest.slot)}: {active.newest.dice or active.total}")
    return shorten(f"{active.name} ({', '.join(words)})", 100) if words else active.name


def _held(play: Play, victims: list[Creature], name: str, kind: str = "") -> list[tuple[Creature, list[Active], str]]:
    view, found, fault = play.view, [], None
    for victim in victims:
        try:
            actives, value = held_by(view, victim, name, kind)
        except Refusal as refusal:
            fault = refusal
            continue
        if actives:
            found.append((victim, actives, value))
            play.private |= any(effect.secret for active in actives for effect in active.parts)
    if not found:
        if fault:
            raise fault
        has = listed(brief(active) for active in view.sheet(victims[0]).live if active.newest.condition)
        who = f"{quote(victims[0].name)} doesn't have" if len(victims) == 1 else "None of them has"
        raise Refusal(f"{who} {echo(name)}." + f" They have {has}." * bool(has and len(victims) == 1))
    for victim, actives, _ in found:
        if not any(active.stored for active in actives) and len(found) == 1:
            raise Refusal(f"{quote(victim.name)}'s {_fixed_by(actives[0])}")
    return found


def _fixed_by(active: Active) -> str:
    if active.causes:
        causes = quote(listed(active.causes))
        return f"{quote(label(active))} comes from {causes}, and stays as long as that does. Remove {causes} instead."
    return f"{quote(active.name)} follows their HP. Use `/hp heal` or `/hp set`."


@dataclass(frozen=True)
class RemoveCondition(Change):
    target: str
    name: str
    value: str = ""
    type: str = ""

    def apply(self, play: Play) -> None:
        found = _held(play, targets(play, self.target), self.name, self.type)
        for victim, actives, in_name in found:
            first, typed = actives[0], re.sub(r"^all$| ?degrees?$", "", fold(self.value or in_name))
            if len({each.types for each in actives}) > 1:
                kinds = listed((f"`{choice(play.view, each)}`" for each in actives), "or")
                raise Refusal(f"{quote(victim.name)} has more than one. Name {kinds}.")
            if typed and not first.condition.value:
                raise Refusal(f"{quote(first.name)} has no Degrees. Leave out `value`.")
            play.title, play.shown[victim.id] = f"Remove {quote(first.name)}", None
            effects = [effect for active in actives for effect in active.stored]
            if self.type and first.condition.type and first.condition.type.merge:
                effects = [each for each in effects if each.type == reading.read_type(play, first.condition, self.type)]
            if typed:
                # Lasting Degrees are a floor, so they go last.
                effects.sort(key=lambda effect: effect.ends is None)
                conditions.reduce(play, play[victim.id], effects, whole(typed, "`value`", 1))
            else:
                without(play, play[victim.id], effects)
            resolve(play)
            for left in play.view.sheet(play[victim.id]).of(first.condition.key):
                if not left.stored and left.causes:
                    play.say(
                        victim, f"{quote(label(left))} stays, from {quote(listed(left.causes))}", secret=left.secret
                    )
        if not play.private:
            not_twice(play, f"remove{play.title}{self.value}", [victim for victim, _, _ in found])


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

    def apply(self, play: Play) -> None:
        if all(getattr(self, field.name) == field.default for field in fields(self)[2:]):
            raise Refusal("Say what to correct: `value`, `type`, `test`, `tg`, `source`, `duration` or `note`.")
        for victim, actives, _ in _held(play, targets(play, self.target), self.name):
            if len(actives) > 1:
                kinds = listed((f"`{choice(play.view, each)}`" for each in actives), "or")
                raise Refusal(f"{quote(victim.name)} has more than one. Name {kinds}.")
            active = actives[0]
            if not active.stored:
                continue
            play.title, play.shown[victim.id] = f"Edit {quote(active.name)}", None
            edited = [self._edited(play, victim, active, effect) for effect in self._revalued(active)]
            key, creature = key_of(active.condition, edited[-1]), play[victim.id]
            with play.hush(active.secret):
                effects = conditions.swapped(creature.effects, active.stored, edited)
                settle(play, replace(creature, effects=effects), refreshed=key, verb="corrected")
            resolve(play)

    def _revalued(self, active: Active) -> list[Effect]:
        if not self.value:
            return active.stored
        value, dice, form = reading.read_value(active.condition, self.value)
        if active.condition.stacking != "add":
            old = active.condition.forms.get(active.newest.form)
            form = form or ("" if old and old.valueless else active.newest.form)
            return [replace(each, value=value, dice=dice, form=form) for each in active.stored]
        room, kept = value - (active.total - sum(each.value for each in active.stored)), list[Effect]()
        if room <= 0:
            raise Refusal(f"That leaves no Degrees of its own. Use `/condition remove` for {quote(active.name)}.")
        for effect in active.stored:
            if room > 0:
                kept.append(replace(effect, value=room if effect is active.stored[-1] else min(room, effect.value)))
                room -= kept[-1].value
        return kept

    def _edited(self, play: Play, victim: Creature, active: Active, effect: Effect) -> Effect:
        condition, game = active.condition, play.game
        if self.type:
            effect = replace(effect, type=reading.read_type(play, condition, self.type))
        if self.source:
            effect = replace(effect, source=one(play, self.source).id, origin="")
        if self.note:
            effect = replace(effect, note=shorten(clean(self.note), MOST_NOTE))
        span, whose = reading.read_span(play, self.duration, play.table.creatures.get(effect.source))
        if span:
            test = effect.test or (save_test(play) if span.kind == "save" else None)
            effect = replace(effect, ends=timers.start(play, span, whose or victim.id), test=test)
        if fold(self.test) in ("none", "no"):
            return replace(effect, test=None)
        if new := reading.read_test(play, self.test, self.tg):
            if not (condition.repeat or game.file.tests.repeat or effect.test):
                raise Refusal(
                    f"{quote(active.name)} has no repeat {quote(game.words.test)}. "
                    "`duration:save ends` would give it one."
                )
            old = newest_test(active) or new
            effect = replace(
                effect, test=replace(new, trait=new.trait or old.trait, tg=old.tg if new.tg is None else new.tg)
            )
        return effect
