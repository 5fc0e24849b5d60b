"""/check attack. Its buttons make the attack."""

from dataclasses import replace

from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.text import quote
from engine.commands.attack.choosing import attack_of, attackers
from engine.commands.attack.forms import HitForm, token_for
from engine.commands.attack.make import MakeAttack
from engine.commands.check.cases import check_card
from engine.commands.common.change import Change
from engine.commands.common.fitness import unfit
from engine.commands.common.query import Query
from engine.derived.aim import Aim, attack_named, occasion_of_attack
from engine.derived.checks import Check
from engine.derived.modifiers import Part, gather, stacked
from engine.derived.view import TableView
from engine.reading.targets import find_many, reference
from engine.replies.reply import Button, Card, Reply, Row, in_rows
from engine.rules.draft import Draft
from engine.state.creature import Attack, Creature
from engine.state.fields import MOST_CREATURES
from engine.state.volley import Edge, Swing, Verdict
from engine.wording.attacks import aim_reasons
from engine.wording.rolls import summary
from engine.wording.totals import damage_lines, stat_text, why

_HITS: tuple[Verdict, ...] = ("hit", "critical")


def _defenses(view: TableView, target: Creature, keys: list[str], parts: list[Part]) -> list[str]:
    """Each changed defense in all, first as it surely is and then under each proviso."""
    alike: dict[str, list[str]] = {}
    for proviso in dict.fromkeys(["", *(part.proviso for part in parts)]):
        for key in keys:
            sure = [part for part in parts if key in part.modifier.stat and not part.proviso]
            both = [part for part in parts if key in part.modifier.stat and part.proviso in ("", proviso)]
            text = stat_text(view, target, key, both) if both else ""
            if text and not (proviso and sure and text == stat_text(view, target, key, sure)):
                alike.setdefault(proviso + why(stacked(both)), []).append(text)
    return [f"**{' · '.join(texts)}**{reasons}" for reasons, texts in alike.items()]


class CheckAttack(Query):
    by: str = ""
    melee: bool | None = None
    bonus: int = 0
    target: str = ""
    using: str = ""
    edge: Edge = ""

    public = True

    def _sides(self, view: TableView, asker: Asker) -> tuple[list[Creature], list[Creature]]:
        victims, found = find_many(view, self.target, asker.user), attackers(view, asker.user, self.by, self.using)
        if not self.by:
            found = [each for each in found if [each] != victims]
            if len(found) != 1:
                raise Refusal("I can't tell who attacks. Name them with `by`.")
        return found, victims

    def involves(self, view: TableView, asker: Asker) -> list[Creature]:
        return [each for side in self._sides(view, asker) for each in side]

    def show(self, view: TableView, asker: Asker) -> Reply:
        found, victims = self._sides(view, asker)
        aims = [self._aim(view, by, target) for by in found for target in victims if victims == [by] or by != target]
        card = self._card(view, aims[0]) if len(aims) == 1 else _list(view, aims[:MOST_CREATURES])
        if all(each.bars for each in aims):
            return Reply([card])
        make = MakeAttack(target=reference(*victims), using=self.using, by=reference(*found), token=token_for(asker))
        return Reply([card], self._rows(view, replace(make, melee=self.melee), aims))

    def _aim(self, view: TableView, by: Creature, target: Creature) -> Aim:
        attack = attack_of(view, by, self.using) or Attack()
        attack = replace(attack, melee=attack.melee if self.melee is None else self.melee)
        if attack_named(by, attack.name) and not attack.is_test:
            attack = replace(attack, bonus=attack.bonus if view.exact(by) else 0)
        return Aim.of(view, Swing(0, by.id, target.id, attack, bonus=self.bonus, edge=self.edge))

    def _card(self, view: TableView, aim: Aim) -> Card:
        attack, by, target = (
            aim.swing.attack,
            view.table.creatures[aim.swing.by],
            view.table.creatures[aim.swing.target],
        )
        how = {None: "", True: " in melee", False: " at range"}[self.melee]
        how += f" with {quote(attack.name)}" if attack.name else ""
        how += "" if view.exact(by) or not attack_named(by, attack.name) else ", before its own bonus"
        title = f"🎯 {quote(by.name)}{'' if self.by else ' (assumed)'} attacks {quote(target.name)}{how}"
        if aim.bars:
            return check_card(title, Check(view, aim.bars), named=True)
        occasion = occasion_of_attack(view.game, attack)
        keys = [key for key, stat in view.game.file.stats.items() if stat.defense]
        guards = gather(view, target, keys, replace(occasion, other=by))
        more = {
            f"{quote(target.name)}'s defenses": _defenses(view, target, keys, guards),
            "On a hit": [
                f"• {quote(creature.name)}: {line}"
                for creature, key, other in ((by, "damage_dealt", target), (target, "damage_taken", by))
                for line in damage_lines(key, gather(view, creature, [key], replace(occasion, other=other)))
            ],
        }
        card = check_card(title, aim.check, named=True, more=more, most=2)
        card.text = f"{unfit(view, by)}\n{card.text}".lstrip()
        return card

    def _rows(self, view: TableView, make: MakeAttack, aims: list[Aim]) -> list[Row]:
        rows, by, attack = list[Row](), view.table.creatures[aims[0].swing.by], aims[0].swing.attack
        parts = (part for aim in aims for part in (*aim.check.parts, *aim.guards))
        if any(doubt.key == "melee" for part in parts for doubt in part.doubts):
            melee = replace(self, by=make.by, target=make.target, melee=True, shared=False)
            rows.append([Button("Melee", melee), Button("Ranged", replace(melee, melee=False))])
        rolled = replace(make, bonus=self.bonus, edge=self.edge)
        if by.attacks[1:] and not self.using:
            return [
                *rows,
                *in_rows([Button(each.name, replace(rolled, using=each.name), "main") for each in by.attacks]),
            ]
        if attack.is_test:
            return [[Button(attack.name or "Attack", make, "main")]]
        hit: MakeAttack | HitForm = make
        if not (attack.damage or attack.condition):
            hit = HitForm(by=make.by, target=make.target, token=make.token, melee=self.melee, using=self.using)
        row = [Button("Roll", rolled, "main")] if view.game.file.tests.attack_dice else []
        row += [Button(word.title(), replace(hit, verdict=word), "good") for word in _HITS]
        return [*rows, [*row, Button("Miss", replace(make, verdict="miss"), "bad")]]


def _list(view: TableView, aims: list[Aim]) -> Card:
    lines = []
    for aim in aims:
        way, by, target = aim.ways[0], view.table.creatures[aim.swing.by], view.table.creatures[aim.swing.target]
        unsure = [doubt.words(way[doubt.key]) for doubt in aim.doubts]
        text = " ".join([f"**{summary(view, aim.check.net(way))}**", *unsure])
        lines.append(
            " · ".join(filter(None, [f"{quote(by.name)} → {quote(target.name)}: {text}", aim_reasons(aim, way)]))
        )
    return Card("🎯 Attacks", "\n".join(lines), tone="info")


class RollAttack(Change):
    """The Roll button that 0.1.0 posted."""

    by: str
    target: str
    melee: bool | None = None
    bonus: int = 0

    once = True

    def apply(self, draft: Draft) -> None:
        MakeAttack(target=self.target, by=self.by, melee=self.melee, bonus=self.bonus).apply(draft)


class Miss(Change):
    """The Miss button that 0.1.0 posted."""

    by: str
    target: str
    checked: bool = False

    once = True

    def apply(self, draft: Draft) -> None:
        MakeAttack(target=self.target, by=self.by, verdict="miss").apply(draft)
