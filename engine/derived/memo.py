"""Remembering text that a fight shows again and again. It can't go stale, since it is worked out from its key alone."""

from collections.abc import Callable, Hashable
from functools import wraps
from types import SimpleNamespace
from typing import Concatenate, NoReturn, ParamSpec, TypeVar, cast

from engine.derived.sheet import Sheet
from engine.derived.view import TableView
from engine.games.game import Game
from engine.state.creature import Creature
from engine.state.table import Settings, Table

_MOST_SHEETS, _MOST_TEXTS = 400, 24
T = TypeVar("T")
Texts = dict[Hashable, str | None]  # None for one that can't be remembered
P = ParamSpec("P")
Wording = Callable[Concatenate[TableView, Creature, P], str]


class _NotInKey(Exception):
    pass


class _Only(SimpleNamespace):
    def __getattr__(self, name: str) -> NoReturn:
        raise _NotInKey


def memoised(wording: Wording[P]) -> Wording[P]:
    """If it reads anything but the key, such as HP, the clock or another creature, it is worked out every time."""

    @wraps(wording)
    def recall(view: TableView, creature: Creature, /, *args: P.args, **options: P.kwargs) -> str:
        sheet = view.sheet(creature)
        given = (view.secrets, view.table.settings, creature.character, creature.party, creature.summoned)
        texts, key = _texts(view.game, sheet), (wording, given, args, *options.items())
        try:
            text = texts[key]
        except KeyError:
            try:
                text = wording(*_stand_ins(view.game, sheet, *given), *args, **options)
            except _NotInKey:
                text = None
            _within(texts, _MOST_TEXTS)[key] = text
        return wording(view, creature, *args, **options) if text is None else text

    return recall


def _texts(game: Game, sheet: Sheet) -> Texts:
    """Those of every sheet that is made from the same things, at any table."""
    if sheet.texts is None:
        sheet.texts = _within(game.texts, _MOST_SHEETS).setdefault(sheet.basis, {})
    return sheet.texts


def _within(memo: dict[Hashable, T], most: int) -> dict[Hashable, T]:
    if len(memo) > most:
        memo.clear()  # all at once, which is safe beside a thread
    return memo


def _stand_ins(
    game: Game, sheet: Sheet, secrets: bool, settings: Settings, character: bool, party: bool, summoned: bool
) -> tuple[TableView, Creature]:
    stats, memo = dict(sheet.basis.stats), {(game, True): sheet}
    creature = _Only(stats=stats, character=character, party=party, summoned=summoned, has_secrets=False, memo=memo)
    return TableView(game, cast(Table, _Only(settings=settings)), secrets), cast(Creature, creature)
