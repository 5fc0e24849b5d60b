"""A creature's net penalties, each with its reasons."""

from collections.abc import Sequence

from engine.base.dice import LARGEST
from engine.base.text import listed, quote, signed, squash
from engine.games.condition import BUILT_IN_STATS, ROLLS
from engine.rules.memory import remembered
from engine.rules.modifiers import ANY_TRAIT, Part, counting, gather, limits, net, result, scale_of, stacked
from engine.rules.rolls import edge_word, result_word, unit_words
from engine.rules.scene import Scene
from engine.rules.scope import Occasion, stat
from engine.state.creature import Creature

_AT_REST = Occasion(trait=ANY_TRAIT)
_SHORT = 32  # characters; two of these fit across a phone
_DAMAGE = {"immune": "none", "maximum": "the maximum, once", "dice_only": "dice only, no bonuses"}


def totals(scene: Scene, creature: Creature) -> str:
    """A card's Effects: stats, then rolls and damage, then notes."""
    return remembered(scene, creature, "totals", lambda: "\n".join(_totals(scene, creature)))


def _totals(scene: Scene, creature: Creature) -> list[str]:
    parts, stats = gather(scene, creature, None, _AT_REST), scene.game.file.stats
    groups = _grouped(scene, creature, parts)
    order = {key: n for n, key in enumerate([*stats, *BUILT_IN_STATS])}
    numbers, rolls = [], []
    for key, which, proviso in sorted(groups, key=lambda group: (order.get(group[0], len(order)), any(group[1:]))):
        own = groups[key, which, proviso]
        sure = groups.get((key, "", ""), []) if which or proviso else []
        if key in ROLLS:
            rolls += _roll(scene, key, which, proviso, own, sure)
        elif key in stats:
            numbers.append(stat_line(scene, creature, key, own, sure, proviso))
        elif key.startswith("damage_"):
            rolls += damage_lines(key, own)
        else:
            numbers.append(_basic(scene, creature, key, which, own))
    return [*_paired(numbers), *rolls, *_notes(scene, creature, parts)]


def _grouped(scene: Scene, creature: Creature, parts: Sequence[Part]) -> dict[tuple[str, str, str], list[Part]]:
    """By stat, by the Traits that they are limited to, and by proviso."""
    allowances = (key for key, declared in scene.game.file.stats.items() if declared.allowance)
    groups: dict[tuple[str, str, str], list[Part]] = {(key, "", ""): [] for key in allowances if key in creature.stats}
    by_stat: dict[tuple[str, str], list[Part]] = {}
    for part in parts:
        for key in part.modifier.stat:
            if has_stat(scene, creature, key) and not part.modifier.only_notes:
                by_stat.setdefault((key, part.scope.active.lead.type if key == "trait" else ""), []).append(part)
    for (key, trait), own in by_stat.items():
        # What is on every d20 is on these rolls too, and may outdo what is on them alone.
        wider = by_stat.get(("d20", ""), []) if key in ("test", "attack", "initiative") else []
        for part in counting([*wider, *own]):
            if key in part.modifier.stat:
                groups.setdefault((key, trait or listed(part.modifier.traits), part.proviso), []).append(part)
    return groups


def _paired(lines: Sequence[str]) -> list[str]:
    """Short totals share a line."""
    short = [line for line in lines if len(line) < _SHORT]
    pairs = [" · ".join(short[n : n + 2]) for n in range(0, len(short), 2)]
    return pairs + [line for line in lines if len(line) >= _SHORT]


def _notes(scene: Scene, creature: Creature, parts: Sequence[Part]) -> list[str]:
    notes: dict[str, list[Part]] = {}
    for part in parts:
        note, keys = part.modifier.note, part.modifier.stat
        if note and (not keys or any(has_stat(scene, creature, key) for key in keys)):
            notes.setdefault(part.scope.fill(note) + part.proviso, []).append(part)
    return [text + why(givers) for text, givers in notes.items()]


