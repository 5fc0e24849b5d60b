"""The account of what happened, with what befell many alike told once."""

import itertools
from collections.abc import Iterable

from engine.base.text import quote, ranged
from engine.base.veil import unveil
from engine.state.history import Line

_PASSES = "turn passes"
_FEW = 3  # with more different accounts than this, each takes one line


def account(lines: Iterable[Line], *, gm: bool) -> str:
    seen = [(name, text) for name, veiled, secret in lines if (gm or not secret) and (text := unveil(veiled, gm=gm))]
    told: list[str] = []
    for named, run in itertools.groupby(seen, key=lambda line: bool(line[0])):
        if not named:
            told += [text for _, text in run]
            continue
        blocks = [
            (name, tuple(text for _, text in block)) for name, block in itertools.groupby(run, key=lambda line: line[0])
        ]
        told += _folded(blocks)
    return "\n".join(told)


def _folded(blocks: list[tuple[str, tuple[str, ...]]]) -> list[str]:
    alike: dict[tuple[tuple[str, ...], int], list[str]] = {}
    times: dict[str, int] = {}
    for name, texts in blocks:
        # A creature's later lines never fold upward past its earlier ones.
        times[name] = times.get(name, 0) + 1
        alike.setdefault((texts, times[name]), []).append(name)
    horde = len(alike) > _FEW
    return [
        f"**{quote(ranged(names))}**: " + (" · " if horde or _PASSES in texts else "\n╰ ").join(texts)
        for (texts, _), names in alike.items()
    ]
