"""A table seen with or without its secrets. This is the one place that decides what a viewer may see."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.base.text import quote
from engine.derived.derive import max_hp, sheet
from engine.derived.secrecy import Audience, Subject, in_the_open, masked
from engine.derived.sheet import Sheet
from engine.games.condition import TypeSpec
from engine.games.game import Game
from engine.state.creature import Creature
from engine.state.prompt import Prompt
from engine.state.table import Table


class Band(NamedTuple):
    """What players know of an enemy's HP."""

    upto: float  # share of the maximum
    word: str
    shown: float  # how full its bar is
    tone: Literal["good", "warn", "bad"]


BANDS = (
    Band(0, "Down", 0, "bad"),
    Band(0.25, "Barely standing", 0.2, "bad"),
    Band(0.5, "Badly hurt", 0.5, "warn"),
    Band(math.nextafter(1, 0), "Hurt", 0.75, "good"),
    Band(math.inf, "Unhurt", 1, "good"),
)


def band_of(share: float) -> Band:
    return next(band for band in BANDS if share <= band.upto)


@dataclass
class TableView:
    game: Game
    table: Table
    secrets: bool

    @property
    def public(self) -> "TableView":
        return TableView(self.game, self.table, secrets=False)

    def seen_by(self, user: int) -> "TableView":
        return TableView(self.game, self.table, secrets=user in self.table.gms)

    def sheet(self, creature: Creature) -> Sheet:
        return sheet(self.game, creature, secrets=self.secrets)

    def sees(self, subject: Subject) -> bool:
        return self.secrets or not subject.secret

    @property
    def creatures(self) -> list[Creature]:
        return [creature for creature in self.table.creatures.values() if self.secrets or not creature.hidden]

    @property
    def prompts(self) -> list[Prompt]:
        """Those that wait for an answer of their own."""
        return [prompt for prompt in self.table.prompts if self._waits(prompt)]

    def prompts_among(self, ids: Iterable[int]) -> list[Prompt]:
        return [prompt for prompt in self.table.prompts.among(ids) if self._waits(prompt)]

    def prompt(self, id_: int) -> Prompt | None:
        return prompt if (prompt := self.table.prompts.get(id_)) and self._waits(prompt) else None

    def _waits(self, prompt: Prompt) -> bool:
        seen = self.secrets or not self.is_secret(prompt)
        return seen and not (prompt.follows and self.table.prompts.get(prompt.follows))

    def is_secret(self, prompt: Prompt) -> bool:
        return prompt.secret or self.table.creatures[prompt.creature].hidden

    def audience(self, prompt: Prompt) -> Subject:
        return Audience(self.is_secret(prompt))

    @property
    def acting(self) -> list[Creature]:
        return [creature for id_ in self.table.acting if self.sees(creature := self.table.creatures[id_])]

    def runs(self, user: int, creature: Creature) -> bool:
        return user in self.table.gms or creature.player == user

    def owned_by(self, user: int) -> list[Creature]:
        return [creature for creature in self.creatures if creature.player == user]

    def name(self, creature: Creature, unknown: str = "something unseen") -> str:
        """Markdown that gives a hidden creature's name to the GM alone."""
        return masked(quote(creature.name), creature, unknown)

    def banded(self, creature: Creature) -> bool:
        """Whether players see only roughly how hurt it is."""
        return not creature.party and self.table.settings.enemy_hp == "band"

    def exact(self, creature: Creature) -> bool:
        """Whether this viewer sees its numbers."""
        return self.secrets or not self.banded(creature)

    def band(self, creature: Creature) -> Band:
        return band_of(creature.hp / max(1, max_hp(self.game, creature, in_the_open(creature.effects))))

    def numbers_of(self, creature: Creature) -> Subject:
        """What a line with its exact HP or stats is about."""
        return Audience(self.banded(creature))

    def for_audience_of(self, subject: Subject) -> "TableView":
        """The table as those know it who know of this."""
        return self if subject.secret else self.public

    @property
    def rounds_per_minute(self) -> int:
        return self.table.settings.minute or self.game.file.rounds_per_minute

    @property
    def traits(self) -> list[str]:
        return list(self.table.settings.traits or self.game.file.tests.traits)

    @property
    def test_dice(self) -> str:
        return self.table.settings.test_dice or self.game.file.tests.dice

    @property
    def inspired_on(self) -> int | None:
        chosen = self.table.settings.inspired_on
        return self.game.file.tests.inspired_on if chosen is None else chosen

    def type_words(self, spec: TypeSpec) -> list[str]:
        return {"damage": self.game.damage_words, "trait": self.traits, "word": spec.words}[spec.kind]


def can_act(view: TableView, creature: Creature) -> bool:
    return not (view.sheet(creature).out or (creature.down and not creature.character))


def fallen(view: TableView, creature: Creature) -> bool:
    """One of the GM's creatures, or a summoned one, that is out of the fight. The rest is left to its /status."""
    return not creature.character and not can_act(view, creature)
