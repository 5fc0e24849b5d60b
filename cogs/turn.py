"""/turn."""

from discord import Interaction, app_commands

from cogs.common.cog import AT_TABLES, Cog, from_table, options
from engine.autocomplete import creatures
from engine.commands.turn import DelayTurn, EndTurn, StartTurns


class TurnCog(Cog):
    turn = app_commands.Group(name="turn", description="Move the fight on", **AT_TABLES)

    @turn.command(name="start", description="Begin round 1, rolling any initiative that is missing")
    async def begin(self, interaction: Interaction) -> None:
        await self.run(interaction, StartTurns())

    @turn.command(name="end", description="End the turn, and announce the next")
    @options(target=from_table("In a shared turn, whose part to end; all of yours if left out", creatures.acting))
    async def end_turn(self, interaction: Interaction, target: str = "") -> None:
        await self.run(interaction, EndTurn(target=target))

    @turn.command(description="Take this turn later in the round")
    @options(after=from_table("Whose turn to wait for", creatures.to_come))
    async def delay(self, interaction: Interaction, after: str) -> None:
        await self.run(interaction, DelayTurn(after=after))
