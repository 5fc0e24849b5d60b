"""The event loop of the commands that use the database."""

import asyncio
import sys
from collections.abc import Coroutine
from typing import Any

from engine.store.database import StoreError


def run(work: Coroutine[Any, Any, None]) -> None:
    if sys.platform == "win32":
        new_loop = None
    else:
        from uvloop import new_event_loop as new_loop
    try:
        with asyncio.Runner(loop_factory=new_loop) as runner:
            runner.run(work)
    except StoreError as error:
        sys.exit(f"Database problem: {error}")
