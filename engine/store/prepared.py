"""A GM's prepared encounters."""

from collections.abc import Sequence

from sqlmodel import select

from engine.store.database import Database
from engine.store.models import Prepared


async def prepared_by(database: Database, guild: int, person: int) -> Sequence[Prepared]:
    query = select(Prepared).where(Prepared.guild == guild, Prepared.person == person)
    return await database.all(query.order_by(Prepared.key))
