"""/hp."""

from typing import Literal

from discord import Interaction, app_commands

from cogs.common.cog import AT_TABLES, CREATURE, Cog, options
from engine.commands.hp import Damage, Heal, SetHp, TempHp

AMOUNT = "A number, or dice such as 2d6+3"


class HpCog(Cog):
    hp = app_commands.Group(name="hp", description="Damage and healing", **AT_TABLES)

    @hp.command(description="Deal damage, with every condition taken into account")
    @options(
        amount="A number or dice, or several parts: 1d8+3 slashing + 2d6 fire",
        by=CREATURE.saying("Who deals it"),
        attack="melee, ranged, or no if it is not an attack",
        critical="It is a critical hit",
        magical="The weapon is magical or silvered",
    )
    async def damage(
        self,
        interaction: Interaction,
        target: str,
        amount: str,
        type: str = "",
        by: str = "",
        attack: Literal["melee", "ranged", "no"] | None = None,
        critical: bool | None = None,
        magical: bool | None = None,
    ) -> None:
        intent = Damage(
            target=target, by=by, attack=attack or "", critical=critical, amount=amount, type=type, magical=magical
        )
        await self.run(interaction, intent)

    @hp.command(description="Restore HP")
    @options(amount=AMOUNT, magical="The healing is magical")
    async def heal(self, interaction: Interaction, target: str, amount: str, magical: bool | None = None) -> None:
        await self.run(interaction, Heal(target=target, amount=amount, magical=magical))

    @hp.command(name="set", description="Correct current HP")
    @options(amount="What it should be, or a change such as +3")
    async def set_hp(self, interaction: Interaction, target: str, amount: str) -> None:
        await self.run(interaction, SetHp(target=target, amount=amount))

    @hp.command(description="Give temporary HP; the larger amount stays, and 0 clears it")
    @options(amount=AMOUNT)
    async def temp(self, interaction: Interaction, target: str, amount: str) -> None:
        await self.run(interaction, TempHp(target=target, amount=amount))
