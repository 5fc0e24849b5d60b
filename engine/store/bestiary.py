"""Each person's creatures in a server."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Text, bindparam, delete, tuple_
from sqlmodel import col, select
from sqlmodel.ext.asyncio.session import AsyncSession

from engine.store.database import Database, Write
from engine.store.models import Beast

_KEPT = select(Beast.game, Beast.key, Beast.name, Beast.block)


class Kept(NamedTuple):
    game: str
    key: str
    name: str
    block: str


class Bestiaries:
    """What a keystroke or an added creature needs goes straight to the driver."""

    def __init__(self, database: Database) -> None:
        self._database = database
        whose = Beast.guild == bindparam("guild"), Beast.person == bindparam("person")
        names = (
            select(Beast.name).where(*whose, col(Beast.game).like(bindparam("game", type_=Text))).order_by(Beast.key)
        )
        self._like_sql = database.sql(names.where(col(Beast.key).like(bindparam("pattern", type_=Text))))
        self._called_sql = database.sql(_KEPT.where(*whose, Beast.key == bindparam("key")))

    async def names(self, guild: int, person: int, game: str, holding: str = "") -> list[str]:
        """`holding` is part of a key. Its own wildcards let more through, so the caller looks again.

        With no `game`, they are those of every game.
        """
        pattern = f"%{holding}%".replace("\\", "_")
        return [
            row[0] for row in await self._database.reader.run(self._like_sql, [guild, person, game or "%", pattern])
        ]

    async def called(self, guild: int, person: int, key: str) -> list[Kept]:
        """One for each game that has one."""
        return [Kept(*row) for row in await self._database.reader.run(self._called_sql, [guild, person, key])]

    async def all(self, guild: int, person: int) -> list[Kept]:
        query = _KEPT.where(Beast.guild == guild, Beast.person == person)
        async with self._database.read() as session:
            return [Kept(*row) for row in await session.exec(query.order_by(Beast.key, Beast.game))]

    def changing(self, guild: int, person: int, *, put: Sequence[Kept] = (), drop: Sequence[Kept] = ()) -> Write:
        keys = tuple_(col(Beast.game), col(Beast.key)).in_([(each.game, each.key) for each in drop])

        async def write(session: AsyncSession) -> None:
            if drop:
                await session.exec(delete(Beast).where(col(Beast.guild) == guild, col(Beast.person) == person, keys))
            if put:
                rows = [{"guild": guild, "person": person, **each._asdict()} for each in put]
                await (await session.connection()).execute(self._database.insert_new(Beast), rows)

        return write
