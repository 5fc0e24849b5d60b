"""/bestiary save."""

from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.text import listed, quote, shorten, squash
from engine.commands.bestiary.keeping import beast_card, kept, put_away, rehearse
from engine.commands.combatant.add import AddCombatant
from engine.commands.combatant.names import own_name, read_name, unnumbered
from engine.commands.common.change import require_gm
from engine.commands.common.running import DatabaseRequest, check_button
from engine.derived.sheet import lone
from engine.reading.targets import find_many
from engine.reading.writing import fresh_block, is_trait
from engine.replies.reply import Outcome
from engine.repository.tables import Repository
from engine.state.creature import Creature

_MOST_CARDS = 5


class SaveBeast(DatabaseRequest):
    target: str
    name: str = ""

    locks = False
    uses_up_button = True

    async def run(self, repo: Repository, asker: Asker) -> Outcome:
        loaded = await repo.load(asker.channel)
        view = loaded.view
        require_gm(view, asker.user)
        check_button(loaded, asker)
        kinds: dict[str, Creature] = {}
        for creature in find_many(view, self.target, asker.user):
            if creature.character:
                raise Refusal(
                    f"{quote(creature.name)} is a player's character. They bring it to another table with `/join`."
                )
            kinds.setdefault(squash(_kind(creature)), creature)
        if self.name and len(kinds) > 1:
            raise Refusal("`name` is for one creature at a time.")
        new, passing = [], list[str]()
        for creature in kinds.values():
            name, block = read_name(self.name or _kind(creature)), fresh_block(view, creature)
            rehearse(loaded.game, loaded.table.settings, asker, [AddCombatant(name=name, **vars(block))])
            new.append(kept(loaded.table.game, name, block))
            passing += [quote(lone(view.game, each).name) for each in creature.effects if not is_trait(view, each)]
        names = shorten(listed(quote(each.name) for each in new), 500)
        text = f"📕 Saved **{names}**. `/combatant add` fills in the rest from the name."
        if passing:
            text += f"\nLeft out, as not lasting: {listed(dict.fromkeys(passing))}."
        reply = await put_away(repo, asker, await repo.bestiaries.all(asker.guild, asker.user), new, text)
        reply.cards = [*map(beast_card, new[:_MOST_CARDS])]
        return Outcome(reply)


def _kind(creature: Creature) -> str:
    return unnumbered(own_name(creature))
