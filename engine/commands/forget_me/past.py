"""Taking one person out of a table and of all its past, so that no undo brings them back."""

import asyncio
import hashlib
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from engine.base.dice import Dice, Roll
from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.commands.common.report import is_public, report
from engine.commands.forget_me.traces import Traces
from engine.commands.table.export_import import ImportTable
from engine.games.loader import no_rules
from engine.replies.reply import Outcome, Reply
from engine.repository.tables import Loaded, Repository, Stale
from engine.rules import turns
from engine.rules.actions import draft_of
from engine.rules.draft import Draft
from engine.state.history import Entry, Record
from engine.state.table import Table
from engine.store.channels import unseating
from engine.store.packing import Damaged, StepRow, pack, read_entry, split_lines, unpack, write_entry
from engine.store.steps import rewriting


async def is_theirs_alone(repo: Repository, asker: Asker) -> bool:
    with suppress(Damaged):
        table = (await repo.load(asker.channel)).table
        if {*table.gms, *(each.player for each in table.creatures.values())} - {0} == {asker.user}:
            return True
    return await repo.channels.people(asker.channel) <= {asker.user}


async def forget_at(repo: Repository, asker: Asker) -> Outcome | None:
    """One commit rewrites every step, and adds one. Returns what the table has to be told, if anything."""
    if not (rows := await repo.steps.rows(asker.channel)):
        return None
    rewrite = await _Rewrite.of(repo, asker, rows)
    newest, draft, traces = rewrite.rows[0], rewrite.present, rewrite.traces

    def quotes_them(code: str) -> bool:
        return ImportTable.__name__ in code or traces.are_in(code)  # a file may be packed, which hides what it holds

    writes = [rewriting(rewrite.rows), unseating(asker.channel, asker.user, quotes_them)]
    if not draft:
        repo.forget(asker.channel)
        if not await repo.steps.append_with(writes, [newest._replace(revision=newest.revision + 1, entry="")], None):
            raise Stale
        return None
    record = unpack(newest.state)
    record.table.serial, record.table.secret_serial = rewrite.serials
    entry = news = None
    if draft.lines or draft.turn_began:
        entry = Entry(0, asker.now, "Leave the table", tuple(draft.lines), 1 if is_public(draft) else -1)
        told = report(draft, 0)
        news = Outcome(Reply(), announcement=told.announcement, whisper=told.whisper, gms=told.gms)
    if draft.turn_began:
        record.table.idle_since = asker.now
    await repo.commit(asker, Loaded(newest.revision, record, draft.game), record, draft.game, entry, writes=writes)
    return news


class _SameDice(Dice):
    """Rolls as it did for another state of the same turn, so that an undo within that turn rolls nothing anew."""

    def __init__(self, dice: Dice, rolled: dict[tuple[str, bool, int], Roll]) -> None:
        super().__init__()
        self._dice, self._rolled, self._times = dice, rolled, Counter[str]()

    def roll(self, dice: str, *, highest: bool = False) -> Roll:
        self._times[dice] += 1
        if (key := (dice, highest, self._times[dice])) not in self._rolled:
            self._rolled[key] = self._dice.roll(dice, highest=highest)
        return self._rolled[key]


@dataclass
class _Turn:
    """Where it was theirs, all the states of one turn pass it on alike."""

    serials: tuple[int, int]
    rolled: dict[tuple[str, bool, int], Roll] = field(default_factory=dict)


