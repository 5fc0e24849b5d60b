"""The buttons of a turn and of the lobby, and the pickers behind them, so that nobody has to type a name."""

from functools import cache
from typing import Literal

from engine.base.errors import Refusal
from engine.base.intent import Asker, Intent
from engine.base.text import quote
from engine.commands.check.attack import CheckAttack
from engine.commands.combatant.join import JoinForm
from engine.commands.common.change import require_player
from engine.commands.common.query import Query
from engine.commands.condition.add import ConditionForm
from engine.commands.encounter.start_end import RollInitiative
from engine.commands.hp import DamageForm, HealForm
from engine.commands.table.pause import Pause
from engine.commands.turn import EndTurn, StartTurns
from engine.derived.view import TableView, can_act
from engine.reading.targets import own, reference
from engine.replies.cards import hp_words
from engine.replies.reply import Button, Menu, Reply, Row
from engine.rules.order import in_order
from engine.state.creature import Creature

Act = Literal["attack", "damage", "heal", "condition"]
_PAGE = 25  # options in one menu


class Pick(Query):
    act: Act
    by: int = 0  # the attacker, once chosen from a menu

    def show(self, view: TableView, asker: Asker) -> Reply:
        require_player(view, asker.user)
        if self.act == "attack":
            return self._attack(view, asker)
        mine = own(view, asker.user)
        party = mine[0].party if mine else not view.secrets
        creatures = _likeliest_first(view, party=party if self.act == "heal" else not party)
        if self.act != "condition":
            creatures = [each for each in creatures if each.max_hp is not None]
        text, form = {
            "damage": ("Who takes damage?", DamageForm()),
            "heal": ("Who is healed?", HealForm()),
            "condition": ("Who gets a condition?", ConditionForm()),
        }[self.act]
        return Reply(text=text, rows=_menus("Targets", form, "target", _options(view, creatures), _PAGE))

    def _attack(self, view: TableView, asker: Asker) -> Reply:
        allowed = [each for each in in_order(view) if view.secrets or each.player == asker.user]
        if self.by:
            likely = [each for each in allowed if each.id == self.by]
        else:
            likely = own(view, asker.user) or sorted(allowed, key=lambda each: each.id not in view.table.acting)
        if not likely:
            raise Refusal("I can't tell who attacks. Name them with `/check attack by:…`.")
        if len(likely) > 1:
            options = [(each.name, str(each.id)) for each in likely]
            return Reply(text="Who attacks?", rows=_menus("Attacker", Pick(act="attack"), "by", options, 1))
        by = likely[0]
        others = [each for each in _likeliest_first(view, party=not by.party) if each is not by]
        rows = _menus("Target", CheckAttack(by=reference(by)), "target", _options(view, others), 1)
        return Reply(text=f"Whom does {quote(by.name)} attack?", rows=rows, replaces=bool(self.by))


def _likeliest_first(view: TableView, *, party: bool) -> list[Creature]:
    """Those who are still in the fight, and on that side."""
    return sorted(in_order(view), key=lambda each: (not can_act(view, each), each.party != party))


def _options(view: TableView, creatures: list[Creature]) -> list[tuple[str, str]]:
    if not creatures:
        raise Refusal("There is nobody to choose. The GM adds creatures with `/combatant add`.")
    return [(" · ".join(filter(None, [each.name, hp_words(view, each)])), reference(each)) for each in creatures]


def _menus(label: str, intent: Intent, fills: str, options: list[tuple[str, str]], most: int) -> list[Row]:
    pages = [options[n : n + _PAGE] for n in range(0, len(options), _PAGE)]
    return [Menu(f"{label} (more)" if n else label, intent, fills, page, most) for n, page in enumerate(pages)]


@cache
def act_row() -> list[Button]:
    acts: tuple[Act, ...] = ("attack", "damage", "heal", "condition")
    return [Button(act.title(), Pick(act=act)) for act in acts]


def turn_buttons(view: TableView) -> list[Button]:
    encounter = view.table.encounter
    if not encounter:
        return []
    if view.table.paused:
        return [Button("Resume", Pause(paused=False), "main")]
    if encounter.acting:
        return [Button("End turn", EndTurn(turn=encounter.turn), "main")]
    begin = Button("Go on" if encounter.begun else "Begin", StartTurns(encounter=view.table.encounters), "main")
    roll = (
        [Button("Roll initiative", RollInitiative(encounter=view.table.encounters))]
        if view.game.file.initiative.dice and not encounter.begun
        else []
    )
    return [Button("Join", JoinForm(), "good"), *roll, begin]
