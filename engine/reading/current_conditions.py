"""Finding, among the conditions that a creature has, those that a typed name means."""

from dataclasses import dataclass

from engine.base.errors import Refusal
from engine.base.matching import names_meant, slip_for
from engine.base.text import clean, echo, fold, listed, quote, shorten, squash
from engine.base.veil import unveil
from engine.derived.secrecy import Subject, all_of, any_of
from engine.derived.sheet import Active
from engine.derived.view import TableView
from engine.reading import conditions
from engine.rules.draft import Draft
from engine.state.creature import Creature, Effect
from engine.wording.conditions import brief, label
from engine.wording.durations import lasting, time_left


@dataclass(frozen=True)
class Match:
    creature: Creature
    actives: list[Active]
    value: str = ""  # a number that came with the name
    type: str = ""

    @property
    def stored(self) -> list[Effect]:
        return [effect for active in self.actives for effect in active.stored]


def match_on(view: TableView, creature: Creature, typed: str, kind: str = "") -> Match:
    actives = view.sheet(creature).conditions
    named_apart = (each for active in actives for each in picks(view, creature, active).items())
    if picked := [each for name, each in named_apart if squash(typed) == squash(name) != squash(each.name)]:
        return Match(creature, picked)
    unlisted = (each for each in actives if each.condition.key not in view.game.names)
    if custom := [each for each in unlisted if squash(each.name) == squash(typed)]:
        return Match(creature, custom)
    try:
        named = conditions.find_condition(view.game, typed)
    except Refusal:
        # A prefix may be ambiguous in the game, yet clear among what the creature has.
        meant = names_meant(typed, (active.name for active in actives))
        if len(meant) != 1:
            raise
        return Match(creature, [active for active in actives if active.name == meant[0]])
    found = [active for active in actives if active.condition is named.condition]
    if kind := kind or named.type:
        kind = conditions.read_type(view, named.condition, kind) if named.condition.type else kind
        found = [each for each in found if fold(kind) in map(fold, (*each.types, *_delayed_names(view, each)))]
    if named.form:
        formed = ((each, [part for part in each.parts if part.form == named.form]) for each in found)
        found = [each.only(parts) for each, parts in formed if parts]
    return Match(creature, found, named.value, kind)


def _delayed_names(view: TableView, active: Active) -> list[str]:
    held = active.lead.held
    return [held.effect.name or view.game.condition(held.effect.condition).name] if held else []


def choice(view: TableView, active: Active) -> str:
    """The name that picks out one of a creature's conditions from others of its kind."""
    condition, source = active.condition, view.table.creatures.get(active.lead.source)
    words = [*_delayed_names(view, active), *(active.types if condition.type and not condition.type.merge else ())]
    if condition.stacking == "source" and source and view.sees(source):
        words.append(f"{condition.source_word} {source.name}")
    if condition.stacking == "separate" and not words:
        words.append(f"no. {abs(active.lead.slot)}: {active.lead.dice or active.total}")
    return shorten(f"{active.name} ({', '.join(words)})", 100) if words else active.name


def picks(view: TableView, creature: Creature, active: Active) -> dict[str, Active]:
    """The names for a line, and for each of the applications that stand side by side on it."""
    whole = choice(view, active)
    found, stored = {whole: active}, active.stored if active.stored[1:] else []
    for n, effect in enumerate(stored, 1):
        source = view.table.creatures.get(effect.source)
        if source and view.sees(source) and [each.source for each in stored].count(source.id) == 1:
            which = f"{active.condition.source_word} {source.name}"
        else:
            lasts = time_left(view, creature, effect.ends) if effect.ends else "until removed"
            which = f"no. {n}: {unveil(lasting(effect.dice or effect.value or '', lasts), gm=view.secrets)}"
        found[shorten(clean(f"{whole} ({which})".replace(") (", ", ")), 100)] = active.only([effect])
    return found


def audience(found: list[Match]) -> Subject:
    return all_of(any_of(each.creature, effect) for each in found for effect in each.stored)


def which_one(view: TableView, match: Match, typed: str) -> Refusal:
    names = [choice(view, each) for each in match.actives]
    kinds = listed((f"“{quote(name)}”" for name in names), "or")
    # With a value in the name, a button would lose it.
    slip = None if match.value else slip_for(typed, names[:5], ("name",))
    return Refusal(f"{quote(match.creature.name)} has more than one. Name {kinds}.", slip=slip)


def find_matches(draft: Draft, creatures: list[Creature], name: str, kind: str = "") -> list[Match]:
    """Those of them that have it. At least one has it in a form that can be changed."""
    view, found, fault = draft.view, list[Match](), None
    for creature in creatures:
        try:
            match = match_on(view, creature, name, kind)
        except Refusal as refusal:
            fault = refusal
            continue
        if match.actives:
            found.append(match)
            draft.typed(*(effect for active in match.actives for effect in active.parts))
    if not found:
        raise fault or _lacking(view, creatures, name)
    if not any(match.stored for match in found):
        raise Refusal(f"{quote(found[0].creature.name)}'s {_fixed_by(found[0].actives[0])}")
    return found


def _lacking(view: TableView, creatures: list[Creature], name: str) -> Refusal:
    if creatures[1:]:
        return Refusal(f"None of them has {echo(name)}. `/encounter show` lists what they have.")
    has = listed(brief(active) for active in view.sheet(creatures[0]).live if active.lead.condition)
    return Refusal(f"{quote(creatures[0].name)} doesn't have {echo(name)}. They have {has or 'no conditions'}.")


def _fixed_by(active: Active) -> str:
    if active.causes:
        causes = quote(listed(active.causes))
        return f"{quote(label(active))} comes from {causes}, and stays as long as that does. Remove {causes} instead."
    return f"{quote(active.name)} follows their HP. Use `/hp heal` or `/hp set`."
