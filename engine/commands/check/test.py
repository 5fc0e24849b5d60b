"""/check test: what bears on a Test, rolling it, and calling for one that has consequences."""

from dataclasses import replace
from functools import partial

from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.text import capitalised, quote, ranged, shorten
from engine.commands.check.cases import check_card, roll_each_case
from engine.commands.common.change import Change, require_owner
from engine.commands.common.fitness import living
from engine.commands.common.query import Query
from engine.commands.condition.add import check_addable
from engine.derived.checks import trait_check, verdict, without_stats
from engine.derived.clocks import usual_span
from engine.derived.modifiers import gather
from engine.derived.scope import QUIET, Occasion
from engine.derived.secrecy import all_of, any_of
from engine.derived.traits import tested
from engine.derived.view import TableView
from engine.reading import conditions
from engine.reading.applications import Options, read_application
from engine.reading.damage import read_damage
from engine.reading.targets import doer, find_many, find_one, one, reference, targets
from engine.reading.traits import read_test, without_basic
from engine.replies.reply import Button, Card, Reply, in_rows
from engine.rules import damage, outcomes
from engine.rules.blows import Blow
from engine.rules.draft import Draft
from engine.rules.triggers import fire
from engine.state.creature import Application, Creature, Test
from engine.state.prompt import Consequence, Portion
from engine.wording.rolls import name_test

_MOST_AIMS = 4  # creatures that one Test is also shown against


class RollTest(Change):
    target: str
    trait: str = ""
    tg: int | None = None
    bonus: int = 0
    against: str = ""

    once = True

    def apply(self, draft: Draft) -> None:
        against = one(draft, self.against) if self.against else None
        draft.title, draft.subject = quote(capitalised(draft.game.words.test)), any_of(against)
        for creature in targets(draft, self.target):
            require_owner(draft, creature, "roll for")
            self._test(draft, draft[creature.id], against)
            fire(draft, draft[creature.id], "tested")

    def _test(self, draft: Draft, creature: Creature, against: Creature | None) -> None:
        views = (draft.view.for_audience_of(creature), draft)
        checks = [trait_check(view, creature, self.trait or None, self.bonus, against) for view in views]
        head = name_test(draft, Test(self.trait, self.tg)) + (f" against {draft.name(against)}" if against else "")
        roll_each_case(draft, creature, head, draft.test_dice, checks, partial(verdict, draft, tg=self.tg))


class CheckTest(Query):
    target: str
    trait: str = ""
    tg: int | None = None
    bonus: int = 0
    against: str = ""

    public = True

    def involves(self, view: TableView, asker: Asker) -> list[Creature]:
        against = [find_one(view, self.against, asker.user)] if self.against else []
        return find_many(view, self.target, asker.user) + against

    def show(self, view: TableView, asker: Asker) -> Reply:
        creatures = living(view, find_many(view, self.target, asker.user))
        against = find_one(view, self.against, asker.user) if self.against else None
        test = read_test(view, self.trait, self.tg, resists=False) or Test()
        roll = RollTest(
            target="", trait=test.trait, tg=test.tg, bonus=self.bonus, against=reference(against) if against else ""
        )
        cards, buttons = self._cards(view, asker, creatures, test, against), _roll_buttons(roll, creatures)
        if len(creatures) == 1 and not against:
            for other in _swayed(view, creatures[0], test)[:_MOST_AIMS]:
                aimed = replace(roll, target=reference(*creatures), against=reference(other))
                cards += self._cards(view, asker, creatures, test, other)
                buttons.append(Button(f"Roll against {other.name}", aimed))
        return Reply(cards, in_rows(buttons) if view.test_dice else [])

    def _cards(
        self, view: TableView, asker: Asker, creatures: list[Creature], test: Test, against: Creature | None
    ) -> list[Card]:
        """Those who roll alike share a card. Only the GM can put an enemy's own bonus on it."""
        alike: dict[str, tuple[Card, list[str]]] = {}
        for creature in creatures:
            whole = trait_check(view, creature, test.trait or None, self.bonus, against)
            check = whole if view.seen_by(asker.user).exact(creature) else without_stats(whole)
            card = check_card("", check, named=bool(against))
            if check is not whole:
                card.footer = "Their own bonus comes on top."
            alike.setdefault(repr(card), (card, []))[1].append(creature.name)
        what = name_test(view, test) + (f" against {quote(against.name)}" if against else "")
        return [
            replace(card, title=f"🎲 {shorten(quote(ranged(names)), 120)}: {what}") for card, names in alike.values()
        ]


