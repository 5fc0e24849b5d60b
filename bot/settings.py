"""Settings from the environment, or else from `.env` in the current folder."""

import logging
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs
from dotenv import dotenv_values

ENV_FILE = Path(".env")


class SettingsError(Exception):
    """The message says what to fix."""


def data_folder() -> Path:
    return platformdirs.user_data_path("turnkeeper", appauthor=False)


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database: str = field(default="", repr=False)
    shard_count: int | None = None
    shard_ids: tuple[int, ...] = ()
    log_level: str = "INFO"
    health_port: int | None = None

    def serves(self, guild: int) -> bool:
        """Whether Discord sends this server's events to this process."""
        return not self.shard_count or (guild >> 22) % self.shard_count in self.shard_ids


def tidy_token(text: str) -> str:
    return text.strip().strip("\"'“”‘’").removeprefix("Bot ").strip()


def load() -> Settings:
    try:
        saved = dotenv_values(ENV_FILE, encoding="utf-8-sig", interpolate=False)
    except (UnicodeDecodeError, OSError) as error:
        raise SettingsError(
            f"I can't read {ENV_FILE.absolute()} ({type(error).__name__}). Save it as UTF-8 text."
        ) from None
    values = {
        key.upper(): value.strip()
        for source in (saved, os.environ)
        for key, value in source.items()
        if value and value.strip()
    }
    count = _number(values, "SHARD_COUNT", 100_000)
    level = values.get("LOG_LEVEL", "INFO").upper()
    if level not in logging.getLevelNamesMapping():
        raise SettingsError(f"LOG_LEVEL is {level}. Use DEBUG, INFO, WARNING or ERROR.")
    return Settings(
        tidy_token(values.get("DISCORD_TOKEN", "")),
        values.get("DATABASE_URL", str(data_folder() / "turnkeeper.db")).strip("“”‘’"),
        count,
        _shards(values.get("SHARD_IDS", ""), count),
        level,
        _number(values, "HEALTH_PORT", 65535),
    )


def _number(values: dict[str, str], key: str, most: int) -> int | None:
    if key not in values:
        return None
    if not re.fullmatch(r"[0-9]{1,6}", values[key]) or not 0 < int(values[key]) <= most:
        raise SettingsError(f"{key} must be a whole number from 1 to {most}, not {values[key]!r}.")
    return int(values[key])


def _shards(text: str, count: int | None) -> tuple[int, ...]:
    if not text:
        return tuple(range(count or 0))
    if not count:
        raise SettingsError("SHARD_IDS needs SHARD_COUNT, the number of shards over all processes.")
    parts = [re.fullmatch(r"([0-9]{1,6})(?:-([0-9]{1,6}))?", part) for part in re.split(r"[\s,;]+", text.strip("[], "))]
    ids = {n for part in parts if part for n in range(int(part[1]), int(part[2] or part[1]) + 1)}
    if not all(parts) or not ids or max(ids) >= count:
        raise SettingsError(f"SHARD_IDS must list shards from 0 to {count - 1}, such as 0,1 or 0-3, not {text!r}.")
    return tuple(sorted(ids))
