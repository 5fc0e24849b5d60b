"""A GM's prepared encounters."""

from collections.abc import Sequence

from sqlmodel import select

from engine.store.database import Database
from engine.store.models import Prepared


class PreparedEncounters:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, guild: int, person: int) -> Sequence[Prepared]:
        query = select(Prepared).where(Prepared.guild == guild, Prepared.person == person).order_by(Prepared.key)
        return await self._database.all(query)
