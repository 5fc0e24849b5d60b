"""/undo, /redo and /history."""

from discord import Interaction, app_commands

from cogs.common.cog import Cog
from engine.commands.undo.history import History
from engine.commands.undo.intents import Redo, Undo


class UndoCog(Cog):
    @app_commands.command(description="Who did what, newest first")
    async def history(self, interaction: Interaction) -> None:
        await self.run(interaction, History())

    @app_commands.command(description="Take back the latest change")
    async def undo(self, interaction: Interaction) -> None:
        await self.run(interaction, Undo())

    @app_commands.command(description="Bring back what was just undone")
    async def redo(self, interaction: Interaction) -> None:
        await self.run(interaction, Redo())
