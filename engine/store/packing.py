"""The stored form of a table's state and of a history entry."""

import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple

from isal import isal_zlib
from pydantic import TypeAdapter, ValidationError
from pydantic_core import PydanticSerializationError, SchemaValidator

from engine.state.creature import Creature
from engine.state.history import Entry, Record
from engine.state.prompt import Prompt
from engine.state.volley import Volley

RECORD, CREATURE, ENTRY = TypeAdapter(Record), TypeAdapter(Creature), TypeAdapter(Entry)


class Damaged(Exception):
    """A stored state can't be read."""


class Unstorable(Exception):
    """A state or an entry would not load again. The message names the field at fault, and none of its value."""


class StepRow(NamedTuple):
    channel: int
    revision: int
    wake: float
    entry: str
    state: bytes


def _unlimited(schema: Any) -> Any:  # noqa: ANN401
    if isinstance(schema, dict):
        return {key: _unlimited(part) for key, part in schema.items() if key not in ("le", "max_length")}
    return [*map(_unlimited, schema)] if isinstance(schema, list) else schema


# Limits keep new values in bounds. What is stored already is someone's game, and opens whatever its size.
_ANY_RECORD = SchemaValidator(_unlimited(RECORD.core_schema))
_ADAPTERS: dict[type, TypeAdapter[Any]] = {Creature: CREATURE, Prompt: TypeAdapter(Prompt), Volley: TypeAdapter(Volley)}
_ANY = {kind: SchemaValidator(_unlimited(adapter.core_schema)) for kind, adapter in _ADAPTERS.items()}


def pack(channel: int, revision: int, wake: float, entry: Entry | None, record: Record, *, limited: bool) -> StepRow:
    """The state is JSON lines: the record without its creatures, then a line for each creature.

    All that is newly written is read back, with or without the limits on its values.
    """
    table = record.table
    try:
        head = RECORD.dump_json(record, exclude_defaults=True, exclude={"table": {"creatures", "prompts", "volleys"}})
        (RECORD if limited else _ANY_RECORD).validate_json(head)
        for key, parts in ((b"prompts", table.prompts), (b"volleys", table.volleys)):
            if parts:
                joined = b",".join(_lines(parts, limited=limited))
                head = head.replace(b'"table":{', b'"table":{"%b":[%b],' % (key, joined), 1)
        lines = _lines(table.creatures.values(), limited=limited)
        if told := write_entry(entry):
            ENTRY.validate_json(told)
    except ValidationError as error:
        raise Unstorable(next((each for each in error.errors()[0]["loc"][::-1] if isinstance(each, str)), "")) from None
    except PydanticSerializationError:
        raise Unstorable("text") from None
    return StepRow(channel, revision, wake, told, join_lines([head, *lines]))


def _lines(parts: Iterable[Creature | Prompt | Volley], *, limited: bool) -> list[bytes]:
    """Most are as they were, and writing them out again would be most of a command's work."""
    return [each.memo.get("json") or _json(each, limited=limited) for each in parts]


def _json(part: Creature | Prompt | Volley, *, limited: bool) -> bytes:
    adapter, unlimited = _ADAPTERS[type(part)], _ANY[type(part)]
    (adapter if limited else unlimited).validate_json(text := adapter.dump_json(part, exclude_defaults=True))
    part.memo["json"] = text
    return text


def join_lines(lines: Iterable[bytes]) -> bytes:
    """In zlib's format, which this library writes several times as fast."""
    return isal_zlib.compress(b"\n".join(lines), level=1)


def split_lines(state: bytes) -> list[bytes]:
    try:
        return zlib.decompress(state).split(b"\n")
    except (zlib.error, TypeError) as error:
        raise Damaged(type(error).__name__) from error


def unpack(state: bytes, read: dict[bytes, Creature] | None = None) -> Record:
    """States that share `read` share the creatures that are the same in them."""
    head, *lines = split_lines(state)
    read = {} if read is None else read
    try:
        record: Record = _ANY_RECORD.validate_json(head)
        for line in lines:
            creature = read[line] = read.get(line) or _ANY[Creature].validate_json(line)
            record.table.creatures[creature.id], creature.memo["json"] = creature, line
    except (ValueError, TypeError) as error:
        raise Damaged(type(error).__name__) from error
    return record


def within_limits(record: Record) -> bool:
    try:
        RECORD.validate_json(RECORD.dump_json(record, exclude_defaults=True))
    except ValidationError:
        return False
    return True


def write_entry(entry: Entry | None) -> str:
    return ENTRY.dump_json(entry, exclude_defaults=True).decode() if entry else ""


def read_entry(text: str) -> Entry:
    try:
        return ENTRY.validate_json(text)
    except ValueError:
        return Entry(0, 0, "An unreadable change", ())
