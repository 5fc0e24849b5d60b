"""What is kept beside the tables: homebrew, prepared encounters, and requests that wait behind a button."""

from collections.abc import Collection, Sequence

from sqlalchemy.orm import defer
from sqlmodel import SQLModel, col, delete, select
from sqlmodel.ext.asyncio.session import AsyncSession

from engine.base.errors import Refusal
from engine.store.database import Database, Write
from engine.store.models import Edition, Homebrew, Pending, Prepared

PENDING_A_CHANNEL = 100


class Answered(Refusal):
    def __init__(self) -> None:
        super().__init__("That has already been answered.")


class Shelves:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def put(self, row: SQLModel) -> None:
        async with self._database.write() as session:
            await putting(row)(session)

    async def drop(self, row: SQLModel) -> None:
        async with self._database.write() as session:
            await dropping(row)(session)

    async def homebrew(self, guild: int) -> Sequence[Homebrew]:
        """Without their text."""
        query = select(Homebrew).where(Homebrew.guild == guild).options(defer(Homebrew.text))  # type: ignore[arg-type]
        async with self._database.read() as session:
            return (await session.exec(query.order_by(Homebrew.key))).all()

    async def book(self, guild: int, key: str) -> Homebrew | None:
        async with self._database.read() as session:
            return await session.get(Homebrew, (guild, key))

    async def text(self, channel: int, guild: int, digest: str) -> str | None:
        """The table's own copy, or else the shelf's."""
        async with self._database.read() as session:
            if edition := await session.get(Edition, (channel, digest)):
                return edition.text
            return (
                await session.exec(select(Homebrew.text).where(Homebrew.guild == guild, Homebrew.digest == digest))
            ).first()

    async def keep_editions(self, channel: int, digests: Collection[str]) -> None:
        async with self._database.write() as session:
            await session.exec(
                delete(Edition).where(col(Edition.channel) == channel, col(Edition.digest).not_in(digests))
            )

    async def prepared(self, guild: int, person: int) -> Sequence[Prepared]:
        query = select(Prepared).where(Prepared.guild == guild, Prepared.person == person).order_by(Prepared.key)
        async with self._database.read() as session:
            return (await session.exec(query)).all()

    async def hold(self, rows: Sequence[Pending], instead_of: Pending | None = None) -> None:
        """Nothing here expires with time; a channel's oldest make room for new ones."""
        here = col(Pending.channel) == rows[0].channel
        newest = select(Pending.key).where(here).order_by(col(Pending.at).desc()).limit(PENDING_A_CHANNEL)
        async with self._database.write() as session:
            if instead_of:
                await releasing(instead_of)(session)
            await session.exec(delete(Pending).where(here, col(Pending.key).not_in(newest)))
            session.add_all(rows)

    async def held(self, key: str) -> Pending | None:
        async with self._database.read() as session:
            return await session.get(Pending, key)

    async def release(self, pending: Pending) -> None:
        async with self._database.write() as session:
            await releasing(pending)(session)


def putting(row: SQLModel) -> Write:
    async def write(session: AsyncSession) -> None:
        await session.merge(row)

    return write


def dropping(row: SQLModel) -> Write:
    async def write(session: AsyncSession) -> None:
        await session.delete(await session.merge(row))

    return write


def releasing(pending: Pending) -> Write:
    """Along with the other answers to the same question. Raises Answered if another press got there first."""
    question = col(Pending.key).startswith(pending.key.partition("-")[0])

    async def write(session: AsyncSession) -> None:
        gone = await session.exec(delete(Pending).where(col(Pending.channel) == pending.channel, question))
        if not gone.rowcount:
            raise Answered

    return write
