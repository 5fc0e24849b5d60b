"""What people type into /roll: dice with words among them. Each word is notation, a label, or refused by name."""

import re
from dataclasses import dataclass, replace

from engine.base.dice import MOST_DICE, NUMBER, notation, pools
from engine.base.errors import Refusal
from engine.base.pool import POOL, Pool, Suffix
from engine.base.text import echo, plain

MOST_TIMES, MOST_TYPED = 20, 400

_IN_WORDS = {
    r"plus": "+",
    r"minus": "-",
    r"times": "*",
    r"divided by": "/",
    r"(?:, ?)?keep (?:the )?(?:highest|best)": "kh",
    r"(?:, ?)?keep (?:the )?(?:lowest|worst)": "kl",
    r"(?:, ?)?drop (?:the )?(?:highest|best)": "dh",
    r"(?:, ?)?drop (?:the )?(?:lowest|worst)": "dl",
    r"explod(?:e|ing)": "!",
}
_SIGN = r"(?:\+ ?-|[-+*/×÷]|(?<![^\W\d])(?:x|plus|minus|times|divided by))"
_SPELLED = r"(?: ?explod(?:e|ing))?(?:,? ?(?:keep|drop) (?:the )?(?:highest|best|lowest|worst)(?: \d+)?)?"
_TERM = rf"(?:\( ?)*(?:{POOL.pattern}{_SPELLED}|{NUMBER})(?: ?\))*"
_EDGE = r"(?:adv|dis(?:adv)?)(?:antage)?(?!\w|['-][^\W\d])"
_PIECES = {
    "bracketed": r'\[[^\[\]]*\]|"[^"]*"',
    # Mentions and emoji, a number to beat, "2nd", and an edge that is denied.
    "label": rf"<[@#:a][^ <>]*>|\b(?:dc|ac|tg|tn|vs\.?) ?\d+\b|\b\d+(?:st|nd|rd|th)\b|\b(?:no|without) {_EDGE}",
    "edge": _EDGE,
    "times": r"\d+ ?(?:[x×#]|times)(?= ?[\d(]| ?d[\d%f]| |$)",
    "sum": rf"(?:{_SIGN} ?|(?<!\w)|(?<=[\d ]x)){_TERM}(?: ?{_SIGN} ?{_TERM})*(?:(?![\w!%])|(?={_EDGE}))",
    "word": r"\w+(?:['-][^\W\d]+)*|.",
}
_PIECE = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PIECES.items()), re.IGNORECASE)
_JOINED = re.compile(_SIGN, re.IGNORECASE)
_NO_OPERAND = re.compile(r" ?(?:[+*/×÷]|(?:plus|minus|times)\b)| ?-(?! )| - ?$", re.IGNORECASE)
_STRAY = re.compile(r"\w*\d\w*|[kd][hl]", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class RollText:
    dice: str
    label: str
    times: int


def read_roll(typed: str) -> RollText:
    """From "2d6 fire + 1d4 cold", "attack d20 adv +5" or "3x 1d20+4"."""
    if len(text := plain(typed)) > MOST_TYPED:
        raise Refusal(f"A roll takes {MOST_TYPED} characters at most. Shorten its label.")
    sums, labels, edges, repeats = list[str](), [""], list[str](), list[str]()
    for piece in _PIECE.finditer(text):
        word, kind = piece[0], piece.lastgroup
        if kind == "sum":
            sums.append(_next_sum(piece, sums, labels[-1]))
            labels.append("")
        elif word == ")" and "".join(sums).count("(") > "".join(sums).count(")"):
            sums.append(word)
        elif kind == "times":
            if repeats or (sums and piece.end() < len(text)):
                raise Refusal(f"I can't tell what {echo(word)} repeats. Put one count first, as in `3x 1d20+4`.")
            repeats.append(word)
        elif kind == "word" and _STRAY.fullmatch(word):
            raise _loose(word)
        else:
            labels[-1] += f" {word[1:-1]} " if kind == "bracketed" else word
            if kind == "edge":
                edges.append(word)
    if not any(map(POOL.search, map(str.lower, sums))):
        raise Refusal(f"I can't read {echo(typed)} as a roll: there are no dice in it. Try `1d20+5` or `2d20kh1`.")
    dice = _with_edge(notation(" ".join(map(_in_signs, sums))), edges)
    label = ", ".join(filter(None, (" ".join(each.split()).strip(" ,;:.#-") for each in labels)))
    return RollText(dice, label, _times(repeats[0], dice) if repeats else 1)


def _next_sum(piece: re.Match[str], earlier: list[str], label: str) -> str:
    """A stretch of notation. After the first, each must say how it joins the others."""
    text, after = piece[0], piece.string[piece.end() :]
    if earlier and ("#" in label or not _JOINED.match(text)):
        raise _loose(text)
    if _NO_OPERAND.match(after):
        raise Refusal(f"I can't read {echo(after)} as a number or dice. Put a number after the sign, as in `1d20+5`.")
    if repeat := re.search(r"(?i)(?:^| )([x×]\d+)$", text):
        raise Refusal(f"{echo(repeat[1])} could repeat or multiply. Write `3x 1d20+4`, or `(1d8+2)*3`.")
    # In "Stealth - 1d20", the dash belongs to the label.
    return text.removeprefix("- ") if label and not earlier else text


def _loose(word: str) -> Refusal:
    return Refusal(
        f"I can't tell what {echo(word)} is for. To add a number or dice, put `+` before it. "
        "To keep it as a label, put it in brackets: `1d20+5 [Goblin 2]`."
    )


def _in_signs(text: str) -> str:
    for words, sign in _IN_WORDS.items():
        text = re.sub(words, sign, text, flags=re.IGNORECASE)
    return text


def _with_edge(dice: str, edges: list[str]) -> str:
    if not edges:
        return dice
    if edges[1:]:
        raise Refusal(f"That has both {echo(edges[0])} and {echo(edges[1])}. Give one, or neither if they cancel.")
    d20s = [each for each in POOL.finditer(dice) if each[0].startswith("1d") and Pool.read(each).sides == 20]
    if len(d20s) != 1 or (pool := Pool.read(d20s[0])).select:
        raise Refusal(
            f"{echo(edges[0])} goes with one d20. For other dice, keep the highest with `2d6kh1`, "
            "or the lowest with `2d6kl1`."
        )
    keep = Suffix("kh" if edges[0].lower().startswith("adv") else "kl", number="1")
    return notation(f"{dice[: d20s[0].start()]}{replace(pool, count=2, select=keep)}{dice[d20s[0].end() :]}")


def _times(typed: str, dice: str) -> int:
    times = int(re.findall(r"\d+", typed)[0])
    if not 0 < times <= MOST_TIMES:
        raise Refusal(f"I can't roll it {echo(typed)}. A roll can be made 1 to {MOST_TIMES} times.")
    if times * sum(pool.throws for pool in pools(dice)) > 2 * MOST_DICE:
        raise Refusal(f"{echo(f'{typed} {dice}')} is too many dice. Repeats take {2 * MOST_DICE} in all.")
    return times
