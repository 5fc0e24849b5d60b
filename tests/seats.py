"""Steps that the tests of the table share."""

import re
import time

from engine.base.intent import Asker


async def seat(table, *creatures, game="degrees", begin=True):
    """Each creature is "Name initiative" and any further options, such as "Mira 15 player:@ana". All have 20 HP."""
    await table.gm(f"/encounter start game:{game}")
    for creature in creatures:
        name, initiative, options = re.fullmatch(r"(.+?) (-?\d+)((?: [a-z]+:.*)?)", creature).groups()
        added = await table.gm(f"/combatant add name:{name} hp:20 initiative:{initiative}{options}")
        assert "joins" in added
    return await table.gm("/turn start") if begin else None


async def whose_turn(table):
    return re.search(r"· (.+?)'s? turn", (await table.gm("/encounter show")).text)[1]


async def turns(table, count):
    """Whose turn it is now, and after each of the next turns that the GM ends."""
    found = [await whose_turn(table)]
    while len(found) < count:
        found.append(re.search(r"▶️ (.+?)'s? turn", (await table.gm("/turn end")).text)[1])
    return found


def asker(table, person):
    """For going straight to the engine."""
    return Asker(person.id, table.channel.id, table.guild.id, time.time())


async def stored(table):
    return await table.engine.repo.load(table.channel.id)


async def revision(table):
    return (await stored(table)).revision


async def refused(table, action, *phrases):
    """The command or press gets a private answer with these words, and changes nothing."""
    before = await revision(table)
    seen = await action
    assert seen.private
    assert not seen.announced
    for phrase in phrases:
        assert phrase in seen
    assert await revision(table) == before
    return seen


async def condition_lines(table, name):
    return "\n".join((await table.status(name)).field("Conditions"))
