"""Keeps each encounter's pinned tracker up to date, after the replies and never faster than Discord allows."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field

import discord
import orjson

from cogs import codes
from cogs.draw import Page, pages
from cogs.post import Post
from engine.errands.chores import Chores, Tracked
from engine.store.database import StoreError
from engine.store.steps import Damaged
from engine.views.reply import Reply

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Pace:
    """In seconds."""

    settle: float = 0.4  # lets a burst of changes become one edit
    edit: float = 2.0  # between edits in a channel; old messages take about three in six seconds
    everywhere: float = 0.04  # between updates anywhere, which leaves half of Discord's 50 requests a second
    retry: float = 10.0


@dataclass
class Board:
    """One channel's tracker. A large one takes several messages."""

    encounter: int = 0
    messages: list[int] = field(default_factory=list)
    warned: list[str] = field(default_factory=list)

    loaded: bool = False
    saved: str = ""
    revision: int = 0
    drawn: dict[int, int] = field(default_factory=dict)  # a hash of what each message shows
    dirty: bool = False
    task: asyncio.Task[None] | None = None
    not_before: float = 0
    latest: discord.Interaction | None = None
    gm: discord.Interaction | None = None
    gms: tuple[int, ...] = ()
    refused_with: int | None = None  # the permissions under which Discord said no

    def dump(self) -> str:
        return orjson.dumps([self.encounter, self.messages, self.warned]).decode()

    def load(self, text: str) -> None:
        with suppress(ValueError, TypeError):
            self.encounter, self.messages, self.warned = orjson.loads(text)
        self.loaded, self.saved = True, text

    @property
    def permissions(self) -> int:
        return self.latest.app_permissions.value if self.latest else 0


