"""/attack."""

from typing import Literal

from discord import Interaction, app_commands

from cogs.common.cog import TARGETS, Bonus, Cog, options
from engine.commands.attack.make import MakeAttack


class AttackCog(Cog):
    @app_commands.command(description="Roll an attack and deal its damage, with both sides' conditions")
    @app_commands.rename(using="with")
    @options(
        by=TARGETS.saying("Who attacks: one, several or a group"),
        total="Your total from real dice, with every modifier in it",
        damage="Your damage from real dice, or other dice than the saved ones",
    )
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        using: str = "",
        by: str = "",
        bonus: Bonus = 0,
        edge: Literal["advantage", "disadvantage"] | None = None,
        total: Bonus | None = None,
        damage: str = "",
    ) -> None:
        attack = MakeAttack(target=target, using=using, by=by, bonus=bonus, edge=edge or "", total=total, damage=damage)
        await self.run(interaction, attack)
