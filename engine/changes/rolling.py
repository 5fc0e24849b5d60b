"""Rolling an attack or a Test from its check, which uses up one-time effects."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from engine.base.errors import Refusal
from engine.base.text import listed, quote
from engine.changes.change import Change, require_owner
from engine.changes.fitness import unfit
from engine.changes.targets import one, targets
from engine.rules.actions import resolve
from engine.rules.answers import tell_roll
from engine.rules.modifiers import Net, Part, open_doubts
from engine.rules.play import Play
from engine.rules.rolls import Check, attack_check, attack_on, summary, throw, trait_check, verdict
from engine.rules.triggers import fire
from engine.rules.wording import name_test
from engine.state.creature import Creature, Test

Judge = Callable[[Net, Sequence[int]], str | None]


def cases(check: Check) -> dict[str, dict[str, bool]]:
    """The facts to show a roll under, by their words: each mix of the open ones, then each exception to a usual one."""
    found = dict(check.ways(check.usual))
    words, likeliest = next(iter(found.items()))
    expected = check.net(likeliest)
    if all(check.net(way) == expected for way in found.values()):
        words, found = "", {"": likeliest}
    for doubt in open_doubts(check.parts, {}):
        unusual = likeliest | {doubt.key: not doubt.usually}
        if doubt.usually is not None and check.net(unusual) != expected:
            found[_joined(words, doubt.words(not doubt.usually))] = unusual
    return found


def forbidding(check: Check) -> list[Part]:
    """The parts that rule an attack out, whatever the unknown facts are."""
    return [part for part in check.parts if part.modifier.result == "forbid" and not part.doubts]


def _joined(*words: str) -> str:
    return ", ".join(filter(None, words))


def _roll(
    play: Play, creature: Creature, head: str, dice: str, checks: list[Check], judge: Judge | None = None
) -> None:
    """Throw the dice once, and tell what they come to in each case. `checks` are the players' and the true one."""
    if not dice:
        raise Refusal(
            f"I don't know the dice for that in {quote(play.game.name)}. Roll them yourself, or with `/roll`."
        )
    seen, true = (
        replace(check, parts=[part for part in check.parts if not part.modifier.only_notes]) for check in checks
    )
    public = cases(seen)
    every = public | {words: way for words, way in cases(true).items() if words not in public}
    faces = throw(play, creature, dice, [check.net(way) for check in (seen, true) for way in every.values()])
    for words, way in every.items():
        shown = seen if words in public else true
        total = shown.net(way)
        with play.hush(play.hushed or words not in public):
            if words and total.results & {"fail", "forbid"}:
                play.say(creature, f"{words}: **{summary(play, total)}**")
            else:
                outcome = judge(true.net(way), faces) if judge else None
                tell_roll(play, creature.id, _joined(head, words), dice, (shown, true), way, faces, outcome)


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
        seen, true = (attack_check(scene, by, target, self.melee, self.bonus) for scene in (play.public, play))
        if bars := forbidding(seen):
            why = listed(dict.fromkeys(part.name for part in bars))
            raise Refusal(f"{quote(by.name)} cannot target {quote(target.name)} now ({why}). Check another target.")
        play.title, play.attack = "Attack", (by.id, target.id, self.melee)
        with play.hush(target.hidden):
            if warning := unfit(play, by):
                play.say(None, warning)
            _roll(play, by, f"attack on {play.name(target)}", play.game.file.tests.attack_dice, [seen, true])
        fire(play, by, "attacks", attack_on(target, self.melee))


@dataclass(frozen=True)
class Miss(Change):
    by: str
    target: str
    checked: bool = False  # the attack was rolled, and has already used up what it would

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
        against = one(play, self.against) if self.against else None
        play.title, play.hushed = quote(play.game.words.test), bool(against and against.hidden)
        for creature in targets(play, self.target):
            require_owner(play, creature, "roll for")
            self._test(play, play[creature.id], against)
            fire(play, play[creature.id], "tested")
            resolve(play)

    def _test(self, play: Play, creature: Creature, against: Creature | None) -> None:
        scenes = (play.view if creature.hidden else play.public, play)
        checks = [trait_check(scene, creature, self.trait or None, self.bonus, against) for scene in scenes]
        head = name_test(play, Test(self.trait, self.tg)) + (f" against {play.name(against)}" if against else "")
        _roll(play, creature, head, play.test_dice, checks, partial(verdict, play, tg=self.tg))