def _swayed(view: TableView, creature: Creature, test: Test) -> list[Creature]:
    """Those whose conditions would change the Test if it were aimed at them."""
    trait, saving = tested(view, test.trait)
    occasion = Occasion(trait=trait or None, other=creature, saving=saving)
    return [other for other in view.creatures if other is not creature and gather(view, other, ["opposed"], occasion)]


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


class CallTest(Change):
    """Each target's owner is prompted, and a failure brings the damage and the condition."""

    target: str
    trait: str = ""
    tg: int | None = None
    bonus: int = 0
    damage: str = ""
    type: str = ""
    half: bool = False
    condition: str = ""
    value: str = ""
    duration: str = ""
    source: str = ""
    against: str = ""
    concentration: bool = False

    def apply(self, draft: Draft) -> None:
        self._check_options()
        victims = living(draft, targets(draft, self.target))
        test = read_test(draft, self.trait, self.tg) or Test()
        draft.title, draft.subject = f"Call for {name_test(draft, test)}", all_of(victims)
        draft.say(None, f"🎲 **{name_test(draft, test)}** is called for.")
        blow = self._damage(draft, victims) if self.damage else Blow([Portion(0)])
        options = Options(name=self.condition, value=self.value, source=self.source, duration=self.duration)
        options = replace(options, type="" if self.damage else self.type, concentration=self.concentration)
        condition = read_stake(draft, options, test, victims, blow.types) if self.condition else None
        first, *more = blow.portions
        half = self.half or without_basic(draft, self.trait) != self.trait
        consequence = Consequence(*first, half=half, condition=condition, bonus=self.bonus, more=tuple(more))
        for victim in victims:
            outcomes.call_for(draft, draft[victim.id], test, consequence)

    def _check_options(self) -> None:
        if self.half and not self.damage:
            raise Refusal("`half` needs `damage`. Add that, or leave `half` out.")
        if (self.value or self.duration) and not self.condition:
            raise Refusal("`value` and `duration` need a `condition`. Add one, or leave them out.")
        if self.concentration and not self.condition:
            raise Refusal("`concentration` needs a `condition` to keep up. Add one, or leave it out.")
        if not (self.damage or self.condition):
            raise Refusal("`type` and `source` need `damage` or a `condition`. Add one, or leave them out.")
        if self.against:
            raise Refusal("`against` can't go with `damage` or a `condition`. Name who causes them with `source`.")

    def _damage(self, draft: Draft, victims: list[Creature]) -> Blow:
        """It is rolled once, for all the targets."""
        dice = read_damage(draft.game, self.damage, self.type)
        by, assumed = doer(draft, self.source, victims)
        dealt = damage.roll_damage(draft, dice, by, QUIET)
        text = f"Damage at stake: **{dealt.amount}**{''.join(dealt.steps)}"
        if by:
            text += f" · by {draft.name(by)}{' (assumed)' if assumed else ''}"
        draft.say(None, text)
        if by:
            fire(draft, by, "deals", replace(QUIET, types=dealt.types, damage=dealt.amount, portions=dealt.portions))
        return dealt


def read_stake(
    draft: Draft, options: Options, test: Test, victims: list[Creature], types: tuple[str, ...]
) -> Application:
    """A condition that hangs on a Test or a hit. `types` are those of the damage that comes with it."""
    named = conditions.find_condition(draft.game, options.name)
    condition, spec = named.condition, named.condition.type
    # An optional type on a condition that deals no damage means something else, such as what ends it.
    if types and spec and spec.kind == "damage" and not named.type and (spec.required or condition.harms):
        options = replace(options, type=types[0])
    application = read_application(draft, options, victims)
    check_addable(condition, application.effect, victims)
    return application if test == Test() else _repeating(draft, application, test)


def _repeating(draft: Draft, application: Application, test: Test) -> Application:
    effect = application.effect
    if effect.held:
        return replace(application, effect=replace(effect, held=_repeating(draft, effect.held, test)))
    condition = draft.game.condition(effect.condition)
    saves = (application.span or usual_span(draft, condition)).kind == "save"
    if draft.game.repeats(condition, save_ends=saves, called=True):
        return replace(application, effect=replace(effect, test=test))
    return application