def has_stat(scene: Scene, creature: Creature, key: str) -> bool:
    """A stat for only characters, or only creatures, gives way to the other kind if that was typed in."""
    stats = scene.game.file.stats
    if key not in stats or not (only := stats[key].only):
        return True
    typed = {stats[each].only for each in creature.stats if each in stats} - {None}
    return only in (typed or {"characters" if creature.player else "creatures"})


def why(parts: Sequence[Part]) -> str:
    return f" ({', '.join(dict.fromkeys(part.name for part in parts))})" if parts else ""


def stat_line(
    scene: Scene, creature: Creature, key: str, parts: Sequence[Part], sure: Sequence[Part] = (), proviso: str = ""
) -> str:
    """`sure` are the parts that hold besides these, when these hold only under a proviso."""
    line = f"**{stat_text(scene, creature, key, parts, sure)}**{proviso}{why(parts)}"
    own, whole = _added(parts), _added([*sure, *parts])
    if own and whole != own and not limits([*sure, *parts], "set"):
        line += f", {signed(whole)} in all"
    return line


def stat_text(scene: Scene, creature: Creature, key: str, parts: Sequence[Part], sure: Sequence[Part] = ()) -> str:
    """A stat's label and its change, with the result if its base is known: `AP −3 → 1`."""
    declared, every = scene.game.file.stats[key], [*sure, *parts]
    label, suffix = quote(declared.label), f" {quote(declared.suffix)}".rstrip()
    if fixed := limits(every, "set"):
        return f"{label} {min(fixed)}{suffix}"
    base, added, caps = creature.stats.get(key), _added(parts), limits(parts, "cap")
    scale = scale_of(parts)
    if base is not None and not (declared.defense and scene.banded(creature) and not scene.secrets):
        value = result(scene, key, base, every)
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


def _basic(scene: Scene, creature: Creature, key: str, trait: str, parts: Sequence[Part]) -> str:
    """Maximum HP or a Trait."""
    added = signed(_added(parts))
    if key == "max_hp":
        return f"**Maximum HP {added}**{why(parts)}"
    name = trait or next((each for each in scene.traits if squash(each) == key), key)
    now = stat(scene, creature, squash(name))
    floor = scene.game.file.tests.trait_floor
    if now is None and floor is not None and _added(parts) < floor:
        return f"**{quote(name)} {added}, to {signed(floor)} at the lowest**{why(parts)}"
    return f"**{quote(name)} {added}{'' if now is None else f' → {now}'}**{why(parts)}"


def _roll(scene: Scene, key: str, traits: str, proviso: str, parts: Sequence[Part], sure: Sequence[Part]) -> list[str]:
    words = scene.game.words
    tests = f"{traits} {words.test}s" if traits else words.tests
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
    total, whole, lines = net(scene, parts, known), net(scene, [*parts, *sure], known), []
    if adding := [part for part in stacked(parts) if part.add]:
        amounts = [signed(total.points)] if total.points or not total.units else []
        amounts += [unit_words(scene, unit, count) for unit, count in total.units.items()]
        in_all = f", {signed(whole.bonus)} in all" if whole.bonus != total.bonus or len(total.units) > 1 else ""
        lines.append(f"**{label} {', '.join(amounts)}**{proviso}{why(adding)}{in_all}")
    for name, edge in (("advantage", 1), ("disadvantage", -1)):
        if giving := [part for part in parts if part.modifier.edge == name]:
            word = edge_word(scene, edge, max(part.modifier.dice for part in giving))
            whom = "for attacks on them" if key == "attacked" else f"on {label}"
            lines.append(f"**{word}** {whom}{proviso}{why(giving)}")
            # Of two lines that cancel each other, the second says so.
            if whole.cancelled and (edge < 0 or not total.cancelled):
                lines[-1] += f", which cancels the {edge_word(scene, -edge)}"
    for outcome in sorted(total.results):
        giving = [part for part in parts if part.modifier.result == outcome]
        lines.append(f"{label}{proviso}: **{result_word(scene, outcome)}**{why(giving)}")
    return lines


def damage_lines(key: str, parts: Sequence[Part]) -> list[str]:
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
        lines.append(f"{what}{part.proviso} ({part.name})")
    return lines
