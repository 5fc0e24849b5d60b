"""What the bot does unasked: trackers, nudges, and erasing the data of servers that it has left."""

import logging
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from engine.base.intent import Asker
from engine.commands.by_post.idle import when_idle
from engine.commands.common.spent import Marks, spent
from engine.commands.encounter.show import tracker
from engine.derived.nudges import nudge_time
from engine.replies.reply import Outcome, Reply
from engine.repository.tables import Repository, Stale
from engine.repository.trail import newest_first
from engine.repository.workload import beside_others
from engine.state.history import Record
from engine.store.packing import Damaged

log = logging.getLogger(__name__)
GRACE = 30 * 86400  # seconds
USE_LASTS = 3600  # a use is stored as lasting this long, so that the next ones need no write
NUDGE_RETRY = 60
_MOST_UNDO_BUTTONS = 10


@dataclass(frozen=True, slots=True)
class Tracked:
    revision: int
    encounter: int  # tells one encounter from the next; 0 for none
    reply: Reply | None
    gms: tuple[int, ...]


class Background:
    def __init__(self, repo: Repository) -> None:
        self._repo = repo
        self._used_until: dict[int, float] = {}  # by server, of those that Discord does not list
        self._unsaved: dict[int, float] = {}

    async def resume(self, serves: Callable[[int], bool]) -> list[int]:
        """Pick up the nudges of this process's servers. Returns the channels whose tracker may lag."""
        rows = [row for row in await self._repo.channels.unfinished() if serves(row[1])]
        self._repo.wakes |= {channel: wake for channel, _, wake, _ in rows if wake}
        return [channel for channel, _, _, lags in rows if lags]

    async def tracker(self, channel: int) -> Tracked:
        loaded = await self._repo.load(channel)
        table = loaded.table
        if not table.encounter:
            return Tracked(loaded.revision, 0, None, table.gms)
        reply = await beside_others(table, tracker, loaded.view)
        return Tracked(loaded.revision, loaded.record.arrived + table.encounters, reply, table.gms)

    async def spent(self, channel: int, messages: Mapping[int, dict[str, list[str]]]) -> dict[int, set[str]]:
        loaded = await self._repo.load(channel)
        record, view = loaded.record, loaded.view.public
        marks = Marks(await self._recent_marks(channel, record), await self._public_mark(channel, record.undone))
        return {id_: spent(view, each, marks) if record.owns(id_) else {*each} for id_, each in messages.items()}

    async def _recent_marks(self, channel: int, record: Record) -> list[int]:
        """The latest public change, and the others of the turn under way."""
        marks = list[int]()
        async for past in newest_first(self._repo.steps, channel, record):
            if past.entry.public and not past.undone:
                if marks and (past.entry.mark < record.table.turn or len(marks) == _MOST_UNDO_BUTTONS):
                    break
                marks.append(past.entry.mark)
        return marks

    async def _public_mark(self, channel: int, revisions: tuple[int, ...]) -> int:
        for revision in reversed(revisions):
            if (entry := await self._repo.steps.entry(channel, revision)).public:
                return entry.mark
        return 0

    async def tracker_notes(self, channel: int) -> str:
        return await self._repo.channels.tracker_notes(channel)

    async def save_tracker_notes(self, channel: int, notes: str, shown: int) -> None:
        await self._repo.channels.save_tracker_notes(channel, notes, shown)

    async def save_shown(self, shown: Mapping[int, int]) -> None:
        await self._repo.channels.save_shown(shown)

    def due(self, now: float) -> list[int]:
        return [channel for channel, wake in self._repo.wakes.items() if wake <= now]

    async def nudge(self, channel: int, now: float) -> Outcome | None:
        """The nudge is recorded before it is sent, so that no restart or second process sends it again."""
        self._repo.wakes[channel] = now + NUDGE_RETRY  # stands if the database fails
        try:
            async with self._repo.lock(channel):
                return await self._record_nudge(channel, now)
        except Stale:
            return None
        except Damaged:
            self._repo.wakes.pop(channel, None)
            return None

    async def _record_nudge(self, channel: int, now: float) -> Outcome | None:
        loaded = await self._repo.load(channel)
        if not (due := nudge_time(loaded.table, now)) or due > now:
            self._repo.wake_at(channel, due)
            return None
        return await when_idle(self._repo, Asker(0, channel, 0, now), loaded)

    async def expire_requests(self, now: float) -> None:
        await self._repo.pending.expire(now)

    def note_use(self, guild: int, now: float) -> bool:
        """For a server that Discord does not list. Returns whether there is something new for `save_uses`."""
        if now < self._used_until.get(guild, 0):
            return False
        self._used_until[guild] = self._unsaved[guild] = now + USE_LASTS
        return True

    async def save_uses(self) -> None:
        if saving := dict(self._unsaved):
            await self._repo.channels.postpone_departures(saving)
            self._unsaved = dict(self._unsaved.items() - saving.items())

    async def note_servers(self, now: float, *, gone: Collection[int] = (), here: Collection[int] = ()) -> None:
        await self._repo.channels.mark_departures(gone, here, now)

    async def sweep_servers(self, now: float, here: Collection[int], serves: Callable[[int], bool]) -> None:
        """`here` must be all the servers that Discord lists for this process, those in an outage too."""
        repo, before = self._repo, now - GRACE
        await self.save_uses()
        self._used_until = {guild: until for guild, until in self._used_until.items() if until > now}
        if not (known := await repo.channels.guilds()):
            return
        gone = {guild for guild in known if serves(guild) and guild not in here}
        await self.note_servers(now, gone=gone, here=here)
        for guild in gone.intersection(await repo.channels.departed(before)):
            # It may have been used since that was read, here or in another process.
            if guild in self._used_until or (channels := await repo.channels.erase_departed(guild, before)) is None:
                continue
            for channel in channels:
                repo.forget(channel)
                repo.wakes.pop(channel, None)
            await repo.database.scrub()
            log.info("Erased the data of server %d, after 30 days without the bot and without use", guild)
