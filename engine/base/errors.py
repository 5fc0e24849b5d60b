"""The two ways in which a request stops short. Both are answered privately and change nothing."""

from collections.abc import Mapping

from engine.base.intent import Intent


class Refusal(Exception):
    """Says what is wrong and what to do instead. `offers` become buttons."""

    def __init__(self, message: str, offers: Mapping[str, Intent] | None = None) -> None:
        super().__init__(message)
        self.offers = offers or {}


class Question(Exception):
    """Each option's label is a button that runs the request again with that answer."""

    def __init__(self, message: str, options: Mapping[str, str]) -> None:
        super().__init__(message)
        self.options = options


def confirm(answers: frozenset[str], key: str, message: str) -> None:
    if key not in answers:
        raise Question(message, {"Confirm": key})
