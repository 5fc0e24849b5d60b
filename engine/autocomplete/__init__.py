"""Autocomplete. Each function gets what the typist may see, their text, and the other options so far."""

from engine.autocomplete.conditions import condition, condition_type, current_condition, new_condition, value
from engine.autocomplete.creatures import acting, away, creature, group, mine, reserve, secret, targets, to_come
from engine.autocomplete.typed import Completer
from engine.autocomplete.words import damage_type, duration, penalty, stakes, stats, time, timezone, trait

__all__ = [
    "Completer",
    "acting",
    "away",
    "condition",
    "condition_type",
    "creature",
    "current_condition",
    "damage_type",
    "duration",
    "group",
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
