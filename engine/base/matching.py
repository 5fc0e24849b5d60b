"""Finding the thing that a typed name means."""

import re
import string
from collections.abc import Iterable, Mapping
from typing import TypeVar

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from engine.base.errors import Refusal
from engine.base.text import echo, fold, listed, plain, quote, squash

T = TypeVar("T")
# Up to 30 characters of any script: a letter first, then no digits or signs but the apostrophe and the hyphen.
_NEW_WORD = re.compile(r"[^\W\d_][^!-&(-,.-@\[-`{-~]{0,29}")


def candidates(typed: str, names: Mapping[str, T]) -> list[T]:
    """What an exact name means; failing that a prefix; failing that the start of a later word."""
    exact, bare = fold(typed), squash(typed)
    if not bare:
        return []
    found = (
        [thing for name, thing in names.items() if fold(name) == exact]
        or [thing for name, thing in names.items() if squash(name) == bare]
        or [thing for name, thing in names.items() if _starts(squash(name), bare)]
        or [thing for name, thing in names.items() if _has_word(name, bare) and not bare.isdigit()]
    )
    return list({id(thing): thing for thing in found}.values())


def _starts(name: str, prefix: str) -> bool:
    # "Goblin 1" is a whole number, and never short for "Goblin 12".
    return name.startswith(prefix) and not (prefix[-1].isdigit() and name[len(prefix) :][:1].isdigit())


def _has_word(name: str, prefix: str) -> bool:
    words = fold(name).split()
    return any(_starts(squash(" ".join(words[n:])), prefix) for n in range(1, len(words)))


def nearest(typed: str, names: Iterable[str], likeness: float = 0.55, limit: int = 3) -> list[str]:
    """The names that `typed` may be a slip for, best first."""
    scorer = DamerauLevenshtein.normalized_similarity
    found = process.extract(typed[:100], [*names], scorer=scorer, processor=squash, score_cutoff=likeness, limit=limit)
    return [name for name, _, _ in found]


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    near = nearest(typed, names)
    return f" Did you mean {listed(map(quote, near), 'or')}?" if near else ""


def suggestions(typed: str, names: Iterable[str]) -> list[str]:
    """For autocomplete: prefixes, then names that contain the text, then slips."""
    bare, everything = squash(typed), [*names]
    found = [name for name in everything if bare in squash(name)]
    return sorted(found, key=lambda name: not squash(name).startswith(bare)) or nearest(typed, everything)


def word(typed: str, words: Iterable[str], noun: str, *, open_ended: bool = False) -> str:
    """One of a game's words. An open list takes new ones too, unless they look like a slip."""
    known = {name: name for name in words}
    found = candidates(typed, known)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"{echo(typed)} could be {listed(map(quote, found), 'or')}. Type more of it.")
    if open_ended and _NEW_WORD.fullmatch(plain(typed)) and not nearest(typed, known, 0.75):
        return string.capwords(plain(typed))
    hint = did_you_mean(typed, known) or (f" Choose from {listed(map(quote, [*known][:30]), 'or')}." if known else "")
    raise Refusal(f"I know no {noun} {echo(typed)}.{hint}")


def several(typed: str) -> list[str]:
    """The items of "fire, cold", "fire and cold" or "fire/cold"."""
    return [part for part in re.split(r" ?(?:[,;/+&]|\band\b) ?", plain(typed), flags=re.IGNORECASE) if part]
