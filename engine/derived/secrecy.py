"""What is secret, and what follows from that. Rules say what a thing is about, and leave its audience to this file.

`view.py` holds the other half: what a viewer sees of the table.
"""

from collections.abc import Iterable
from typing import NamedTuple, Protocol, TypeVar

from engine.base.veil import veil


class Subject(Protocol):
    """A creature, an effect, a condition, a prompt, or what a condition does."""

    @property
    def secret(self) -> bool: ...


class Audience(NamedTuple):
    secret: bool


S = TypeVar("S", bound=Subject)
EVERYONE, GM_ALONE = Audience(secret=False), Audience(secret=True)


def all_of(subjects: Iterable[Subject]) -> Subject:
    """What is about several things is secret only if each of them is."""
    return Audience(all(each.secret for each in subjects))


def any_of(*subjects: Subject | None) -> Subject:
    """What would give away any one of them."""
    return Audience(any(each and each.secret for each in subjects))


def masked(text: str, about: Subject, otherwise: str = "") -> str:
    """Part of a line. If it is about a secret, players read `otherwise`."""
    return veil(text, otherwise) if about.secret else text


def locked(text: str, about: Subject) -> str:
    """With the sign that tells the GM that players don't see it."""
    return f"{text} 🔒" if about.secret else text


def may_affect(cause: Subject, target: Subject) -> bool:
    """A secret changes nothing that is in the open, since the change would give it away."""
    return target.secret or not cause.secret


def alike(one: Subject, other: Subject) -> bool:
    """Open and secret things are counted and merged apart."""
    return one.secret == other.secret


def beside(subject: Subject, others: Iterable[S]) -> list[S]:
    return [each for each in others if alike(each, subject)]


def in_the_open(subjects: Iterable[S]) -> list[S]:
    return beside(EVERYONE, subjects)


def open_first(subjects: Iterable[S]) -> list[S]:
    """So that whatever takes the first of them goes as it would with no secrets."""
    return sorted(subjects, key=lambda each: each.secret)
