"""Reading a homebrew file from disk."""

from collections.abc import Sequence
from pathlib import Path

from bot.settings import SettingsError
from engine.games.gamefile import GameFile
from engine.games.loader import DEFAULT, verify
from engine.games.mistakes import Mistakes
from engine.games.parsing import MOST_BYTES, as_text


def read_homebrew(path: Path, others: Sequence[GameFile] = ()) -> tuple[str, GameFile]:
    """One that names no game is checked as an addition to the game that `others` are for."""
    game = next((other.game for other in reversed(others) if other.game), DEFAULT)
    try:
        with path.open("rb") as file:
            text = as_text(file.read(MOST_BYTES + 1))
        return text, verify(text, game, others)
    except OSError as error:
        raise SettingsError(f"I can't read {path}: {error.strerror}.") from None
    except Mistakes as mistakes:
        raise SettingsError("\n".join(f"{path}: {each}" for each in mistakes.found)) from None
