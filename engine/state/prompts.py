"""A table's prompts. There may be thousands, so none of what is done to one goes through them all."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import Field, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from engine.state.prompt import Prompt


class Prompts:
    """In the order in which they were offered. It is stored as a list, and may be changed while it is iterated."""

    __slots__ = ("_at", "_last", "_of", "_places")

    def __init__(self, prompts: Iterable[Prompt] = ()) -> None:
        self._at: dict[int, Prompt] = {}  # by its place in line, which outlasts a new id
        self._places: dict[int, int] = {}  # by id
        self._of: dict[int, tuple[int, ...]] = {}  # the places of each creature's
        self._last = 0
        for prompt in prompts:
            self.add(prompt)

    @classmethod
    def __get_pydantic_core_schema__(cls, _: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        listed = handler.generate_schema(Annotated[list[Prompt], Field(max_length=10_000)])
        as_list = core_schema.plain_serializer_function_ser_schema(list, return_schema=listed)
        return core_schema.no_info_after_validator_function(cls, listed, serialization=as_list)

    def copy(self) -> "Prompts":
        other = Prompts()
        other._at, other._places, other._of, other._last = (
            self._at.copy(),
            self._places.copy(),
            self._of.copy(),
            self._last,
        )
        return other

    def __iter__(self) -> Iterator[Prompt]:
        return iter([*self._at.values()])

    def __len__(self) -> int:
        return len(self._at)

    def __contains__(self, prompt: object) -> bool:
        return isinstance(prompt, Prompt) and ((found := self.get(prompt.id)) is prompt or found == prompt)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Prompts | tuple) and [*self] == [*other]

    def __repr__(self) -> str:
        return repr([*self])

    def get(self, id_: int) -> Prompt | None:
        return self._at.get(self._places.get(id_, 0))

    def of(self, creature: int) -> list[Prompt]:
        return [self._at[place] for place in self._of.get(creature, ())]

    def among(self, ids: Iterable[int]) -> list[Prompt]:
        return [self._at[place] for place in sorted(filter(None, map(self._places.get, ids)))]

    def add(self, prompt: Prompt) -> None:
        self._last += 1
        self._at[self._last], self._places[prompt.id] = prompt, self._last
        self._of[prompt.creature] = (*self._of.get(prompt.creature, ()), self._last)

    def swap(self, id_: int, prompt: Prompt) -> None:
        """For another of the same creature, in its place. Nothing happens if it has gone."""
        if place := self._places.pop(id_, 0):
            self._at[place], self._places[prompt.id] = prompt, place

    def drop(self, id_: int) -> None:
        if place := self._places.pop(id_, 0):
            creature = self._at.pop(place).creature
            self._of[creature] = tuple(each for each in self._of[creature] if each != place)
