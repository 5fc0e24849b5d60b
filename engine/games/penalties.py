"""Reading the `penalty` of /homebrew create into modifiers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.base.errors import Refusal
from engine.base.matching import ambiguous, candidates, unknown
from engine.base.text import clean, echo, fold, listed, quote
from engine.games.game import Game
from engine.games.parts import ROLLS

Toml = dict[str, Any]
PER_DEGREE = re.compile(r"(?i) *(?:\b(?:per|for each|for every|each|a) +|/ *)degrees?\b")
_PER = " per degree "
_NUMBER = re.compile(r"(?:([-+]) ?|(?<!\w))(\d{1,4})(?: ?(?:ft|feet|m))?\b")
_HALF = re.compile(r"\bhal(?:f|ved)\b")
_SENSE = re.compile(r"\b(?:penalty|bonus|less|fewer|more|extra)\b")
_FILLER = re.compile(r"^(?:(?:a|of|on|to|their|all(?= ))\b ?)+")


class Penalty(NamedTuple):
    modifier: Toml
    told: str  # for the lookup


class _Aim(NamedTuple):
    """What a penalty is to."""

    keys: Toml
    label: str
    worse: int = -1  # the sign of a change for the worse; 0 if the game's file doesn't tell


@dataclass
class _Clause:
    """One change, and all that it is to: "-2 attacks and tests"."""

    change: Toml  # a number is kept as `add`, without its sign
    told: str = ""
    sign: str = ""
    parts: list[str] = field(default_factory=list)


def read_penalties(game: Game, traits: Sequence[str], typed: str, *, degrees: bool) -> list[Penalty]:
    """With `degrees` every number is for each Degree; otherwise only one whose own clause says so."""
    aims, found = _aims(game, traits), []
    for clause in _clauses(game, typed):
        said = " ".join(clause.parts)
        if _PER in said and not clause.change.get("add"):
            raise Refusal(f"“{quote(clause.told)}” can't be per Degree. Only a number such as `-1` can.")
        texts = [_FILLER.sub("", clean(_SENSE.sub(" ", part.replace(_PER, " ")))) for part in clause.parts]
        aimed = [_aim(game, aims, text) for text in [*filter(None, texts)] or ["tests"]]
        found += [_penalty(clause, aim, said, scales=degrees or _PER in said) for aim in aimed]
    return found


def _clauses(game: Game, typed: str) -> list[_Clause]:
    found: list[_Clause] = []
    for part in re.split(r"[,;/&]|\band\b", PER_DEGREE.sub(_PER, fold(typed).rstrip("."))):
        if clause := _clause(game, part):
            found.append(clause)
        elif found:
            found[-1].parts.append(part)
        elif part.strip():
            break
    if not found:
        words = game.words
        raise Refusal(
            f"I can't read {echo(typed)} as a penalty. "
            f"Try `-2 {words.attack}` or `{words.disadvantage} on {words.tests}`."
        )
    return found


def _clause(game: Game, text: str) -> _Clause | None:
    """The change that the text states, with the rest of the text."""
    for edge, word in (("disadvantage", game.words.disadvantage), ("advantage", game.words.advantage)):
        if match := re.search(f"{edge}|{re.escape(fold(word))}", text):
            return _Clause({"edge": edge}, word, parts=[_without(match)])
    if match := _HALF.search(text):
        return _Clause({"scale": 0.5}, "halved", parts=[_without(match)])
    if match := _NUMBER.search(text):
        # Nobody means "0 speed" to add nothing.
        change = {"add" if int(match[2]) or match[1] else "set": int(match[2])}
        return _Clause(change, match[0], match[1] or "", [_without(match)])
    return None


def _without(match: re.Match[str]) -> str:
    return f"{match.string[: match.start()]} {match.string[match.end() :]}"


def _penalty(clause: _Clause, aim: _Aim, said: str, *, scales: bool) -> Penalty:
    change, told = clause.change, clause.told
    if "add" in change:
        size = change["add"] * _sign(clause, aim, said)
        change, told = {"add": f"{size}*x" if scales else size}, f"{size:+}{' per Degree' if scales else ''}"
    elif ("edge" in change) != (aim.keys["stat"] in ROLLS):
        raise Refusal(f"“{quote(told)}” doesn't fit {quote(aim.label)}. Give it a number, such as `-2`.")
    return Penalty(aim.keys | change, f"{aim.label}: {told}.")


def _sign(clause: _Clause, aim: _Aim, said: str) -> int:
    """A number with no sign is for the worse, unless it is called a bonus."""
    senses = _SENSE.findall(said)
    if against := {"+": {"less", "fewer"}, "-": {"more", "extra"}}.get(clause.sign, set()) & {*senses}:
        raise Refusal(f"{echo(clause.told)} and {echo(min(against))} say opposite things. Drop one.")
    if clause.sign == "+" and "penalty" in senses and aim.worse < 0:
        raise Refusal(f"{echo(clause.told)} would help {quote(aim.label)}, yet “penalty” says otherwise. Drop one.")
    if clause.sign:
        return int(f"{clause.sign}1")
    if {"less", "fewer"} & {*senses}:
        return -1
    if {"bonus", "more", "extra"} & {*senses}:
        return 1
    if not aim.worse:
        size = clause.change["add"]
        raise Refusal(f"I can't tell which way {quote(aim.label)} goes. Write `+{size}` or `-{size}`.")
    return aim.worse


def _aims(game: Game, traits: Sequence[str]) -> dict[str, _Aim]:
    """By each name that it goes by. Of two with one name, the later has it."""
    words = game.words
    aims = [
        (_Aim({"stat": "test"}, words.tests), ["tests", "checks", "saves", "saving throws"]),
        (_Aim({"stat": "attack"}, words.attack), ["attacks", "attack rolls", "hit"]),
        (_Aim({"stat": "d20"}, "All rolls"), ["all", "rolls", "d20 rolls"]),
        (_Aim({"stat": "initiative"}, "Initiative"), []),
        (_Aim({"stat": "damage_dealt"}, "Damage dealt"), ["damage", "damage rolls"]),
        (_Aim({"stat": "damage_taken"}, "Damage taken", worse=1), []),
        (_Aim({"stat": "max_hp"}, "Maximum HP"), ["max HP"]),
    ]
    for key, stat in game.file.stats.items():
        if stat.kind == "number":
            # A derived stat may be a cost, where more is worse.
            aims.append((_Aim({"stat": key}, stat.label, worse=0 if stat.derived else -1), [key]))
    for trait in traits:
        kinds = (f"{words.test}s", "tests", "checks", "saves", "saving throws", "rolls")
        aim = _Aim({"stat": "test", "traits": [trait]}, f"{trait} {words.test}s")
        aims.append((aim, [trait, f"{trait}s", *(f"{trait} {kind}" for kind in kinds)]))
    named = {fold(name): aim for aim, names in aims for name in (aim.label, *names)}
    singular = {name.removesuffix("s"): aim for name, aim in named.items()}
    own = {fold(name): aim for aim, names in aims if "traits" in aim.keys for name in names[:2]}
    return singular | named | own


def _aim(game: Game, aims: dict[str, _Aim], text: str) -> _Aim:
    if len(found := candidates(text, aims)) == 1:
        return found[0]
    if found:
        raise ambiguous(text, [each.label for each in found])
    kind, _, rest = text.partition(" ")
    if (aim := aims.get(rest)) and aim.keys["stat"].startswith("damage_") and kind in map(fold, game.damage_words):
        return aim._replace(keys=aim.keys | {"when": f"damage:{kind}"}, label=f"{aim.label} ({kind.title()})")
    labels = [*dict.fromkeys(each.label for each in aims.values())]
    choices = f"A penalty can be to {quote(listed(labels[:25], 'or'))}."
    # A correction that had fewer words would drop what they say.
    as_long = [name for name in aims if name.count(" ") >= text.count(" ")]
    raise unknown(f"I can't tell what {echo(text)} is in {quote(game.name)}. {choices}", text, as_long)
