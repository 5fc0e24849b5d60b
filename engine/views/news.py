"""The reply to a change: what happened, what waits, and how things stand now."""

from engine.base.veil import unveil
from engine.changes.targets import reference
from engine.changes.travel import Undo
from engine.changes.turns import EndTurn
from engine.rules.play import Play
from engine.rules.scene import Scene
from engine.state.prompt import Prompt
from engine.views.cards import cards, order_card, round_name, turn_name
from engine.views.checks import outcome_row
from engine.views.forms import AddTestForm, act_row
from engine.views.log import account
from engine.views.prompts import waiting
from engine.views.reply import Button, Card, Outcome, Reply, Row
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
    table, gm = play.table, scene.secrets
    text = account(play.lines, gm=gm)
    reply = Reply([Card(text=text, tone="secret" if gm else "plain")] * bool(text), private=gm)
    prompts = _prompts(play, scene)
    shown = [table.creatures[id_] for id_ in play.shown if id_ in table.creatures and scene.sees(table.creatures[id_])]
    extra = [*_add_test(play, scene, reply), *[Button("Undo", Undo(mark))] * bool(mark)]
    asking, reply.rows = waiting(scene, prompts)
    reply.cards += asking
    creatures = [table.creatures[prompt.creature] for prompt in prompts if prompt.id in play.asked]
    if play.attack and all(scene.sees(table.creatures[id_]) for id_ in play.attack[:2]):
        reply.rows.append(
            outcome_row(table.creatures[play.attack[0]], table.creatures[play.attack[1]], play.attack[2], checked=True)
        )
    if (play.turn_began or play.turn_continues) and table.acting and not gm:
        acting = scene.acting
        reply.cards += cards(scene, acting)
        reply.rows += [[*turn_buttons(scene), *act_row()], *ways_out(scene, acting, extra)]
        reply.text = f"▶️ {turn_name(scene)} · {round_name(scene)}"
        creatures += acting * play.turn_began
    elif play.lobby and table.encounter:
        reply.cards.append(order_card(scene))
        reply.rows.append([*turn_buttons(scene), *extra])
    else:
        reply.cards += cards(scene, shown)
        pressed = [each for each in shown if each.id in table.acting] if play.asker.message else []
        reply.rows += [
            *ways_out(scene, pressed, [*turn_buttons(scene) * table.paused, *extra]),
            *switch_menus(scene, shown),
        ]
    if not gm:
        gms = () if play.is_gm else table.gms[:1]
        reply.pings = [*dict.fromkeys(user for each in creatures for user in ([each.player] if each.player else gms))]
        reply.text = " ".join(filter(None, [reply.text, *(f"<@{user}>" for user in reply.pings)]))
    return reply.unveiled(gm=gm)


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
    asking, rows = waiting(play, prompts)
    shown = [*[Card("🔒 For the GM", text, tone="secret")] * bool(text), *asking, *cards(play, [*hidden, *acting])]
    return Reply(shown, rows).unveiled(gm=True)


def nudge(scene: Scene) -> Reply:
    acting, encounter = scene.public.acting, scene.table.encounter
    pings = [
        *dict.fromkeys(user for each in acting for user in ([each.player] if each.player else scene.table.gms[:1]))
    ]
    text = f"⏰ It is still {turn_name(scene)}. {' '.join(f'<@{user}>' for user in pings)}"
    turn = encounter.turn if encounter else 0
    row: Row = [Button("End turn", EndTurn(turn), "main"), Button("Skip (GM)", EndTurn(turn, skip=True))]
    return Reply(cards(scene.public, acting), [row], text, pings, private=False).unveiled(gm=False)
