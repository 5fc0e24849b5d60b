"""Tests and questions that wait for an answer."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from engine.state.creature import Application, Effect, Test
from engine.state.fields import Id, Points, Signed, Ticks, User, Word

Sentence = Annotated[str, Field(max_length=4000)]


@dataclass(frozen=True, slots=True)
class Doubt:
    """A fact that the bot lacks, and the answer that a rule needs. Its texts are Markdown, and may be veiled."""

    key: Sentence
    wanted: bool
    text: Sentence  # "while they see the Lich"
    otherwise: Sentence
    question: Sentence
    yes: Word = "Yes"
    no: Word = "No"
    usually: bool | None = None
    unanswered: bool = False

    def words(self, answer: bool) -> str:
        return self.text if answer else self.otherwise


@dataclass(frozen=True, slots=True)
class Consequence:
    """What hangs on a Test that the GM called for."""

    damage: Points = 0
    types: Annotated[tuple[Word, ...], Field(max_length=8)] = ()
    half: bool = False
    condition: Application | None = None
    bonus: Signed = 0


@dataclass(frozen=True, slots=True)
class Prompt:
    id: Id
    creature: Id
    kind: Literal["repeat", "test", "called", "question", "stat"]
    due: Ticks  # it lapses as this turn of the creature ends
    key: Word = ""  # which of the creature's conditions; or which stat
    effect: Effect | None = None  # the condition as it was, since it may end before the answer comes
    trigger: Points = 0
    damage: Points = 0
    test: Test | None = None
    consequence: Consequence | None = None
    doubts: Annotated[tuple[Doubt, ...], Field(max_length=100)] = ()  # the first is being asked
    faces: Annotated[tuple[Signed, ...], Field(max_length=5)] = ()  # rolled already
    known: Annotated[tuple[tuple[Sentence, bool], ...], Field(max_length=100)] = ()
    secret: bool = False
    asker: User = 0  # may answer too, since they made the attack
