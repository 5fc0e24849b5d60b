"""Requests that wait in the database behind a button: too long for it to carry, or good for one press."""

import logging
import secrets
from dataclasses import replace

import orjson

from engine.base.intent import Asker
from engine.store.database import StoreError
from engine.store.models import Pending
from engine.store.shelves import Shelves
from engine.views.reply import Control, Outcome

log = logging.getLogger(__name__)
MOST_CODE = 85  # of a button's 100 characters; the cogs use the rest
HELD = "!"  # starts the code of such a button


def to_hold(outcome: Outcome) -> list[Control]:
    replies = filter(None, (outcome.reply, outcome.announcement, outcome.whisper))
    return [
        each for reply in replies for each in reply.controls if each.answers is not None or len(each.code) > MOST_CODE
    ]


async def hold(shelves: Shelves, asker: Asker, controls: list[Control], *, changed: bool) -> None:
    """Store their requests, and give them keys to carry instead."""
    rows, question = [], secrets.token_hex(8)
    for n, control in enumerate(controls):
        answers = None if control.answers is None else orjson.dumps(sorted(control.answers)).decode()
        key = f"{question if answers else secrets.token_hex(8)}-{n}"
        rows.append(
            Pending(key=key, channel=asker.channel, person=asker.user, at=asker.now, code=control.code, answers=answers)
        )
        control.code = HELD + key
    try:
        await shelves.hold(rows)
    except StoreError as error:
        # The reply to a stored change has to go out, and a look is still worth having.
        if not changed and any(row.answers for row in rows):
            raise
        log.error("table=%d some buttons will not work: %s", asker.channel, error)


async def take(shelves: Shelves, asker: Asker, code: str) -> tuple[Asker, str] | None:
    """The asker with their answers so far, and the request's own code. None if it is used up or not theirs."""
    pending = await shelves.held(code.removeprefix(HELD))
    if not pending or pending.channel != asker.channel:
        return None
    if not pending.answers:
        return asker, pending.code
    # Used up first: a crash may then lose an unconfirmed change, but never doubles one.
    if pending.person != asker.user or not await shelves.release(pending):
        return None
    return replace(asker, answers=frozenset(orjson.loads(pending.answers))), pending.code
