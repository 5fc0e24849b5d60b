"""Applying conditions, and taking them or their Degrees away."""

from collections.abc import Sequence
from dataclasses import replace

from engine.base.dice import LARGEST
from engine.base.text import fold, quote
from engine.base.veil import veil
from engine.games.condition import Condition, TypeSpec
from engine.games.durations import Span
from engine.rules import timers
from engine.rules.play import Play
from engine.rules.prompts import save_test
from engine.rules.scope import QUIET, Scope
from engine.rules.settle import settle, without
from engine.rules.sheet import key_of, lone
from engine.rules.triggers import fire
from engine.rules.wording import hp_change, newest_test
from engine.state.creature import Application, Creature, Effect, Ends, Test


def apply(
    play: Play, creature: Creature, application: Application, ends: Ends | None = None, *, by_rule: bool = False
) -> bool:
    """Whether it took. `ends` is a duration taken over from another condition."""
    effect = application.effect
    condition = play.game.condition(effect.condition)
    with play.hush(play.hushed or effect.secret):
        if refusal := _resisted(play, creature, condition, effect):
            play.say(creature, refusal)
            return False
        if condition.instant:
            play.say(creature, f"{condition.emoji} **{quote(condition.name)}**".lstrip())
            fire(play, creature, "applied", among=[lone(play.game, effect)])
        elif condition.hp == 0 and creature.max_hp is not None:
            set_hp(play, creature, 0)
        else:
            _concentrate(play, effect)
            creature = play[creature.id]
            effect = _begun(play, creature, condition, application, ends)
            # Only a duration that somebody typed may cut a running one short.
            _store(play, creature, condition, effect, may_shorten=bool(application.span) and not by_rule)
    return True


def set_hp(play: Play, creature: Creature, hp: int) -> None:
    after = replace(creature, hp=max(0, min(hp, play.sheet(creature).max_hp)))
    play.say(creature, hp_change(play, creature, after), secret=False)
    settle(play, after)


def _resisted(play: Play, creature: Creature, condition: Condition, effect: Effect) -> str:
    sheet, name = play.sheet(creature), quote(effect.name or condition.name)
    if condition.key in sheet.barred:
        holder = sheet.barred[condition.key]
        why = f" while {quote(holder.name)}" if holder else ""
        return f"immune to {name}{veil(why) if holder and holder.secret else why}: no effect"
    scope = Scope(play, creature, lone(play.game, effect), QUIET)
    if any(scope.doubts(facts) == () for facts in condition.immune_when):
        kind = f" ({quote(effect.type)})" if effect.type else ""
        return f"immune to {name}{kind}: no effect"
    if condition.needs and condition.needs not in sheet.keys:
        return f"not {quote(play.game.condition(condition.needs).name)}, so {name} has no effect"
    return ""


def _concentrate(play: Play, effect: Effect) -> None:
    if effect.concentration and (source := play.table.creatures.get(effect.source)):
        key = play.game.roles["concentration"].key
        if not any(each.condition == key and each.secret == effect.secret for each in source.effects):
            # The slot marks it as one that ends with the last effect tied to it.
            apply(play, source, Application(Effect(key, slot=1, secret=effect.secret)))


def _begun(play: Play, creature: Creature, condition: Condition, application: Application, ends: Ends | None) -> Effect:
    effect = application.effect
    if condition.type and condition.type.table and not effect.type:
        effect = replace(effect, type=_random_type(play, creature, condition.type))
    span = application.span or _usual_span(play, condition)
    whose = application.whose or (effect.source if span.whose else creature.id)
    ends = ends or timers.start(play, span, whose)
    value, form = effect.value, condition.forms.get(effect.form)
    if form and form.value and not value:
        value = max(1, Scope(play, creature, lone(play.game, effect)).amount(form.value) or 0)
    slot = _free_slot(creature, effect) if condition.stacking == "separate" else effect.slot
    began = Ends("time", play.table.clock, play.table.place) if condition.ages else None
    test = effect.test or _default_test(play, creature, condition, effect, ends)
    return replace(effect, value=value, ends=ends, slot=slot, began=began, test=test)


def _free_slot(creature: Creature, effect: Effect) -> int:
    """Secret ones count downward, so that the numbers which players see have no gaps."""
    alike = [each for each in creature.effects if (each.condition, each.secret) == (effect.condition, effect.secret)]
    slot = max((abs(each.slot) for each in alike), default=0) + 1
    return -slot if effect.secret else slot


def _usual_span(play: Play, condition: Condition) -> Span:
    return play.game.span(condition.duration or play.game.file.duration)


