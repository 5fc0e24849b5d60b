"""Autocomplete. Each function gets what the typist may see, their text, and the other options so far."""

from engine.views.complete.conditions import condition, condition_type, held, new_condition, value
from engine.views.complete.creatures import acting, away, creature, group, mine, reserve, secret, targets, to_come
from engine.views.complete.typed import Completer
from engine.views.complete.words import damage_type, duration, penalty, stakes, stats, time, timezone, trait

__all__ = [
    "Completer",
    "acting",
    "away",
    "condition",
    "condition_type",
    "creature",
    "damage_type",
    "duration",
    "group",
    "held",
    "mine",
    "new_condition",
    "penalty",
    "reserve",
    "secret",
    "stakes",
    "stats",
    "targets",
    "time",
    "timezone",
    "to_come",
    "trait",
    "value",
]
