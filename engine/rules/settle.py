"""The one way to change a creature. It works out what else follows, tells it, and queues the triggers."""

from collections.abc import Collection
from dataclasses import replace

from engine.base.errors import Refusal
from engine.base.text import listed, quote
from engine.base.veil import veil
from engine.rules.clocks import rounds_left
from engine.rules.derive import carry_over
from engine.rules.play import Play
from engine.rules.prompts import ask_stats, withdraw
from engine.rules.scene import Scene
from engine.rules.scope import QUIET, Occasion, Scope
from engine.rules.sheet import Active, Sheet, key_of
from engine.rules.triggers import fallen, fire
from engine.rules.wording import brief, describe, hp_change
from engine.state.creature import Creature, Effect, Ends
from engine.state.fields import MOST_EFFECTS


def settle(
    play: Play,
    after: Creature,
    *,
    refreshed: str = "",
    verb: str = "refreshed",
    triggers: bool = True,
    occasion: Occasion = QUIET,
) -> Creature:
    """Store a changed creature. `refreshed` is the key of a condition to announce even if its value is the same."""
    before = play[after.id]
    play.loose |= after.presence != before.presence
    if after.down == before.down and carry_over(play.game, before, after):
        play.table.creatures[after.id] = after
        return after
    old = play.sheet(before)
    if after.effects is not before.effects or after.hp != before.hp or after.lists is not before.lists:
        after = _follow_through(play, before, after, leave=triggers)
    if len(after.effects) > MOST_EFFECTS:
        raise Refusal(f"A creature can have {MOST_EFFECTS} effects at most. Remove some first.")
    play.table.creatures[after.id] = after
    play.changed.add(after.id)
    new = play.sheet(after)
    _tell(play, before, after, {refreshed: verb})
    if over := {key for key in old.actives if key not in new.actives or new.actives[key].paused}:
        withdraw(play, lambda each: each.creature == after.id and each.kind in ("repeat", "test") and each.key in over)
    play.loose |= old.keys != new.keys or after.effects is not before.effects
    if triggers:
        _fire(play, after, old, new)
        if after.down and before.hp and not new.dead:
            fire(play, after, "dropped", occasion)
        if before.down and after.hp and (encounter := play.table.encounter) and not encounter.begun:
            fire(play, after, "encounter_start")  # for them it opens only now
    return after


def without(play: Play, creature: Creature, effects: Collection[Effect], *, triggers: bool = True) -> Creature:
    gone = set(map(id, effects))
    kept = tuple(effect for effect in creature.effects if id(effect) not in gone)
    return settle(play, replace(creature, effects=kept), triggers=triggers)


def _within_maximum(play: Play, before: Creature, after: Creature) -> Creature:
    """A condition that lowers the maximum takes as much HP. An edit of the maximum only caps it."""
    new, edited = play.sheet(after), after.max_hp != before.max_hp
    lost = 0 if edited else max(0, play.sheet(before).max_hp - new.max_hp)
    hp = 0 if new.dead else max(0, min(after.hp - lost, new.max_hp))
    if hp == after.hp:
        return after
    lowered = replace(after, hp=hp)
    if not (edited or new.dead):
        play.say(after, hp_change(play, after, lowered), secret=False)
    return lowered


def _follow_through(play: Play, before: Creature, after: Creature, *, leave: bool) -> Creature:
    after = _within_maximum(play, before, after)
    old, new = play.sheet(before), play.sheet(after)
    effects = [_clocked(play, effect, active) for effect, active in _lasting(after, new)]
    if leave:
        effects += _left_behind(play, old, new)
    if len(effects) != len(after.effects) or any(a is not b for a, b in zip(effects, after.effects, strict=True)):
        # What is left behind may lower the maximum too.
        after = _within_maximum(play, after, replace(after, effects=tuple(effects)))
    return after


def _lasting(creature: Creature, sheet: Sheet) -> list[tuple[Effect, Active]]:
    """The stored effects that nothing has blocked, and that still have what they need."""
    owners = {id(effect): active for active in sheet.actives.values() for effect in active.stored}
    return [
        (effect, active)
        for effect in creature.effects
        if (active := owners.get(id(effect))) and (not active.condition.needs or active.condition.needs in sheet.keys)
    ]


