"""Conditions that last only while another creature keeps them up."""

from engine.rules.play import Play
from engine.rules.settle import without
from engine.state.creature import Creature, Effect


def sweep(play: Play) -> None:
    """End whatever depended on a creature that has left, let go, or lost Concentration."""
    play.loose = False
    concentration = play.game.roles["concentration"].key
    for creature in [each for each in play.table.creatures.values() if each.may_be_tied]:
        loose = [
            effect
            for effect in creature.effects
            if (effect.source and not _upheld(play, creature, effect, concentration))
            or (effect.slot and effect.condition == concentration and not _sustains(play, creature, effect))
        ]
        if loose:
            without(play, creature, loose)


def _upheld(play: Play, creature: Creature, effect: Effect, concentration: str) -> bool:
    condition = play.game.condition(effect.condition)
    if not (condition.broken_by or condition.tied or condition.position or effect.concentration):
        return True
    source = play.table.creatures.get(effect.source)
    if not source or (source.presence != "here" and (condition.position or condition.broken_by)):
        return False
    sheet = play.sheet(source)
    if condition.tied and not any(creature.id in active.sources for active in sheet.of(condition.tied)):
        return False
    return sheet.keys.isdisjoint(condition.broken_by) and (not effect.concentration or concentration in sheet.keys)


def _sustains(play: Play, source: Creature, concentration: Effect) -> bool:
    if tied_to(play, source, secret=concentration.secret):
        return True
    # With no secret one beside it, it was revealed, and still holds what it held.
    revealed = not any(each.secret and each.condition == concentration.condition for each in source.effects)
    return revealed and tied_to(play, source, secret=True)


def tied_to(play: Play, source: Creature, *, secret: bool) -> bool:
    effects = (effect for creature in play.table.creatures.values() for effect in creature.effects)
    return any(each.concentration and each.source == source.id and each.secret == secret for each in effects)
