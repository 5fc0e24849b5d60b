"""A table that was stored or exported before one of its conditions was renamed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from engine.base.text import fold
from engine.games.game import Game
from engine.state.creature import Application, Creature, Effect
from engine.state.prompt import Prompt
from engine.state.prompts import Prompts
from engine.state.table import Table
from engine.state.volley import Swing, Volley

T = TypeVar("T")


def follow_renames(table: Table, game: Game) -> None:
    """Changes the table in place. The next change stores it so."""
    renaming = _Renaming(game, game.former_names)
    table.creatures = {id_: renaming.creature(each) for id_, each in table.creatures.items()}
    table.prompts = Prompts(map(renaming.prompt, table.prompts))
    table.volleys = tuple(map(renaming.volley, table.volleys))


def _if_changed(old: T, new: T) -> T:
    """The old one remembers its stored form."""
    return old if new == old else new


@dataclass(frozen=True, slots=True)
class _Renaming:
    game: Game
    names: Mapping[str, str]

    def effect(self, effect: Effect) -> Effect:
        if effect.condition not in self.names and not effect.held:
            return effect
        condition = self.names.get(effect.condition, effect.condition)
        return replace(effect, condition=condition, held=self.application(effect.held))

    def application(self, held: Application | None) -> Application | None:
        return held and replace(held, effect=self.effect(held.effect))

    def creature(self, creature: Creature) -> Creature:
        effects, lists = tuple(map(self.effect, creature.effects)), creature.lists
        if "immune" in lists:
            lists = lists | {"immune": tuple(map(self.immunity, lists["immune"]))}
        same = (effects, lists) == (creature.effects, creature.lists)
        return creature if same else replace(creature, effects=effects, lists=lists)

    def immunity(self, word: str) -> str:
        """A type of damage may be a condition's alias too."""
        key = self.names.get(fold(word))
        return self.game.conditions[key].name if key and fold(word) not in map(fold, self.game.damage_words) else word

    def prompt(self, prompt: Prompt) -> Prompt:
        condition, bar, rest = prompt.key.partition("|")  # a stat's key has no bar
        outcome = prompt.consequence
        if not (condition in self.names or prompt.effect or outcome):
            return prompt
        renamed = replace(
            prompt,
            key=f"{self.names.get(condition, condition)}|{rest}" if bar else prompt.key,
            effect=prompt.effect and self.effect(prompt.effect),
            consequence=outcome and replace(outcome, condition=self.application(outcome.condition)),
        )
        return _if_changed(prompt, renamed)

    def volley(self, volley: Volley) -> Volley:
        return _if_changed(volley, replace(volley, swings=tuple(map(self.swing, volley.swings))))

    def swing(self, swing: Swing) -> Swing:
        landing = swing.landing and replace(
            swing.landing,
            before=tuple(map(self.creature, swing.landing.before)),
            after=tuple(map(self.creature, swing.landing.after)),
            withdrawn=tuple(map(self.prompt, swing.landing.withdrawn)),
        )
        return replace(swing, rider=self.application(swing.rider), landing=landing)
