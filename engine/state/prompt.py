"""Tests and questions that wait for an answer."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from engine.state.creature import Application, Effect, Test
from engine.state.fields import MOST_PORTIONS, Id, Memoised, Points, Signed, Ticks, Types, User, Word

Sentence = Annotated[str, Field(max_length=4000)]
Facts = Annotated[tuple[tuple[Sentence, bool], ...], Field(max_length=300)]
Extras = Annotated[tuple[tuple[Sentence, Signed], ...], Field(max_length=300)]  # what each modifier's dice came to
MOST_DOUBTS = 100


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
    either: bool = False  # it only chooses among a trigger's actions, so the trigger runs whatever the answer
    assumed: bool = False  # an attack does not ask it

    def words(self, answer: bool) -> str:
        return self.text if answer else self.otherwise

    def edited(self, edit: Callable[[str], str]) -> "Doubt":
        return replace(self, text=edit(self.text), otherwise=edit(self.otherwise), question=edit(self.question))


class Portion(NamedTuple):
    """The part of a blow that has these types."""

    amount: Points
    types: Types = ()


@dataclass(frozen=True, slots=True)
class Consequence:
    """What hangs on a Test that the GM called for."""

    damage: Points = 0
    types: Types = ()
    half: bool = False
    condition: Application | None = None
    bonus: Signed = 0
    more: Annotated[tuple[Portion, ...], Field(max_length=MOST_PORTIONS)] = ()  # further parts of the damage

    @property
    def portions(self) -> list[Portion]:
        return [each for each in (Portion(self.damage, self.types), *self.more) if each.amount]


@dataclass(frozen=True, slots=True)
class Prompt(Memoised):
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
    doubts: Annotated[tuple[Doubt, ...], Field(max_length=MOST_DOUBTS)] = ()  # the first is being asked
    faces: Annotated[tuple[Signed, ...], Field(max_length=5)] = ()  # rolled already
    known: Facts = ()  # about the roll
    secret: bool = False
    asker: User = 0  # may answer too, since they made the attack
    # With `damage`, what set its trigger off.
    facts: Facts = ()
    types: Annotated[tuple[Word, ...], Field(max_length=8 * MOST_PORTIONS)] | None = ()
    other: Id = 0
    overflow: Signed = 0
    follows: Id = 0  # the prompt that asks the same question, whose answer it takes
    extras: Extras = ()
    failure: Literal["", "failed", "fumbled"] = ""  # as rolled, while its owner decides whether to succeed instead

    @property
    def spell(self) -> Effect | None:
        """What a failure would bring, if someone is concentrating on that."""
        application = self.consequence.condition if self.consequence else None
        return application.effect if application and application.effect.concentration else None
