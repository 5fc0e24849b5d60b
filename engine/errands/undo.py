"""Undo, redo and history. Undo stores an earlier state again, under a new revision."""

from dataclasses import dataclass, replace
from itertools import islice

from engine.base.errors import Question, Refusal
from engine.base.intent import Asker, decode
from engine.base.text import shorten
from engine.base.veil import unveil
from engine.changes.change import NO_TABLE, Change, perform
from engine.changes.travel import Redo, Undo
from engine.desk.desk import Desk, Loaded
from engine.errands.errand import Errand, check_fresh
from engine.rules.play import Play
from engine.state.history import Entry, Line
from engine.state.table import Table
from engine.store.steps import read_entry
from engine.views.log import account, is_public
from engine.views.news import report
from engine.views.reply import Button, Card, Outcome, Reply, in_rows


def _restored(old: Table, now: Table, asker: Asker) -> Table:
    """Ids are never handed out twice, and real time does not run backwards."""
    table = old.copy()
    table.serial, table.secret_serial = max(old.serial, now.serial), min(old.secret_serial, now.secret_serial)
    table.idle_since, table.nudged = asker.now, now.nudged
    if table.encounter:
        table.encounter.ended_by = 0
    return table


async def _latest(
    desk: Desk, asker: Asker, revisions: tuple[int, ...], *, gm: bool
) -> tuple[Entry | None, list[Entry]]:
    """The last of these steps that the asker can see, and the secret ones after it, oldest first."""
    secret: list[Entry] = []
    for revision in reversed(revisions):
        entry = await desk.steps.entry(asker.channel, revision)
        if gm or entry.mark > 0:
            return entry, secret
        secret.insert(0, entry)
    return None, secret


async def undo(desk: Desk, asker: Asker, request: Undo) -> Outcome:
    loaded = await desk.load(asker.channel)
    check_fresh(loaded, asker)
    trail, gm = loaded.record.trail, asker.user in loaded.table.gms
    entry, secret = await _latest(desk, asker, trail[1:], gm=gm)
    if not entry:
        raise Refusal("There is nothing to undo." if loaded.table.opened else NO_TABLE)
    if request.mark not in (0, entry.mark):
        raise Refusal("That was undone already, or other changes have come since. `/undo` takes back the latest.")
    title = unveil(entry.title, gm=gm)
    if not gm and (entry.user != asker.user or entry.rolled):
        why = "rolled dice" if entry.user == asker.user else f"was by <@{entry.user}>"
        raise Refusal(f"The latest change ({title}) {why}, so only the GM can undo it.")
    if entry.user != asker.user and not request.confirmed:
        told = shorten(account(entry.lines, gm=True), 1200)
        raise Refusal(f"Undo **{title}** by <@{entry.user}>?\n{told}", {"Confirm": Undo(entry.mark, confirmed=True)})
    kept = trail[: -1 - len(secret)]
    table = _restored((await desk.steps.record(asker.channel, kept[-1])).table, loaded.table, asker)
    if secret:
        return await _beneath_secrets(desk, asker, loaded, table, entry, secret, kept)
    return await _travel(desk, asker, loaded, table, entry, kept, (*loaded.record.undone, trail[-1]), "Undone")


async def _beneath_secrets(
    desk: Desk, asker: Asker, loaded: Loaded, table: Table, entry: Entry, secret: list[Entry], kept: tuple[int, ...]
) -> Outcome:
    """Refusing would tell a player that the GM has done something unseen. So that is done again, on the older state."""
    game, lines = await desk.game_of(asker.channel, table), list[Line]()
    for each in secret:
        play = Play(
            game,
            table.copy(),
            True,
            replace(asker, user=each.user, message=0, answers=frozenset({"again", "fatal"})),
            desk.dice,
        )
        try:
            change = decode(each.intent)
            if isinstance(change, Change):
                perform(change, play)
                table, lines = play.table, [*lines, *(line._replace(secret=True) for line in play.lines)]
        except (Refusal, Question, ValueError, LookupError):
            lines.append(Line("", f"⚠️ **{each.title}** was lost with the change that a player undid.", secret=True))
    # The secret changes become one step of their own, which the GM can still undo.
    again = Entry(
        secret[-1].user, asker.now, secret[-1].title, tuple(lines), table.next_id(secret=True), intent=secret[-1].intent
    )
    record = replace(loaded.record, table=table, trail=(*kept, loaded.revision + 1), undone=())
    await desk.commit(replace(asker, interaction=0), loaded, record, game, again)
    moved = await desk.load(asker.channel, trusting=True)
    return await _travel(desk, asker, moved, table.copy(), entry, record.trail, (), "Undone", loaded.table, lines)