def _random_type(play: Play, creature: Creature, spec: TypeSpec) -> str:
    name, table = play.game.tables[spec.table or ""]
    options = play.type_words(spec) or [name]
    roll = play.roll(table.dice if table.rows else f"1d{len(options)}", creature)
    row = table.row(roll.total)
    chosen = row.text[:30] if row else options[roll.total - 1]
    chosen = next((each for each in options if fold(each) == fold(chosen)), chosen)
    play.say(creature, f"random {quote(spec.label)}: {roll.shown} = **{quote(chosen)}**")
    return chosen


def _default_test(
    play: Play, creature: Creature, condition: Condition, effect: Effect, ends: Ends | None
) -> Test | None:
    repeat = condition.repeat
    if repeat and (repeat.trait or repeat.tg is not None):
        return Test(repeat.trait or "", repeat.tg)
    if ends and ends.kind == "save":
        return save_test(play)
    scene = play if effect.secret else play.public
    shared = scene.sheet(creature).of(repeat.shares) if repeat and repeat.shares else []
    return newest_test(shared[0]) if shared else None


def _store(play: Play, creature: Creature, condition: Condition, effect: Effect, *, may_shorten: bool) -> None:
    if condition.exclusive and effect.source:
        _take_from_others(play, creature, effect)
    key = key_of(condition, effect)
    active = play.sheet(creature).actives.get(key)
    twins = [each for each in active.stored if each.secret == effect.secret] if active else []
    if condition.stacking == "add":
        stacked = _added(play, condition, twins, effect)
    elif twins:
        stacked = [_refreshed(play, condition, twins[-1], effect, may_shorten=may_shorten)]
    else:
        stacked = [effect]
    earlier = len(play.queue)
    after = settle(play, replace(creature, effects=swapped(creature.effects, twins, stacked)), refreshed=key)
    if active := play.sheet(after).actives.get(key):
        # What a condition does on arrival comes before what its new value leads to.
        later, play.queue[earlier:] = play.queue[earlier:], []
        fire(play, after, "applied", among=[active])
        if effect.secret:
            play.queue[earlier:] = [replace(step, secret=True) for step in play.queue[earlier:]]
        play.queue += later


def _take_from_others(play: Play, creature: Creature, effect: Effect) -> None:
    same = (effect.condition, effect.source, effect.secret)
    for other in list(play.table.creatures.values()):
        held = [each for each in other.effects if (each.condition, each.source, each.secret) == same]
        if held and other.id != creature.id:
            without(play, other, held)


def swapped(effects: Sequence[Effect], old: Sequence[Effect], new: Sequence[Effect]) -> tuple[Effect, ...]:
    """`effects` with `new` in the place of `old`, so that a card's lines keep their order."""
    gone = set(map(id, old))
    first = next((n for n, effect in enumerate(effects) if id(effect) in gone), len(effects))
    return (*effects[:first], *new, *(effect for effect in effects[first:] if id(effect) not in gone))


def most(condition: Condition) -> int:
    """The highest value that it can have."""
    return (condition.value and condition.value.most) or LARGEST


def _added(play: Play, condition: Condition, twins: Sequence[Effect], effect: Effect) -> list[Effect]:
    value = min(effect.value, most(condition) - sum(twin.value for twin in twins))
    stacked = [
        replace(twin, ends=timers.restarted(play, twin.ends, effect.ends, _usual_span(play, condition)))
        for twin in twins
    ]
    # One that differs from the last only in its value needs no record of its own.
    if stacked and (value <= 0 or replace(effect, value=stacked[-1].value) == stacked[-1]):
        return [*stacked[:-1], replace(stacked[-1], value=stacked[-1].value + max(value, 0))]
    return [*stacked, replace(effect, value=value)]


def _refreshed(play: Play, condition: Condition, old: Effect, new: Effect, *, may_shorten: bool) -> Effect:
    if condition.stacking == "highest" and old.value > new.value:
        return old
    return replace(
        new,
        ends=new.ends if may_shorten or not timers.outlasts(play, old.ends, new.ends) else old.ends,
        test=new.test or old.test,
        source=new.source or old.source,
        note=new.note or old.note,
        began=old.began,
        count=old.count if condition.repeat and condition.repeat.successes > 1 else 0,
    )


def reduce(play: Play, creature: Creature, effects: Sequence[Effect], degrees: int) -> None:
    """Take Degrees from `effects` in their order."""
    left: dict[int, Effect | None] = {}
    for effect in effects:
        if degrees > 0:
            left[id(effect)] = replace(effect, value=effect.value - degrees) if effect.value > degrees else None
            degrees -= max(effect.value, 1)
    kept = (left.get(id(effect), effect) for effect in creature.effects)
    settle(play, replace(creature, effects=tuple(effect for effect in kept if effect)))


def amend(play: Play, creature: Creature, old: Effect, new: Effect) -> Creature:
    return settle(play, replace(creature, effects=swapped(creature.effects, [old], [new])))
