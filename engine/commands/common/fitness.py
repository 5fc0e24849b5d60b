"""Who is in a state to be harmed, to roll, or to attack."""

from engine.base.errors import Refusal
from engine.base.text import quote
from engine.derived.view import TableView, can_act
from engine.state.creature import Creature


def living(view: TableView, creatures: list[Creature]) -> list[Creature]:
    """The dead are left out of a crowd. With nobody else, it is a mistake."""
    if found := [each for each in creatures if not view.public.sheet(each).dead]:
        return found
    dead = next(each for each in view.public.sheet(creatures[0]).live if each.condition.dead)
    raise Refusal(
        f"{quote(creatures[0].name)} is {quote(dead.name)}. To bring them back, first `/condition remove` that."
    )


def unfit(view: TableView, by: Creature) -> str:
    """A warning, if it can't act. It is not refused, since a game may grant a last blow."""
    live = view.public.sheet(by).live
    states = [each for each in live if each.condition.fateful] or [each for each in live if each.condition.cannot_act]
    if not view.public.sees(by) or (not states and can_act(view.public, by)):
        return ""
    return f"⚠️ {quote(by.name)} is {quote(states[0].name) if states else 'down'}, and should not be able to attack."
