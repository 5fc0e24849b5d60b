"""/encounter."""

from discord import Interaction, app_commands

from cogs.common.cog import AT_TABLES, Cog, Option, from_table, options
from cogs.delivery.outbox import asker_of
from engine.autocomplete import words
from engine.commands.combatant.add import AddCombatant
from engine.commands.encounter.prepare import Load, Prepare
from engine.commands.encounter.show import ShowEncounter
from engine.commands.encounter.start_end import EndEncounter, StartEncounter

PREPARED = Option(
    "The prepared encounter", lambda engine, interaction, typed: engine.prepared(asker_of(interaction), typed)
)
PREPARED_CREATURE = Option(
    "A creature to add to it, or to change; none clears one of its options",
    lambda engine, interaction, typed: engine.prepared_creatures(
        asker_of(interaction), interaction.namespace.name or "", typed
    ),
)


class EncounterCog(Cog):
    encounter = app_commands.Group(name="encounter", description="Open, show and end a fight", **AT_TABLES)

    @encounter.command(description="Open an encounter, or change its stakes")
    @options(stakes=from_table("Standard, or Critical Engagement", words.stakes))
    async def start(self, interaction: Interaction, game: str = "", stakes: str = "") -> None:
        await self.run(interaction, StartEncounter(game=game, stakes=stakes))

    @encounter.command(description="The order, with everyone's HP and conditions")
    async def show(self, interaction: Interaction) -> None:
        await self.run(interaction, ShowEncounter())

    @encounter.command(description="End the encounter; the party stays")
    async def end(self, interaction: Interaction) -> None:
        await self.run(interaction, EndEncounter())

    @encounter.command(description="Prepare creatures in private, or see what is prepared")
    @options(
        name=PREPARED.saying("A name for the prepared encounter"),
        creature=PREPARED_CREATURE,
        hidden="Only the GM will know that it is there",
        ally="It is on the party's side",
        drop=PREPARED_CREATURE.saying("A creature to take out of it"),
        delete="Delete the whole prepared encounter",
    )
    async def prepare(
        self,
        interaction: Interaction,
        name: str,
        creature: str = "",
        hp: str = "",
        initiative: str = "",
        count: int | None = None,
        group: str = "",
        stats: str = "",
        attacks: str = "",
        hidden: bool | None = None,
        ally: bool | None = None,
        drop: str = "",
        delete: bool = False,
    ) -> None:
        added = AddCombatant(
            name=creature, hp=hp, initiative=initiative, stats=stats, count=count, group=group, attacks=attacks
        )
        given = added != AddCombatant(name="") or (hidden, ally) != (None, None)
        prepare = Prepare(
            name=name, creature=added if given else None, drop=drop, delete=delete, hidden=hidden, ally=ally
        )
        await self.run(interaction, prepare)

    @encounter.command(description="Bring in prepared creatures, in mid-fight too")
    @options(name=PREPARED)
    async def load(self, interaction: Interaction, name: str) -> None:
        await self.run(interaction, Load(name=name))
