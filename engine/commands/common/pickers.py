"""Choosing creatures without typing their names, and saying whose a button is."""

from collections.abc import Sequence

from engine.base.errors import Refusal
from engine.base.intent import Intent
from engine.base.text import shorten
from engine.derived.view import TableView, can_act
from engine.reading.targets import own, reference, target_names
from engine.replies.cards import hp_words
from engine.replies.reply import Input, Menu, Row
from engine.rules.order import in_order
from engine.state.creature import Creature

PAGE = 25  # options in one menu


def whose(creature: Creature, *, named: bool = True) -> str:
    """Whose button it is. One of the GM's creatures is `named` too where there could be several."""
    name = shorten(creature.name, 12)
    return name if creature.player else f"{name} (GM)" if named else "GM"


def likeliest(view: TableView, *, party: bool) -> list[Creature]:
    """First those who are still in the fight, and on that side."""
    living = (each for each in in_order(view) if not view.sheet(each).dead)
    return sorted(living, key=lambda each: (not can_act(view, each), each.party != party))


def own_side(view: TableView, user: int) -> bool:
    mine = own(view, user)
    return mine[0].party if mine else not view.secrets


def foes(view: TableView, against: Sequence[Creature]) -> list[Creature]:
    return [each for each in likeliest(view, party=not against[0].party) if each not in against]


def options(view: TableView, creatures: Sequence[Creature]) -> list[tuple[str, str]]:
    if not creatures:
        raise Refusal("There is nobody to choose. The GM adds creatures with `/combatant add`.")
    return [(" · ".join(filter(None, [each.name, hp_words(view, each)])), reference(each)) for each in creatures]


def menus(label: str, intent: Intent, fills: str, choices: list[tuple[str, str]], most: int) -> list[Row]:
    pages = [choices[n : n + PAGE] for n in range(0, len(choices), PAGE)]
    return [Menu(f"{label} (more)" if n else label, intent, fills, page, most) for n, page in enumerate(pages)]


def target_menus(view: TableView, intent: Intent, among: Sequence[Creature], *, several: bool = True) -> list[Row]:
    return menus("Targets" if several else "Target", intent, "target", options(view, among), PAGE if several else 1)


def target_input(view: TableView, chosen: str, among: Sequence[Creature]) -> list[Input] | None:
    """A form's select, unless they are `chosen` already. None if there are too many for one, so menus come first."""
    if chosen:
        return []
    if len(among) > PAGE:
        return None
    return [Input("target", "Targets", required=True, options=options(view, among), most=PAGE)]


def titled(form: str, joint: str, view: TableView, chosen: str) -> str:
    return f"{form} {joint} {target_names(view, chosen)}" if chosen else form
