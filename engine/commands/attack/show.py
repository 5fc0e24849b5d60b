"""An attack's card and its buttons, and a turn's buttons for saved attacks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.base.text import shorten
from engine.base.veil import unveil
from engine.commands.attack.choosing import attack_names
from engine.commands.attack.forms import ChooseTarget, HitForm
from engine.commands.attack.settle import AnswerAttack, ChangeVerdict, SettleAttack
from engine.commands.common.fitness import unfit
from engine.commands.common.pickers import PAGE, menus, whose
from engine.derived.view import TableView
from engine.reading.targets import reference
from engine.replies.account import account
from engine.replies.reply import Button, Card, Menu, Row, in_rows
from engine.rules.attacks import needs_damage
from engine.rules.volleys import changeable
from engine.state.creature import Creature
from engine.state.history import Line
from engine.state.prompt import Doubt
from engine.state.volley import Swing, Volley
from engine.wording.attacks import swing_line

_FEW = 3  # more than this that wait share menus


def attack_buttons(view: TableView, creatures: Sequence[Creature]) -> list[Row]:
    """They have only the names, since everyone sees them."""
    up = [each for each in creatures if each.attacks and not (each.down or unfit(view, each))]
    by, turn = ("", view.table.turn) if up[1:] else (reference(*up), 0)
    return in_rows([Button(name, ChooseTarget(using=name, by=by, turn=turn), "good") for name in attack_names(up)[:10]])


def volley_card(view: TableView, volley: Volley) -> Card:
    lines = [_told(view, each, short=bool(volley.swings[1:])) for each in volley.swings]
    return Card(text="\n".join([*lines, *(f"❓ {doubt.question}" for doubt in _doubts(volley))]), tone="attack")


def _told(view: TableView, swing: Swing, *, short: bool) -> str:
    """What befell the target needs no name."""
    lines = [Line(*each) for each in swing.landing.told] if swing.landing else []
    name, joint = view.table.creatures[swing.target].name, " · " if short else "\n╰ "
    own = [
        text for each in lines if each.name == name and view.sees(each) and (text := unveil(each.text, gm=view.secrets))
    ]
    result = ("\n╰ " if own[2:] else " · ").join(own)
    head = joint.join(filter(None, [swing_line(view, swing), result]))
    return f"{head}\n{account((each for each in lines if each.name != name), gm=view.secrets)}".rstrip()


def _doubts(volley: Volley) -> dict[Doubt, list[Swing]]:
    """The first two; any others follow as these are answered."""
    found: dict[Doubt, list[Swing]] = {}
    for swing in volley.swings:
        if swing.doubt:
            found.setdefault(swing.doubt, []).append(swing)
    return dict([*found.items()][:2])


def _ids(swings: Sequence[Swing]) -> str:
    return ",".join(str(each.id) for each in swings)


def _label(view: TableView, volley: Volley, swing: Swing) -> str:
    """What tells it from the others on its message."""
    by, target = view.table.creatures[swing.by], view.table.creatures[swing.target]
    names = [by.name] if any(each.by != swing.by for each in volley.swings) else []
    names += [f"→ {target.name}"] if any(each.target != swing.target for each in volley.swings) else []
    return " ".join(shorten(name, 16) for name in names)


def volley_rows(view: TableView, volley: Volley, extra: Sequence[Button] = ()) -> list[Row]:
    rows, creatures, doubts = list[Row](), view.table.creatures, _doubts(volley)
    for n, (doubt, swings) in enumerate(doubts.items(), 1):
        lead, ids = f"{f'{n}. ' if len(doubts) > 1 else ''}{whose(creatures[swings[0].by])}: ", _ids(swings)
        answers = ((doubt.yes, True), (doubt.no, False))
        rows.append([Button(lead + word, AnswerAttack(swings=ids, yes=yes), "main") for word, yes in answers])
    rows += _settling(view, volley, [each for each in volley.swings if not (each.landing or each.doubt)])
    changes = [(swing, *each) for swing in volley.swings for each in _changes(view, swing)]
    if not volley.swings[1:]:
        buttons = [
            Button(f"{whose(creatures[swing.target], named=volley.secret)}: {word}", to) for swing, word, to in changes
        ]
        return [*rows, [*buttons, *extra]]
    for word, to in {word: to for _, word, to in changes if word != "make it critical"}.items():
        choices = [(_label(view, volley, swing), str(swing.id)) for swing, each, _ in changes if each == word]
        owners = {whose(creatures[swing.target], named=False) for swing, each, _ in changes if each == word}
        lead = owners.pop() if len(owners) == 1 else "Target"
        rows.append(Menu(f"{lead}: {word.replace('it', 'one', 1)}…", replace(to, swings=""), "swings", choices[:PAGE]))
    return [*rows, extra]


def _settling(view: TableView, volley: Volley, waiting: list[Swing]) -> Iterator[Row]:
    if waiting[_FEW:]:
        lead = whose(view.table.creatures[waiting[0].by], named=False)
        choices = [(_label(view, volley, each), str(each.id)) for each in waiting]
        hit = HitForm if any(map(needs_damage, waiting)) else SettleAttack
        yield menus(f"{lead}: which hit?", hit(), "swings", choices, PAGE)[0]
        yield menus(f"{lead}: which are critical?", hit(verdict="critical"), "swings", choices, PAGE)[0]
        yield [Button(f"{lead}: Miss with the rest", SettleAttack(swings=_ids(waiting), verdict="miss"), "bad")]
        return
    for swing in waiting:
        owner, which = whose(view.table.creatures[swing.by], named=volley.secret), _label(view, volley, swing)
        lead, ids = f"{which} ({owner})" if which else owner, str(swing.id)
        hit = HitForm if needs_damage(swing) else SettleAttack
        if swing.verdict:
            yield [Button(f"{lead}: Damage", hit(swings=ids, verdict=swing.verdict), "good")]
            continue
        yield [
            Button(f"{lead}: Hit", hit(swings=ids), "good"),
            Button("Critical", hit(swings=ids, verdict="critical"), "good"),
            Button("Miss", SettleAttack(swings=ids, verdict="miss"), "bad"),
        ]


def _changes(view: TableView, swing: Swing) -> Iterator[tuple[str, ChangeVerdict]]:
    if not changeable(view, swing):
        return
    ids = str(swing.id)
    if swing.verdict == "miss":
        yield "make it a hit", ChangeVerdict(swings=ids, verdict="hit")
    else:
        yield "make it a miss", ChangeVerdict(swings=ids)
    # Real dice may have shown a critical hit, and the total doesn't say.
    if swing.verdict == "hit" and swing.total is not None:
        yield "make it critical", ChangeVerdict(swings=ids, verdict="critical")