class Trackers:
    def __init__(self, post: Post, chores: Chores, pace: Pace) -> None:
        self.post, self._chores, self._pace = post, chores, pace
        self._boards: dict[int, Board] = {}
        self._next_slot = 0.0

    def touch(
        self,
        channel: int,
        interaction: discord.Interaction | None = None,
        *,
        is_gm: bool = False,
        recheck: bool = False,
    ) -> None:
        board = self._boards.get(channel) or self._boards.setdefault(channel, Board())
        board.latest, board.gm = interaction or board.latest, interaction if interaction and is_gm else board.gm
        if recheck:
            board.drawn.clear()
            board.refused_with = None
        if board.refused_with != board.permissions:
            board.dirty, board.refused_with = True, None
            board.task = board.task or asyncio.create_task(self._keep_up(channel, board))

    async def _keep_up(self, channel: int, board: Board) -> None:
        loop, pace, failures = asyncio.get_running_loop(), self._pace, 0
        try:
            while board.dirty:
                await asyncio.sleep(max(pace.settle, board.not_before - loop.time()))
                self._next_slot = max(self._next_slot + pace.everywhere, loop.time())
                await asyncio.sleep(self._next_slot - loop.time())
                board.dirty, board.not_before = False, loop.time() + pace.edit
                if not await self._update(channel, board):
                    failures += 1
                    board.dirty, board.not_before = True, loop.time() + min(pace.retry * failures, 300)
        except Exception:
            log.exception("table=%d the tracker failed", channel)
        finally:
            board.task = None

    async def _update(self, channel: int, board: Board) -> bool:
        """False if it is worth trying again."""
        try:
            if not board.loaded:
                board.load(await self._chores.board(channel))
            tracked = await self._chores.tracker(channel)
            board.gms = tracked.gms
            try:
                await self._show(channel, board, tracked)
                board.revision = tracked.revision
            except codes.FAULTS as fault:
                if not await self._refused(channel, board, codes.code_of(fault), tracked.revision):
                    log.warning("table=%d the tracker will be tried again: %s", channel, type(fault).__name__)
                    return False
            finally:
                await self._save(channel, board)
        except Damaged:
            return True
        except StoreError:
            return False
        return True

    async def _save(self, channel: int, board: Board) -> None:
        """New message ids are stored at once. The revision can wait: at worst a restart repeats an edit."""
        if (text := board.dump()) != board.saved:
            await self._chores.save_board(channel, text, board.revision)
            board.saved = text

    async def _refused(self, channel: int, board: Board, code: int, revision: int) -> bool:
        """Whether the refusal is final for this state of the table."""
        if code in codes.CHANNEL_GONE:
            board.messages, board.refused_with = [], board.permissions
        elif code in codes.NOT_ALLOWED:
            await self.cannot_post(channel, code)
        elif code in (codes.LOCKED, codes.AUTOMOD):
            await self._warn(channel, board, f"I can't update the tracker: {codes.why_not_posted(board.latest, code)}.")
        else:
            return False
        board.revision = revision
        return True

    async def cannot_post(self, channel: int, code: int, interaction: discord.Interaction | None = None) -> None:
        board = self._boards.setdefault(channel, Board())
        if interaction:
            board.latest, board.gm, board.gms = interaction, interaction, (interaction.user.id,)
        board.refused_with = board.permissions
        with suppress(StoreError):
            if not board.loaded:
                board.load(await self._chores.board(channel))
            await self._warn(
                channel, board, f"I can't post or update the tracker: {codes.why_not_posted(board.latest, code)}."
            )
            await self._save(channel, board)

    async def _warn(self, channel: int, board: Board, text: str) -> None:
        if text in board.warned or not board.gms:
            return
        board.warned.append(text)
        gm = board.gm if board.gm and board.gm.user.id in board.gms else None
        reply = Reply(text=f"{text} The game goes on, and `/encounter show` has the order.")
        if not await self.post.tell(gm.user.id if gm else board.gms[0], reply, channel, gm):
            board.warned.remove(text)

    async def _show(self, channel: int, board: Board, tracked: Tracked) -> None:
        if board.encounter != tracked.encounter:
            await self._retire(channel, board.messages, "🏁 This encounter is over.")
            board.encounter, board.messages, board.drawn = tracked.encounter, [], {}
        drawn = pages(tracked.reply) if tracked.reply else []
        for n, page in enumerate(drawn):
            look = hash(orjson.dumps([page.embeds, page.rows]))
            if n >= len(board.messages) or board.drawn.get(n) != look:
                await self._put(channel, board, n, page)
                board.drawn[n] = look
        while len(board.messages) > len(drawn):
            await self._delete(channel, board.messages.pop())

    async def _put(self, channel: int, board: Board, n: int, page: Page) -> None:
        where, old = self.post.channel(channel), board.messages[n : n + 1]
        code = codes.MESSAGE_GONE
        if old:
            try:
                await where.get_partial_message(old[0]).edit(**page.arguments())
                return
            except discord.HTTPException as fault:
                # Sending revives an archived thread, and a new message may be edited freely.
                if (code := fault.code) not in (codes.MESSAGE_GONE, codes.EDITED_TOO_OFTEN, codes.ARCHIVED):
                    raise
        message = await where.send(silent=True, **page.arguments())
        board.messages[n : n + 1] = [message.id]
        if code != codes.MESSAGE_GONE:
            await self._delete(channel, old[0])
        try:
            await message.pin()
        except discord.HTTPException as fault:
            if fault.code in codes.NOT_ALLOWED:
                await self._warn(
                    channel, board, "I can't pin the tracker: I lack the **Pin Messages** permission there."
                )
            elif fault.code == codes.PINS_FULL:
                await self._warn(
                    channel, board, "I can't pin the tracker: the channel has all the pins that it can hold."
                )

    async def _delete(self, channel: int, message: int) -> None:
        with suppress(*codes.FAULTS):
            await self.post.channel(channel).get_partial_message(message).delete()

    async def _retire(self, channel: int, messages: list[int], text: str) -> None:
        for extra in messages[1:]:
            await self._delete(channel, extra)
        for first in map(self.post.channel(channel).get_partial_message, messages[:1]):
            with suppress(*codes.FAULTS):
                await first.edit(**Page(text).arguments())
                await first.unpin()

    async def abandon(self, channel: int, stored: str) -> None:
        """Its table has moved or been erased."""
        board = self._boards.pop(channel, None) or Board()
        if board.task:
            board.task.cancel()
        if not board.loaded:
            board.load(stored)
        for message in board.messages:
            await self._delete(channel, message)

    async def tidy(self) -> None:
        """Record how far each resting tracker has got, and let go of it."""
        now = asyncio.get_running_loop().time()
        resting = {
            channel: board for channel, board in self._boards.items() if not board.task and board.not_before <= now
        }
        if shown := {channel: board.revision for channel, board in resting.items() if board.revision}:
            await self._chores.save_shown(shown)
        for channel, board in resting.items():
            board.latest = board.gm = None
            if not board.task and board.refused_with is None and self._boards.get(channel) is board:
                del self._boards[channel]

    async def close(self) -> None:
        """What is cut short here is picked up at the next start."""
        tasks = [board.task for board in self._boards.values() if board.task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        for board in self._boards.values():
            board.not_before, board.task = 0, None
        with suppress(StoreError):
            await self.tidy()
