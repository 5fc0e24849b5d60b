"""/rest and /time."""

from discord import Interaction, app_commands

from cogs.common.cog import AT_TABLES, TARGETS, Cog, from_table, options
from engine.autocomplete import words
from engine.commands.rest import PassTime, Rest

RESTING = TARGETS.saying("Who rests; the whole party if left out")


class RestCog(Cog):
    rest = app_commands.Group(name="rest", description="Take a rest", **AT_TABLES)
    time = app_commands.Group(name="time", description="The table's clock", **AT_TABLES)

    @rest.command(description="Take a long rest")
    @options(target=RESTING, fed="They ate and drank enough; assumed if left out")
    async def long(self, interaction: Interaction, target: str = "", fed: bool = True) -> None:
        await self.run(interaction, Rest(kind="long", target=target, fed=fed))

    @rest.command(description="Take a short rest, if the game has one")
    @options(target=RESTING)
    async def short(self, interaction: Interaction, target: str = "") -> None:
        await self.run(interaction, Rest(kind="short", target=target))

    @rest.command(description="Take a breather, if the game has one")
    @options(target=RESTING)
    async def breath(self, interaction: Interaction, target: str = "") -> None:
        await self.run(interaction, Rest(kind="breath", target=target))

    @time.command(name="pass", description="Let time pass, so that durations run out")
    @options(duration=from_table("How long: 10 minutes, 1 hour, 2 days", words.time))
    async def pass_time(self, interaction: Interaction, duration: str) -> None:
        await self.run(interaction, PassTime(duration=duration))
