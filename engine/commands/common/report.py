"""The reply to a change: what happened, what waits, and how things stand now."""

from collections.abc import Collection, Iterable

from engine.base.veil import unveil
from engine.commands.attack.show import attack_buttons, volley_card, volley_rows
from engine.commands.combatant.switch import SwitchMenu, switch_menus, switchable
from engine.commands.common.earlier import NOTHING_EARLIER, Earlier
from engine.commands.common.turn_buttons import act_row, turn_buttons
from engine.commands.condition.buttons import condition_buttons, helping_buttons
from engine.commands.condition.edit import AddTestForm
from engine.commands.prompts.show import for_the_attacker, waiting
from engine.commands.spend.spend import turn_spending
from engine.commands.status import Status
from engine.commands.undo.intents import Undo
from engine.derived.view import TableView, fallen
from engine.reading.targets import reference
from engine.replies.account import account
from engine.replies.cards import cards
from engine.replies.order_card import order_card, round_name, turn_name
from engine.replies.reply import Button, Card, Outcome, Reply
from engine.rules.asking import may_succeed_instead
from engine.rules.draft import Draft
from engine.state.creature import Creature
from engine.state.prompt import Prompt
from engine.state.volley import Volley


def is_public(draft: Draft) -> bool:
    """Whether players can tell that anything happened."""
    return draft.turn_began or any(not line.secret and unveil(line.text, gm=False) for line in draft.lines)


def report(draft: Draft, mark: int) -> Outcome:
    """`mark` is what the Undo button carries."""
    outcome, public = Outcome(Reply(text="Done."), gms=draft.table.gms, changed=True), is_public(draft)
    if draft.status_of:
        outcome.reply = Status(target=draft.status_of).show(draft.view, draft.asker).unveiled(gm=draft.is_gm)
        outcome.reply.replaces, outcome.announcement = True, _news(draft, draft.public, mark) if public else None
        return outcome
    if public and not draft.private:
        outcome.reply, outcome.announcement = _answer(draft, draft.public, mark)
        outcome.whisper = _whisper(draft)
        return outcome
    outcome.announcement = _news(draft, draft.public, mark) if public else None
    if draft.is_gm:
        outcome.reply, _ = _answer(draft, draft, mark)
    else:
        outcome.whisper = _whisper(draft)
    return outcome


def _answer(draft: Draft, view: TableView, mark: int) -> tuple[Reply, Reply | None]:
    """An edit pings nobody, so prompts for other people come in a message of their own."""
    if not (earlier := Earlier.of(draft, view)):
        return _news(draft, view, mark), None
    prompts = _prompts(draft, view)
    if view.secrets or not any(user != draft.asker.user for user in _called(draft, view, prompts)):
        return _news(draft, view, mark, earlier), None
    asking = Reply(*waiting(view, prompts), private=False)
    ping(asking, _called(draft, view, prompts))
    reply = _news(draft, view, mark, earlier, apart=prompts)
    return reply, asking.unveiled(gm=False)


def _prompts(draft: Draft, view: TableView, also: Collection[int] = ()) -> list[Prompt]:
    return view.prompts_among({*draft.asked, *draft.waiting, *also})


def _news(
    draft: Draft, view: TableView, mark: int, earlier: Earlier | None = None, apart: Collection[Prompt] = ()
) -> Reply:
    """Attacks, the account, prompts, then how things stand. The GM's own copy leaves the turn to the public one."""
    table, gm, kept = draft.table, view.secrets, earlier or NOTHING_EARLIER
    volleys = [each for each in table.volleys if view.sees(each) and each.id in (*draft.volleys, *kept.volleys)]
    reply = Reply(_told(draft, view, volleys, kept), private=gm, replaces=bool(earlier))
    turn = bool(table.acting) and not gm and (draft.turn_began or draft.turn_continues or kept.turn)
    extra = [*_add_test(draft, view, reply), *(Button(label, each, "main") for label, each in draft.offers.items())]
    if mark and (draft.is_gm or not draft.rolled):
        players = turn and any(each.player for each in view.acting)
        extra.append(Button("Undo (GM)" if players and draft.is_gm else "Undo", Undo(mark=mark)))
    fell = _present(draft, view, (*draft.fell, *kept.fallen))
    extra[:0] = helping_buttons(view, [each for each in fell if each.party and each.down])
    if volleys:
        reply.rows += [row for each in volleys[:-1] for row in volley_rows(view, each)]
        reply.rows, extra = [*reply.rows, *volley_rows(view, volleys[-1], extra[:3])], extra[3:]
    prompts = [each for each in _prompts(draft, view, kept.prompts) if each not in apart]
    asking, rows = waiting(view, prompts)
    reply.cards, reply.rows = reply.cards + asking, reply.rows + rows
    if turn:
        _show_turn(draft, view, reply, extra)
    elif (draft.lobby or kept.lobby) and table.encounter:
        reply.cards.append(order_card(view))
        reply.rows.append([*turn_buttons(view), *extra])
    else:
        _show_creatures(draft, view, reply, extra)
        reply.rows += switch_menus(view, _present(draft, view, (*draft.shown, *draft.watched, *kept.fallen)))
    if earlier:
        # Mentions alone have done their work once nothing waits.
        reply.text = "" if earlier.pressed.text.startswith("<@") and not prompts else earlier.pressed.text
    elif not gm:
        gms = () if draft.is_gm else table.gms
        ping(
            reply, [*_called(draft, view, prompts), *(runner_of(each, gms) for each in view.acting if draft.turn_began)]
        )
    return reply.unveiled(gm=gm)


