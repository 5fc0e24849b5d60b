"""One change in progress: a draft of the table, and the account of what has happened to it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from engine.base.dice import Dice, Roll
from engine.base.intent import Asker
from engine.derived.scope import Occasion
from engine.derived.sheet import Active
from engine.derived.view import TableView
from engine.games.condition import Action
from engine.games.game import Game
from engine.state.creature import Creature
from engine.state.history import Line
from engine.state.table import Book


@dataclass(frozen=True, slots=True)
class QueuedActions:
    """Actions that a trigger has earned, with its condition as it was at that moment."""

    creature: int
    active: Active
    actions: Sequence[Action]
    occasion: Occasion
    secret: bool


@dataclass
class Draft(TableView):
    asker: Asker
    dice: Dice
    proposed: tuple[Game, tuple[Book, ...]] | None = None  # the game and homebrew that the change asks for
    title: str = ""
    lines: list[Line] = field(default_factory=list)
    queue: list[QueuedActions] = field(default_factory=list)
    steps: int = 0
    hushed: bool = False  # what happens now has a secret cause
    loose: bool = False  # conditions have changed, so those that depend on others need a look
    changed: set[int] = field(default_factory=set)  # creatures whose conditions have changed
    offered: set[int] = field(default_factory=set)  # new prompts, which nobody has yet seen
    rolled: bool = False  # dice were rolled in the open
    private: bool = False  # the command's options hold a secret

    # What the reply should show besides the lines.
    shown: dict[int, None] = field(default_factory=dict)
    asked: dict[int, None] = field(default_factory=dict)
    waiting: list[int] = field(default_factory=list)  # older prompts to show again, with no ping
    turn_began: bool = False
    turn_continues: bool = False
    lobby: bool = False
    attack: tuple[int, int, bool | None] | None = None  # an attack that was rolled: by, target, melee
    hidden_turns: list[int] = field(default_factory=list)
    untested: list[tuple[int, str]] = field(default_factory=list)

    def __getitem__(self, creature: int) -> Creature:
        return self.table.creatures[creature]

    @property
    def is_gm(self) -> bool:
        return self.asker.user in self.table.gms

    @property
    def view(self) -> TableView:
        """What the one who asks may see, and so name."""
        return self.seen_by(self.asker.user)

    def say(self, creature: Creature | None, text: str, *, secret: bool | None = None) -> None:
        secret = self.hushed if secret is None else secret
        self.lines.append(Line(creature.name if creature else "", text, secret or bool(creature and creature.hidden)))

    def roll(self, dice: str, creature: Creature | None = None, *, highest: bool = False) -> Roll:
        roll = self.dice.roll(dice, highest=highest)
        self.steps += roll.faces.count(",") // 4  # many dice take as long as many actions
        self.rolled |= bool(roll.dice) and not (self.hushed or highest or (creature and creature.hidden))
        return roll

    @contextmanager
    def hush(self, secret: bool) -> Iterator[None]:
        before, self.hushed = self.hushed, secret
        try:
            yield
        finally:
            self.hushed = before
