"""The requests to undo and redo. They stand apart, since every reply to a change has an Undo button."""

from dataclasses import dataclass

from engine.base.intent import Intent


@dataclass(frozen=True)
class Undo(Intent):
    mark: int = 0  # the change that a button belongs to; 0 for the latest
    confirmed: bool = False


@dataclass(frozen=True)
class Redo(Intent):
    mark: int = 0
