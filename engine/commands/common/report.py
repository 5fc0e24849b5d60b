"""The reply to a change: what happened, what waits, and how things stand now."""

from engine.base.veil import unveil
from engine.commands.check.attack import outcome_row
from engine.commands.combatant.switch import switch_menus
from engine.commands.common.turn_buttons import act_row, turn_buttons
from engine.commands.condition.buttons import condition_buttons
from engine.commands.condition.edit import AddTestForm
from engine.commands.prompts.show import waiting
from engine.commands.turn import EndTurn
from engine.commands.undo.intents import Undo
from engine.derived.scope import about_the_blow
from engine.derived.view import TableView
from engine.reading.targets import reference
from engine.replies.account import account
from engine.replies.cards import cards, order_card, round_name, turn_name
from engine.replies.reply import Button, Card, Outcome, Reply
from engine.rules.draft import Draft
from engine.state.creature import Creature
from engine.state.prompt import Prompt


def is_public(draft: Draft) -> bool:
    """Whether players can tell that anything happened."""
    return draft.turn_began or any(not line.secret and unveil(line.text, gm=False) for line in draft.lines)


def report(draft: Draft, mark: int) -> Outcome:
    """`mark` is what the Undo button carries."""
    outcome = Outcome(Reply(text="Done."), gms=draft.table.gms, changed=True)
    public = _news(draft, draft.public, mark) if is_public(draft) else None
    if public and not draft.private:
        outcome.reply, outcome.whisper = public, _whisper(draft)
    elif draft.is_gm:
        outcome.reply, outcome.announcement = _news(draft, draft, mark), public
    else:
        outcome.announcement, outcome.whisper = public, _whisper(draft)
    return outcome


def _prompts(draft: Draft, view: TableView) -> list[Prompt]:
    shown = {*draft.asked, *draft.waiting}
    return [prompt for prompt in view.prompts if prompt.id in shown] if shown else []


def _news(draft: Draft, view: TableView, mark: int) -> Reply:
    """The account, then prompts, then how things stand. The GM's own copy leaves the next turn to the public one."""
    table, gm = draft.table, view.secrets
    reply = Reply(private=gm)
    if text := account(draft.lines, gm=gm):
        reply.cards.append(Card(text=text, tone="secret" if gm else "plain"))
    extra = _add_test(draft, view, reply)
    if mark:
        extra.append(Button("Undo", Undo(mark=mark)))
    prompts = _prompts(draft, view)
    asking, reply.rows = waiting(view, prompts)
    reply.cards += asking
    if draft.attack:
        by, target, melee = draft.attack
        if view.sees(draft[by]) and view.sees(draft[target]):
            reply.rows.append(outcome_row(draft[by], draft[target], melee, checked=True))
    if (draft.turn_began or draft.turn_continues) and table.acting and not gm:
        _show_turn(view, reply, extra)
    elif draft.lobby and table.encounter:
        reply.cards.append(order_card(view))
        reply.rows.append([*turn_buttons(view), *extra])
    else:
        _show_creatures(draft, view, reply, extra)
    if not gm:
        gms = () if draft.is_gm else table.gms
        called = [_who_knows(view, prompt, gms) for prompt in prompts if prompt.id in draft.asked]
        _ping(reply, [*called, *(_runner(each, gms) for each in view.acting if draft.turn_began)])
    return reply.unveiled(gm=gm)


def _show_turn(view: TableView, reply: Reply, extra: list[Button]) -> None:
    acting = view.acting
    reply.text = f"▶️ {turn_name(view)} · {round_name(view)}"
    reply.cards += cards(view, acting)
    reply.rows += [[*turn_buttons(view), *act_row()], *condition_buttons(view, acting, extra)]


def _show_creatures(draft: Draft, view: TableView, reply: Reply, extra: list[Button]) -> None:
    table = draft.table
    shown = [draft[id_] for id_ in draft.shown if id_ in table.creatures and view.sees(draft[id_])]
    # Someone who is playing their turn by its buttons gets the ones that are left.
    pressing = [each for each in shown if each.id in table.acting] if draft.asker.message else []
    resume = turn_buttons(view) if table.paused else []
    reply.cards += cards(view, shown)
    reply.rows += [*condition_buttons(view, pressing, [*resume, *extra]), *switch_menus(view, shown)]


def _runner(creature: Creature, gms: tuple[int, ...]) -> int:
    return creature.player or next(iter(gms), 0)


def _who_knows(view: TableView, prompt: Prompt, gms: tuple[int, ...]) -> int:
    if prompt.asker and prompt.doubts and about_the_blow(view, prompt.doubts[0]):
        return prompt.asker
    return _runner(view.table.creatures[prompt.creature], gms)


def _ping(reply: Reply, users: list[int]) -> None:
    reply.pings = [*dict.fromkeys(filter(None, users))]
    reply.text = " ".join([reply.text, *(f"<@{user}>" for user in reply.pings)]).strip()


def _add_test(draft: Draft, view: TableView, reply: Reply) -> list[Button]:
    untested = [(draft[id_], name) for id_, name in draft.untested if view.sees(draft[id_])]
    if not untested or not reply.cards:
        return []
    word, name = draft.game.words.test, untested[0][1]
    reply.cards[0].footer = f"No {word} was given, so {name} has no repeat {word}."
    target = reference(*(each for each, other in untested if other == name))
    return [Button(f"Add {word}", AddTestForm(target=target, name=name))]


def _whisper(draft: Draft) -> Reply | None:
    """What only the GM may know of a change that everyone saw."""
    text = account([line for line in draft.lines if line.secret], gm=True)
    prompts = [prompt for prompt in _prompts(draft, draft) if draft.is_secret(prompt)]
    acting = [each for each in draft.acting if each.has_secrets] if draft.turn_began else []
    hidden = [draft[id_] for id_ in dict.fromkeys(draft.hidden_turns) if id_ in draft.table.creatures]
    if not (text or prompts or acting):
        return None
    told = [Card("🔒 For the GM", text, tone="secret")] if text else []
    asking, rows = waiting(draft, prompts)
    return Reply([*told, *asking, *cards(draft, [*hidden, *acting])], rows).unveiled(gm=True)


def nudge(view: TableView) -> Reply:
    acting, turn = view.public.acting, view.table.turn
    row = [Button("End turn", EndTurn(turn=turn), "main"), Button("Skip (GM)", EndTurn(turn=turn, skip=True))]
    reply = Reply(cards(view.public, acting), [row], f"⏰ It is still {turn_name(view)}.", private=False)
    _ping(reply, [_runner(each, view.table.gms) for each in acting])
    return reply.unveiled(gm=False)
