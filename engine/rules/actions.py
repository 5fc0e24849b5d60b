"""Runs what triggers have queued, and what that sets off in turn."""

from dataclasses import replace

from engine.base.dice import Roll
from engine.base.errors import Refusal
from engine.base.text import quote, signed
from engine.games.condition import Action, Condition
from engine.games.parts import MoreDamage
from engine.rules import clocks, conditions, damage, order, ties
from engine.rules.blows import Blow
from engine.rules.play import Play, Step
from engine.rules.scope import QUIET, Scope
from engine.rules.sheet import Active, variant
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
        creatures = scope.scene.table.creatures
        return [creatures[id_] for id_ in scope.active.sources if id_ in creatures]
    if action.to == "allies":
        side = [each for each in order.in_order(scope.scene) if each.party == creature.party]
        return [each for each in side if each.id not in (creature.id, *scope.active.sources)]
    return [creature]


def _act(play: Play, scope: Scope, target: Creature, action: Action) -> None:
    active = scope.active
    cause = f"{active.condition.emoji} {quote(active.name)}: ".lstrip() if active.lead.condition else ""
    if action.apply:
        _apply(play, scope, target, action)
    elif name := action.remove or action.reduce:
        if effects := _stored(play, scope, target, name):
            if action.remove:
                conditions.remove(play, target, effects)
            else:
                conditions.reduce(play, target, clocks.soonest_first(play, effects), _value(scope, action, 1))
    elif action.damage:
        _harm(play, scope, target, action, cause)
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
    elif action.release and active.lead.held:
        conditions.apply(play, target, active.lead.held)
    elif action.say:
        play.say(target, cause + scope.fill(action.say))


def _harm(play: Play, scope: Scope, target: Creature, action: Action, cause: str) -> None:
    if not play.sheet(target).dead:
        parts: list[Action | MoreDamage] = [action, *action.plus]
        rolls = [
            (play.roll(scope.dice(each.damage), target), (each.type,) if each.type else scope.active.types)
            for each in parts
            if each.damage
        ]
        damage.deal(play, target, Blow.rolled(rolls), QUIET, cause=cause, direct=action.direct)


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
        meant = {(variant(part), part.source) for part in scope.active.parts}
        stored = active.stored if active else []
        return [each for each in stored if not scope.active.partial or (variant(each), each.source) in meant]
    effects = [effect for effect in target.effects if effect.condition == name]
    # Reaching across to the source undoes only what this creature did to it.
    return [each for each in effects if target.id == scope.creature.id or each.source in (0, scope.creature.id)]


def _apply(play: Play, scope: Scope, target: Creature, action: Action) -> None:
    active = scope.active
    condition = active.condition if action.apply == "this" else play.game.condition(action.apply or "")
    value = _value(scope, action, condition.default_value) if condition.value else 0
    if (action.value and value <= 0) or play.sheet(target).dead:
        return
    sources = _inherited_sources(active, condition) if "source" in action.inherit else [(0, "")]
    if action.to == "source" and condition.source:
        sources = [(scope.creature.id, "")]
    effect = Effect(
        condition.key,
        value,
        type=action.type or (condition.type and condition.type.default) or "",
        test=newest_test(active) if "test" in action.inherit else None,
        # Nobody drops out of a fight unnoticed.
        secret=active.secret and not condition.out,
    )
    span, ends = play.game.span(action.duration) if action.duration else None, None
    if "duration" in action.inherit:
        ends, span = active.lead.ends, play.game.span("until removed")
    with play.hush(effect.secret):
        for source, origin in sources:
            application = Application(replace(effect, source=source, origin=origin), span)
            conditions.apply(play, play[target.id], application, ends)


def _inherited_sources(active: Active, heir: Condition) -> list[tuple[int, str]]:
    """Each of them, if the heir's rules go by its sources and its values don't add up. Otherwise the newest."""
    found = [*dict.fromkeys((part.source, part.origin) for part in active.parts if part.source or part.origin)]
    return (found if heir.source and not heir.adds else found[-1:]) or [(0, "")]


def _shift(play: Play, creature: Creature, change: int) -> None:
    if creature.initiative is None:
        play.say(creature, f"Initiative {signed(change)}, but has none yet: enter it with that included")
        return
    play.say(creature, f"Initiative {creature.initiative} → **{creature.initiative + change}**", secret=False)
    order.set_initiative(play, creature, creature.initiative + change)


def _count(play: Play, scope: Scope, amount: int) -> None:
    """Each application keeps its own total, unless their values add up."""
    if not (effects := _stored(play, scope, scope.creature, "this")):
        return
    amount, changes = max(0, amount), dict[int, Effect | None]()
    for group in [effects] if scope.active.condition.adds else [[each] for each in effects]:
        count = max(each.count for each in group) + amount
        done = count >= sum(each.value for each in group)
        changes |= {id(each): None if done else replace(each, count=count) for each in group}
    creature = conditions.amend(play, scope.creature, changes)
    if (active := play.sheet(creature).actives.get(scope.active.key)) and active.stored:
        play.say(creature, f"{quote(active.name)}: {active.lead.count}/{active.value} so far")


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
