"""The pickers and forms behind a turn's buttons, so that nobody has to type a name."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from engine.base.errors import Refusal
from engine.base.intent import Asker, Intent
from engine.base.text import quote, ranged
from engine.changes.adding import AddCondition
from engine.changes.combatants import Join
from engine.changes.correcting import EditCondition
from engine.changes.hp import Heal
from engine.changes.targets import find_many, own, reference
from engine.rules.order import in_order
from engine.rules.scene import Scene
from engine.rules.triggers import can_act
from engine.views.cards import hp_words
from engine.views.checks import CheckAttack, DamageForm
from engine.views.query import Query
from engine.views.reply import Button, Form, Input, Menu, Reply, Row

Act = Literal["attack", "damage", "heal", "condition"]


def _names(scene: Scene, target: str) -> str:
    return ranged([creature.name for creature in find_many(scene, target)])


@dataclass(frozen=True)
class Pick(Query):
    act: Act
    by: int = 0

    def show(self, scene: Scene, asker: Asker) -> Reply:
        if not scene.secrets and not scene.owned_by(asker.user):
            raise Refusal("You have no character at this table, so you can only look. Join with `/join name:…`.")
        likely = [each for each in own(scene, asker.user) if self.by in (0, each.id)]
        if self.act == "attack" and len(likely) != 1:
            likely = likely or in_order(scene) if scene.secrets else likely or scene.owned_by(asker.user)
            if not (likely := [each for each in likely if self.by in (0, each.id)]):
                raise Refusal("Say who attacks with `/check attack by:…`.")
            if likely[1:]:
                options = [(each.name, str(each.id)) for each in likely]
                return Reply(text="Who attacks?", rows=_menus("Attacker", Pick("attack"), "by", options, 1))
        by = likely[0] if len(likely) == 1 else None
        friendly = by.party if by else not scene.secrets
        # The likeliest targets come first.
        creatures = sorted(
            (each for each in in_order(scene) if each is not by or self.act != "attack"),
            key=lambda each: (not can_act(scene, each), (each.party == friendly) != (self.act == "heal")),
        )
        if self.act in ("damage", "heal"):
            creatures = [each for each in creatures if each.max_hp is not None]
        if not creatures:
            raise Refusal("There is nobody to choose.")
        intents: dict[Act, Intent] = {
            "attack": CheckAttack(reference(by) if by else ""),
            "damage": DamageForm(),
            "heal": HealForm(),
            "condition": ConditionForm(),
        }
        options = [(f"{each.name} · {hp_words(scene, each)}".rstrip(" ·"), reference(each)) for each in creatures]
        text = (
            f"Whom does {quote(by.name)} attack?" if by and self.act == "attack" else f"{self.act.title()}: for whom?"
        )
        rows = _menus("Target", intents[self.act], "target", options, 1 if self.act == "attack" else 25)
        return Reply(text=text, rows=rows, replaces=bool(self.by))


def _menus(label: str, intent: Intent, fills: str, options: list[tuple[str, str]], most: int) -> list[Row]:
    pages = [options[n : n + 25] for n in range(0, len(options), 25)]
    return [Menu(f"{label}{' (more)' * bool(n)}", intent, fills, page, most) for n, page in enumerate(pages)]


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
            Input("name", "Condition", ", ".join(each.name for each in game.offered[3:30:8]), required=True),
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
