"""/encounter load."""

from dataclasses import replace

from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.text import quote, squash
from engine.commands.combatant.add import AddCombatant
from engine.commands.combatant.names import last_number
from engine.commands.common.change import Change
from engine.commands.common.running import DatabaseRequest, run_change
from engine.commands.encounter.prepared import creatures_in, find_prepared, game_of, leaders_first
from engine.commands.encounter.start_end import StartEncounter
from engine.commands.table.game import adopt_game
from engine.derived.secrecy import GM_ALONE, all_of, in_the_open
from engine.derived.view import TableView
from engine.replies.reply import Outcome
from engine.repository.tables import Repository
from engine.rules.draft import Draft
from engine.store.prepared import prepared_by


class Load(DatabaseRequest):
    name: str

    uses_up_button = True

    async def run(self, repo: Repository, asker: Asker) -> Outcome:
        row = find_prepared(await prepared_by(repo.database, asker.guild, asker.user), self.name)
        if not (creatures := creatures_in(row)):
            raise Refusal(f"**{quote(row.name)}** has no creatures yet. Add some with `/encounter prepare`.")
        table, game = (await repo.load(asker.channel)).table, game_of(row)
        load = LoadEncounter(name=row.name, creatures=tuple(creatures), game="" if table.opened else game)
        try:
            return await run_change(repo, asker, load)
        except _CannotCome as refusal:
            other = f" It was prepared for `{game}`." if table.opened and game not in ("", table.game) else ""
            raise Refusal(f"{refusal}{other}") from None


class _CannotCome(Refusal):
    pass


class LoadEncounter(Change):
    name: str
    creatures: tuple[AddCombatant, ...]
    game: str = ""  # for a channel with no table yet

    who = "gm"
    opens = True

    def apply(self, draft: Draft) -> None:
        adopt_game(draft)
        draft.proposed = None
        # Everyone sees an encounter open, so hidden creatures alone wait for one.
        seen = in_the_open(self.creatures)
        if seen and not draft.table.encounter:
            StartEncounter().apply(draft)
        called: dict[str, str] = {}  # a leader may have had to take a number
        before = TableView(draft.game, draft.table.copy(), secrets=True)
        for creature in leaders_first(self.creatures):
            try:
                group = called.get(squash(creature.group), creature.group)
                replace(creature, count=_count(draft, before, creature), group=group).apply(draft)
                called |= {} if creature.count else {squash(creature.name): draft.creatures[-1].name}
            except Refusal as refusal:
                raise _CannotCome(f"I can't bring in {quote(creature.name)}, so nobody came. {refusal}") from None
        if not draft.table.encounter:
            draft.say(None, "Players have seen none of them. `/encounter start` opens the encounter.", about=GM_ALONE)
        draft.entitle("Bring in prepared creatures", about=all_of(self.creatures))
        draft.typed(GM_ALONE)


def _count(draft: Draft, before: TableView, creature: AddCombatant) -> int | None:
    """With one, it takes the next number. Those who come together are no reason for that, unless they have its name."""
    taken = any(squash(each.name) == squash(creature.name) for each in draft.for_audience_of(creature).creatures)
    return creature.count or (1 if taken or last_number(before.for_audience_of(creature), creature.name) else None)
