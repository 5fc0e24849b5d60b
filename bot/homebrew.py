"""Reading a homebrew file from disk."""

from collections.abc import Sequence
from pathlib import Path

from bot.settings import SettingsError
from engine.games.gamefile import GameFile
from engine.games.loader import MOST_BYTES, Mistakes, as_text, verify


def read_homebrew(path: Path, others: Sequence[GameFile] = ()) -> tuple[str, GameFile]:
    try:
        with path.open("rb") as file:
            text = as_text(file.read(MOST_BYTES + 1))
        return text, verify(text, others=others)
    except OSError as error:
        raise SettingsError(f"I can't read {path}: {error.strerror}.") from None
    except Mistakes as mistakes:
        raise SettingsError("\n".join(f"{path}: {each}" for each in mistakes.found)) from None
