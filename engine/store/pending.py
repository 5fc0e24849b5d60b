"""Requests that wait behind a button."""

from collections.abc import Sequence

from sqlmodel import col, delete, select
from sqlmodel.ext.asyncio.session import AsyncSession

from engine.base.errors import Refusal
from engine.store.database import Database, Write
from engine.store.models import Pending

PENDING_A_CHANNEL = 100


class Answered(Refusal):
    def __init__(self) -> None:
        super().__init__("That has already been answered.")


class PendingRequests:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def hold(self, rows: Sequence[Pending], instead_of: Pending | None) -> None:
        """Nothing here expires with time; a channel's oldest make room for new ones."""
        here = col(Pending.channel) == rows[0].channel
        newest = select(Pending.key).where(here).order_by(col(Pending.at).desc()).limit(PENDING_A_CHANNEL)
        async with self._database.write() as session:
            if instead_of:
                await releasing(instead_of)(session)
            await session.exec(delete(Pending).where(here, col(Pending.key).not_in(newest)))
            session.add_all(rows)

    async def get(self, key: str) -> Pending | None:
        return await self._database.get(Pending, key)

    async def release(self, pending: Pending) -> None:
        await self._database.apply(releasing(pending))


def releasing(pending: Pending) -> Write:
    """Along with the other answers to the same question. Raises Answered if another press got there first."""
    question = col(Pending.key).startswith(pending.key.partition("-")[0])

    async def write(session: AsyncSession) -> None:
        gone = await session.exec(delete(Pending).where(col(Pending.channel) == pending.channel, question))
        if not gone.rowcount:
            raise Answered

    return write
