"""The pickers and forms behind a turn's buttons, so that nobody has to type a name."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from engine.base.errors import Refusal
from engine.base.intent import Asker, Intent
from engine.base.text import quote, ranged
from engine.changes.adding import AddCondition
from engine.changes.change import require_player
from engine.changes.combatants import Join
from engine.changes.correcting import EditCondition
from engine.changes.hp import Heal
from engine.changes.targets import find_many, own, reference
from engine.rules.order import in_order
from engine.rules.scene import Scene
from engine.rules.triggers import can_act
from engine.state.creature import Creature
from engine.views.cards import hp_words
from engine.views.checks import CheckAttack, DamageForm
from engine.views.query import Query
from engine.views.reply import Button, Form, Input, Menu, Reply, Row

Act = Literal["attack", "damage", "heal", "condition"]
_PAGE = 25  # options in one menu


def _names(scene: Scene, target: str) -> str:
    return ranged([creature.name for creature in find_many(scene, target)])


@dataclass(frozen=True)
class Pick(Query):
    act: Act
    by: int = 0  # the attacker, once chosen from a menu

    def show(self, scene: Scene, asker: Asker) -> Reply:
        require_player(scene, asker.user)
        if self.act == "attack":
            return self._attack(scene, asker)
        mine = own(scene, asker.user)
        party = mine[0].party if mine else not scene.secrets
        creatures = _likeliest_first(scene, party=party if self.act == "heal" else not party)
        if self.act != "condition":
            creatures = [each for each in creatures if each.max_hp is not None]
        text, form = {
            "damage": ("Who takes damage?", DamageForm()),
            "heal": ("Who is healed?", HealForm()),
            "condition": ("Who gets a condition?", ConditionForm()),
        }[self.act]
        return Reply(text=text, rows=_menus("Targets", form, "target", _options(scene, creatures), _PAGE))

    def _attack(self, scene: Scene, asker: Asker) -> Reply:
        allowed = [each for each in in_order(scene) if scene.secrets or each.player == asker.user]
        if self.by:
            likely = [each for each in allowed if each.id == self.by]
        else:
            likely = own(scene, asker.user) or sorted(allowed, key=lambda each: each.id not in scene.table.acting)
        if not likely:
            raise Refusal("I can't tell who attacks. Name them with `/check attack by:…`.")
        if len(likely) > 1:
            options = [(each.name, str(each.id)) for each in likely]
            return Reply(text="Who attacks?", rows=_menus("Attacker", Pick("attack"), "by", options, 1))
        by = likely[0]
        others = [each for each in _likeliest_first(scene, party=not by.party) if each is not by]
        rows = _menus("Target", CheckAttack(reference(by)), "target", _options(scene, others), 1)
        return Reply(text=f"Whom does {quote(by.name)} attack?", rows=rows, replaces=bool(self.by))


def _likeliest_first(scene: Scene, *, party: bool) -> list[Creature]:
    """Those who are still in the fight, and on that side."""
    return sorted(in_order(scene), key=lambda each: (not can_act(scene, each), each.party != party))


def _options(scene: Scene, creatures: list[Creature]) -> list[tuple[str, str]]:
    if not creatures:
        raise Refusal("There is nobody to choose. The GM adds creatures with `/combatant add`.")
    return [(" · ".join(filter(None, [each.name, hp_words(scene, each)])), reference(each)) for each in creatures]


def _menus(label: str, intent: Intent, fills: str, options: list[tuple[str, str]], most: int) -> list[Row]:
    pages = [options[n : n + _PAGE] for n in range(0, len(options), _PAGE)]
    return [Menu(f"{label} (more)" if n else label, intent, fills, page, most) for n, page in enumerate(pages)]


@cache
def act_row() -> list[Button]:
    acts: tuple[Act, ...] = ("attack", "damage", "heal", "condition")
    return [Button(act.title(), Pick(act)) for act in acts]


@dataclass(frozen=True)
class HealForm(Query):
    target: str = ""

    def show(self, scene: Scene, asker: Asker) -> Reply:
        inputs = [Input("amount", "Healing", "5, or 2d4+2", required=True)]
        return Reply(form=Form(f"Heal {_names(scene, self.target)}", Heal(self.target), inputs))


@dataclass(frozen=True)
class ConditionForm(Query):
    target: str = ""

    def show(self, scene: Scene, asker: Asker) -> Reply:
        game, words = scene.game, scene.game.words
        inputs = [
            Input("name", "Condition", ", ".join(each.name for each in game.offered[:4]), required=True),
            Input("value", "Value, if it takes one", "2, or 1d4"),
            Input("type", "Type, if it takes one", ", ".join(game.damage_words[:3])),
            Input("duration", "Duration, if not the usual", "3 rounds, end of next turn, save ends"),
            Input("test", f"Repeat {words.test}", f"{next(iter(scene.traits), game.file.tests.save)} 13"),
        ]
        return Reply(form=Form(f"Condition on {_names(scene, self.target)}", AddCondition(self.target, ""), inputs))


@dataclass(frozen=True)
class AddTestForm(Query):
    target: str
    name: str

    def show(self, scene: Scene, asker: Asker) -> Reply:
        words = scene.game.words
        inputs = [Input("test", words.trait.title(), ", ".join(scene.traits)), Input("tg", words.tg, "13")]
        return Reply(form=Form(f"Repeat {words.test}: {self.name}", EditCondition(self.target, self.name), inputs))


@dataclass(frozen=True)
class JoinForm(Query):
    def show(self, scene: Scene, asker: Asker) -> Reply:
        mine = scene.owned_by(asker.user)
        example = " ".join(f"{key}=4" for key, stat in list(scene.game.file.stats.items())[:3] if stat.kind == "number")
        inputs = [
            Input("name", "Your character's name", value=mine[0].name if mine else "", required=True),
            Input("hp", "Maximum HP", "Leave empty to keep it" if mine else "20"),
            Input("initiative", "Initiative", "15, or 1d20+3; leave empty to roll later"),
            Input("stats", "Stats (optional)", example),
        ]
        return Reply(form=Form("Join the encounter", Join(), inputs))
