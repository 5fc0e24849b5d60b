"""Runs what triggers have queued, and what that sets off in turn."""

from dataclasses import replace

from engine.base.dice import Roll
from engine.base.errors import Refusal
from engine.base.text import quote, signed
from engine.games.condition import Action
from engine.rules import conditions, damage, order, ties
from engine.rules.play import Play, Step
from engine.rules.scope import QUIET, Scope
from engine.rules.settle import without
from engine.rules.sheet import Active
from engine.rules.wording import newest_test
from engine.state.creature import Application, Creature, Effect

MOST_DEPTH, MOST_STEPS = 25, 5000


def resolve(play: Play, depth: int = 0) -> None:
    """Each action's own consequences come before the next action."""
    while play.queue or (play.loose and not depth):
        steps, play.queue = play.queue, []
        for step in steps:
            for action in step.actions:
                if depth > MOST_DEPTH or play.steps > MOST_STEPS:
                    raise Refusal(
                        "Some conditions set each other off without end, so nothing was changed. Remove one, "
                        "or fix the homebrew."
                    )
                _run(play, step, action)
                resolve(play, depth + 1)
        if play.loose and not depth:
            ties.sweep(play)


def _run(play: Play, step: Step, action: Action) -> None:
    play.steps += 1
    if not (creature := play.table.creatures.get(step.creature)):
        return
    scope = Scope(play, creature, step.active, step.occasion)
    if scope.doubts(action.when) != ():
        return
    targets = _targets(scope, action)
    play.steps += len(targets[1:])
    with play.hush(step.secret):
        for target in targets:
            _act(play, scope, play[target.id], action)


def _targets(scope: Scope, action: Action) -> list[Creature]:
    creature = scope.creature
    if action.to == "source":
        return [scope.source] if scope.source else []
    if action.to == "allies":
        side = [each for each in order.in_order(scope.scene) if each.party == creature.party]
        return [each for each in side if each.id not in (creature.id, scope.active.newest.source)]
    return [creature]


def _act(play: Play, scope: Scope, target: Creature, action: Action) -> None:
    active = scope.active
    cause = f"{active.condition.emoji} {quote(active.name)}: ".lstrip() if active.newest.condition else ""
    if action.apply:
        _apply(play, scope, target, action)
    elif name := action.remove or action.reduce:
        if effects := _stored(play, scope, target, name):
            if action.remove:
                without(play, target, effects)
            else:
                conditions.reduce(play, target, effects, _value(scope, action, 1))
    elif action.damage:
        roll = play.roll(scope.dice(action.damage), target)
        occasion = replace(QUIET, types=(action.type,) if action.type else active.types)
        damage.deal(play, target, damage.Sum.of(roll), occasion, cause=cause, direct=action.direct)
    elif action.heal:
        _heal(play, target, play.roll(scope.dice(action.heal), target), scope.amount(action.limit), cause)
    elif action.hp:
        _set_hp(play, target, scope.amount(action.hp) or 0, cause)
    elif action.initiative:
        _shift(play, target, scope.amount(action.initiative) or 0)
    elif action.count:
        _count(play, scope, scope.amount(action.count) or 0)
    elif action.roll:
        _roll_on(play, scope, action)
    elif action.release and active.newest.held:
        conditions.apply(play, target, active.newest.held)
    elif action.say:
        play.say(target, cause + scope.fill(action.say))


def _heal(play: Play, target: Creature, roll: Roll, limit: int | None, cause: str) -> None:
    """`limit` is the highest that it may take HP."""
    room = (play.sheet(target).max_hp if limit is None else limit) - target.hp
    if roll.total > 0 and room > 0:
        healing = roll.total if limit is None else min(roll.total, room)
        damage.heal(play, target, healing, QUIET, cause=cause, shown=roll.shown)


def _set_hp(play: Play, target: Creature, hp: int, cause: str) -> None:
    if target.max_hp is not None and hp != target.hp:
        play.say(target, f"{cause}takes effect")
        conditions.set_hp(play, target, hp)


def _value(scope: Scope, action: Action, default: int) -> int:
    value = scope.amount(action.value)
    if value is None:
        return default
    return value // 2 if action.halve else value


def _stored(play: Play, scope: Scope, target: Creature, name: str) -> list[Effect]:
    if name == "this":
        active = play.sheet(target).actives.get(scope.active.key)
        return active.stored if active else []
    effects = [effect for effect in target.effects if effect.condition == name]
    # Reaching across to the source undoes only what this creature did to it.
    return [each for each in effects if target.id == scope.creature.id or each.source in (0, scope.creature.id)]


def _apply(play: Play, scope: Scope, target: Creature, action: Action) -> None:
    active = scope.active
    condition = active.condition if action.apply == "this" else play.game.condition(action.apply or "")
    value = _value(scope, action, condition.default_value) if condition.value else 0
    if (action.value and value <= 0) or play.sheet(target).dead:
        return
    source, origin = _inherited_source(active) if "source" in action.inherit else (0, "")
    if action.to == "source" and condition.source:
        source = scope.creature.id
    effect = Effect(
        condition.key,
        value,
        type=action.type or (condition.type and condition.type.default) or "",
        source=source,
        origin=origin,
        test=newest_test(active) if "test" in action.inherit else None,
        # Nobody drops out of a fight unnoticed.
        secret=active.secret and not condition.out,
    )
    span, ends = play.game.span(action.duration) if action.duration else None, None
    if "duration" in action.inherit:
        ends, span = active.newest.ends, play.game.span("until removed")
    with play.hush(effect.secret):
        conditions.apply(play, target, Application(effect, span), ends, by_rule=True)


def _inherited_source(active: Active) -> tuple[int, str]:
    """The newest that it has."""
    return next(((part.source, part.origin) for part in reversed(active.parts) if part.source or part.origin), (0, ""))


def _shift(play: Play, creature: Creature, change: int) -> None:
    if creature.initiative is None:
        play.say(creature, f"Initiative {signed(change)}, but has none yet: enter it with that included")
        return
    play.say(creature, f"Initiative {creature.initiative} → **{creature.initiative + change}**", secret=False)
    order.set_initiative(play, creature, creature.initiative + change)


def _count(play: Play, scope: Scope, amount: int) -> None:
    active = play.sheet(scope.creature).actives.get(scope.active.key)
    if not active or not active.stored:
        return
    count = active.newest.count + max(0, amount)
    if count >= active.value:
        without(play, scope.creature, active.stored)
    else:
        conditions.amend(play, scope.creature, active.newest, replace(active.newest, count=count))
        play.say(scope.creature, f"{quote(active.name)}: {count}/{active.value} so far")


def _roll_on(play: Play, scope: Scope, action: Action) -> None:
    name, table = play.game.tables[action.roll or ""]
    penalty = _value(scope, action, 0)
    head = f"**{quote(name)}** table{f', at a penalty of {signed(-penalty)}' if action.value else ''}"
    if not table.dice:
        play.say(scope.creature, f"roll on the {head} (see the book)")
        return
    roll = play.roll(table.dice, scope.creature)
    total = roll.total - penalty
    row = table.row(total)
    play.say(scope.creature, f"{head}: {roll.shown} = **{total}** · {scope.fill(row.text) if row else 'see the book'}")
    if row:
        play.queue.append(Step(scope.creature.id, scope.active, row.do, scope.occasion, play.hushed))
