"""What bears on a Test or an attack, and how such a roll is put into words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from engine.base.text import listed, quote, signed, squash
from engine.rules.modifiers import Answers, Net, Part, gather, net, open_doubts, stacked, ways
from engine.rules.play import Play
from engine.rules.scene import Scene
from engine.rules.scope import Occasion, changed_trait, stat
from engine.state.creature import Creature

Numbers = tuple[tuple[str, int], ...]
_RESULTS = {"fail": "fails automatically", "forbid": "cannot target"}


@dataclass(frozen=True, slots=True)
class Check:
    """A roll before its dice: the conditions that bear on it, and any plain numbers with their names."""

    scene: Scene
    parts: list[Part]
    numbers: Numbers = ()

    def net(self, answers: Answers) -> Net:
        total = net(self.scene, self.parts, answers)
        total.bonus += sum(number for _, number in self.numbers)
        return total

    @property
    def usual(self) -> dict[str, bool]:
        """The facts that a repeat Test takes for granted."""
        return {doubt.key: doubt.usually for doubt in open_doubts(self.parts, {}) if doubt.usually is not None}

    def ways(self, known: Answers | None = None, most: int = 3) -> list[tuple[str, dict[str, bool]]]:
        """Each way that the open facts could fall and change the roll, with the words for it."""
        known = dict(known or {})
        doubts = open_doubts((part for part in self.parts if not part.modifier.only_notes), known)[:most]
        return [(", ".join(doubt.words(way[doubt.key]) for doubt in doubts), known | way) for way in ways(doubts)]

    def reasons(self, answers: Answers) -> str:
        numbers = [f"{quote(name)} {signed(number)}" for name, number in self.numbers]
        parts = stacked(part for part in self.parts if part.holds(answers))
        return ", ".join(numbers + [_reason(part) for part in parts])


def _reason(part: Part) -> str:
    return f"{part.name}: {change(part)}" if part.modifier.only_notes else f"{part.name} {change(part)}"


def trait_check(
    scene: Scene, creature: Creature, trait: str | None, bonus: int = 0, against: Creature | None = None
) -> Check:
    """With a choice of Traits, as in "Physique or Agility", the creature's best."""
    if trait and " or " in trait and trait not in scene.traits:
        options = [trait_check(scene, creature, each, bonus, against) for each in re.split(", | or ", trait)]
        return max(options, key=_promise)
    if trait and trait not in scene.traits:
        trait = trait.partition(" (")[0]  # a skill is only shown
    key = _stat_of(scene, trait) if trait else None
    occasion = Occasion(trait=trait or None, other=against)
    parts = gather(scene, creature, ["test", "d20", *([key] if key in scene.game.file.stats else [])], occasion)
    if against:
        parts += gather(scene, against, ["opposed"], replace(occasion, other=creature))
    own = _trait_number(scene, creature, trait, key) if trait and key else ()
    return Check(scene, parts, own + _bonus(bonus))


def _stat_of(scene: Scene, trait: str) -> str | None:
    """The stat that is added to a Test. A defense is a number to beat and an allowance one to spend, so neither is."""
    tests = scene.game.file.tests
    if trait == tests.save:
        return tests.save_stat
    declared = scene.game.file.stats.get(key := squash(trait))
    return None if declared and (declared.defense or declared.allowance) else key


def _promise(check: Check) -> tuple[bool, int]:
    """How good a roll looks. An edge is worth about 4 on a d20."""
    total = check.net({})
    return "fail" not in total.results, total.bonus + 4 * total.edge


def _trait_number(scene: Scene, creature: Creature, trait: str, key: str) -> Numbers:
    """The Trait if it is known, or else what conditions would make of a 0."""
    if (base := stat(scene, creature, key)) is not None:
        return ((trait, base),)
    changed = 0 if key in scene.game.file.stats else changed_trait(scene, creature, key, 0)
    return ((f"{trait} changed by", changed),) if changed else ()


def _bonus(bonus: int) -> Numbers:
    return (("bonus", bonus),) if bonus else ()


def attack_check(scene: Scene, by: Creature, target: Creature, melee: bool | None, bonus: int = 0) -> Check:
    own = gather(scene, by, ["attack", "d20"], attack_on(target, melee))
    theirs = gather(scene, target, ["attacked"], attack_on(by, melee))
    return Check(scene, own + theirs, _bonus(bonus))


