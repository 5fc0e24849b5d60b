"""What each change leaves behind, for /history, /undo and /redo."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.state.table import Table

KEPT = 100  # steps of history, and of undo


class Line(NamedTuple):
    """One thing that happened. The text is Markdown, and may be veiled."""

    name: str  # whom it happened to; empty for the table as a whole
    text: str
    secret: bool = False


@dataclass(frozen=True, slots=True)
class Entry:
    user: int
    at: float
    title: str
    lines: tuple[Line, ...]
    mark: int = 0  # what its Undo button carries; negative if nothing in it is public
    rolled: bool = False
    carried: bool = False  # an earlier step, stored again on another state; history has shown it already

    @property
    def public(self) -> bool:
        return self.mark > 0


@dataclass(frozen=True, slots=True)
class Record:
    """A table as stored at one revision. Revision 0 is the empty channel."""

    version: Literal[1]
    table: Table = field(default_factory=Table)
    trail: tuple[int, ...] = (0,)  # the revisions that undo goes back through, oldest first, ending at this state
    undone: tuple[int, ...] = ()
    seen: tuple[int, ...] = ()  # recent interactions, since Discord may deliver one twice
    people: frozenset[int] = frozenset()  # everyone who appears in the table or its history
    damaged: tuple[int, ...] = ()  # unreadable revisions, kept for repair
