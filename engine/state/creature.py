"""A creature, and the conditions that were applied to it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field

from engine.base.text import clean
from engine.games.durations import Span
from engine.games.refills import Refill
from engine.state.fields import (
    MOST_ATTACK_NAME,
    MOST_ATTACKS,
    MOST_COSTS,
    MOST_COUNTER_NAME,
    MOST_COUNTERS,
    MOST_EFFECTS,
    MOST_NAME,
    MOST_PORTIONS,
    MOST_TURNS,
    AttackNote,
    DiceText,
    Formulas,
    Id,
    Memoised,
    Place,
    Points,
    Score,
    Signed,
    Text,
    Ticks,
    Types,
    User,
    Word,
)

EndKind = Literal[
    "time", "paused", "turn_start", "turn_end", "save", "encounter", "next_start", "next_end", "rest", "short_rest"
]


@dataclass(frozen=True, slots=True)
class Ends:
    """When a duration runs out."""

    kind: EndKind
    at: Ticks = 0  # the clock's round; rounds left if paused; which of `who`'s turns; or an encounter's number
    place: Place = ()
    who: Id = 0
    length: Ticks = 0  # in rounds, for restarting it
    late: bool = False  # as the turn at `place` ends, not as it starts


@dataclass(frozen=True, slots=True)
class Test:
    __test__ = False  # pytest would collect it

    trait: Word = ""
    tg: Signed | None = None


@dataclass(frozen=True, slots=True)
class Effect:
    """One application of a condition. Degrees are the sum of these."""

    condition: Word
    value: Points = 0
    dice: DiceText = ""
    type: Word = ""
    form: Word = ""
    source: Id = 0
    origin: Word = ""  # the source's name, once it has left the table
    ends: Ends | None = None
    test: Test | None = None
    count: Points = 0
    began: Ends | None = None  # kept only where a rule needs the condition's age
    slot: Id = 0  # tells separate applications apart
    name: Word = ""  # of a custom effect
    note: Text = ""
    secret: bool = False
    concentration: bool = False
    held: "Application | None" = None


@dataclass(frozen=True, slots=True)
class Application:
    """An effect that has yet to arrive. With no span it gets the condition's default duration."""

    effect: Effect
    span: Span | None = None
    whose: Id = 0  # the creature whose turn the span names


@dataclass(frozen=True, slots=True)
class Attack:
    """With no name it is a bare roll, of which nothing is known."""

    name: Annotated[Word, Field(max_length=MOST_ATTACK_NAME)] = ""
    bonus: Signed | None = None
    melee: bool | None = None
    magical: bool | None = None
    defense: Word = ""  # the stat that it is against; empty for the game's first
    damage: Annotated[tuple[tuple[DiceText, Types], ...], Field(max_length=MOST_PORTIONS)] = ()
    costs: Annotated[tuple[tuple[Points, Word], ...], Field(max_length=MOST_COSTS)] = ()  # of which stat or counter
    # As typed, since a duration may have dice or name the attacker's turn.
    condition: Word = ""
    duration: Word = ""
    test: Test | None = None
    half: bool = False
    tags: Annotated[tuple[Word, ...], Field(max_length=10)] = ()
    concentration: bool = False  # its condition is tied to the attacker's
    note: AttackNote = ""  # what the bot can't apply

    @property
    def types(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(kind for _, kinds in self.damage for kind in kinds))

    @property
    def is_test(self) -> bool:
        """Whether its targets make a Test in place of the roll."""
        return bool(self.test) and self.bonus is None


@dataclass(frozen=True, slots=True)
class Counter:
    name: Annotated[Word, Field(min_length=1, max_length=MOST_COUNTER_NAME)]
    most: Points
    refill: Refill | None = None


class Balance(NamedTuple):
    """What was left of an allowance or a counter when it was last spent from, and how much it held then."""

    left: Signed
    of: Signed


class Slot(NamedTuple):
    """One of a creature's turns in the round."""

    initiative: Score
    place: Place


SUMMONED = "Summoned"  # the custom effect that keeps a summoned creature here


@dataclass(frozen=True, slots=True)
class Creature(Memoised):
    id: Id
    name: Annotated[str, AfterValidator(clean), Field(min_length=1, max_length=MOST_NAME)]
    rank: Ticks  # the order of arrival, which settles ties
    player: User = 0
    ally: bool = False
    hidden: bool = False
    presence: Literal["here", "away", "reserve"] = "here"
    group: Word = ""
    max_hp: Points | None = None  # None if HP is not tracked
    hp: Points = 0
    temp: Points = 0
    initiative: Score | None = None
    formula: Formulas = ""  # for initiative
    place: Place = ()
    stats: Annotated[dict[Word, Signed], Field(max_length=60)] = field(default_factory=dict)
    lists: Annotated[dict[Word, tuple[Word, ...]], Field(max_length=60)] = field(default_factory=dict)
    effects: Annotated[tuple[Effect, ...], Field(max_length=MOST_EFFECTS)] = ()
    usual_place: Place = ()  # while it has delayed: where it goes back to when the round ends
    attacks: Annotated[tuple[Attack, ...], Field(max_length=MOST_ATTACKS)] = ()
    counters: Annotated[tuple[Counter, ...], Field(max_length=MOST_COUNTERS)] = ()
    balances: Annotated[dict[Word, Balance], Field(max_length=200)] = field(default_factory=dict)  # none if it is full
    later_turns: Annotated[tuple[Slot, ...], Field(max_length=MOST_TURNS - 1)] = ()
    rolled: bool = False  # its initiative came from dice, and so can again
    shifted: Signed = 0  # what conditions have added to its initiative
    summoned: bool = False
    hp_dice: DiceText = ""  # what its maximum HP was rolled with

    @property
    def party(self) -> bool:
        return bool(self.player) or self.ally

    @property
    def character(self) -> bool:
        return bool(self.player) and not self.summoned

    @cached_property
    def unsummoned(self) -> bool:
        """Whether what kept it here has ended."""
        return self.summoned and all(effect.name != SUMMONED for effect in self.effects)

    @property
    def scores(self) -> list[float]:
        """The initiative of each of its turns."""
        return [] if self.initiative is None else [self.initiative, *(each.initiative for each in self.later_turns)]

    @property
    def team(self) -> str:
        """What those who share a turn have in common. A group may be named for a creature that it follows."""
        return self.group or self.name

    @property
    def secret(self) -> bool:
        return self.hidden

    @property
    def home(self) -> tuple[float, ...]:
        """Its place, but for a delay."""
        return self.usual_place or self.place

    @property
    def down(self) -> bool:
        return self.max_hp is not None and self.hp == 0

    @cached_property
    def has_secrets(self) -> bool:
        return any(effect.secret for effect in self.effects)

    @cached_property
    def timed(self) -> list[tuple[Effect, Ends]]:
        return [(effect, effect.ends) for effect in self.effects if effect.ends]

    @cached_property
    def timed_by(self) -> set[int]:
        return {ends.who for _, ends in self.timed}

    @cached_property
    def sources(self) -> set[int]:
        return {effect.source for effect in self.effects}

    @cached_property
    def may_be_tied(self) -> bool:
        """Whether any of its effects could depend on another creature."""
        return any(effect.source or effect.slot for effect in self.effects)
