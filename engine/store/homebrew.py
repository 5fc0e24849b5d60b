"""A server's homebrew files, and each table's own copies."""

from collections.abc import Collection, Sequence

from sqlalchemy.orm import defer
from sqlmodel import col, delete, select

from engine.store.database import Database
from engine.store.models import Edition, Homebrew


class HomebrewFiles:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def on_shelf(self, guild: int) -> Sequence[Homebrew]:
        """Without their text."""
        query = select(Homebrew).where(Homebrew.guild == guild).options(defer(Homebrew.text))  # type: ignore[arg-type]
        return await self._database.all(query.order_by(Homebrew.key))

    async def book(self, guild: int, key: str) -> Homebrew | None:
        return await self._database.get(Homebrew, (guild, key))

    async def text(self, channel: int, guild: int, digest: str) -> str:
        """The table's own copy, or else the shelf's. Empty if there is neither."""
        shelved = select(Homebrew.text).where(Homebrew.guild == guild, Homebrew.digest == digest)
        async with self._database.read() as session:
            edition = await session.get(Edition, (channel, digest))
            return edition.text if edition else (await session.exec(shelved)).first() or ""

    async def keep_editions(self, channel: int, digests: Collection[str]) -> None:
        async with self._database.write() as session:
            await session.exec(
                delete(Edition).where(col(Edition.channel) == channel, col(Edition.digest).not_in(digests))
            )