def as_attack(check: Check, by: Creature, target: Creature | None) -> Check:
    """A Test that is also a melee attack gains what would change that attack's roll."""
    scene = check.scene
    parts = (
        attack_check(scene, by, target, True).parts if target else gather(scene, by, ["attack"], attack_on(None, True))
    )
    # What bears on every d20 is in the Test already.
    extra = [part for part in parts if (part.add or part.modifier.edge) and "d20" not in part.modifier.stat]
    return replace(check, parts=check.parts + extra)


def attack_on(other: Creature | None, melee: bool | None) -> Occasion:
    return Occasion({"attack": True} | ({} if melee is None else {"melee": melee}), trait="", other=other)


def edge_word(scene: Scene, edge: int, dice: int = 2) -> str:
    words = scene.game.words
    if dice > 2:
        return f"{dice}d20 {'highest' if edge > 0 else 'lowest'}"
    return quote(words.advantage if edge > 0 else words.disadvantage)


def unit_words(scene: Scene, key: str, count: int) -> str:
    unit = scene.game.file.units[key]
    name = quote(unit.plural if unit.plural and abs(count) != 1 else unit.label)
    return f"{count} {name}" if unit.worth < 0 < count else f"{signed(count)} {name}"


def result_word(scene: Scene, result: str) -> str:
    words = scene.game.words
    automatic = words.critical if result == "critical" else words.inspired or "success"
    return _RESULTS.get(result) or f"automatic {quote(automatic)}"


def change(part: Part) -> str:
    """What one part does to a roll."""
    modifier, scene = part.modifier, part.scope.scene
    words = []
    if part.add:
        words.append(unit_words(scene, modifier.unit, part.add) if modifier.unit else signed(part.add))
    if modifier.edge:
        words.append(edge_word(scene, 1 if modifier.edge == "advantage" else -1, modifier.dice))
    if modifier.result:
        words.append(result_word(scene, modifier.result))
    if modifier.note:
        words.append(part.scope.fill(modifier.note))
    return ", ".join(words)


def summary(scene: Scene, total: Net) -> str:
    """The answer to "what am I rolling at?"."""
    if blocked := [result_word(scene, result) for result in _RESULTS if result in total.results]:
        return listed(blocked).capitalize()
    words = [signed(total.bonus)] if total.bonus or not total.units else []
    if units := [unit_words(scene, key, count) for key, count in total.units.items()]:
        counts = any(scene.game.file.units[key].worth for key in total.units)
        words = [f"{signed(total.bonus)} ({', '.join(units)})"] if counts else words + units
    if total.edge:
        words.append(edge_word(scene, total.edge, total.dice))
    if total.cancelled:
        words.append(f"{edge_word(scene, 1)} and {edge_word(scene, -1)} cancel")
    return ", ".join(words + [result_word(scene, result) for result in sorted(total.results)])


def throw(play: Play, creature: Creature, dice: str, nets: Iterable[Net]) -> tuple[int, ...]:
    """As many dice as any of the ways needs."""
    return tuple(play.roll(dice, creature).total for _ in range(max(total.dice for total in nets)))


def thrown(dice: str, faces: Sequence[int], total: Net) -> str:
    """A roll with its dice, as in `2d20kl1-2` (~~14~~, 5) = 3."""
    natural, used = total.natural(faces), list(faces[: total.dice])
    shown = ", ".join(str(face) if n == used.index(natural) else f"~~{face}~~" for n, face in enumerate(used))
    if total.edge:
        keep = "kh1" if total.edge > 0 else "kl1"
        dice = (
            f"{total.dice}{dice[1:]}{keep}"
            if dice.startswith("1d") and dice[2:].isdigit()
            else f"{total.dice}×({dice}){keep}"
        )
    bonus = f"{total.bonus:+}" if total.bonus else ""
    return f"`{dice}{bonus}` ({shown}) = **{natural + total.bonus}**"


def verdict(scene: Scene, total: Net, faces: Sequence[int], tg: int | None) -> str | None:
    """How a Test came out: passed, inspired or failed. None if that needs a TG."""
    chosen = scene.table.settings.inspired_on
    inspired_on = scene.game.file.tests.inspired_on if chosen is None else chosen
    natural = total.natural(faces)
    if "fail" in total.results:
        return "failed"
    if "inspired" in total.results or (inspired_on and scene.game.words.inspired and natural >= inspired_on):
        return "inspired"
    if tg is None:
        return None
    return "passed" if natural + total.bonus >= tg else "failed"


def verdict_word(scene: Scene, outcome: str) -> str:
    word = (scene.game.words.inspired or "Passed") if outcome == "inspired" else outcome.title()
    return f"{'❌' if outcome == 'failed' else '✅'} **{quote(word)}**"