@dataclass
class _Rewrite:
    """A table's steps without one person. States are unpacked one at a time, since all at once may be very large."""

    repo: Repository
    asker: Asker
    traces: Traces
    rows: list[StepRow] = field(default_factory=list)
    present: Draft | None = None  # what became of the newest state, unless that is damaged
    serials: tuple[int, int] = (0, 0)  # the last public and secret ids that any state has handed out
    _turns: dict[tuple[int, int], _Turn] = field(default_factory=dict)
    _looks: dict[int, bytes] = field(default_factory=dict)  # a digest of each readable state
    _parents: dict[int, int] = field(default_factory=dict)  # for each step that they had a part in

    @classmethod
    async def of(cls, repo: Repository, asker: Asker, rows: Sequence[StepRow]) -> "_Rewrite":
        rewrite = cls(repo, asker, Traces(asker.user))
        await asyncio.to_thread(rewrite._survey, rows)
        for row in rows:
            rewrite.rows.append(await rewrite._wiped(row))
            await asyncio.sleep(0)  # other tables go on meanwhile
        await asyncio.to_thread(rewrite._drop_empty_steps)
        return rewrite

    def _survey(self, rows: Sequence[StepRow]) -> None:
        for row in rows:
            try:
                table = unpack(row.state).table
            except Damaged:
                self.traces.note_damaged(row.state)
            else:
                self.traces.note(table)
                self._count(table)

    def _count(self, table: Table) -> None:
        self.serials = max(self.serials[0], table.serial), min(self.serials[1], table.secret_serial)

    async def _wiped(self, row: StepRow) -> StepRow:
        traces, entry = self.traces, read_entry(row.entry) if row.entry else None
        try:
            record = unpack(row.state)
        except Damaged:
            told = write_entry(entry and traces.damaged_entry(entry))
            return row._replace(entry=told, state=traces.damaged_state(row.state))
        wiped = entry and traces.entry(entry, traces.others(record.table))
        if wiped != entry and record.trail[1:] and record.trail[-1] == row.revision:
            self._parents[row.revision] = record.trail[-2]
        draft, sound = await self._without_them(record.table)
        if sound and not self.rows:
            self.present = draft
        self._looks[row.revision] = _look(draft.table)
        record = replace(record, table=draft.table, people=record.people - {traces.user})
        return pack(row.channel, row.revision, row.wake, wiped, record, limited=False)

    async def _without_them(self, table: Table) -> tuple[Draft, bool]:
        """Also whether the table's game can be read."""
        try:
            game, sound = await self.repo.game_of(self.asker.channel, table), True
        except Damaged:
            game, sound = no_rules(), False
        self.traces.wipe(table)
        try:
            draft = self._removed(draft_of(game, table.copy(), self.asker, self.repo.dice, private=True))
        except Refusal:
            # Homebrew that runs without end must not keep anyone's data.
            draft = self._removed(draft_of(no_rules(), table.copy(), self.asker, self.repo.dice, private=True))
            draft.game = game
        return draft, sound

    def _removed(self, draft: Draft) -> Draft:
        table = draft.table
        if theirs := self.traces.characters(table):
            turn = self._turns.setdefault((table.since, table.turn), _Turn(self.serials))
            draft.dice, (table.serial, table.secret_serial) = _SameDice(draft.dice, turn.rolled), turn.serials
            turns.remove(draft, theirs)
            turns.dismiss_summons(draft)
            self._count(table)
        return draft

    def _drop_empty_steps(self) -> None:
        """A step that changed only what was theirs now changes nothing, so history and undo pass over it."""
        empty = {step for step, parent in self._parents.items() if self._looks[step] == self._looks.get(parent)}
        if empty:  # undo has to end somewhere, and redo to start from there
            empty.discard(next(unpack(row.state).trail[0] for row in self.rows if row.revision in self._looks))
        marks = {read_entry(row.entry).mark for row in self.rows if row.revision in empty}  # its undo has the same
        for n, row in enumerate(self.rows):
            if empty and row.revision in self._looks:
                record = unpack(row.state)
                trail = (record.trail[0], *(step for step in record.trail[1:] if step not in empty))
                record = replace(record, trail=trail, undone=tuple(step for step in record.undone if step not in empty))
                entry = read_entry(row.entry) if row.entry and read_entry(row.entry).mark not in marks else None
                self.rows[n] = pack(row.channel, row.revision, row.wake, entry, record, limited=False)


def _look(table: Table) -> bytes:
    """The same for two states that differ in nothing that undo would bring back."""
    encounter = table.encounter and replace(table.encounter, turn=0, ended_by=0, ended_at=0)
    table = replace(table, encounter=encounter, serial=0, secret_serial=0, idle_since=0, nudged=0, pressed=())
    table.nudged_at, table.overdue, table.skipped = 0, 0, 0
    state = pack(0, 0, 0, None, Record(1, table), limited=False).state
    return hashlib.sha256(b"\n".join(split_lines(state))).digest()  # the same text may compress in different ways
