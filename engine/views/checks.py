"""The answer to "what am I rolling at?", and the buttons that carry an attack on from there."""

from dataclasses import dataclass, replace
from typing import Literal

from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.text import quote, ranged, shorten, signed
from engine.changes.change import require_player
from engine.changes.fitness import living, unfit
from engine.changes.hp import Damage
from engine.changes.reading import read_test
from engine.changes.rolling import Miss, RollAttack, RollTest, cases, forbidding
from engine.changes.targets import find_many, find_one, own, reference
from engine.rules.modifiers import Part, counting, gather, stacked
from engine.rules.rolls import Check, attack_check, attack_on, change, summary, trait_check
from engine.rules.scene import Scene
from engine.rules.scope import Occasion
from engine.rules.totals import damage_lines, stat_text, why
from engine.rules.wording import name_test
from engine.state.creature import Creature, Test
from engine.views.query import Query
from engine.views.reply import Button, Card, Form, Input, Reply, Row, in_rows

_MOST_AIMS = 4  # creatures that one Test is also shown against


def _card(title: str, check: Check, *, named: bool, more: dict[str, list[str]] | None = None) -> Card:
    """The net roll in each case, then its reasons. `named` says whose condition each reason is."""
    answers = []
    for words, way in cases(check).items():
        total = summary(check.scene, check.net(way))
        answers.append(f"{words[0].upper()}{words[1:]}: **{total}**" if words else f"### {total}")
    reasons, notes = [f"• {quote(name)}: **{signed(number)}**" for name, number in check.numbers], []
    for part in counting(check.parts):
        name = f"{quote(part.scope.creature.name)}'s {part.name}" if named else part.name
        if part.modifier.only_notes:
            notes.append(f"• {name}: {change(part)}{part.proviso}")
        else:
            reasons.append(f"• {name}: **{change(part)}**{part.proviso}")
    fields = {"Why": reasons or ["No condition changes the roll."], **(more or {}), "Remember": notes}
    shown = [(name, "\n".join(dict.fromkeys(lines))) for name, lines in fields.items() if lines]
    return Card(title, "\n".join(answers), shown, "info")


def _defenses(scene: Scene, target: Creature, keys: list[str], parts: list[Part]) -> list[str]:
    """Each changed defense in all, first as it surely is and then under each proviso."""
    alike: dict[str, list[str]] = {}
    for proviso in dict.fromkeys(["", *(part.proviso for part in parts)]):
        for key in keys:
            sure = [part for part in parts if key in part.modifier.stat and not part.proviso]
            both = [part for part in parts if key in part.modifier.stat and part.proviso in ("", proviso)]
            text = stat_text(scene, target, key, both) if both else ""
            if text and not (proviso and sure and text == stat_text(scene, target, key, sure)):
                alike.setdefault(proviso + why(stacked(both)), []).append(text)
    return [f"**{' · '.join(texts)}**{reasons}" for reasons, texts in alike.items()]


