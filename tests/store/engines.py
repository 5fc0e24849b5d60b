"""The engine without Discord, for tests that need two of them or thousands of commands."""

import time
from contextlib import asynccontextmanager

from engine.base.intent import Asker
from engine.commands.combatant.add import AddCombatant
from engine.commands.encounter.start_end import StartEncounter
from engine.commands.hp import Damage
from engine.facade import Engine
from engine.store.database import Database, database_url
from engine.store.upkeep import migrate

HIT = Damage(target="Ogre", amount="1")


@asynccontextmanager
async def running(url, folder):
    engine = Engine(database := Database(database_url(str(url))))
    try:
        await migrate(database, folder)
        yield engine
    finally:
        await engine.close()


def gm(channel=1):
    return Asker(7, channel, 9, time.time())


async def change(engine, intent, channel=1):
    outcome = await engine.run(gm(channel), intent)
    assert outcome.changed, outcome.reply.text


async def open_table(engine, channel=1):
    await change(engine, StartEncounter(), channel)
    await change(engine, AddCombatant(name="Ogre", hp="9000"), channel)


async def damage_taken(engine, channel=1):
    [ogre] = (await engine.repo.load(channel)).table.creatures.values()
    return 9000 - ogre.hp
