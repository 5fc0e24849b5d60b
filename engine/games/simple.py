"""Writes the homebrew file for /homebrew create, from plain words."""

import re
from dataclasses import dataclass
from typing import Any

import tomli_w

from engine.base.errors import Refusal
from engine.base.matching import candidates
from engine.base.text import clean, echo, fold, listed, quote
from engine.games.condition import ROLLS
from engine.games.game import Game

Toml = dict[str, Any]
_NUMBER = re.compile(r"(?<!\w)([-+]?) ?(\d{1,4})(?: ?(?:ft|feet|m))?\b")
_HALF = re.compile(r"\bhal(?:f|ved)\b")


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
        condition: Toml = {}
        lines = [self.text.strip()]  # the lookup must tell all that the bot will do
        if self.degrees:
            condition["value"] = {"kind": "degrees"}
            lines.append("Its Degrees add up.")
        if self.penalty:
            condition["modifiers"], told = zip(*_penalties(game, self.penalty, degrees=self.degrees), strict=True)
            lines += told
        if self.damage:
            scales = self.degrees and self.damage.isdigit()
            action = _given(damage=f"{self.damage}*x" if scales else self.damage, type=self.damage_type)
            condition["triggers"] = [{"on": "turn_end", "do": [action]}]
            lines.append(clean(f"{self.damage} {self.damage_type} damage{' per Degree' * scales} after each turn."))
        if self.duration:
            game.span(self.duration)
            condition["duration"] = self.duration
            lines.append(f"Lasts: {self.duration}.")
        if test := _given(trait=self.trait, tg=self.tg):
            condition["repeat"] = test | ({"passed": 1, "inspired": 2} if self.degrees else {})
            lines.append(self._repeat_line(game))
        condition = {"text": "\n".join(filter(None, lines)), **condition}
        file = {"name": self.name, "extends": game.id, "conditions": {self.name: condition}}
        return tomli_w.dumps(file, multiline_strings=True)

    def _repeat_line(self, game: Game) -> str:
        words = game.words
        test = clean(f"{self.trait} {words.test}" if self.tg is None else f"{self.trait} {words.tg} {self.tg}")
        outcome = (
            "removes 1 Degree" + f" ({words.inspired}: 2)" * bool(words.inspired) if self.degrees else "removes it"
        )
        return f"{test} after each turn: a success {outcome}."


def _given(**values: object) -> Toml:
    return {key: value for key, value in values.items() if value not in ("", None)}


def _penalties(game: Game, typed: str, *, degrees: bool) -> list[tuple[Toml, str]]:
    """Each modifier, with its words. In "-2 attacks and tests", the second takes the first one's change."""
    found, change, told = [], Toml(), ""
    for part in re.split(r"[,;/&]|\band\b", fold(typed).rstrip(".")):
        if stated := _change(game, part, degrees=degrees):
            change, told, part = stated
        elif not part.strip():
            continue
        if change:
            aim, label = _aim(game, re.sub(r"^(?:(?:on|to|all|their|penalty|bonus)\b ?)+", "", clean(part)))
            if ("edge" in change) != (aim["stat"] in ROLLS) and "add" not in change:
                raise Refusal(f"“{quote(told)}” doesn't fit {quote(label)}. Give it a number, such as `-2`.")
            found.append((aim | change, f"{label}: {told}."))
        else:
            break
    if not found:
        words = game.words
        raise Refusal(
            f"I can't read {echo(typed)} as a penalty. "
            f"Try `-2 {words.attack}` or `{words.disadvantage} on {words.tests}`."
        )
    return found


def _change(game: Game, text: str, *, degrees: bool) -> tuple[Toml, str, str] | None:
    """The change that a penalty states, its words, and the rest of the text."""
    for edge, word in (("disadvantage", game.words.disadvantage), ("advantage", game.words.advantage)):
        if match := re.search(f"{edge}|{re.escape(fold(word))}", text):
            return {"edge": edge}, word, text.replace(match[0], "", 1)
    if _HALF.search(text):
        return {"scale": 0.5}, "halved", _HALF.sub("", text)
    if match := _NUMBER.search(text):
        size = int(match[2]) * (1 if match[1] == "+" else -1)
        told = f"{size:+}{' per Degree' * degrees}"
        return {"add": f"{size}*x" if degrees else size}, told, text.replace(match[0], " ", 1)
    return None


def _aim(game: Game, text: str) -> tuple[Toml, str]:
    """What a penalty is to, and its label. With nothing said, it is to all Tests."""
    words = game.words
    aims: list[tuple[Toml, list[str]]] = [
        ({"stat": "test"}, [words.tests, "tests", "checks", "saves", "saving throws"]),
        ({"stat": "attack"}, [words.attack, "attacks", "attack rolls", "hit"]),
        ({"stat": "d20"}, ["All rolls", "rolls", "d20 rolls"]),
        ({"stat": "initiative"}, ["Initiative"]),
        ({"stat": "damage_dealt"}, ["Damage dealt", "damage", "damage rolls"]),
        ({"stat": "damage_taken"}, ["Damage taken"]),
        ({"stat": "max_hp"}, ["Maximum HP", "max HP"]),
    ]
    aims += [({"stat": key}, [stat.label, key]) for key, stat in game.file.stats.items() if stat.kind == "number"]
    for trait in game.file.tests.traits:
        kinds = (f"{words.test}s", "tests", "checks", "saves", "rolls")
        aims.append(({"stat": "test", "traits": [trait]}, [*(f"{trait} {kind}" for kind in kinds), trait]))
    meanings = {name: aim for aim in aims for name in aim[1]}
    singular = {name.removesuffix("s"): aim for name, aim in meanings.items()}
    if len(found := candidates(text or "tests", singular | meanings)) == 1:
        return found[0][0], found[0][1][0]
    choices = listed([names[0] for _, names in found or aims][:25], "or")
    raise Refusal(f"I can't tell what {echo(text)} is in {quote(game.name)}. A penalty can be to {quote(choices)}.")
