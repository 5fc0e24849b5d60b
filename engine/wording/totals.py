"""A creature's net penalties, each with its reasons."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.base.dice import LARGEST
from engine.base.text import listed, quote, signed, squash
from engine.derived.aim import flat_name
from engine.derived.memo import memoised
from engine.derived.modifiers import (
    ANY_TRAIT,
    Part,
    counting,
    displaced,
    gather,
    limits,
    net,
    result,
    scale_of,
    stacked,
)
from engine.derived.scope import Occasion
from engine.derived.stats import has_stat, stat
from engine.derived.traits import kind_of_test
from engine.derived.view import TableView
from engine.games.parts import BUILT_IN_STATS, ROLLS
from engine.state.creature import Creature
from engine.wording.rolls import edge_word, result_word, signed_dice, unit_words

_AT_REST = Occasion(trait=ANY_TRAIT, asks=False)
_SHORT = 32  # characters; two of these fit across a phone
_DAMAGE = {"immune": "none", "maximum": "the maximum, once", "dice_only": "dice only, no bonuses"}


class Total(NamedTuple):
    text: str
    parts: Sequence[Part]
    aside: str = ""
    nets_out: bool = False

    def __str__(self) -> str:
        return f"{self.text}{why(self.parts)}{self.aside}"


@memoised
def totals(view: TableView, creature: Creature) -> str:
    """The Effects of a /status: stats, then rolls and damage, then notes."""
    parts = gather(view, creature, None, _AT_REST)
    numbers, rolls = _numbers_and_rolls(view, creature, parts)
    return "\n".join([*_paired([*map(str, numbers)]), *map(str, rolls), *map(str, _notes(view, creature, parts))])


def net_totals(view: TableView, creature: Creature, *, helpless: bool) -> str:
    """The same without reasons, or what cancels out. The `helpless` can make only Tests."""
    encounter = view.table.encounter
    rolled = bool(encounter and encounter.begun) and not view.table.settings.reroll
    return _net_totals(view, creature, helpless=helpless, rolled=rolled)


@memoised
def _net_totals(view: TableView, creature: Creature, *, helpless: bool, rolled: bool) -> str:
    parts = gather(view, creature, None, _AT_REST)
    if rolled:
        parts = [part for part in parts if [*part.modifier.stat] != ["initiative"] or part.modifier.result == "forbid"]
    if helpless:
        parts = [part for part in parts if {"test", "d20"}.issuperset(part.modifier.stat or ["note"])]
    if helpless and view.game.file.tests.tell_saves_apart:
        parts = [part for part in parts if not (part.modifier.traits or part.modifier.only == "checks")]
    numbers, rolls = _numbers_and_rolls(view, creature, parts)
    lines = [each for each in (*numbers, *rolls) if not each.nets_out]
    notes = " · ".join(each.text for each in _notes(view, creature, parts))
    return "\n".join(filter(None, [*_paired([*dict.fromkeys(each.text + each.aside for each in lines)]), notes]))


def _numbers_and_rolls(view: TableView, creature: Creature, parts: list[Part]) -> tuple[list[Total], list[Total]]:
    stats, groups = view.game.file.stats, _grouped(view, creature, parts)
    order = {key: n for n, key in enumerate([*stats, *BUILT_IN_STATS])}
    numbers, rolls = [], []
    for key, which, proviso in sorted(groups, key=lambda group: (order.get(group[0], len(order)), any(group[1:]))):
        own = groups[key, which, proviso]
        sure = groups.get((key, "", ""), []) if which or proviso else []
        if key in ROLLS:
            beside = [part for group, each in groups.items() if group[0] in (key, _wider(key)) for part in each]
            rolls += _roll(view, key, which, proviso, own, sure, beside)
        elif key in stats:
            numbers.append(stat_line(view, creature, key, own, sure, proviso))
        elif key.startswith("damage_"):
            rolls += damage_lines(key, own)
        else:
            numbers.append(_basic(view, creature, key, which, own))
    return numbers, rolls


def _grouped(view: TableView, creature: Creature, parts: Sequence[Part]) -> dict[tuple[str, str, str], list[Part]]:
    """By stat, by the Traits that they are limited to, and by proviso."""
    groups: dict[tuple[str, str, str], list[Part]] = {}
    by_stat: dict[tuple[str, str], list[Part]] = {}
    for part in parts:
        for key in part.modifier.stat:
            if has_stat(view, creature, key) and not part.modifier.only_notes:
                by_stat.setdefault((key, part.scope.active.lead.type if key == "trait" else ""), []).append(part)
    for (key, trait), own in by_stat.items():
        for part in counting([*by_stat.get((_wider(key), ""), []), *own]):
            if key in part.modifier.stat:
                groups.setdefault((key, trait or _which_tests(view, key, part), part.proviso), []).append(part)
    return groups


def _wider(key: str) -> str:
    """What is on every d20 is on these rolls too, and may outdo what is on them alone."""
    return "d20" if key in ("test", "attack", "initiative") else ""


def _which_tests(view: TableView, key: str, part: Part) -> str:
    """What the Tests that it is limited to are called. Empty if it is on all of them."""
    modifier, words = part.modifier, view.game.words
    if key not in ROLLS or not (modifier.traits or modifier.only):
        return listed(modifier.traits)
    if not modifier.only:
        return f"{listed(modifier.traits)} {kind_of_test(view, modifier.traits)}s"
    kind = words.saves if modifier.only == "saves" else words.checks
    return f"{listed(modifier.traits)} {kind.lower()}" if modifier.traits else kind


def _paired(lines: Sequence[str]) -> list[str]:
    """Short totals share a line."""
    short = [line for line in lines if len(line) < _SHORT]
    pairs = [" · ".join(short[n : n + 2]) for n in range(0, len(short), 2)]
    return pairs + [line for line in lines if len(line) >= _SHORT]


def _notes(view: TableView, creature: Creature, parts: Sequence[Part]) -> list[Total]:
    notes: dict[str, list[Part]] = {}
    for part in parts:
        note, keys = part.modifier.note, part.modifier.stat
        if note and (not keys or any(has_stat(view, creature, key) for key in keys)):
            notes.setdefault(part.scope.fill(note) + part.proviso, []).append(part)
    return [Total(text, givers) for text, givers in notes.items()]


def why(parts: Sequence[Part]) -> str:
    return f" ({', '.join(dict.fromkeys(part.name for part in parts))})" if parts else ""


def stat_line(
    view: TableView, creature: Creature, key: str, parts: Sequence[Part], sure: Sequence[Part], proviso: str
) -> Total:
    """`sure` are the parts that hold besides these, when these hold only under a proviso."""
    own, whole = _added(parts), _added([*sure, *parts])
    in_all = f", {signed(whole)} in all" if own and whole != own and not limits([*sure, *parts], "set") else ""
    void = not own and all(each.modifier.changes == ["add"] for each in parts)
    when = " at turn start" if view.game.file.stats[key].settled else ""
    return Total(f"**{stat_text(view, creature, key, parts, sure)}**{when}{proviso}", parts, in_all, void)


def stat_text(view: TableView, creature: Creature, key: str, parts: Sequence[Part], sure: Sequence[Part] = ()) -> str:
    """A stat's label and its change, with the result if its base is known: `AP −3 → 1`."""
    declared, every = view.game.file.stats[key], [*sure, *parts]
    label, suffix = quote(declared.label), f" {quote(declared.suffix)}".rstrip()
    if fixed := limits(every, "set"):
        return f"{label} {min(fixed)}{suffix}"
    base, added, caps = creature.stats.get(key), _added(parts), limits(parts, "cap")
    scale = scale_of(parts)
    if base is not None and (view.exact(creature) or not declared.defense):
        value = result(view, key, base, every)
        if added and scale == 1 and not caps:
            return f"{label} {signed(added)}{suffix} → {value}"
        return f"{label} {value}{suffix}" + (f" instead of {base}" if value != base else "")
    words = [] if scale == 1 else [_scale(scale)]
    if added or not (words or caps):
        words.append(signed(added) + suffix)
    if floors := [part.modifier.floor for part in parts if part.modifier.floor is not None]:
        words.append(f"at least {floors[0]}")
    if caps:
        words.append(f"at most {min(caps)}")
    return f"{label} {', '.join(words)}"


