"""Reading game files. The shipped games and homebrew come through the same door."""

import re
import tomllib
import typing
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from engine.base.matching import nearest
from engine.base.text import fold, shorten, squash
from engine.games.game import Game
from engine.games.gamefile import MOST_CONDITIONS, GameFile
from engine.games.references import check_references

MOST_BYTES = 256 * 1024
_DATA = files("engine.games") / "data"
_INDEX = tomllib.loads((_DATA / "index.toml").read_text("utf-8"))
SHIPPED: tuple[str, ...] = tuple(_INDEX["games"])
DEFAULT = SHIPPED[0]


class Mistakes(Exception):
    """Everything that is wrong with a file, as plain text."""

    def __init__(self, *found: str) -> None:
        super().__init__("\n".join(found))
        self.found = found


def check_size(size: int, most: int = MOST_BYTES) -> None:
    if size > most:
        raise Mistakes(f"The file is too large: the limit is {most // 1024:,} KiB.")


def as_text(data: bytes, most: int = MOST_BYTES) -> str:
    check_size(len(data), most)
    try:
        return data.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError:
        raise Mistakes("The file is not UTF-8 text; it may be UTF-16 or ANSI. Save it again as UTF-8.") from None


def parse(text: str) -> tuple[GameFile, list[str]]:
    """The file without its faulty conditions, and what was wrong with those."""
    raw = {key.lower(): value for key, value in _toml(text).items()}
    found = []
    if isinstance(conditions := raw.get("conditions"), dict):
        if len(conditions) > MOST_CONDITIONS:
            raise Mistakes(f"The file has {len(conditions)} conditions; the limit is {MOST_CONDITIONS}.")
        if len(set(map(fold, conditions))) < len(conditions):
            keys = [*map(fold, conditions)]
            found += [f"conditions.{name}: is defined twice" for name in conditions if keys.count(fold(name)) > 1]
        raw["conditions"] = {
            name: body | {"name": name} if isinstance(body, dict) else body for name, body in conditions.items()
        }
    # Faulty keys are dropped and the rest is read again, so that its references are checked in the same pass.
    for _ in range(8):
        try:
            return GameFile.model_validate(raw), found
        except ValidationError as error:
            faults = error.errors()
            found = found if _ else [*found, *dict.fromkeys(map(_explain, faults))]
            if not all([_drop(raw, fault["loc"]) for fault in reversed(faults)]):  # noqa: C419
                break
    raise Mistakes(*found)


def _toml(text: str) -> dict[str, object]:
    # The parser's time grows with the square of a dotted key's depth.
    if re.search(r"""(?:\.[ \t]*(?:[\w-]+|"[^"\n]{0,60}"|'[^'\n]{0,60}')[ \t]*){20}""", text):
        raise Mistakes("The file nests far deeper than any game needs.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
        hint = ' That line has curly quotes; use straight ones (").' * bool(re.search("[“”„‘’]", line))
        hint += " The file may be UTF-16; save it again as UTF-8." * ("\0" in line)
        raise Mistakes(f"This is not valid TOML: {shorten(str(error), 200)}.{hint}") from None
    except RecursionError:
        raise Mistakes("The file nests far deeper than any game needs.") from None
    except ValueError:
        raise Mistakes("The file holds a number far larger than any game needs.") from None


def _drop(raw: object, place: Sequence[int | str]) -> bool:
    """Remove the deepest key on the way to `place`. False if there is none."""
    owner: tuple[dict[str, object], str] | None = None
    for step in place:
        if isinstance(raw, dict) and isinstance(step, str):
            key = next((key for key in raw if key.lower() == step.lower()), None)
            if key is None:
                break
            owner, raw = (raw, key), raw[key]
        elif isinstance(raw, list) and isinstance(step, int) and step < len(raw):
            raw = raw[step]
    if owner and owner[0].get("name") is not owner[0][owner[1]]:
        del owner[0][owner[1]]
    return bool(owner)


def _explain(fault: ErrorDetails) -> str:
    steps = [step for step in fault["loc"] if not re.search(r"\[|^constrained-", str(step))]
    place = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{shorten(step, 50)}" for step in steps)
    message, valid, typed = fault["msg"].removeprefix("Value error, "), [], ""
    if fault["type"] == "extra_forbidden":
        message, valid, typed = "unknown key", _keys(steps[:-1]), str(steps[-1])
    elif fault["type"] == "literal_error" and isinstance(fault["input"], str):
        typed, valid = fault["input"], re.findall(r"'(\w+)'", message)
        message = f'unknown word "{shorten(typed, 50)}"'
    elif fault["type"] == "missing":
        message = "is missing"
    near = nearest(typed, valid, 0, 1)
    return f"{place.lstrip('.') or 'file'}: {message}" + (f'; the nearest valid one is "{near[0]}"' if near else "")


def _keys(place: Sequence[int | str]) -> list[str]:
    """The keys that are valid at a place in a file."""
    model: type[BaseModel] = GameFile
    steps = iter(place)
    for step in steps:
        if isinstance(step, str) and (field := model.model_fields.get(step)):
            model = next(_models(field.annotation), model)
            if typing.get_origin(field.annotation) is dict:
                next(steps, None)
    return [field.alias or name for name, field in model.model_fields.items()]


def _models(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for part in typing.get_args(annotation):
        yield from _models(part)


def shipped_text(name: str) -> str:
    return (_DATA / f"{name}.toml").read_text("utf-8")


@cache
def shipped_file(name: str) -> GameFile:
    file, found = parse(shipped_text(name))
    if found:
        raise Mistakes(*found)
    return file


def build(game: str, homebrew: Sequence[GameFile] = (), retired: frozenset[str] = frozenset()) -> Game:
    """The game of that id, from homebrew if any defines it, with the homebrew that extends it."""
    own = [file for file in homebrew if file.id == game]
    if not own and game not in SHIPPED:
        near = nearest(game, [*SHIPPED, *(file.id for file in homebrew if file.id)], 0, 1)
        raise Mistakes(f'extends: unknown game "{game}"; the nearest valid one is "{near[0]}"')
    added = [file for file in homebrew if not file.id and file.extends in (None, game)]
    return Game([shipped_file("common"), *(own[-1:] or [shipped_file(game)]), *added], retired)


@cache
def shipped(game: str) -> Game:
    return build(game)


def verify(text: str, game: str = DEFAULT, others: Sequence[GameFile] = ()) -> GameFile:
    """Read homebrew and check it beside `others`. One that names no game is checked as an addition to `game`."""
    file, found = parse(text)
    if file.id and file.extends:
        found.append("extends: give `id` for a whole game or `extends` for an addition, not both")
    if not (file.conditions or found or file.model_fields_set - {"name", "id", "extends"}):
        found.append("The file defines nothing. Add a table such as [conditions.Hexed].")
    # It takes the place of any earlier version of itself.
    others = [other for other in others if squash(other.name) != squash(file.name) or (other.id and not file.id)]
    if file.id:
        others = []
    try:
        found += check_references(build(file.id or file.extends or game, [*others, file]))
    except Mistakes as unknown:
        found += unknown.found
    if found:
        raise Mistakes(*found)
    return file
