"""The reply to a change: what happened, what waits, and how things stand now."""

from engine.base.veil import unveil
from engine.changes.targets import reference
from engine.changes.travel import Undo
from engine.changes.turns import EndTurn
from engine.rules.play import Play
from engine.rules.scene import Scene
from engine.rules.scope import about_the_blow
from engine.state.creature import Creature
from engine.state.prompt import Prompt
from engine.views.cards import cards, order_card, round_name, turn_name
from engine.views.checks import outcome_row
from engine.views.forms import AddTestForm, act_row
from engine.views.log import account
from engine.views.prompts import waiting
from engine.views.reply import Button, Card, Outcome, Reply
from engine.views.status import switch_menus, turn_buttons, ways_out


def is_public(play: Play) -> bool:
    """Whether players can tell that anything happened."""
    return play.turn_began or any(not line.secret and unveil(line.text, gm=False) for line in play.lines)


def report(play: Play, mark: int) -> Outcome:
    """`mark` is what the Undo button carries."""
    outcome = Outcome(Reply(text="Done."), gms=play.table.gms, changed=True)
    public = _news(play, play.public, mark) if is_public(play) else None
    if public and not play.private:
        outcome.reply, outcome.whisper = public, _whisper(play)
    elif play.is_gm:
        outcome.reply, outcome.announcement = _news(play, play, mark), public
    else:
        outcome.announcement, outcome.whisper = public, _whisper(play)
    return outcome


def _prompts(play: Play, scene: Scene) -> list[Prompt]:
    shown = {*play.asked, *play.waiting}
    return [prompt for prompt in scene.prompts if prompt.id in shown] if shown else []


def _news(play: Play, scene: Scene, mark: int) -> Reply:
    """The account, then prompts, then how things stand. The GM's own copy leaves the next turn to the public one."""
    table, gm = play.table, scene.secrets
    reply = Reply(private=gm)
    if text := account(play.lines, gm=gm):
        reply.cards.append(Card(text=text, tone="secret" if gm else "plain"))
    extra = _add_test(play, scene, reply)
    if mark:
        extra.append(Button("Undo", Undo(mark)))
    prompts = _prompts(play, scene)
    asking, reply.rows = waiting(scene, prompts)
    reply.cards += asking
    if play.attack:
        by, target, melee = play.attack
        if scene.sees(play[by]) and scene.sees(play[target]):
            reply.rows.append(outcome_row(play[by], play[target], melee, checked=True))
    if (play.turn_began or play.turn_continues) and table.acting and not gm:
        _show_turn(scene, reply, extra)
    elif play.lobby and table.encounter:
        reply.cards.append(order_card(scene))
        reply.rows.append([*turn_buttons(scene), *extra])
    else:
        _show_creatures(play, scene, reply, extra)
    if not gm:
        gms = () if play.is_gm else table.gms
        called = [_who_knows(scene, prompt, gms) for prompt in prompts if prompt.id in play.asked]
        _ping(reply, [*called, *(_runner(each, gms) for each in scene.acting if play.turn_began)])
    return reply.unveiled(gm=gm)


def _show_turn(scene: Scene, reply: Reply, extra: list[Button]) -> None:
    acting = scene.acting
    reply.text = f"▶️ {turn_name(scene)} · {round_name(scene)}"
    reply.cards += cards(scene, acting)
    reply.rows += [[*turn_buttons(scene), *act_row()], *ways_out(scene, acting, extra)]


def _show_creatures(play: Play, scene: Scene, reply: Reply, extra: list[Button]) -> None:
    table = play.table
    shown = [play[id_] for id_ in play.shown if id_ in table.creatures and scene.sees(play[id_])]
    # Someone who is playing their turn by its buttons gets the ones that are left.
    pressing = [each for each in shown if each.id in table.acting] if play.asker.message else []
    resume = turn_buttons(scene) if table.paused else []
    reply.cards += cards(scene, shown)
    reply.rows += [*ways_out(scene, pressing, [*resume, *extra]), *switch_menus(scene, shown)]


def _runner(creature: Creature, gms: tuple[int, ...]) -> int:
    return creature.player or next(iter(gms), 0)


def _who_knows(scene: Scene, prompt: Prompt, gms: tuple[int, ...]) -> int:
    if prompt.asker and prompt.doubts and about_the_blow(scene, prompt.doubts[0]):
        return prompt.asker
    return _runner(scene.table.creatures[prompt.creature], gms)


def _ping(reply: Reply, users: list[int]) -> None:
    reply.pings = [*dict.fromkeys(filter(None, users))]
    reply.text = " ".join([reply.text, *(f"<@{user}>" for user in reply.pings)]).strip()


def _add_test(play: Play, scene: Scene, reply: Reply) -> list[Button]:
    untested = [(play[id_], name) for id_, name in play.untested if scene.sees(play[id_])]
    if not untested or not reply.cards:
        return []
    word, name = play.game.words.test, untested[0][1]
    reply.cards[0].footer = f"No {word} was given, so {name} has no repeat {word}."
    return [Button(f"Add {word}", AddTestForm(reference(*(each for each, other in untested if other == name)), name))]


def _whisper(play: Play) -> Reply | None:
    """What only the GM may know of a change that everyone saw."""
    text = account([line for line in play.lines if line.secret], gm=True)
    prompts = [prompt for prompt in _prompts(play, play) if play.is_secret(prompt)]
    acting = [each for each in play.acting if each.has_secrets] if play.turn_began else []
    hidden = [play[id_] for id_ in dict.fromkeys(play.hidden_turns) if id_ in play.table.creatures]
    if not (text or prompts or acting):
        return None
    told = [Card("🔒 For the GM", text, tone="secret")] if text else []
    asking, rows = waiting(play, prompts)
    return Reply([*told, *asking, *cards(play, [*hidden, *acting])], rows).unveiled(gm=True)


def nudge(scene: Scene) -> Reply:
    acting, encounter = scene.public.acting, scene.table.encounter
    turn = encounter.turn if encounter else 0
    row = [Button("End turn", EndTurn(turn), "main"), Button("Skip (GM)", EndTurn(turn, skip=True))]
    reply = Reply(cards(scene.public, acting), [row], f"⏰ It is still {turn_name(scene)}.", private=False)
    _ping(reply, [_runner(each, scene.table.gms) for each in acting])
    return reply.unveiled(gm=False)