def _added(parts: Sequence[Part]) -> int:
    return sum(part.add for part in stacked(parts))


def _scale(scale: float) -> str:
    return {0.5: "halved", 2: "doubled"}.get(scale, f"×{scale:g}")


def _basic(view: TableView, creature: Creature, key: str, trait: str, parts: Sequence[Part]) -> Total:
    """Maximum HP or a Trait."""
    added = signed(_added(parts))
    if key == "max_hp":
        return Total(f"**Maximum HP {added}**", parts)
    name = trait or next((each for each in view.traits if squash(each) == key), key)
    now = stat(view, creature, squash(name))
    floor = view.game.file.tests.trait_floor
    if now is None and floor is not None and _added(parts) < floor:
        return Total(f"**{quote(name)} {added}, to {signed(floor)} at the lowest**", parts)
    return Total(f"**{quote(name)} {added}{'' if now is None else f' → {now}'}**", parts)


def _roll(
    view: TableView, key: str, traits: str, proviso: str, parts: list[Part], sure: list[Part], beside: list[Part]
) -> list[Total]:
    """`beside` are all that are listed for this kind of roll."""
    words = view.game.words
    tests = traits or words.tests
    labels = {
        "test": tests,
        "attack": words.attack,
        "attacked": "Attacks on them",
        "opposed": f"{tests} on them",
        "initiative": "Initiative",
        "d20": "All d20 rolls",
    }
    label = quote(labels[key])
    known = {doubt.key: doubt.wanted for part in parts for doubt in part.doubts}
    total, whole, lines = net(view, parts, known), net(view, [*parts, *sure], known), []
    if adding := [part for part in stacked(parts) if part.add]:
        amounts = [signed(total.points)] if total.points or not total.units else []
        amounts += [unit_words(view, unit, count) for unit, count in total.units.items()]
        in_all = ""
        if whole.bonus != total.bonus or len(total.units) > 1:
            general = [each for each in beside if key not in each.modifier.stat and not each.doubts]
            in_all = f", {signed(net(view, [*parts, *sure, *general], known).bonus)} in all"
        elif lesser := [each.name for part in adding for each in displaced(part, beside) if each.name != part.name]:
            in_all = f", in place of {listed(dict.fromkeys(lesser))}"
        void = not (total.bonus or any(view.game.file.units[unit].worth == 0 for unit in total.units))
        lines.append(Total(f"**{label} {', '.join(amounts)}**{proviso}", adding, in_all, void))
    lines += [Total(f"**{label} {signed_dice(part.dice)}**{proviso}", [part]) for part in parts if part.dice]
    if total.flats:
        giving = [part for part in parts if part.modifier.flat]
        lines.append(Total(f"{label}{proviso}: **{flat_name(view, *total.flats.values())}** first", giving))
    for name, opposite in (("advantage", "disadvantage"), ("disadvantage", "advantage")):
        if giving := [part for part in parts if part.modifier.edge == name]:
            word = edge_word(view, name, max(part.modifier.dice for part in giving))
            whom = "for attacks on them" if key == "attacked" else f"on {label}"
            same = bool(sure) and whole.edge == net(view, sure, {}).edge
            # Of two lines that cancel each other, the second says so.
            second = whole.cancelled and (name == "disadvantage" or not total.cancelled)
            aside = f", which cancels the {edge_word(view, opposite)}" if second else ""
            lines.append(Total(f"**{word}** {whom}{proviso}", giving, aside, total.cancelled or same))
    for outcome in sorted(total.results):
        giving = [part for part in parts if part.modifier.result == outcome]
        text = f"{label}{proviso}: **{result_word(view, outcome, many=key != 'initiative')}**"
        lines.append(Total(f"**Can't delay**{proviso}" if (key, outcome) == ("initiative", "forbid") else text, giving))
    return lines


def damage_lines(key: str, parts: Sequence[Part]) -> list[Total]:
    lines = []
    for part in counting(parts):
        modifier, words = part.modifier, []
        if modifier.result:
            words.append(_DAMAGE.get(modifier.result, modifier.result))
        if part.add:
            words.append(signed(part.add))
        if modifier.scale is not None:
            words.append(_scale(modifier.scale))
        for verb, amount in (("absorbs", modifier.absorb), ("heals", modifier.heal)):
            if number := part.scope.amount(amount):
                words.append(f"{verb} {'all' if number >= LARGEST else f'up to {number}'}")
        what = (
            f"**Damage {key.removeprefix('damage_')}: {', '.join(words)}**" if words else part.scope.fill(modifier.note)
        )
        if what:
            lines.append(Total(what + part.proviso, [part]))
    return lines
