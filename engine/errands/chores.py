"""What the bot does unasked: trackers, nudges, and erasing the data of servers that it has left."""

import logging
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace

from engine.base.intent import Asker
from engine.desk.desk import Desk, Stale
from engine.rules.nudges import nudge_time
from engine.store.steps import Damaged
from engine.views.news import nudge
from engine.views.reply import Reply
from engine.views.status import tracker

log = logging.getLogger(__name__)
GRACE = 30 * 86400  # seconds
NUDGE_RETRY = 60


@dataclass(frozen=True, slots=True)
class Tracked:
    revision: int
    encounter: int  # tells one encounter from the next; 0 for none
    reply: Reply | None
    gms: tuple[int, ...]


class Chores:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    async def resume(self, serves: Callable[[int], bool]) -> list[int]:
        """Pick up the nudges of this process's servers. Returns the channels whose tracker may lag."""
        rows = [row for row in await self._desk.channels.unfinished() if serves(row[1])]
        self._desk.wakes |= {channel: wake for channel, _, wake, _ in rows if wake}
        return [channel for channel, _, _, lags in rows if lags]

    async def tracker(self, channel: int) -> Tracked:
        loaded = await self._desk.load(channel)
        table = loaded.table
        if not table.encounter:
            return Tracked(loaded.revision, 0, None, table.gms)
        return Tracked(loaded.revision, loaded.record.arrived + table.encounters, tracker(loaded.scene), table.gms)

    async def board(self, channel: int) -> str:
        return await self._desk.channels.board(channel)

    async def save_board(self, channel: int, board: str, shown: int) -> None:
        await self._desk.channels.save_board(channel, board, shown)

    async def save_shown(self, shown: Mapping[int, int]) -> None:
        await self._desk.channels.save_shown(shown)

    def due(self, now: float) -> list[int]:
        return [channel for channel, wake in self._desk.wakes.items() if wake <= now]

    async def nudge(self, channel: int, now: float) -> Reply | None:
        """The nudge is recorded before it is sent, so that no restart or second process sends it again."""
        self._desk.wakes[channel] = now + NUDGE_RETRY  # stands if the database fails
        try:
            async with self._desk.lock(channel):
                return await self._record_nudge(channel, now)
        except Stale:
            return None
        except Damaged:
            self._desk.wakes.pop(channel, None)
            return None

    async def _record_nudge(self, channel: int, now: float) -> Reply | None:
        desk = self._desk
        loaded = await desk.load(channel)
        table, due = loaded.table.copy(), nudge_time(loaded.table, now)
        if not due or not table.encounter:
            desk.wakes.pop(channel, None)
            return None
        if due > now:
            desk.wakes[channel] = due
            return None
        table.nudged = table.encounter.turn
        await desk.commit(Asker(0, channel, 0, now), loaded, replace(loaded.record, table=table), loaded.game, None)
        return nudge(loaded.scene)

    async def note_servers(self, now: float, *, gone: Collection[int] = (), here: Collection[int] = ()) -> None:
        await self._desk.channels.mark_departures(gone, here, now)

    async def sweep_servers(self, now: float, here: Collection[int], serves: Callable[[int], bool]) -> None:
        """`here` must be all the servers that Discord lists for this process, those in an outage too."""
        desk = self._desk
        gone = {guild for guild in await desk.channels.guilds() if serves(guild) and guild not in here}
        await self.note_servers(now, gone=gone, here=here)
        for guild in gone.intersection(await desk.channels.departed(now - GRACE)):
            for channel in await desk.channels.erase_guild(guild):
                desk.forget(channel)
                desk.wakes.pop(channel, None)
            await desk.database.scrub()
            log.info("Erased the data of server %d, 30 days after the bot was removed from it", guild)
