"""Which channels have tables, who sits at them, and erasing them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import Column, bindparam, func, union
from sqlmodel import SQLModel, col, delete, select, update
from sqlmodel.ext.asyncio.session import AsyncSession

from engine.store.database import Database, Write
from engine.store.models import Beast, Channel, Departure, Edition, Homebrew, Pending, Prepared, Seat, Step


def _columns(*names: str) -> list[Column[Any]]:
    return [SQLModel.metadata.tables[table].c[column] for table, column in (name.split(".") for name in names)]


_BY_CHANNEL = _columns("step.channel", "seat.channel", "edition.channel", "pending.channel", "channel.id")
_BY_PERSON = _columns("seat.person", "prepared.person", "beast.person", "pending.person", "homebrew.author")
_BY_GUILD = _columns("homebrew.guild", "prepared.guild", "beast.guild")


class Channels:
    def __init__(self, database: Database) -> None:
        self._database = database
        this = col(Channel.id) == bindparam("channel")
        noted = update(Channel).where(this).values(board=bindparam("notes"), shown=bindparam("revision"))
        self._notes_sql, self._save_notes_sql = database.sql(select(Channel.board).where(this)), database.sql(noted)

    def registering(self, channel: int, guild: int, people: Collection[int], editions: Mapping[str, str]) -> Write:
        insert = self._database.insert_new

        async def write(session: AsyncSession) -> None:
            await session.exec(insert(Channel).values(id=channel, guild=guild, board="", shown=0))
            for person in people:
                await session.exec(insert(Seat).values(person=person, channel=channel))
            for digest, text in editions.items():
                await session.exec(insert(Edition).values(channel=channel, digest=digest, text=text))

        return write

    async def get(self, channel: int) -> Channel | None:
        return await self._database.get(Channel, channel)

    async def tracker_notes(self, channel: int) -> str:
        rows = await self._database.reader.run(self._notes_sql, [channel])
        return str(rows[0][0]) if rows else ""

    async def save_tracker_notes(self, channel: int, notes: str, shown: int) -> None:
        """In one trip, since every table's changes wait while it writes."""
        await self._database.writer.run(self._save_notes_sql, [notes, shown, channel])

    async def save_shown(self, shown: Mapping[int, int]) -> None:
        statement = update(Channel).where(col(Channel.id) == bindparam("channel")).values(shown=bindparam("revision"))
        rows = [{"channel": channel, "revision": revision} for channel, revision in shown.items()]
        async with self._database.write() as session:
            await (await session.connection()).execute(statement, rows)

    async def unfinished(self) -> Sequence[tuple[int, int, float, bool]]:
        """Channels with a nudge to come or a tracker that may lag: id, server, nudge time, and whether it lags."""
        newest = select(func.max(Step.revision)).where(Step.channel == Channel.id).correlate(Channel).scalar_subquery()
        lags = col(Channel.shown) != col(Step.revision)
        query = select(Channel.id, Channel.guild, Step.wake, lags).where(
            Step.channel == Channel.id, Step.revision == newest, (col(Step.wake) > 0) | lags
        )
        async with self._database.read() as session:
            return [(id_, guild, wake, bool(lag)) for id_, guild, wake, lag in await session.exec(query)]

    async def of_person(self, person: int) -> Sequence[Channel]:
        return await self._database.all(select(Channel).where(Channel.id == Seat.channel, Seat.person == person))

    async def people(self, channel: int) -> set[int]:
        return set(await self._database.all(select(Seat.person).where(Seat.channel == channel)))

    async def erase(self, channel: int) -> None:
        async with self._database.write() as session:
            await _erase(session, _BY_CHANNEL, channel)

    async def forget(self, person: int) -> None:
        """All that is theirs outside the tables themselves."""
        async with self._database.write() as session:
            await _erase(session, _BY_PERSON, person)

    async def guilds(self) -> set[int]:
        columns = (Channel.guild, Homebrew.guild, Prepared.guild, Beast.guild, Departure.guild)
        every = union(*map(select, columns)).subquery()
        return {*await self._database.all(select(every.c.guild))}

    async def mark_departures(self, gone: Collection[int], back: Collection[int], now: float) -> None:
        """One that is already marked keeps its time."""
        async with self._database.write() as session:
            for guild in gone:
                await session.exec(self._database.insert_new(Departure).values(guild=guild, at=now))
            for departure in await session.exec(select(Departure)):
                if departure.guild in back:
                    await session.delete(departure)

    async def postpone_departures(self, times: Mapping[int, float]) -> None:
        """Each server counts as gone from its time on, unless it has a later one."""
        async with self._database.write() as session:
            for guild, at in sorted(times.items()):
                await session.exec(self._database.insert_new(Departure).values(guild=guild, at=at))
                earlier = col(Departure.guild) == guild, col(Departure.at) < at
                await session.exec(update(Departure).where(*earlier).values(at=at))

    async def departed(self, before: float) -> Sequence[int]:
        return await self._database.all(select(Departure.guild).where(Departure.at <= before))

    async def erase_departed(self, guild: int, before: float) -> Sequence[int] | None:
        """Returns the server's channels, or None if it no longer counts as gone since `before`."""
        due = delete(Departure).where(col(Departure.guild) == guild, col(Departure.at) <= before)
        async with self._database.write() as session:
            if not (await session.exec(due)).rowcount:
                return None
            channels = (await session.exec(select(Channel.id).where(Channel.guild == guild))).all()
            for channel in channels:
                await _erase(session, _BY_CHANNEL, channel)
            await _erase(session, _BY_GUILD, guild)
            return channels


def moving(source: int, destination: int) -> Write:
    async def write(session: AsyncSession) -> None:
        await _erase(session, _BY_CHANNEL, destination)
        await session.exec(delete(Pending).where(col(Pending.channel) == source))
        for column in _BY_CHANNEL:
            await session.exec(update(column.table).where(column == source).values({column.key: destination}))
        await session.exec(update(Channel).where(col(Channel.id) == destination).values(board="", shown=0))

    return write


def unseating(channel: int, person: int, quotes_them: Callable[[str], bool]) -> Write:
    """The requests that wait behind the table's buttons go too, where their code `quotes_them`."""

    async def write(session: AsyncSession) -> None:
        await session.exec(delete(Seat).where(col(Seat.channel) == channel, col(Seat.person) == person))
        for pending in (await session.exec(select(Pending).where(Pending.channel == channel))).all():
            if quotes_them(pending.code):
                await session.delete(pending)

    return write


async def _erase(session: AsyncSession, columns: Sequence[Column[Any]], id_: int) -> None:
    for column in columns:
        await session.exec(delete(column.table).where(column == id_))
