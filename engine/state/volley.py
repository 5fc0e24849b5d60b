"""Attacks that have been made, kept while they can still be settled or changed."""

from dataclasses import dataclass
from typing import Literal

from engine.base.dice import Roll
from engine.state.creature import Application, Attack, Creature
from engine.state.fields import Id, Memoised, Signed, Ticks
from engine.state.prompt import Doubt, Extras, Facts, Prompt

Verdict = Literal["", "hit", "critical", "miss"]
Edge = Literal["", "advantage", "disadvantage"]


@dataclass(frozen=True, slots=True)
class Landing:
    """What a hit or a miss did to the table, so that a reaction can take it back."""

    order: Ticks
    turns: Ticks  # how many the target had started
    before: tuple[Creature, ...] = ()  # without what stayed as it was, which would be most of each
    after: tuple[Creature, ...] = ()
    raised: tuple[Id, ...] = ()  # prompts
    withdrawn: tuple[Prompt, ...] = ()
    told: tuple[tuple[str, str, bool], ...] = ()  # its lines
    overtaken: tuple[Id, ...] = ()  # those whom it moved up the order, out of this round
    delayed: tuple[Id, ...] = ()  # those of them who were waiting to take a delayed turn


@dataclass(frozen=True, slots=True)
class Swing:
    """One attacker against one target. Each answer gives it a new id, so no button works twice."""

    id: Id
    by: Id
    target: Id
    attack: Attack
    rider: Application | None = None
    bonus: Signed = 0
    edge: Edge = ""
    faces: tuple[Signed, ...] = ()
    total: Signed | None = None  # from the attacker's own dice
    known: Facts = ()
    doubt: Doubt | None = None  # what is being asked
    judged: bool = False  # the roll needs no more facts
    roll: str = ""  # in words, as it was when it was made
    reasons: str = ""
    verdict: Verdict = ""
    overruled: Verdict = ""  # what it was before its latest change
    made_critical: bool = False  # by a condition
    rolls: tuple[Roll, ...] = ()  # for its damage and all that follows, as they fell
    typed: bool = False  # its damage is a total that someone typed
    landing: Landing | None = None
    extras: Extras = ()
    flat: Signed | None = None  # the bare roll that came before it


@dataclass(frozen=True, slots=True)
class Volley(Memoised):
    """The swings of one command, which share a message."""

    id: Id
    swings: tuple[Swing, ...]
    secret: bool = False
    old: bool = False  # the turn in which it was made is over
