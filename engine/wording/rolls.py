"""A roll and its reasons, in words."""

from collections.abc import Sequence

from engine.base.text import listed, quote, signed
from engine.derived.aim import flat_name
from engine.derived.checks import Check
from engine.derived.modifiers import Answers, Net, Part, stacked
from engine.derived.traits import CHECK, SAVE, kind_of_test
from engine.derived.view import TableView
from engine.games.parts import FAILURES
from engine.state.creature import Test

_MOST_REASONS = 8
_RESULTS = {"fumble": "critically fail{s} automatically", "fail": "fail{s} automatically", "forbid": "cannot target"}


def reasons(check: Check, answers: Answers) -> str:
    numbers = [f"{quote(name)} {signed(number)}" for name, number in check.numbers]
    parts = stacked(part for part in check.parts if part.holds(answers))
    if rest := parts[_MOST_REASONS:] if parts[_MOST_REASONS + 2 :] else []:
        return ", ".join([*numbers, *map(_reason, parts[:_MOST_REASONS]), f"and {len(rest)} more, as in /status"])
    return ", ".join(numbers + [_reason(part) for part in parts])


def _reason(part: Part) -> str:
    return f"{part.name}: {part_words(part)}" if part.modifier.only_notes else f"{part.name} {part_words(part)}"


def edge_word(view: TableView, edge: str, dice: int = 2) -> str:
    words, better = view.game.words, edge == "advantage"
    if dice > 2:
        return f"{dice}d20 {'highest' if better else 'lowest'}"
    return quote(words.advantage if better else words.disadvantage)


def unit_words(view: TableView, key: str, count: int) -> str:
    unit = view.game.file.units[key]
    name = quote(unit.plural if unit.plural and abs(count) != 1 else unit.label)
    return f"{count} {name}" if unit.worth < 0 < count else f"{signed(count)} {name}"


def result_word(view: TableView, result: str, *, many: bool = False) -> str:
    """With `many`, it is said of a kind of rolls and not of one."""
    words = view.game.words
    automatic = words.critical if result == "critical" else words.inspired or "success"
    return _RESULTS.get(result, "").format(s="" if many else "s") or f"automatic {quote(automatic)}"


def signed_dice(dice: str) -> str:
    return dice.replace("-", "−")


def part_words(part: Part) -> str:
    """What one part does to a roll."""
    modifier, view = part.modifier, part.scope.view
    words = []
    if part.add:
        words.append(unit_words(view, modifier.unit, part.add) if modifier.unit else signed(part.add))
    if part.dice:
        words.append(signed_dice(part.dice))
    if modifier.flat:
        words.append(flat_name(view, part.scope.amount(modifier.flat) or 0))
    if modifier.edge:
        words.append(edge_word(view, modifier.edge, modifier.dice))
    if modifier.result:
        words.append(result_word(view, modifier.result))
    if modifier.note:
        words.append(part.scope.fill(modifier.note))
    return ", ".join(words)


def summary(view: TableView, total: Net) -> str:
    """The answer to "what am I rolling at?"."""
    if blocked := [result_word(view, result) for result in _RESULTS if result in total.results]:
        return listed(blocked).capitalize()
    words = [signed(total.bonus)] if total.bonus or not total.units else []
    if units := [unit_words(view, key, count) for key, count in total.units.items()]:
        counts = any(view.game.file.units[key].worth for key in total.units)
        words = [f"{signed(total.bonus)} ({', '.join(units)})"] if counts else words + units
    if extra := [signed_dice(dice) for dice, _ in total.extra]:
        words = [*(each for each in words if each != signed(0)), *extra]
    if total.flats:
        words.append(f"after a {flat_name(view, *total.flats.values())}")
    if total.edge:
        words.append(edge_word(view, "advantage" if total.edge > 0 else "disadvantage", total.dice))
    if total.cancelled:
        words.append(f"{edge_word(view, 'advantage')} and {edge_word(view, 'disadvantage')} cancel")
    return ", ".join(words + [result_word(view, result) for result in sorted(total.results)])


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
    plain = total.bonus - sum(fell or 0 for _, fell in total.extra)
    dice += "".join(extra for extra, _ in total.extra) + (f"{plain:+}" if plain else "")
    shown += "".join(f", {abs(fell or 0)}" for _, fell in total.extra)
    return f"`{dice}` ({shown}) = **{natural + total.bonus}**"


def outcome_name(view: TableView, outcome: str) -> str:
    words = view.game.words
    return {"inspired": words.inspired or "Passed", "fumbled": words.fumbled or "Failed"}.get(outcome, outcome.title())


def verdict_word(view: TableView, outcome: str) -> str:
    return f"{'❌' if outcome in FAILURES else '✅'} **{quote(outcome_name(view, outcome))}**"


def name_test(view: TableView, test: Test) -> str:
    words = view.game.words
    if test.tg is None:
        tests = view.game.file.tests
        whole = test.trait in (tests.save, tests.flat) or (tests.either and test.trait.endswith((SAVE, CHECK)))
        kind = kind_of_test(view, test.trait.split(" or "))
        return quote(test.trait if whole else f"{test.trait} {kind}".strip())
    return quote(f"{test.trait} {words.tg} {test.tg}".strip())


def initiative_words(scores: Sequence[float]) -> str:
    return listed(f"{each:g}" for each in scores)
