"""A table seen with or without its secrets. This is the one place that decides what a viewer may see."""

from dataclasses import dataclass

from engine.base.text import quote
from engine.base.veil import veil
from engine.derived.derive import sheet
from engine.derived.sheet import Sheet
from engine.games.condition import TypeSpec
from engine.games.game import Game
from engine.state.creature import Creature
from engine.state.prompt import Prompt
from engine.state.table import Table

BANDS = ((1.0, "Unhurt"), (0.5, "Hurt"), (0.25, "Badly hurt"), (0.0, "Barely standing"))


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

    def sees(self, creature: Creature) -> bool:
        return self.secrets or not creature.hidden

    @property
    def creatures(self) -> list[Creature]:
        return [creature for creature in self.table.creatures.values() if self.secrets or not creature.hidden]

    @property
    def prompts(self) -> list[Prompt]:
        """Those that wait for an answer of their own."""
        return [
            prompt
            for prompt in self.table.prompts
            if (self.secrets or not self.is_secret(prompt))
            and not (prompt.follows and any(each.id == prompt.follows for each in self.table.prompts))
        ]

    def is_secret(self, prompt: Prompt) -> bool:
        return prompt.secret or self.table.creatures[prompt.creature].hidden

    @property
    def acting(self) -> list[Creature]:
        return [creature for id_ in self.table.acting if self.sees(creature := self.table.creatures[id_])]

    def owned_by(self, user: int) -> list[Creature]:
        return [creature for creature in self.creatures if creature.player == user]

    def name(self, creature: Creature, unknown: str = "something unseen") -> str:
        """Markdown that gives a hidden creature's name to the GM alone."""
        return veil(quote(creature.name), unknown) if creature.hidden else quote(creature.name)

    def banded(self, creature: Creature) -> bool:
        """Whether players see only roughly how hurt it is."""
        return not creature.party and self.table.settings.enemy_hp == "band"

    def exact(self, creature: Creature) -> bool:
        """Whether this viewer sees its numbers."""
        return self.secrets or not self.banded(creature)

    def band(self, creature: Creature) -> str:
        if creature.down:
            return "Down"
        share = creature.hp / max(1, sheet(self.game, creature, secrets=False).max_hp)
        return next(word for above, word in BANDS if share > above or share >= 1)

    @property
    def rounds_per_minute(self) -> int:
        return self.table.settings.minute or self.game.file.rounds_per_minute

    @property
    def traits(self) -> list[str]:
        return list(self.table.settings.traits or self.game.file.tests.traits)

    @property
    def test_dice(self) -> str:
        return self.table.settings.test_dice or self.game.file.tests.dice

    def type_words(self, spec: TypeSpec) -> list[str]:
        return {"damage": self.game.damage_words, "trait": self.traits, "word": spec.words}[spec.kind]


def can_act(view: TableView, creature: Creature) -> bool:
    return not (view.sheet(creature).out or (creature.down and not creature.player))


def fallen(creature: Creature) -> bool:
    """An enemy at 0 HP. That it is down says it all, so what follows from that goes untold."""
    return creature.down and not creature.party
