"""What every completer is given."""

from collections.abc import Callable, Mapping

from engine.base.matching import suggestions
from engine.base.text import squash
from engine.derived.view import TableView

Filled = Mapping[str, str]
Completer = Callable[[TableView, str, Filled], list[str]]


def after_comma(typed: str, names: list[str]) -> list[str]:
    """Completes the last item of a list, and offers nothing that is in it already."""
    head, comma, last = typed.rpartition(",")
    chosen = {squash(part) for part in head.split(",")}
    return [
        f"{head}{comma} {name}".lstrip()
        for name in suggestions(last, [each for each in names if squash(each) not in chosen])
    ]
