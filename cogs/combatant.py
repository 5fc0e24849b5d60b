"""/combatant, /join, /switch, /away and /back."""

from discord import Interaction, User, app_commands

from cogs.common.cog import AT_TABLES, CREATURE, TARGETS, Cog, from_table, options
from engine.autocomplete import conditions, creatures
from engine.commands.combatant.add import AddCombatant
from engine.commands.combatant.away_back import Away, Back
from engine.commands.combatant.edit import EditCombatant
from engine.commands.combatant.join import Join
from engine.commands.combatant.remove import RemoveCombatant
from engine.commands.combatant.reveal import Reveal
from engine.commands.combatant.switch import Switch, SwitchMenu

WHOSE = "Which characters; all of yours if left out"


def _owner(player: User | None) -> int | None:
    """A bot stands for the GM, since an option for a person can't be set to nobody."""
    return None if player is None else 0 if player.bot else player.id


class CombatantCog(Cog):
    group = app_commands.Group(name="combatant", description="Add, change and remove creatures", **AT_TABLES)

    @group.command(description="Add a creature, or a character for a player")
    @options(
        name="Its name, of up to 60 characters",
        player="Whose character it is",
        hidden="Only the GM knows that it is there",
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        hp: str = "",
        initiative: str = "",
        player: User | None = None,
        stats: str = "",
        attacks: str = "",
        count: int | None = None,
        group: str = "",
        hidden: bool = False,
        ally: bool = False,
        reserve: bool = False,
    ) -> None:
        intent = AddCombatant(
            name=name,
            hp=hp,
            initiative=initiative,
            stats=stats,
            attacks=attacks,
            player=_owner(player) or 0,
            count=count,
            group=group,
            hidden=hidden,
            ally=ally,
            reserve=reserve,
        )
        await self.run(interaction, intent)

    @group.command(description="Change a creature's name, HP, initiative, player, stats or attacks")
    @options(
        name="Its new name",
        player="Hand it to this player; name Turnkeeper itself to give it to the GM",
        group=from_table("The group to join, or none", creatures.group),
    )
    async def edit(
        self,
        interaction: Interaction,
        target: str,
        name: str = "",
        hp: str = "",
        initiative: str = "",
        player: User | None = None,
        stats: str = "",
        attacks: str = "",
        group: str = "",
        ally: bool | None = None,
        reserve: bool | None = None,
    ) -> None:
        intent = EditCombatant(
            target=target,
            name=name,
            hp=hp,
            initiative=initiative,
            player=_owner(player),
            stats=stats,
            attacks=attacks,
            group=group,
            ally=ally,
            reserve=reserve,
        )
        await self.run(interaction, intent)

    @group.command(description="Take a creature off the table")
    @options()
    async def remove(self, interaction: Interaction, target: str) -> None:
        await self.run(interaction, RemoveCombatant(target=target))

    @group.command(description="Reveal a hidden creature, or a creature's secret conditions")
    @options(
        target=from_table("Who is hidden, or has a secret condition", creatures.secret),
        condition=from_table("Just this secret condition", conditions.current_condition),
    )
    async def reveal(self, interaction: Interaction, target: str, condition: str = "") -> None:
        await self.run(interaction, Reveal(target=target, condition=condition))

    @app_commands.command(description="Add your character, or give a returning one its initiative")
    @options(name=from_table("Your character's name", creatures.mine))
    async def join(
        self,
        interaction: Interaction,
        name: str,
        hp: str = "",
        initiative: str = "",
        stats: str = "",
        attacks: str = "",
        group: str = "",
        reserve: bool = False,
    ) -> None:
        intent = Join(
            name=name, hp=hp, initiative=initiative, stats=stats, attacks=attacks, group=group, reserve=reserve
        )
        await self.run(interaction, intent)

    @app_commands.command(description="Swap someone in play for someone in reserve")
    @options(to=from_table("Who comes in", creatures.reserve), out=CREATURE.saying("Who leaves the field"))
    async def switch(self, interaction: Interaction, to: str = "", out: str = "") -> None:
        await self.run(interaction, Switch(out=out, to=to) if out or to else SwitchMenu())

    @app_commands.command(description="Step out of the order for the night")
    @options(target=TARGETS.saying(WHOSE))
    async def away(self, interaction: Interaction, target: str = "") -> None:
        await self.run(interaction, Away(target=target))

    @app_commands.command(description="Come back into the order")
    @options(target=from_table(WHOSE, creatures.away))
    async def back(self, interaction: Interaction, target: str = "") -> None:
        await self.run(interaction, Back(target=target))
