"""Ending turns beside a bare bot: one at a time, then at many tables at once."""

import asyncio
import statistics
import time

from tests.benchmarks.bench import Bench
from tests.processes.standin import Discord

SIZES = [(8, 3, 200), (50, 6, 20)]  # creatures, conditions on each, tables
SECONDS = 3


async def rate(discord, command, tables):
    async def drive(table):
        done = 0
        while time.perf_counter() - start < SECONDS:
            assert not (await discord.slash("gm", command, table=table)).private
            done += 1
        return done

    start = time.perf_counter()
    return sum(await asyncio.gather(*map(drive, range(tables)))) / (time.perf_counter() - start)


async def load():
    for creatures, conditions, tables in SIZES:
        async with Discord(tables) as bare, Discord(tables) as discord:
            await bare.start("tests.benchmarks.floor")
            bot = await discord.start()
            benches = [Bench(discord, bot, "degrees", table) for table in range(tables)]
            await asyncio.gather(*(bench.set_up(creatures, conditions) for bench in benches))
            floor, ours = [], []
            for _ in range(20):  # in turns, so that a slow moment hits both
                floor += [(await bare.slash("gm", "floor")).seconds * 1000 for _ in range(25)]
                ours += [(await discord.slash("gm", "turn end")).seconds * 1000 for _ in range(25)]
            print(f"{creatures} creatures with {conditions} conditions each")
            print(
                f"  /turn end: p50 {statistics.median(ours):.1f} ms, p99 {statistics.quantiles(ours, n=100)[-1]:.1f} ms"
            )
            print(f"  the bare bot: p50 {statistics.median(floor):.2f} ms")
            rates = await rate(discord, "turn end", tables), await rate(bare, "floor", tables)
            print("  {} tables: {:.0f} a second; the bare bot {:.0f}".format(tables, *rates))
            print(f"  {benches[0].footprint()}", flush=True)
