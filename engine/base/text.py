"""Comparing, cleaning and quoting what people type."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

_LOOKALIKES = str.maketrans(dict.fromkeys("’‘ʼ`´′", "'") | dict.fromkeys("–—−‐‑", "-") | dict.fromkeys("“”„", '"'))
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
# Controls, direction overrides and zero-width spaces. The joiner stays, since emoji need it.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_MARKUP = re.compile(r"[\\*_~`|\[\]<>#]|^[-+](?= )|(?<=^\d)\.(?= )", re.MULTILINE)
_PUNCTUATION = re.compile(r"""[ '"().,:#_-]+""")
_NUMBERED = re.compile(r"(.*) (\d{1,6})")


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def clean(text: str) -> str:
    """One line, with single spaces and nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", visible(text)).split())


def plain(text: str) -> str:
    """Cleaned, with the ASCII form of each quote, dash and digit that a phone may have changed."""
    return clean(unicodedata.normalize("NFKC", text.translate(_LOOKALIKES)))


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """The form in which names are compared: plain, lower case, no accents."""
    letters = unicodedata.normalize("NFD", plain(text).casefold().translate(_UNACCENTED))
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))


@lru_cache(maxsize=8192)
def squash(text: str) -> str:
    """Folded, without the spaces and punctuation that people leave out. "1-2" and "12" stay apart."""
    return re.sub(r"(?<=\d)(-)(?=\d)|-", r"\1", _PUNCTUATION.sub("-", fold(text))) or fold(text)


@lru_cache(maxsize=8192)
def quote(text: str) -> str:
    """Users' text as Markdown that shows exactly that text: no styles, links or mentions."""
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b").replace("://", ":\u200b//")


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def echo(text: str) -> str:
    """Something typed, to repeat in a refusal."""
    return f"“{quote(shorten(clean(text), 80))}”"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' if number != 1 else ''}"


def listed(words: Iterable[str], last: str = "and") -> str:
    *most, final = [*words] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def ranged(names: Sequence[str]) -> str:
    """Names with their runs folded: "Goblin 1–3, Ogre"."""
    if len(names) == 1:
        return names[0]
    numbers: dict[str, list[int]] = {}
    for name in names:
        if (match := _NUMBERED.fullmatch(name)) and match[2] == str(int(match[2])):
            numbers.setdefault(f"{match[1]} ", []).append(int(match[2]))
        else:
            numbers.setdefault(name, [])
    return ", ".join(stem + _runs(sorted(found)) for stem, found in numbers.items())


def _runs(numbers: list[int]) -> str:
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number == runs[-1][-1] + 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def unquoted(markdown: str) -> str:
    """As plain text."""
    return re.sub(r"\\(.)|[*`]", lambda match: match[1] or "", markdown)
