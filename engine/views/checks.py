"""The answer to "what am I rolling at?", and the buttons that carry an attack on from there."""

from dataclasses import dataclass
from typing import Literal

from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.text import quote, ranged, shorten
from engine.changes.checks import Miss, RollAttack, RollTest
from engine.changes.hp import Damage
from engine.changes.reading import read_test
from engine.changes.targets import find_many, find_one, own, reference
from engine.rules.modifiers import Part, gather
from engine.rules.rolls import Check, attack_check, attack_on, change, summary, trait_check
from engine.rules.scene import Scene
from engine.rules.totals import damage_lines, stat_line
from engine.rules.wording import name_test
from engine.state.creature import Creature, Test
from engine.views.query import Query
from engine.views.reply import Button, Card, Form, Input, Reply, Row


def _answer(scene: Scene, check: Check, most: int = 2) -> str:
    """The net roll, for each way that the open facts could fall."""
    ways = check.ways(check.usual, most)
    outcomes = {words: summary(scene, check.net(way)) for words, way in ways}
    if len(set(outcomes.values())) == 1:
        return f"### {next(iter(outcomes.values()))}"
    return "\n".join(f"{words[0].upper()}{words[1:]}: **{outcome}**" for words, outcome in outcomes.items())


def _reasons(check: Check, *, named: bool) -> list[tuple[str, str]]:
    def line(part: Part) -> str:
        whose = f"{quote(part.scope.creature.name)}'s " * named
        return f"• {whose}{part.name}: **{change(part)}**{part.proviso}"

    lines = [f"• {quote(name)}: **{number:+}**".replace("-", "−") for name, number in check.numbers]
    return [("Why", "\n".join(dict.fromkeys([*lines, *map(line, check.parts)])) or "No condition bears on it.")]


def _defenses(scene: Scene, by: Creature, target: Creature, melee: bool | None) -> list[str]:
    keys = [key for key, stat in scene.game.file.stats.items() if stat.defense]
    groups: dict[tuple[str, str], list[Part]] = {}
    for part in gather(scene, target, keys, attack_on(by, melee)):
        for key in (key for key in part.modifier.stat if key in keys):
            groups.setdefault((key, part.proviso), []).append(part)
    return [
        stat_line(scene, target, key, parts, groups.get((key, ""), []) if proviso else [], proviso)
        for (key, proviso), parts in groups.items()
    ]


def outcome_row(by: Creature, target: Creature, melee: bool | None, *, checked: bool) -> list[Button]:
    names = reference(by), reference(target)
    return [
        Button("Hit", DamageForm(names[1], names[0], melee, None, checked), "good"),
        Button("Critical", DamageForm(names[1], names[0], melee, True, checked), "good"),
        Button("Miss", Miss(*names, checked), "bad"),
    ]


@dataclass(frozen=True)
class CheckAttack(Query):
    by: str = ""
    melee: bool | None = None
    bonus: int = 0
    target: str = ""

    public = True

    def involves(self, scene: Scene, asker: Asker) -> list[Creature]:
        target = find_one(scene, self.target, asker.user)
        likely = [find_one(scene, self.by, asker.user)] if self.by else own(scene, asker.user)
        if len(likely := [each for each in likely if self.by or each is not target]) != 1:
            raise Refusal("Say who attacks, with `by`.")
        return [likely[0], target]

    def show(self, scene: Scene, asker: Asker) -> Reply:
        by, target = self.involves(scene, asker)
        check = attack_check(scene, by, target, self.melee, self.bonus)
        fields = _reasons(check, named=True)
        if defenses := _defenses(scene, by, target, self.melee):
            fields.append((f"{quote(target.name)}'s defenses", "\n".join(defenses)))
        damage = [
            f"{quote(creature.name)}: {line}"
            for creature, other, key in ((by, target, "damage_dealt"), (target, by, "damage_taken"))
            for line in damage_lines(key, gather(scene, creature, [key], attack_on(other, self.melee)))
        ]
        if damage:
            fields.append(("On a hit", "\n".join(damage)))
        how = {None: "", True: " in melee", False: " at range"}[self.melee]
        title = f"🎯 {quote(by.name)}{' (assumed)' * (not self.by)} attacks {quote(target.name)}{how}"
        names, row = (reference(by), reference(target)), outcome_row(by, target, self.melee, checked=False)
        if scene.game.file.tests.attack_dice:
            row.insert(0, Button("Roll", RollAttack(*names, self.melee, self.bonus), "main"))
        rows: list[Row] = [row]
        if self.melee is None and any(doubt.key == "melee" for part in check.parts for doubt in part.doubts):
            ranges = (("Melee", True), ("Ranged", False))
            rows.append([Button(label, CheckAttack(names[0], melee, self.bonus, names[1])) for label, melee in ranges])
        return Reply([Card(title, _answer(scene, check), fields, "info")], rows)


@dataclass(frozen=True)
class CheckTest(Query):
    target: str
    trait: str = ""
    tg: int | None = None
    bonus: int = 0
    against: str = ""

    public = True

    def involves(self, scene: Scene, asker: Asker) -> list[Creature]:
        return find_many(scene, self.target, asker.user) + (find_many(scene, self.against) if self.against else [])

    def show(self, scene: Scene, asker: Asker) -> Reply:
        creatures = find_many(scene, self.target, asker.user)
        against = find_one(scene, self.against, asker.user) if self.against else None
        test = read_test(scene, self.trait, self.tg) or Test()
        alike: dict[tuple[str, tuple[tuple[str, str], ...]], list[str]] = {}
        for creature in creatures:
            check = trait_check(scene, creature, test.trait or None, self.bonus, against)
            alike.setdefault((_answer(scene, check), (*_reasons(check, named=bool(against)),)), []).append(
                creature.name
            )
        cards = [
            Card(f"🎲 {shorten(quote(ranged(names)), 150)}: {name_test(scene, test)}", answer, [*reasons], "info")
            for (answer, reasons), names in alike.items()
        ]
        roll = RollTest(reference(*creatures), test.trait, test.tg, self.bonus, reference(against) if against else "")
        return Reply(cards, [[Button("Roll", roll, "main")]] if scene.test_dice else [])


@dataclass(frozen=True)
class DamageForm(Query):
    target: str = ""
    by: str = ""
    melee: bool | None = None
    critical: bool | None = None
    checked: bool = False

    def show(self, scene: Scene, asker: Asker) -> Reply:
        victims = find_many(scene, self.target)
        by = find_one(scene, self.by) if self.by else None
        mine = by and (scene.secrets or by.player == asker.user)
        amount, types = scene.table.blows.get(by.id, ("", "")) if by and mine else ("", "")
        ranges: dict[bool | None, Literal["", "melee", "ranged"]] = {None: "", True: "melee", False: "ranged"}
        damage = Damage(self.target, self.by, ranges[self.melee], self.critical, self.checked)
        lead = "Critical: " * bool(self.critical) + (f"{shorten(by.name, 14)} → " if by else "Damage to ")
        title = lead + ranged([each.name for each in victims])
        inputs = [
            Input("amount", "Damage", "7, or 2d6+3", amount, required=True),
            Input("type", "Damage type", ", ".join(scene.game.damage_words[:4]), types),
        ]
        return Reply(form=Form(title, damage, inputs))