async def redo(desk: Desk, asker: Asker, request: Redo) -> Outcome:
    loaded = await desk.load(asker.channel)
    check_fresh(loaded, asker)
    undone, gm = loaded.record.undone, asker.user in loaded.table.gms
    entry, secret = await _latest(desk, asker, undone, gm=gm)
    if not entry or request.mark not in (0, entry.mark):
        raise Refusal("There is nothing to redo. Any new change clears what was undone.")
    if not gm and (entry.user != asker.user or secret):
        raise Refusal("Only the GM can redo that.")
    table = _restored((await desk.steps.record(asker.channel, undone[-1])).table, loaded.table, asker)
    return await _travel(desk, asker, loaded, table, entry, (*loaded.record.trail, undone[-1]), undone[:-1], "Redone")


async def _travel(
    desk: Desk,
    asker: Asker,
    loaded: Loaded,
    table: Table,
    entry: Entry,
    trail: tuple[int, ...],
    undone: tuple[int, ...],
    verb: str,
    was: Table | None = None,
    also: list[Line] | None = None,
) -> Outcome:
    was, public = was or loaded.table, is_public(entry.lines)
    play = Play(await desk.game_of(asker.channel, table), table, True, asker, desk.dice, title=f"{verb}: {entry.title}")
    play.say(None, f"{'↩️' if verb == 'Undone' else '↪️'} {verb}: **{entry.title}**", secret=not public)
    for gm in (False, True):
        secret = [line for line in entry.lines if line.secret == gm]
        if told := account(secret, gm=gm):
            play.say(None, "\n".join(f"> {line}" for line in told.splitlines()), secret=gm)
    play.lines += also or []
    names = {line.name for line in entry.lines if not (public and line.secret)}
    play.shown = {id_: None for id_, each in table.creatures.items() if each.name in names}
    play.turn_began = public and bool(
        table.encounter and (not was.encounter or was.encounter.turn != table.encounter.turn)
    )
    play.waiting = [prompt.id for prompt in table.prompts if prompt not in was.prompts]
    if not public:
        table.idle_since = was.idle_since
    outcome = report(play, 0)
    outcome.reply.rows += in_rows([Button("Redo", Redo(entry.mark))] * (verb == "Undone"))
    logged = Entry(asker.user, asker.now, play.title, tuple(play.lines[:1]), 1 if public else -1)
    await desk.commit(asker, loaded, replace(loaded.record, table=table, trail=trail, undone=undone), play.game, logged)
    outcome.boards = [asker.channel] * bool(table.encounter or was.encounter)
    return outcome


@dataclass(frozen=True)
class History(Errand):
    page: int = 0
    paging: bool = False

    locks = False
    A_PAGE = 6

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        table = (await desk.load(asker.channel)).table
        if not table.opened:
            raise Refusal(NO_TABLE)
        gm = asker.user in table.gms
        texts = [text for _, text in await desk.steps.entries(asker.channel)]
        seen = (entry for entry in map(read_entry, texts) if gm or entry.mark > 0)
        entries = list(islice(seen, self.page * self.A_PAGE, (self.page + 1) * self.A_PAGE + 1))
        parts = [
            f"__{entry.title}__ · <@{entry.user}> · "
            f"<t:{int(entry.at)}:R>{' · 🔒' * (entry.mark < 0)}\n{account(entry.lines, gm=gm)}"
            for entry in entries[: self.A_PAGE]
        ]
        buttons = [Button("Newer", History(self.page - 1, paging=True))] * bool(self.page)
        buttons += [Button("Older", History(self.page + 1, paging=True))] * (len(entries) > self.A_PAGE)
        card = Card(
            "📜 History",
            "\n\n".join(parts) or "Nothing is kept from that far back.",
            tone="info",
            footer=f"Page {self.page + 1}, newest first",
        )
        return Outcome(Reply([card], in_rows(buttons), replaces=self.paging).unveiled(gm=gm))
