"""Requests to go back or forward in a table's history. `errands.undo` carries them out."""

from dataclasses import dataclass

from engine.base.intent import Intent


@dataclass(frozen=True)
class Undo(Intent):
    mark: int = 0  # the change that a button belongs to; 0 for the latest
    confirmed: bool = False


@dataclass(frozen=True)
class Redo(Intent):
    mark: int = 0
