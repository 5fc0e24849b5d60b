"""Finds conditions that imply each other, and triggers that would never stop."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from engine.games.condition import Action, Condition
from engine.games.game import Game


def cycles(game: Game) -> Iterator[str]:
    implied = {key: [each.name for each in condition.implies] for key, condition in game.conditions.items()}
    yield from _circle(implied, "implies", "these imply each other in a circle")
    # A trigger with no facts, limit or Test to stop it must not lead back to itself.
    leads: dict[str, list[str]] = {}
    for key, condition in game.conditions.items():
        for trigger in (each for each in condition.triggers if not each.when and each.upto is None):
            caused = [step for action in trigger.do if not action.when for step in _causes(action, key, condition)]
            for event in trigger.on:
                own = f"{key} {event}"
                leads.setdefault(own, []).extend(caused)
                if event in ("damaged", "healed"):
                    leads.setdefault(f"anything {event}", []).append(own)
    yield from _circle(leads, "triggers", "these set each other off without end")


def _causes(action: Action, key: str, owner: Condition) -> list[str]:
    name = key if action.apply == "this" else action.apply
    grows = name == key and owner.stacking == "add" and not (owner.value and owner.value.most)
    return [
        *[f"{name} applied"] * bool(name),
        *[f"{name} raised"] * grows,
        *["anything damaged"] * bool(action.damage and action.to == "self"),
    ]


def _circle(graph: Mapping[str, list[str]], key: str, fault: str) -> Iterator[str]:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        circle = [step for step in reversed(error.args[1]) if not step.startswith("anything ")]
        name = circle[0].rpartition(" ")[0] if key == "triggers" else circle[0]
        yield f"conditions.{name.title()}.{key}: {fault}: {' → '.join(circle[:12])}"
