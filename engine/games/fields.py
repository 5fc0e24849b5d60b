"""The kinds of value that game files are made of."""

from collections import Counter
from typing import Annotated, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    PlainValidator,
    StringConstraints,
    model_validator,
)
from pydantic_core import CoreSchema

from engine.base.dice import LARGEST
from engine.base.text import clean, fold, visible
from engine.games.amounts import Amount, parse_amount
from engine.games.facts import Fact, parse_fact

T = TypeVar("T")
MOST_NAME = 45


def _tidy(raw: object) -> object:
    return clean(raw) if isinstance(raw, str) else raw


def _lower(raw: object) -> object:
    return fold(raw[:100]) if isinstance(raw, str) else raw


def _name(text: str) -> str:
    if '"' in text or "\\" in text:
        raise ValueError("a name can't hold a double quote or a backslash")
    # Names are stored folded, and a few characters fold to nothing or to a whole phrase.
    if not 0 < len(fold(text)) <= 60:
        raise ValueError("write the name in ordinary letters")
    return text


def _emoji(text: str) -> str:
    if text and (len(text) > 8 or min(text).isascii()):
        raise ValueError("must be one emoji itself, such as 🔥, and not its name")
    return text


def _as_list(raw: object) -> object:
    return raw if isinstance(raw, list) else [raw]


def _flat(raw: object) -> Amount:
    if (amount := parse_amount(raw)).has_dice:
        raise ValueError("dice can't be used here")
    return amount


class _OneOrMany:
    def __get_pydantic_json_schema__(self, core: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, object]:
        many = handler(core)
        return {"anyOf": [many["items"], many]}


ANY_CASE = BeforeValidator(_lower)
Name = Annotated[
    str, StringConstraints(min_length=1, max_length=MOST_NAME), BeforeValidator(_tidy), AfterValidator(_name)
]
Key = Annotated[Name, AfterValidator(fold)]
Phrase = Annotated[str, StringConstraints(max_length=400), BeforeValidator(_tidy)]
Label = Annotated[str, StringConstraints(max_length=70), BeforeValidator(_tidy)]
Emoji = Annotated[Phrase, AfterValidator(_emoji)]
Prose = Annotated[str, StringConstraints(max_length=3000), AfterValidator(lambda text: visible(text).strip())]
Count = Annotated[int, Field(ge=0, le=LARGEST, strict=True)]
Number = Annotated[int, Field(ge=-LARGEST, le=LARGEST, strict=True)]
Rolled = Annotated[Amount, PlainValidator(parse_amount, json_schema_input_type=int | str | list[int | str])]
Flat = Annotated[Amount, PlainValidator(_flat, json_schema_input_type=int | str | list[int | str])]
When = Annotated[Fact, PlainValidator(parse_fact, json_schema_input_type=str)]
# One item needs no brackets.
Some = Annotated[list[T], Field(max_length=100), BeforeValidator(_as_list), _OneOrMany()]


class Section(BaseModel):
    """A table of a game file. Its keys may be in any letter case, and an unknown one is a mistake."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _lower_keys(cls, raw: object) -> object:
        if not isinstance(raw, dict):
            return raw
        lowered = {key.lower(): value for key, value in raw.items()}
        if len(lowered) < len(raw):
            twice = Counter(map(str.lower, raw)).most_common(1)[0][0]
            raise ValueError(f'the key "{twice}" is given twice, in different letter case')
        return lowered
