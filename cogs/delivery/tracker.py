"""One channel's pinned tracker: its messages, and what to do when Discord refuses them."""

import logging
from collections.abc import Awaitable
from contextlib import suppress
from typing import Literal

import discord
import orjson
from pydantic import BaseModel, ValidationError

from cogs.delivery import codes
from cogs.delivery.draw import Page, pages
from cogs.delivery.messenger import Messenger
from engine.background import Tracked
from engine.replies.reply import Reply

log = logging.getLogger(__name__)
Act = Literal["post", "pin"]
# Sending revives an archived thread, and a new message may be edited freely.
_POST_ANEW = (codes.MESSAGE_GONE, codes.EDITED_TOO_OFTEN, codes.ARCHIVED)


class Notes(BaseModel):
    """What is stored about a tracker."""

    encounter: int = 0
    messages: list[int] = []  # a large tracker takes several
    unpinned: list[int] = []
    refused: dict[Act, int] = {}  # the bot's permissions at the time; it tries again when they differ
    warned: dict[Act, list[int]] = {}  # the error codes that have had their one warning
    untold: list[str] = []  # warnings that wait for a GM's next command

    @classmethod
    def read(cls, stored: str) -> "Notes":
        with suppress(ValidationError):
            return cls.model_validate_json(stored)
        return cls()


async def _unless_refused(request: Awaitable[object]) -> None:
    """For tidying, which matters too little to warn of."""
    try:
        await request
    except discord.HTTPException as fault:
        if codes.passing(fault):
            raise


class Tracker:
    """A fault that will pass is raised, so that the caller can try again later."""

    def __init__(self, messenger: Messenger, channel: int, stored: str) -> None:
        self.notes, self._messenger, self._channel = Notes.read(stored), messenger, messenger.channel(channel)
        self._drawn: dict[int, int] = {}  # a hash of what each message shows
        self._gms: tuple[int, ...] = ()
        self._latest: discord.Interaction | None = None
        self._gm: discord.Interaction | None = None

    def meet(self, gms: tuple[int, ...], latest: discord.Interaction | None, gm: discord.Interaction | None) -> None:
        """The latest interaction tells the bot's permissions, and a GM's own is the way to warn them."""
        self._gms, self._latest = gms, latest
        self._gm = gm if gm and gm.user.id in gms and not gm.is_expired() else None

    def recheck(self) -> None:
        """Assume nothing about the messages or the permissions."""
        self._drawn.clear()
        self.notes.refused.clear()

    async def show(self, tracked: Tracked) -> int:
        """Returns how many messages it wrote."""
        notes, written = self.notes, 0
        if self._gm:
            notes.untold = [text for text in notes.untold if not await self._tell(text)]
        if notes.encounter != tracked.encounter:
            await self._retire()
            notes.encounter = tracked.encounter
        try:
            if self._may("post"):
                written = await self._draw(pages(tracked.reply) if tracked.reply else [])
        except discord.HTTPException as fault:
            await self._refused("post", fault)
        try:
            if self._may("pin"):
                await self._pin()
        except discord.HTTPException as fault:
            await self._refused("pin", fault)
        return written

    async def take_down(self, start: int = 0) -> None:
        """Delete its messages, from that one on."""
        notes = self.notes
        while len(notes.messages) > start:
            await _unless_refused(self._channel.get_partial_message(notes.messages[-1]).delete())
            self._drawn.pop(notes.messages.pop(), None)
            notes.unpinned = [each for each in notes.unpinned if each in notes.messages]

    async def _retire(self) -> None:
        await self.take_down(1)
        for message in map(self._channel.get_partial_message, self.notes.messages):
            await _unless_refused(message.edit(**Page("🏁 This encounter is over.").arguments()))
            if not self.notes.unpinned:
                await _unless_refused(message.unpin())
        self.notes.messages, self.notes.unpinned = [], []
        self.recheck()

    async def _draw(self, drawn: list[Page]) -> int:
        messages, written = self.notes.messages, 0
        for n, page in enumerate(drawn):
            look = hash(orjson.dumps([page.embeds, page.rows]))
            if n < len(messages) and self._drawn.get(messages[n]) == look:
                continue
            if n == len(messages) or not await self._edited(messages[n], page):
                await self._send(n, page)
            self._drawn[messages[n]] = look
            written += 1
        await self.take_down(len(drawn))
        return written

    async def _edited(self, message: int, page: Page) -> bool:
        try:
            await self._channel.get_partial_message(message).edit(**page.arguments())
        except discord.HTTPException as fault:
            if fault.code in _POST_ANEW:
                return False
            raise
        return True

    async def _send(self, n: int, page: Page) -> None:
        """The messages that followed the old one go with it, so that the pages stay in order."""
        message = await self._channel.send(silent=True, **page.arguments())
        self.notes.messages.insert(n, message.id)
        self.notes.unpinned.append(message.id)
        self.notes.warned.pop("post", None)
        await self.take_down(n + 1)

    async def _pin(self) -> None:
        notes = self.notes
        while notes.unpinned:
            # The list of pins starts with the newest, so the first page goes last.
            await self._channel.get_partial_message(notes.unpinned[-1]).pin()
            notes.unpinned.pop()
            notes.warned.pop("pin", None)

    @property
    def _permissions(self) -> int:
        return self._latest.app_permissions.value if self._latest else 0

    def _may(self, act: Act) -> bool:
        if self._latest and self.notes.refused.get(act) != self._permissions:
            self.notes.refused.pop(act, None)
        return act not in self.notes.refused

    async def _refused(self, act: Act, fault: discord.HTTPException) -> None:
        if codes.passing(fault):
            raise fault
        log.info("table=%d Discord refused to %s the tracker (code %d)", self._channel.id, act, fault.code)
        if fault.code in (*codes.NOT_ALLOWED, *codes.CHANNEL_GONE, codes.PINS_FULL):
            self.notes.refused[act] = self._permissions
        await self.warn(act, fault.code)

    async def warn(self, act: Act, code: int) -> None:
        """Tell the GM, once, why Discord refused."""
        if code in (*codes.CHANNEL_GONE, codes.MESSAGE_GONE, *self.notes.warned.get(act, ())):
            return
        self.notes.warned.setdefault(act, []).append(code)
        if act == "pin":
            problem = f"I can't pin the tracker: {codes.why_not_pinned(code)}."
        else:
            problem = f"I can't post the tracker or my other messages: {codes.why_not_posted(code, self._latest)}."
        text = f"{problem} The game goes on. `/encounter show` has the order, and makes me try again."
        if not await self._tell(text):
            self.notes.untold.append(text)

    async def _tell(self, text: str) -> bool:
        gms = [self._gm.user.id] if self._gm else self._gms
        return bool(gms) and await self._messenger.tell(gms[0], Reply(text=text), self._channel.id, self._gm)
