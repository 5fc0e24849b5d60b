"""The little play that the tests of whole processes need."""

import re
import socket


async def fight(discord, table=0):
    await discord.slash("gm", "encounter start", table=table)
    await discord.slash("gm", "combatant add", {"name": "Mira", "hp": "9000", "player": "ana"}, table)
    await discord.slash("gm", "turn start", table=table)


def hit(discord, table=0):
    return discord.slash("gm", "hp damage", {"target": "Mira", "amount": "1"}, table)


async def damage_taken(discord, table=0):
    status = await discord.slash("gm", "status", {"target": "Mira"}, table)
    return 9000 - int(re.search(r"HP (\d+)/", status.text)[1])


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]
