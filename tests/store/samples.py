"""Writes this release's sample database and export: python -m tests.store.samples

Run it when a format is released. The samples of earlier releases stay as they are, since users have such files.
"""

import asyncio
import tempfile
from pathlib import Path

from engine.store.upkeep import HEAD, backup
from tests.driver import Table

FORMATS = Path(__file__).with_name("formats")


async def play(table):
    """Leaves a fight on Mira's turn in round 2, with a little of all that is stored."""
    await table.fight()
    for line in (
        "/homebrew create name:Hexed text:Luck has turned.",
        "/encounter prepare name:Ambush creature:Wolf hp:9 count:2",
        "/table settings nudge:12 hours quiet_hours:22-8 timezone:Berlin",
        "/combatant add name:Lurker hp:12 initiative:5 hidden:yes",
        "/condition add target:Mira name:Dazed value:2 test:Physique tg:13",
        "/condition add target:Ogre name:Hexed",
        "/condition add target:Ogre name:Poisoned secret:yes",
        "/turn end",
        "/turn end",
        "/hp damage target:Mira amount:3",
        "/table delete",  # left unconfirmed
    ):
        await table.gm(line)


async def write():
    with tempfile.TemporaryDirectory() as folder:
        async with Table(f"{folder}/sample.db", Path(folder)) as table:
            await play(table)
            [export] = (await table.gm("/table export")).messages[0].attachments
            (path := FORMATS / f"{HEAD}.db").unlink(missing_ok=True)
            await backup(table.engine.repo.database, path)
            path.with_suffix(".json").write_bytes(await export.read())


if __name__ == "__main__":
    asyncio.run(write())
