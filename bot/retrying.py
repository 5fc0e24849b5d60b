"""Trying again while Discord is down."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable
from typing import TypeVar

from cogs.delivery import codes

log = logging.getLogger(__name__)
T = TypeVar("T")
FIRST_WAIT, LONGEST_WAIT = 1.0, 60.0  # seconds


async def until_done(
    job: str, attempt: Callable[[], Awaitable[T]], faults: tuple[type[Exception], ...] = codes.FAULTS
) -> T:
    """Backs off for as long as it meets one of the `faults` that passes. Any other is raised."""
    wait = FIRST_WAIT
    while True:
        try:
            return await attempt()
        except faults as fault:
            if not codes.passing(fault):
                raise
            log.warning("%s failed (%s). Trying again in about %.0f s.", job, _reason(fault), wait)
        await asyncio.sleep(wait * random.uniform(0.75, 1.25))  # so that processes don't all return at once
        wait = min(2 * wait, LONGEST_WAIT)


def _reason(fault: BaseException) -> str:
    cause = fault.__cause__ or fault
    return f"status {status}" if (status := getattr(cause, "status", None)) else type(cause).__name__
