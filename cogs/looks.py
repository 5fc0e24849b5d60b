"""Commands that show the table or its past, and /undo and /redo."""

from discord import Interaction, app_commands

from cogs.cog import TARGETS, Cog, anywhere, options
from engine.changes.travel import Redo, Undo
from engine.errands.history import History
from engine.views.lookups import Help
from engine.views.status import GmView, Party, Status


class Looks(Cog):
    @app_commands.command(description="A creature's HP, conditions and penalties")
    @options(target=TARGETS.saying("Who; your own character if left out"))
    async def status(self, interaction: Interaction, target: str = "") -> None:
        await self.run(interaction, Status(target))

    @app_commands.command(description="All the characters at a glance")
    async def party(self, interaction: Interaction) -> None:
        await self.run(interaction, Party())

    @app_commands.command(description="The GM's private view of everything")
    async def gm(self, interaction: Interaction) -> None:
        await self.run(interaction, GmView())

    @app_commands.command(description="Who did what, newest first")
    async def history(self, interaction: Interaction) -> None:
        await self.run(interaction, History())

    @app_commands.command(description="Take back the latest change")
    async def undo(self, interaction: Interaction) -> None:
        await self.run(interaction, Undo())

    @app_commands.command(description="Bring back what was just undone")
    async def redo(self, interaction: Interaction) -> None:
        await self.run(interaction, Redo())

    @anywhere
    @app_commands.command(name="help", description="How to run a first fight")
    async def first_fight(self, interaction: Interaction) -> None:
        await self.run(interaction, Help())