def outcome_row(by: Creature, target: Creature, melee: bool | None, *, checked: bool) -> list[Button]:
    hit = DamageForm(reference(target), reference(by), melee, checked=checked)
    return [
        Button("Hit", hit, "good"),
        Button("Critical", replace(hit, critical=True), "good"),
        Button("Miss", Miss(reference(by), reference(target), checked), "bad"),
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
        if self.by:
            return [find_one(scene, self.by, asker.user), target]
        likely = [each for each in own(scene, asker.user) if each is not target]
        if len(likely) != 1:
            raise Refusal("I can't tell who attacks. Name them with `by`.")
        return [likely[0], target]

    def show(self, scene: Scene, asker: Asker) -> Reply:
        by, target = self.involves(scene, asker)
        how = {None: "", True: " in melee", False: " at range"}[self.melee]
        title = f"🎯 {quote(by.name)}{'' if self.by else ' (assumed)'} attacks {quote(target.name)}{how}"
        check = attack_check(scene, by, target, self.melee, self.bonus)
        if bars := forbidding(check):
            return Reply([_card(title, Check(scene, bars), named=True)])
        keys = [key for key, stat in scene.game.file.stats.items() if stat.defense]
        defenses = gather(scene, target, keys, attack_on(by, self.melee))
        more = {
            f"{quote(target.name)}'s defenses": _defenses(scene, target, keys, defenses),
            "On a hit": [
                *self._damage(scene, by, "damage_dealt", target),
                *self._damage(scene, target, "damage_taken", by),
            ],
        }
        card = _card(title, check, named=True, more=more)
        card.text = f"{unfit(scene, by)}\n{card.text}".lstrip()
        return Reply([card], self._rows(scene, by, target, [*check.parts, *defenses]))

    def _damage(self, scene: Scene, creature: Creature, key: str, other: Creature) -> list[str]:
        parts = gather(scene, creature, [key], attack_on(other, self.melee))
        return [f"• {quote(creature.name)}: {line}" for line in damage_lines(key, parts)]

    def _rows(self, scene: Scene, by: Creature, target: Creature, parts: list[Part]) -> list[Row]:
        rows: list[Row] = []
        if any(doubt.key == "melee" for part in parts for doubt in part.doubts):
            melee = CheckAttack(reference(by), True, self.bonus, reference(target))
            rows.append([Button("Melee", melee), Button("Ranged", replace(melee, melee=False))])
        row = outcome_row(by, target, self.melee, checked=False)
        if scene.game.file.tests.attack_dice:
            row.insert(0, Button("Roll", RollAttack(reference(by), reference(target), self.melee, self.bonus), "main"))
        return [*rows, row]


@dataclass(frozen=True)
class CheckTest(Query):
    target: str
    trait: str = ""
    tg: int | None = None
    bonus: int = 0
    against: str = ""

    public = True

    def involves(self, scene: Scene, asker: Asker) -> list[Creature]:
        against = [find_one(scene, self.against, asker.user)] if self.against else []
        return find_many(scene, self.target, asker.user) + against

    def show(self, scene: Scene, asker: Asker) -> Reply:
        creatures = living(scene, find_many(scene, self.target, asker.user))
        against = find_one(scene, self.against, asker.user) if self.against else None
        test = read_test(scene, self.trait, self.tg) or Test()
        roll = RollTest("", test.trait, test.tg, self.bonus, reference(against) if against else "")
        cards, buttons = self._cards(scene, creatures, test, against), _roll_buttons(roll, creatures)
        if len(creatures) == 1 and not against:
            for other in _swayed(scene, creatures[0], test)[:_MOST_AIMS]:
                aimed = replace(roll, target=reference(*creatures), against=reference(other))
                cards += self._cards(scene, creatures, test, other)
                buttons.append(Button(f"Roll against {other.name}", aimed))
        return Reply(cards, in_rows(buttons) if scene.test_dice else [])

    def _cards(self, scene: Scene, creatures: list[Creature], test: Test, against: Creature | None) -> list[Card]:
        """Those who roll alike share a card."""
        alike: dict[str, tuple[Card, list[str]]] = {}
        for creature in creatures:
            card = _card("", trait_check(scene, creature, test.trait or None, self.bonus, against), named=bool(against))
            alike.setdefault(repr(card), (card, []))[1].append(creature.name)
        what = name_test(scene, test) + (f" against {quote(against.name)}" if against else "")
        return [
            replace(card, title=f"🎲 {shorten(quote(ranged(names)), 120)}: {what}") for card, names in alike.values()
        ]


def _swayed(scene: Scene, creature: Creature, test: Test) -> list[Creature]:
    """Those whose conditions would change the Test if it were aimed at them."""
    occasion = Occasion(trait=test.trait or None, other=creature)
    return [other for other in scene.creatures if other is not creature and gather(scene, other, ["opposed"], occasion)]


def _roll_buttons(roll: RollTest, creatures: list[Creature]) -> list[Button]:
    """A button works once, so each owner has their own."""
    owners: dict[int, list[Creature]] = {}
    for creature in creatures:
        owners.setdefault(creature.player, []).append(creature)
    return [
        Button(
            f"Roll for {ranged([each.name for each in owned])}" if len(owners) > 1 else "Roll",
            replace(roll, target=reference(*owned)),
            "main",
        )
        for owned in owners.values()
    ]


@dataclass(frozen=True)
class DamageForm(Query):
    target: str = ""
    by: str = ""
    melee: bool | None = None
    critical: bool | None = None
    checked: bool = False

    def show(self, scene: Scene, asker: Asker) -> Reply:
        require_player(scene, asker.user)
        names = ranged([each.name for each in find_many(scene, self.target)])
        title, amount, types = f"Damage to {names}", "", ""
        if self.by:
            by = find_one(scene, self.by)
            title = f"{'Critical: ' if self.critical else ''}{shorten(by.name, 14)} → {names}"
            if scene.secrets or by.player == asker.user:
                amount, types = scene.table.blows.get(by.id, ("", ""))
        ranges: dict[bool | None, Literal["", "melee", "ranged"]] = {None: "", True: "melee", False: "ranged"}
        damage = Damage(self.target, self.by, ranges[self.melee], self.critical, self.checked)
        inputs = [
            Input("amount", "Damage", "7, or 2d6+3", amount, required=True),
            Input("type", "Damage type", ", ".join(scene.game.damage_words[:4]), types),
        ]
        return Reply(form=Form(title, damage, inputs))
