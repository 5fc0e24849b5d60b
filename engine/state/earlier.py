"""What a table keeps of a game that it has left, for when it comes back."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from engine.state.fields import Word

MOST_EARLIER = 20
Digest = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
Minute = Annotated[int, Field(ge=1, le=60)]
Natural = Annotated[int, Field(ge=0, le=1000)]


@dataclass(frozen=True, slots=True)
class EarlierGame:
    game: Word
    books: Annotated[tuple[Digest, ...], Field(max_length=300)] = ()  # among the table's retired books
    minute: Minute | None = None
    test_dice: Annotated[str, Field(pattern=r"^(\d{1,3}d\d{1,4})?$")] = ""
    inspired_on: Natural | None = None
    traits: Annotated[tuple[Annotated[Word, Field(min_length=1)], ...], Field(max_length=25)] = ()
