"""/bestiary list and /bestiary remove."""

from collections.abc import Sequence
from dataclasses import replace

from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.matching import unknown
from engine.base.text import counted, echo, quote, shorten, squash
from engine.commands.bestiary.file import as_attachment
from engine.commands.bestiary.filling import BLOCK
from engine.commands.bestiary.keeping import beast_card
from engine.commands.common.running import DatabaseRequest
from engine.replies.reply import Button, Card, Outcome, Reply, in_rows
from engine.repository.tables import Repository
from engine.store.bestiary import Kept

_A_PAGE = 20
EMPTY = "Your bestiary is empty. `/bestiary save` keeps a creature from a table, and `/bestiary upload` takes a file."


def _missing(typed: str, beasts: Sequence[Kept]) -> Refusal:
    if not beasts:
        return Refusal(EMPTY)
    names = dict.fromkeys(each.name for each in beasts)
    return unknown(f"Your bestiary has no {echo(typed)}.", typed, names, " `/bestiary list` shows what it has.")


class ListBeasts(DatabaseRequest):
    name: str = ""
    page: int = 0
    paging: bool = False

    locks = False

    async def run(self, repo: Repository, asker: Asker) -> Outcome:
        beasts, bare = await repo.bestiaries.all(asker.guild, asker.user), squash(self.name)
        if not (found := [each for each in beasts if bare in each.key]):
            raise _missing(self.name, beasts)
        if exact := [each for each in found if each.key == bare] or (found if bare and not found[1:] else []):
            return Outcome(Reply([*map(beast_card, exact)]))
        last, games = (len(found) - 1) // _A_PAGE, {each.game for each in found}
        page = min(self.page, last)
        text = "\n".join(_line(each, game=len(games) > 1) for each in found[page * _A_PAGE :][:_A_PAGE])
        footer = f"{counted(len(found), 'creature')} · page {page + 1} of {last + 1} · give a name to see one in full"
        turns = {"Previous": page - 1, "Next": page + 1}
        buttons = [Button(label, replace(self, page=n, paging=True)) for label, n in turns.items() if 0 <= n <= last]
        return Outcome(
            Reply(
                [Card("📕 Your bestiary", text, tone="secret", footer=footer)], in_rows(buttons), replaces=self.paging
            )
        )


def _line(beast: Kept, *, game: bool) -> str:
    hp = BLOCK.validate_json(beast.block).hp
    return " · ".join(
        filter(
            None, [f"**{quote(beast.name)}**", hp and f"HP {quote(shorten(hp, 30))}", f"`{beast.game}`" if game else ""]
        )
    )


class RemoveBeast(DatabaseRequest):
    name: str
    game: str = ""  # its id, where several games have one of that name

    locks = False
    uses_up_button = True

    async def run(self, repo: Repository, asker: Asker) -> Outcome:
        beasts = await repo.bestiaries.all(asker.guild, asker.user)
        found = [each for each in beasts if each.key == squash(self.name) and self.game in ("", each.game)]
        if not found:
            raise _missing(self.name, beasts)
        if found[1:]:
            offers = {each.game: replace(self, game=each.game) for each in found[:20]}
            raise Refusal(f"You have a {quote(found[0].name)} for several games. Which goes?", offers)
        await repo.apply(asker, repo.bestiaries.changing(asker.guild, asker.user, drop=found))
        text = f"Removed **{quote(found[0].name)}** from your bestiary. It is attached, for `/bestiary upload`."
        return Outcome(Reply(text=text, files=[as_attachment(found, "removed")]))
