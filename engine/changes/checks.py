"""Rolling an attack or a Test, which uses up one-time effects, and calling for Tests that have consequences."""

from dataclasses import dataclass, replace

from engine.base.errors import Refusal
from engine.base.text import quote
from engine.changes import reading
from engine.changes.adding import check_addable
from engine.changes.change import Change, require_owner
from engine.changes.hp import read_damage
from engine.changes.targets import doer, one, targets
from engine.rules import damage, prompts
from engine.rules.actions import resolve
from engine.rules.answers import tell_roll
from engine.rules.play import Play
from engine.rules.rolls import Check, attack_check, attack_on, throw, trait_check, verdict, verdict_word
from engine.rules.scope import QUIET
from engine.rules.triggers import fire
from engine.rules.wording import name_test
from engine.state.creature import Application, Creature, Test
from engine.state.prompt import Consequence, Prompt


def _throw(play: Play, creature: Creature, head: str, dice: str, check: Check, open_check: Check) -> tuple[int, ...]:
    if not dice:
        raise Refusal(
            f"I don't know the dice for that in {quote(play.game.name)}. Roll them yourself, or with `/roll`."
        )
    faces = throw(play, creature, dice, [each.net(way) for _, way in open_check.ways() for each in (check, open_check)])
    tell_roll(play, creature.id, head, dice, (open_check, check), {}, faces)
    return faces


@dataclass(frozen=True)
class RollAttack(Change):
    by: str
    target: str
    melee: bool | None = None
    bonus: int = 0

    once = True

    def apply(self, play: Play) -> None:
        by, target = one(play, self.by), one(play, self.target)
        require_owner(play, by, "roll for")
        check, open_check = (attack_check(scene, by, target, self.melee, self.bonus) for scene in (play, play.public))
        play.title, play.attack = "Attack", (by.id, target.id, self.melee)
        with play.hush(target.hidden):
            _throw(play, by, f"attack on {play.name(target)}", play.game.file.tests.attack_dice, check, open_check)
        fire(play, by, "attacks", attack_on(target, self.melee))


@dataclass(frozen=True)
class Miss(Change):
    by: str
    target: str
    checked: bool = False

    once = True

    def apply(self, play: Play) -> None:
        by, target = one(play, self.by), one(play, self.target)
        require_owner(play, by, "attack with")
        play.title = "Miss"
        play.say(by, f"misses {play.name(target)}", secret=target.hidden)
        fire(play, by, "misses", attack_on(target, None))
        if not self.checked:
            fire(play, by, "attacks", attack_on(target, None))


@dataclass(frozen=True)
class RollTest(Change):
    target: str
    trait: str = ""
    tg: int | None = None
    bonus: int = 0
    against: str = ""

    once = True

    def apply(self, play: Play) -> None:
        found = targets(play, self.target)
        against = one(play, self.against) if self.against else None
        mine = [each for each in found if each.player == play.asker.user or (play.is_gm and not each.player)]
        play.title = quote(play.game.words.test)
        for creature in mine or found:
            require_owner(play, creature, "roll for")
            scenes = (play, play.view if creature.hidden else play.public)
            check, open_check = (
                trait_check(scene, creature, self.trait or None, self.bonus, against) for scene in scenes
            )
            faces = _throw(
                play, creature, name_test(play, Test(self.trait, self.tg)), play.test_dice, check, open_check
            )
            outcomes = [(words, verdict(play, check.net(way), faces, self.tg)) for words, way in open_check.ways()]
            for words, outcome in outcomes if len({each for _, each in outcomes}) > 1 else [("", outcomes[0][1])]:
                if outcome:
                    play.say(creature, f"{verdict_word(play, outcome)} {words}".rstrip())
            fire(play, creature, "tested")
            resolve(play)


@dataclass(frozen=True)
class CallTest(Change):
    """Each target's owner is prompted, and the Test becomes the condition's repeat Test."""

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

    def apply(self, play: Play) -> None:
        if (self.half and not self.damage) or ((self.value or self.duration) and not self.condition):
            raise Refusal("`half` needs `damage`, and `value` and `duration` need a `condition`.")
        victims = targets(play, self.target)
        test = reading.read_test(play, self.trait, self.tg) or Test()
        play.title, play.hushed = f"Call for {name_test(play, test)}", all(each.hidden for each in victims)
        consequence = Consequence(half=self.half, bonus=self.bonus)
        if self.damage:
            dice, types = read_damage(play, self.damage, self.type)
            by = doer(play, self.source, victims)[0]
            occasion = replace(QUIET, types=types)
            dealt = damage.roll_damage(play, dice, by, occasion)
            play.say(
                None,
                f"Damage at stake: **{dealt.amount}**{''.join(dealt.steps)}{f' · by {play.name(by)}' if by else ''}",
            )
            consequence = replace(consequence, damage=min(dealt.amount, 99_999), types=types)
            if by:
                fire(play, by, "deals", occasion)
        if self.condition:
            consequence = replace(consequence, condition=self._application(play, test, victims))
        play.say(None, f"🎲 **{name_test(play, test)}** is called for.")
        for victim in victims:
            prompts.offer(play, victim, Prompt(0, 0, "called", 0, test=test, consequence=consequence))

    def _application(self, play: Play, test: Test, victims: list[Creature]) -> Application:
        named = reading.find_condition(play.game, self.condition)
        condition = named.condition
        # One `type` serves the damage and, if it takes the same kind, the condition.
        shares = condition.type and not named.type and (condition.type.kind == "damage" or not self.damage)
        kind = next(iter(self.type.split(",")), "") if shares else ""
        options = reading.Options(self.condition, self.value, kind, self.source, self.duration)
        application = reading.read_application(play, options, victims)
        check_addable(condition, application.effect, victims)
        repeats = (
            condition.repeat or play.game.file.tests.repeat or (application.span and application.span.kind == "save")
        )
        tested = repeats and test != Test()
        return replace(application, effect=replace(application.effect, test=test)) if tested else application