def _clocked(play: Play, effect: Effect, active: Active) -> Effect:
    ends = effect.ends
    if ends and ends.kind == "time" and active.paused:
        return replace(effect, ends=Ends("paused", rounds_left(play, ends), length=ends.length))
    if ends and ends.kind == "paused" and not active.paused:
        return replace(effect, ends=Ends("time", play.table.clock + ends.at, play.table.place, length=ends.length))
    return effect


def _left_behind(play: Play, old: Sheet, new: Sheet) -> list[Effect]:
    left = []
    for key, active in old.actives.items():
        for implied in active.condition.implies:
            now, target = new.actives.get(key), play.game.condition(implied.name)
            if not implied.stays or active.suppressed_by or implied.name in new.barred:
                continue
            value = implied.degrees(active.total, target) - (implied.degrees(now.total, target) if now else 0)
            effect = Effect(implied.name, value, secret=active.secret)
            twin = new.actives.get(key_of(target, effect))
            if value > 0 or not (now or (twin and any(not each.ends for each in twin.stored))):
                left.append(effect)
    return left


def _tell(play: Play, before: Creature, after: Creature, refreshed: dict[str, str]) -> None:
    if not (before.has_secrets or after.has_secrets):
        for text in _news(play, before, after, refreshed):
            play.say(after, text, secret=False)
        return
    # Players are told what they would be told if the secret conditions did not exist.
    public = _news(play.public, before, after, {} if play.hushed else refreshed)
    whole = _news(play, before, after, refreshed)
    for text in public:
        play.say(after, text if text in whole else veil("", text), secret=False)
    for text in whole:
        if text not in public:
            play.say(after, text, secret=True)


def _news(scene: Scene, before: Creature, after: Creature, refreshed: dict[str, str]) -> list[str]:
    old, new = scene.sheet(before).actives, scene.sheet(after).actives
    news, derived = [], []
    # The condition that was named comes before those that it brings.
    for key, active in sorted(new.items(), key=lambda item: item[0] not in refreshed):
        was = old.get(key)
        if was is None and not active.stored and not active.suppressed_by:
            derived.append(active)
        elif was is None or (was.suppressed_by != active.suppressed_by and active.suppressed_by):
            news.append(describe(scene, after, active))
        elif (was.total, was.lead.dice) != (active.total, active.lead.dice):
            news.append(describe(scene, after, active, f"was {was.lead.dice or was.total or brief(was)}"))
        elif was.suppressed_by != active.suppressed_by:
            news.append(f"**{brief(active)}** is back in force")
        elif key and key in refreshed:
            news.append(describe(scene, after, active, refreshed[key]))
        elif len(active.stored) < len(was.stored) and not active.condition.adds and active.stored:
            news.append(describe(scene, after, active, "goes on"))
    if fallen(after):
        derived = [active for active in derived if active.condition.hp == 0]
    if derived:
        lead = "also" if derived[0].causes else "now"
        news.append(f"{lead} {listed(f'**{brief(active)}**' for active in derived)}")
    if ended := [
        *dict.fromkeys(quote(was.name) + _which(scene, after, was) for key, was in old.items() if key not in new)
    ]:
        news.append(f"{listed(ended)} {'ends' if len(ended) == 1 else 'end'}")
    return news


def _which(scene: Scene, creature: Creature, ended: Active) -> str:
    condition = ended.condition
    if ended.types and condition.type and not condition.type.merge:
        return f" ({quote(ended.types[0])})"
    whose = scene.sheet(creature).of(condition.key) and Scope(scene, creature, ended).source_names()
    return f" ({quote(condition.source_word)} {whose})" if whose else ""


def _fire(play: Play, creature: Creature, old: Sheet, new: Sheet) -> None:
    for key, active in new.actives.items():
        was = old.actives.get(key)
        if active.suppressed_by:
            continue
        if was is None:
            ask_stats(play, creature, active)
            fire(play, creature, "gained", among=[active])
        if active.level > (was.level if was else 0):
            fire(play, creature, "raised", among=[active])
    fire(play, creature, "removed", among=[was for key, was in old.actives.items() if key not in new.actives])
