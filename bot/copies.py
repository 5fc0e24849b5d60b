"""`turnkeeper backup` and `turnkeeper copy`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.settings import HostSettings, data_folder
from engine.store.database import Database, StoreError, database_url
from engine.store.upkeep import backup, backup_path, copy, migrate, version


@asynccontextmanager
async def _opened(url: str, *, existing: bool) -> AsyncIterator[Database]:
    database = Database(database_url(url))
    try:
        if existing and ((database.file and not database.file.exists()) or not await version(database)):
            raise StoreError(f"There is no Turnkeeper database at {database}. Check DATABASE_URL.")
        yield database
    finally:
        await database.close()


async def back_up(settings: HostSettings, path: Path | None) -> None:
    async with _opened(settings.database, existing=True) as database:
        print(f"Backed up to {await backup(database, path or backup_path(database, data_folder()))}")


async def copy_to(settings: HostSettings, destination: str) -> None:
    async with _opened(settings.database, existing=True) as source, _opened(destination, existing=False) as target:
        for database in (source, target):
            await migrate(database, data_folder())
        print(f"Copied {await copy(source, target):,} rows. Set DATABASE_URL to the new database, and start the bot.")
