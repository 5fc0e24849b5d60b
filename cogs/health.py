"""/hp, /rest and /time."""

from typing import Literal

from discord import Interaction, app_commands

from cogs.cog import AT_TABLES, CREATURE, DAMAGE_TYPE, TARGETS, Cog, from_table, options
from engine.changes.hp import Damage, Heal, SetHp, TempHp
from engine.changes.rests import PassTime, Rest
from engine.views import complete

AMOUNT = "A number, or dice such as 2d6+3"
RESTING = TARGETS.saying("Who rests; the whole party if left out")


class Health(Cog):
    hp = app_commands.Group(name="hp", description="Damage and healing", **AT_TABLES)
    rest = app_commands.Group(name="rest", description="Take a rest", **AT_TABLES)
    time = app_commands.Group(name="time", description="The table's clock", **AT_TABLES)

    @hp.command(description="Deal damage, with every condition taken into account")
    @options(
        target=TARGETS,
        amount="A number or dice, or several parts: 1d8+3 slashing + 2d6 fire",
        type=DAMAGE_TYPE,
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
        await self.run(interaction, Damage(target, by, attack or "", critical, False, amount, type, magical))

    @hp.command(description="Restore HP")
    @options(target=TARGETS, amount=AMOUNT, magical="The healing is magical")
    async def heal(self, interaction: Interaction, target: str, amount: str, magical: bool | None = None) -> None:
        await self.run(interaction, Heal(target, amount, magical))

    @hp.command(name="set", description="Correct current HP")
    @options(target=TARGETS, amount="What it should be, or a change such as +3")
    async def set_hp(self, interaction: Interaction, target: str, amount: str) -> None:
        await self.run(interaction, SetHp(target, amount))

    @hp.command(description="Give temporary HP; the larger amount stays, and 0 clears it")
    @options(target=TARGETS, amount=AMOUNT)
    async def temp(self, interaction: Interaction, target: str, amount: str) -> None:
        await self.run(interaction, TempHp(target, amount))

    @rest.command(description="Take a long rest")
    @options(target=RESTING, fed="They ate and drank enough; assumed if left out")
    async def long(self, interaction: Interaction, target: str = "", fed: bool = True) -> None:
        await self.run(interaction, Rest("long", target, fed))

    @rest.command(description="Take a short rest, if the game has one")
    @options(target=RESTING)
    async def short(self, interaction: Interaction, target: str = "") -> None:
        await self.run(interaction, Rest("short", target))

    @rest.command(description="Take a breather, if the game has one")
    @options(target=RESTING)
    async def breath(self, interaction: Interaction, target: str = "") -> None:
        await self.run(interaction, Rest("breath", target))

    @time.command(name="pass", description="Let time pass, so that durations run out")
    @options(duration=from_table("How long: 10 minutes, 1 hour, 2 days", complete.time))
    async def pass_time(self, interaction: Interaction, duration: str) -> None:
        await self.run(interaction, PassTime(duration))
