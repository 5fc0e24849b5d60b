"""/status, /party, /encounter show, /gm, the settings, and the pinned tracker."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.text import quote, shorten
from engine.changes.change import require_gm
from engine.changes.encounters import RollInitiative
from engine.changes.roster import Switch, reserves
from engine.changes.stats import shown_stats
from engine.changes.tables import Pause, describe_settings
from engine.changes.targets import find_many, own, reference
from engine.changes.turns import EndTurn, StartTurns
from engine.changes.ways_out import Use, WayOut, buttons
from engine.rules.scene import Scene
from engine.rules.wording import card_lines, describe
from engine.state.creature import Creature
from engine.views.cards import card, cards, lines, order_card
from engine.views.forms import JoinForm
from engine.views.prompts import GmPrompts, waiting
from engine.views.query import Query
from engine.views.reply import Button, Card, Menu, Reply, Row, in_rows


def ways_out(scene: Scene, creatures: Sequence[Creature], extra: Sequence[Button] = ()) -> list[Row]:
    """The buttons and menus of their conditions. A horde's are on each member's /status."""
    found: list[Button] = []
    menus: dict[str, tuple[Use, dict[str, str]]] = {}
    for creature in creatures if len(creatures) <= 3 else ():
        whose = f"{shorten(creature.name, 14)}: " * (len(creatures) > 1)
        for way in buttons(scene, creature):
            bearer, active, trigger = way.bearer, way.active, way.trigger
            use = Use(bearer.id, active.condition.key, secret=active.secret)
            label = whose + trigger.label + (f" {bearer.name}" if bearer is not creature else "")
            if trigger.menu:
                menus.setdefault(whose + active.name, (use, {}))[1].setdefault(trigger.label, way.name)
            elif active.condition.stacking == "source" or all(button.label != label for button in found):
                found.append(Button(label + _whose_of_several(scene, way), replace(use, name=way.name)))
    rows = in_rows([*found, *extra])
    for name, (use, choices) in menus.items():
        rows.append(Menu(name, use, "name", [*choices.items()][:25]))
    return rows


def _whose_of_several(scene: Scene, way: WayOut) -> str:
    """Two grapples have two Escape buttons."""
    condition, source = way.active.condition, scene.table.creatures.get(way.active.lead.source)
    several = condition.stacking == "source" and scene.sheet(way.bearer).of(condition.key)[1:]
    return f": {source.name}" if several and source and way.user is way.bearer and not source.hidden else ""


def switch_menus(scene: Scene, creatures: Sequence[Creature]) -> list[Row]:
    """For those who are out of the fight, if someone could come in."""
    return [
        Menu(
            f"Switch {creature.name} for…",
            Switch(reference(creature)),
            "to",
            [(each.name, reference(each)) for each in bench[:25]],
        )
        for creature in creatures[:3]
        if creature.presence == "here" and scene.sheet(creature).out and (bench := reserves(scene, creature))
    ]


def turn_buttons(scene: Scene) -> list[Button]:
    encounter = scene.table.encounter
    if not encounter:
        return []
    if scene.table.paused:
        return [Button("Resume", Pause(paused=False), "main")]
    if encounter.acting:
        return [Button("End turn", EndTurn(encounter.turn), "main")]
    begin = Button("Go on" if encounter.begun else "Begin", StartTurns(scene.table.encounters), "main")
    roll = [Button("Roll initiative", RollInitiative(scene.table.encounters))] * bool(
        scene.game.file.initiative.dice and not encounter.begun
    )
    return [Button("Join", JoinForm(), "good"), *roll, begin]


@dataclass(frozen=True)
class Status(Query):
    target: str = ""

    def involves(self, scene: Scene, asker: Asker) -> list[Creature]:
        if self.target:
            return find_many(scene, self.target, asker.user)
        if found := scene.owned_by(asker.user) or own(scene, asker.user):
            return found
        raise Refusal("You have no character here. Name a `target`, or add yours with `/join`.")

    def show(self, scene: Scene, asker: Asker) -> Reply:
        creatures = self.involves(scene, asker)
        shown = [self._card(scene, each) for each in creatures] if len(creatures) <= 4 else cards(scene, creatures)
        ids = {creature.id for creature in creatures}
        prompts, rows = waiting(scene, [prompt for prompt in scene.prompts if prompt.creature in ids])
        share = (
            []
            if any(each.hidden for each in creatures)
            else Status(reference(*creatures), shared=self.shared).share_button()
        )
        return Reply([*shown, *prompts], [*rows, *ways_out(scene, creatures, share), *switch_menus(scene, creatures)])

    @staticmethod
    def _card(scene: Scene, creature: Creature) -> Card:
        shown = card(scene, creature, whole=True)
        if not any(name == "Conditions" for name, _ in shown.fields):
            shown.fields.insert(0, ("Conditions", "None"))
        facts = [f"Initiative {creature.initiative}"] * (creature.initiative is not None) + [creature.group]
        shown.footer = " · ".join(
            filter(None, [*facts, shown_stats(scene, creature) * (scene.secrets or not scene.banded(creature))])
        )
        return shown


@dataclass(frozen=True)
class Party(Query):
    def show(self, scene: Scene, asker: Asker) -> Reply:
        party = [creature for creature in scene.creatures if creature.party]
        text = "\n".join(line for each in party for line in _with_time_left(scene, each))
        return Reply(
            [Card("🛡️ The party", text or "Nobody yet. Players add theirs with `/join`.", tone="info")],
            in_rows(self.share_button()),
        )


def _with_time_left(scene: Scene, creature: Creature) -> list[str]:
    actives = scene.sheet(creature).conditions
    return [
        *lines(scene, [creature], conditions=False),
        *(f"╰ {line}" for line in card_lines(scene, creature, actives)),
    ]


@dataclass(frozen=True)
class ShowEncounter(Query):
    rechecks_tracker = True

    def show(self, scene: Scene, asker: Asker) -> Reply:
        return Reply([order_card(scene)], in_rows([*turn_buttons(scene), *self.share_button()]))


@dataclass(frozen=True)
class GmView(Query):
    def show(self, scene: Scene, asker: Asker) -> Reply:
        require_gm(scene, asker.user)
        secrets = [
            f"**{quote(creature.name)}**: {describe(scene, creature, active)}"
            for creature in scene.creatures
            for active in scene.sheet(creature).actives.values()
            if active.stored and (creature.hidden or any(effect.secret for effect in active.stored))
        ]
        shown = [order_card(scene), *[Card("🔒 Secrets", "\n".join(secrets), tone="secret")] * bool(secrets)]
        prompts, rows = waiting(scene, scene.prompts)
        if len(rows) > 4:
            rows = [[Button("Answer one by one", GmPrompts())], *rows[-1:]]
        return Reply([*shown, *prompts], [*rows, *in_rows(turn_buttons(scene))])


@dataclass(frozen=True)
class ShowSettings(Query):
    def show(self, scene: Scene, asker: Asker) -> Reply:
        gms = ", ".join(f"<@{gm}>" for gm in scene.table.gms) or "nobody"
        text = "\n".join([f"GM: {gms}", *(f"`{key}`: {value}" for key, value in describe_settings(scene).items())])
        return Reply(
            [Card("⚙️ Table settings", text, tone="info", footer="The GM changes one by giving it as an option.")]
        )


def tracker(scene: Scene) -> Reply:
    row = [*turn_buttons(scene), Button("My status", Status())]
    return Reply([order_card(scene.public)], [row], private=False).unveiled(gm=False)
