"""Writes the homebrew file for /homebrew create, from plain words."""

import re
from dataclasses import dataclass
from typing import Any

import tomli_w

from engine.base.dice import notation
from engine.base.errors import Refusal
from engine.base.matching import candidates, several
from engine.base.text import clean, echo, fold, listed, quote, squash
from engine.games.game import Game


@dataclass(frozen=True)
class Simple:
    name: str
    text: str
    degrees: bool
    duration: str
    penalty: str
    damage: str  # a number or dice
    damage_type: str
    trait: str
    tg: int | None

    def as_toml(self, game: Game) -> str:
        condition: dict[str, Any] = {"text": self.text}
        if self.degrees:
            condition["value"] = {"kind": "degrees"}
        if self.duration:
            game.span(self.duration)
            condition["duration"] = clean(self.duration)
        if self.penalty:
            condition["modifiers"] = [
                self._modifier(game, part)
                for part in re.split(r"[,;]| and (?=[-+\d])", fold(self.penalty))
                if part.strip()
            ]
        if self.damage:
            amount = notation(self.damage)
            damage = {"damage": f"{amount}*x" if self.degrees and amount.isdigit() else amount}
            condition["triggers"] = [
                {"on": "turn_end", "do": [damage | ({"type": self.damage_type} if self.damage_type else {})]}
            ]
        test = ({"trait": self.trait} if self.trait else {}) | ({} if self.tg is None else {"tg": self.tg})
        condition["repeat"] = test | ({"passed": 1, "inspired": 2} if self.degrees else {"passed": "ends"})
        if not test:
            del condition["repeat"]
        return tomli_w.dumps({"name": self.name, "extends": game.id, "conditions": {self.name: condition}})

    def _modifier(self, game: Game, text: str) -> dict[str, Any]:
        words = game.words
        edges = {
            "disadvantage": "disadvantage",
            fold(words.disadvantage): "disadvantage",
            "advantage": "advantage",
            fold(words.advantage): "advantage",
        }
        text = re.sub(r" (?:per|each|a) degree", "", text).strip()
        edge = next((word for word in edges if word in text), "")
        number = None if edge else re.search(r"([-+]?) ?(\d{1,4})\b", text)
        if not edge and not number:
            raise Refusal(
                f"I can't read {echo(text)} as a penalty. "
                f"Try `-2 {words.attack}` or `{words.disadvantage} on {words.tests}`."
            )
        rest = re.sub(r"^(?:(?:on|to|all|their) )+", "", clean(text.replace(edge or number[0], "", 1)))  # type: ignore[index]
        modifier = _aim(game, rest)
        if not number:
            return modifier | {"edge": edges[edge]}
        size = int(number[2]) * (1 if number[1] == "+" else -1)
        return modifier | {"add": f"{size}*x" if self.degrees else size}


def _aim(game: Game, text: str) -> dict[str, Any]:
    """What a penalty is to. With nothing said, it is to all Tests."""
    words, traits = game.words, {trait: trait for trait in game.file.tests.traits}
    stats = {
        words.tests: "test",
        "tests": "test",
        "checks": "test",
        words.attack: "attack",
        "attacks": "attack",
        "attack rolls": "attack",
    }
    stats |= {"rolls": "d20", "all rolls": "d20", "initiative": "initiative", "damage": "damage_dealt"}
    stats |= {name: key for key, stat in game.file.stats.items() if stat.kind == "number" for name in (key, stat.label)}
    parts = several(text) or ["tests"]
    found = [
        [stats[name] for name in stats if squash(name) == squash(part)][:1] or [*set(candidates(part, stats))]
        for part in parts
    ]
    if all(len(each) == 1 for each in found):
        return {"stat": [each[0] for each in found]}
    named = [candidates(re.sub(r" (?:test|check|roll)s?$", "", part), traits) for part in parts]
    if all(len(each) == 1 for each in named):
        return {"stat": "test", "traits": [each[0] for each in named]}
    choices = [words.tests, words.attack, "all rolls", *traits, *(stat.label for stat in game.file.stats.values())]
    raise Refusal(
        f"I don't know what {echo(text)} is in {quote(game.name)}. "
        f"A penalty can be to {quote(listed(choices[:25], 'or'))}."
    )
