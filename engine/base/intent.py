"""What someone asks of the engine, in a form short enough to ride on a button."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import MISSING, dataclass, fields
from functools import cache
from typing import Any, ClassVar, NamedTuple, dataclass_transform

import orjson
from pydantic import TypeAdapter

_OPENER = "^"  # the key of a last value that is no field


class Pressed(NamedTuple):
    """What the message whose button was pressed shows, for a reply that takes its place."""

    private: bool = False
    text: str = ""
    attack: str = ""
    news: str = ""
    codes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Asker:
    """Who asks, where and when."""

    user: int
    channel: int
    guild: int  # 0 where the bot is not a member: a direct message, or a user's own install
    now: float
    manager: bool = False  # has Manage Channels
    interaction: int = 0
    message: int = 0  # the message whose button was pressed
    answers: frozenset[str] = frozenset()  # to questions that the engine put about this request
    pressed: Pressed | None = None


@dataclass_transform(kw_only_default=True, frozen_default=True)
class _Fields:
    """Each subclass is a frozen dataclass that takes keywords, so that no two options can be swapped."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)


class Intent(_Fields):
    """A slash command, a button and a nudge all make one of these.

    Buttons outlive releases, so a class keeps its name and adds fields only at the end.
    """

    kinds: ClassVar[dict[str, type["Intent"]]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if Intent.kinds.setdefault(cls.__name__, cls) is not cls:
            raise TypeError(f"Two intents are named {cls.__name__}, so a button could not tell them apart.")

    @property
    def wanted_game(self) -> str:
        """Its field `game`, if it has one: the game to use instead of the table's."""
        return getattr(self, "game", "")

    def encode(self) -> str:
        name = type(self).__name__
        values, defaults = [name, *vars(self).values()], _defaults(name)
        while values[-1] == defaults[len(values) - 1]:
            values.pop()
        return orjson.dumps(values).decode()


def decode(text: str, /, **filled: str) -> Intent:
    """Raises ValueError or LookupError for a button that this version did not make."""
    (name, *values), _ = _parted(text)
    given = dict(zip(_fields(name), values, strict=False))
    return _adapter(name).validate_python(given | filled)


def intents_in(codes: Iterable[str]) -> dict[str, Intent]:
    """By their codes. Those that wait in the database, or are from another version, are left out."""
    found = {}
    for code in codes:
        with suppress(ValueError, LookupError):
            found[code] = decode(code)
    return found


def with_opener(code: str, opener: str) -> str:
    """The code of a request from a form, which also carries the code of the request that opened the form."""
    return orjson.dumps([*_parted(code)[0], {_OPENER: orjson.loads(opener)}]).decode()


def opener_of(code: str) -> str:
    return _parted(code)[1]


def _parted(code: str) -> tuple[list[Any], str]:
    values = orjson.loads(code)
    if isinstance(values[-1], dict) and _OPENER in values[-1]:
        return values[:-1], orjson.dumps(values[-1][_OPENER]).decode()
    return values, ""


@cache
def _fields(name: str) -> list[str]:
    return [field.name for field in fields(Intent.kinds[name])]


@cache
def _defaults(name: str) -> list[object]:
    return [MISSING, *(field.default for field in fields(Intent.kinds[name]))]


@cache
def _adapter(name: str) -> TypeAdapter[Intent]:
    return TypeAdapter(Intent.kinds[name])
