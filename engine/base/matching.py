"""Finding the thing that a typed name means."""

import re
import string
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import TypeVar

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from engine.base.errors import Refusal
from engine.base.slips import Slip
from engine.base.text import echo, fold, listed, plain, quote, squash

T = TypeVar("T")
# Up to 30 characters of any script: a letter first, then no digits or signs but the apostrophe and the hyphen.
_NEW_WORD = re.compile(r"[^\W\d_][^!-&(-,.-@\[-`{-~]{0,29}")
_MOST_OFFERED = 12
_VOWELS = "aeiouy"
# Consonants that are side by side on a keyboard, or sound alike.
_CONFUSED = "qwrt sdfghjkl zxcvbnm szcsck"


def candidates(typed: str, names: Mapping[str, T]) -> list[T]:
    """What an exact name means; failing that a prefix; failing that the start of a later word."""
    exact, bare = fold(typed), squash(typed)
    if not bare:
        return []
    found = (
        [thing for name, thing in names.items() if fold(name) == exact]
        or [thing for name, thing in names.items() if squash(name) == bare]
        or [thing for name, thing in names.items() if _starts(squash(name), bare)]
        or [thing for name, thing in names.items() if _tails(name) and _has_word(name, bare) and not bare.isdigit()]
    )
    return list({id(thing): thing for thing in found}.values())


def names_meant(typed: str, names: Iterable[str]) -> list[str]:
    return candidates(typed, {name: name for name in names})


def name_meant(typed: str, names: Iterable[str]) -> str:
    """Empty if it means none. One that could mean several is refused."""
    if len(found := names_meant(typed, names)) > 1:
        raise ambiguous(typed, found)
    return found[0] if found else ""


def _starts(name: str, prefix: str) -> bool:
    # "Goblin 1" is a whole number, and never short for "Goblin 12".
    return name.startswith(prefix) and not (prefix[-1].isdigit() and name[len(prefix) :][:1].isdigit())


def _has_word(name: str, prefix: str) -> bool:
    return any(_starts(tail, prefix) for tail in _tails(name))


@lru_cache(maxsize=8192)
def _tails(name: str) -> list[str]:
    """From each of its later words on."""
    words = fold(name).split()
    return [squash(" ".join(words[n:])) for n in range(1, len(words))]


def nearest(typed: str, names: Iterable[str], likeness: float = 0.55, limit: int = 3) -> list[str]:
    """The names that `typed` may be a slip for, best first."""
    scorer = DamerauLevenshtein.normalized_similarity
    found = process.extract(typed[:100], [*names], scorer=scorer, processor=squash, score_cutoff=likeness, limit=limit)
    return [name for name, _, _ in found]


def is_typo(typed: str, name: str) -> bool:
    """Whether it is a slip of the finger or of spelling, and so unlikely to be another word that looks alike."""
    one, other = squash(typed), squash(name)
    distance = DamerauLevenshtein.distance(one, other)
    if distance != 1:
        return distance <= 2 and _consonants(one) == _consonants(other)
    swapped = [a + b for a, b in zip(one, other, strict=False) if a != b]
    if len(one) != len(other) or len(swapped) != 1:
        return True
    return any(each in _VOWELS for each in swapped[0]) or swapped[0] in _CONFUSED + _CONFUSED[::-1]


def _consonants(text: str) -> list[str]:
    return [letter for letter, _ in groupby(text) if letter not in _VOWELS]


def asking(near: Sequence[str]) -> str:
    return f" Did you mean {listed(map(quote, near), 'or')}?" if near else ""


def slip_for(typed: str, meant: Sequence[str], options: tuple[str, ...] = ()) -> Slip:
    return Slip(typed, {name: name for name in meant[:_MOST_OFFERED]}, options)


def unknown(message: str, typed: str, names: Iterable[str], otherwise: str = "") -> Refusal:
    """Offers the names that `typed` may be a slip for. With none, `otherwise` says what to do."""
    near = nearest(typed, names)
    return Refusal(message + (asking(near) or otherwise), slip=slip_for(typed, near))


def ambiguous(typed: str, meant: Sequence[str]) -> Refusal:
    more = [f"{len(meant) - _MOST_OFFERED} more"] if meant[_MOST_OFFERED:] else []
    names = listed([*map(quote, meant[:_MOST_OFFERED]), *more], "or")
    return Refusal(f"{echo(typed)} could be {names}. Choose one, or type more of it.", slip=slip_for(typed, meant))


def suggestions(typed: str, names: Iterable[str]) -> list[str]:
    """For autocomplete: prefixes, then names that contain the text, then slips."""
    bare, everything = squash(typed), [*names]
    found = [name for name in everything if bare in squash(name)]
    return sorted(found, key=lambda name: not squash(name).startswith(bare)) or nearest(typed, everything)


def word(typed: str, words: Iterable[str], noun: str, *, open_ended: bool = False) -> str:
    """One of a game's words. An open list takes new ones too, unless they look like a slip."""
    known = [*dict.fromkeys(words)]
    if found := name_meant(typed, known):
        return found
    if open_ended and _NEW_WORD.fullmatch(plain(typed)) and not nearest(typed, known, 0.75):
        return string.capwords(plain(typed))
    choices = f" Choose from {listed(map(quote, known[:30]), 'or')}." if known else ""
    raise unknown(f"I know no {noun} {echo(typed)}.", typed, known, choices)


def several(typed: str) -> list[str]:
    """The items of "fire, cold", "fire and cold" or "fire/cold"."""
    return [part for part in re.split(r" ?(?:[,;/+&]|\band\b) ?", plain(typed), flags=re.IGNORECASE) if part]
