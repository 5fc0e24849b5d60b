"""The two ways in which a request stops short. Both are answered privately and change nothing."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from engine.base.intent import Intent
from engine.base.slips import Slip


class Stop(Exception):
    answers: frozenset[str] = frozenset()  # what each of its buttons brings back


class Refusal(Stop):
    """Says what is wrong and what to do instead. `offers` become buttons, as does each correction of `slip`."""

    def __init__(self, message: str, offers: Mapping[str, Intent] | None = None, *, slip: Slip | None = None) -> None:
        super().__init__(message)
        self.offers, self.slip = offers or {}, slip


class Spent(Refusal):
    """The control was used already, so its message may be gone."""


@contextmanager
def in_option(*names: str) -> Iterator[None]:
    """Says which option is being read, by each name that it goes by, so that a slip is corrected there."""
    try:
        yield
    except Refusal as refusal:
        refusal.slip = refusal.slip and replace(refusal.slip, options=names)
        raise


class Question(Stop):
    """Each option's label is a button that runs the request again with that answer."""

    def __init__(self, message: str, options: Mapping[str, str]) -> None:
        super().__init__(message)
        self.options = options


def confirm(answers: frozenset[str], key: str, message: str) -> None:
    if key not in answers:
        raise Question(message, {"Confirm": key})
