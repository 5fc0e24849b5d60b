"""Putting right a word that was mistyped, in the request that it came in."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from engine.base.intent import Intent
from engine.base.text import fold, plain

AnyIntent = TypeVar("AnyIntent", bound=Intent)
CREATURE_OPTIONS = ("target", "by", "source", "against", "after", "to", "out")


class _Place(NamedTuple):
    rank: tuple[bool, ...]
    path: tuple[str, ...]  # the option's name, after those of the requests that hold it
    before: str
    after: str


@dataclass(frozen=True)
class Slip:
    typed: str
    meant: Mapping[str, str]  # by each button's label, what to put in its place
    options: tuple[str, ...] = ()  # where it was read, since the same word may be in another option too

    def corrections(self, intent: Intent) -> dict[str, Intent]:
        """The same request with each thing that may have been meant."""
        place = min(self._places(intent, ()), key=lambda each: each.rank, default=None)
        if not place:
            return {}
        found = {
            label: _with(intent, place.path, place.before + text + place.after) for label, text in self.meant.items()
        }
        return {label: each for label, each in found.items() if each != intent}

    def _places(self, intent: Intent, path: tuple[str, ...]) -> Iterator[_Place]:
        for name, value in vars(intent).items():
            if isinstance(value, Intent):
                yield from self._places(value, (*path, name))
            elif isinstance(value, str):
                for before, after in self._around(value):
                    # An item of a list, rather than a word of some longer name.
                    item = re.search(r"(?i)(?:^|[,;&=]|\band) ?$", before) and re.match(
                        r"(?i) ?(?:$|[,;&]|and\b)", after
                    )
                    rank = (name not in self.options, name in CREATURE_OPTIONS, not item)
                    yield _Place(rank, (*path, name), before, after)

    def _around(self, value: str) -> list[tuple[str, str]]:
        """What lies on either side, wherever it is a whole word. Some readers see only folded text."""
        for form in (plain, fold):
            text, typed = form(value), form(self.typed)
            start, end = (r"\d" if edge.isdigit() else r"[^\W\d_]" for edge in (typed[:1], typed[-1:]))
            found = re.finditer(rf"(?i)(?<!{start}){re.escape(typed)}(?!{end})", text) if typed else ()
            if sides := [(text[: match.start()], text[match.end() :]) for match in found]:
                return sides
        return []


def _with(intent: AnyIntent, path: tuple[str, ...], text: str) -> AnyIntent:
    name, inner = path[0], path[1:]
    return replace(intent, **{name: _with(getattr(intent, name), inner, text) if inner else text})