def _told(draft: Draft, view: TableView, volleys: list[Volley], earlier: Earlier) -> list[Card]:
    retold = {id(line) for each in volleys for line in draft.volleys.get(each.id, ())}
    retold |= {id(line) for line in draft.on_card if earlier.turn}
    text = account((line for line in draft.lines if id(line) not in retold), gm=view.secrets)
    if draft.turn_began and not view.secrets and text == f"**{round_name(view)}**":
        text = ""  # the turn's heading says it
    told = [Card(text=draft.recap, tone="news")] if draft.recap and not view.secrets else []
    told += [volley_card(view, each) for each in volleys]
    if earlier.pressed.attack and not volleys:
        told.append(Card(text=earlier.pressed.attack, tone="attack"))
    if text := f"{earlier.pressed.news}\n{text}".strip():
        told.append(Card(text=text, tone="secret" if view.secrets else "news"))
    return told


def _called(draft: Draft, view: TableView, prompts: list[Prompt]) -> list[int]:
    gms = () if draft.is_gm else draft.table.gms
    return [user for each in prompts if each.id in draft.asked and (user := _who_knows(view, each, gms))]


def _present(draft: Draft, view: TableView, ids: Iterable[int]) -> list[Creature]:
    return [draft[id_] for id_ in dict.fromkeys(ids) if id_ in draft.table.creatures and view.sees(draft[id_])]


def _shown(draft: Draft, view: TableView) -> list[Creature]:
    """A hit or a heal needs no card, unless it changes the conditions of someone who is still in the fight."""
    changed = (
        now.id
        for now in _present(draft, view, draft.watched)
        if view.sheet(now).conditions
        and not fallen(view, now)
        and _state(view, now) != _state(view, draft.watched[now.id])
    )
    return _present(draft, view, (*draft.shown, *changed))


def _state(view: TableView, creature: Creature) -> object:
    return creature.down, [each for each in creature.effects if view.sees(each)]


def _show_turn(draft: Draft, view: TableView, reply: Reply, extra: list[Button]) -> None:
    acting = view.acting
    others = [each for each in _shown(draft, view) if each not in acting] if reply.replaces else []
    switch = [Button("Switch", SwitchMenu())] if switchable(view, acting) else []
    reply.text = f"▶️ {turn_name(view)} · {round_name(view)}"
    reply.cards += [*cards(view, others), *cards(view, acting)]
    reply.rows += [*attack_buttons(view, acting), [*turn_buttons(view), *act_row()]]
    reply.rows += condition_buttons(view, acting, [*turn_spending(view), *switch, *extra])


def _show_creatures(draft: Draft, view: TableView, reply: Reply, extra: list[Button]) -> None:
    table = draft.table
    shown = _shown(draft, view)
    # Someone who is playing their turn by its buttons gets the ones that are left.
    by_buttons = draft.asker.message and not draft.volleys
    pressing = [each for each in shown if each.id in table.acting and (by_buttons or each.id in draft.fell)]
    resume = turn_buttons(view) if table.paused else []
    reply.cards += cards(view, shown)
    reply.rows += condition_buttons(view, pressing, [*resume, *extra])


def runner_of(creature: Creature, gms: tuple[int, ...]) -> int:
    return creature.player or next(iter(gms), 0)


def _who_knows(view: TableView, prompt: Prompt, gms: tuple[int, ...]) -> int:
    if for_the_attacker(view, prompt):
        return prompt.asker
    return runner_of(view.table.creatures[prompt.creature], gms)


def ping(reply: Reply, users: list[int]) -> None:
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
    # Only the GM's own copy of a prompt has the button that a secret counter pays for.
    prompts = [
        each
        for each in _prompts(draft, draft)
        if draft.is_secret(each)
        or (may_succeed_instead(draft, each) and not may_succeed_instead(draft.public, each) and not each.doubts)
    ]
    acting = [each for each in draft.acting if each.has_secrets] if draft.turn_began else []
    hidden = [draft[id_] for id_ in dict.fromkeys(draft.hidden_turns) if id_ in draft.table.creatures]
    volleys = [each for each in draft.table.volleys if each.secret and each.id in draft.volleys]
    if not (text or prompts or acting):
        return None
    told = [Card("🔒 For the GM", text, tone="secret")] if text else []
    asking, rows = waiting(draft, prompts)
    rows += [row for each in volleys for row in volley_rows(draft, each)]
    return Reply([*told, *asking, *cards(draft, [*hidden, *acting])], rows).unveiled(gm=True)
