"""/check attack, and the buttons that carry an attack on from there."""

from dataclasses import replace

from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.text import listed, quote
from engine.commands.check.cases import check_card, roll_each_case
from engine.commands.common.change import Change, require_owner
from engine.commands.common.fitness import unfit
from engine.commands.common.query import Query
from engine.commands.hp import DamageForm
from engine.derived.checks import Check, attack_check, attack_on
from engine.derived.modifiers import Part, gather, stacked
from engine.derived.view import TableView
from engine.reading.targets import find_one, one, own, reference
from engine.replies.reply import Button, Reply, Row
from engine.rules.draft import Draft
from engine.rules.triggers import fire
from engine.state.creature import Creature
from engine.wording.totals import damage_lines, stat_text, why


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


def outcome_row(by: Creature, target: Creature, melee: bool | None, *, checked: bool) -> list[Button]:
    hit = DamageForm(target=reference(target), by=reference(by), melee=melee, checked=checked)
    return [
        Button("Hit", hit, "good"),
        Button("Critical", replace(hit, critical=True), "good"),
        Button("Miss", Miss(by=reference(by), target=reference(target), checked=checked), "bad"),
    ]


class CheckAttack(Query):
    by: str = ""
    melee: bool | None = None
    bonus: int = 0
    target: str = ""

    public = True

    def involves(self, view: TableView, asker: Asker) -> list[Creature]:
        target = find_one(view, self.target, asker.user)
        if self.by:
            return [find_one(view, self.by, asker.user), target]
        likely = [each for each in own(view, asker.user) if each is not target]
        if len(likely) != 1:
            raise Refusal("I can't tell who attacks. Name them with `by`.")
        return [likely[0], target]

    def show(self, view: TableView, asker: Asker) -> Reply:
        by, target = self.involves(view, asker)
        how = {None: "", True: " in melee", False: " at range"}[self.melee]
        title = f"🎯 {quote(by.name)}{'' if self.by else ' (assumed)'} attacks {quote(target.name)}{how}"
        check = attack_check(view, by, target, self.melee, self.bonus)
        if bars := forbidding(check):
            return Reply([check_card(title, Check(view, bars), named=True)])
        keys = [key for key, stat in view.game.file.stats.items() if stat.defense]
        defenses = gather(view, target, keys, attack_on(by, self.melee))
        more = {
            f"{quote(target.name)}'s defenses": _defenses(view, target, keys, defenses),
            "On a hit": [
                *self._damage(view, by, "damage_dealt", target),
                *self._damage(view, target, "damage_taken", by),
            ],
        }
        card = check_card(title, check, named=True, more=more)
        card.text = f"{unfit(view, by)}\n{card.text}".lstrip()
        return Reply([card], self._rows(view, by, target, [*check.parts, *defenses]))

    def _damage(self, view: TableView, creature: Creature, key: str, other: Creature) -> list[str]:
        parts = gather(view, creature, [key], attack_on(other, self.melee))
        return [f"• {quote(creature.name)}: {line}" for line in damage_lines(key, parts)]

    def _rows(self, view: TableView, by: Creature, target: Creature, parts: list[Part]) -> list[Row]:
        rows: list[Row] = []
        if any(doubt.key == "melee" for part in parts for doubt in part.doubts):
            melee = CheckAttack(by=reference(by), melee=True, bonus=self.bonus, target=reference(target))
            rows.append([Button("Melee", melee), Button("Ranged", replace(melee, melee=False))])
        row = outcome_row(by, target, self.melee, checked=False)
        if view.game.file.tests.attack_dice:
            roll = RollAttack(by=reference(by), target=reference(target), melee=self.melee, bonus=self.bonus)
            row.insert(0, Button("Roll", roll, "main"))
        return [*rows, row]


def forbidding(check: Check) -> list[Part]:
    """The parts that rule an attack out, whatever the unknown facts are."""
    return [part for part in check.parts if part.modifier.result == "forbid" and not part.doubts]


class RollAttack(Change):
    by: str
    target: str
    melee: bool | None = None
    bonus: int = 0

    once = True

    def apply(self, draft: Draft) -> None:
        by, target = one(draft, self.by), one(draft, self.target)
        require_owner(draft, by, "roll for")
        seen, true = (attack_check(view, by, target, self.melee, self.bonus) for view in (draft.public, draft))
        if bars := forbidding(seen):
            why = listed(dict.fromkeys(part.name for part in bars))
            raise Refusal(f"{quote(by.name)} cannot target {quote(target.name)} now ({why}). Check another target.")
        draft.title, draft.attack = "Attack", (by.id, target.id, self.melee)
        with draft.about(target):
            if warning := unfit(draft, by):
                draft.say(None, warning)
            roll_each_case(
                draft, by, f"attack on {draft.name(target)}", draft.game.file.tests.attack_dice, [seen, true]
            )
        fire(draft, by, "attacks", attack_on(target, self.melee))


class Miss(Change):
    by: str
    target: str
    checked: bool = False  # the attack was rolled, and has already used up what it would

    once = True

    def apply(self, draft: Draft) -> None:
        by, target = one(draft, self.by), one(draft, self.target)
        require_owner(draft, by, "attack with")
        draft.title = "Miss"
        draft.say(by, f"misses {draft.name(target)}", about=target)
        fire(draft, by, "misses", attack_on(target, None))
        if not self.checked:
            fire(draft, by, "attacks", attack_on(target, None))
