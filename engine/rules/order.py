"""Places in the initiative order."""

from dataclasses import replace

from engine.base.dice import LARGEST
from engine.derived.scope import stat
from engine.derived.secrecy import may_affect, open_first
from engine.derived.view import TableView
from engine.rules.draft import Draft
from engine.rules.settle import settle
from engine.state.creature import Creature


def in_order(view: TableView) -> list[Creature]:
    """Those who take turns, with any who lack an initiative last."""
    present = (creature for creature in view.creatures if creature.presence == "here")
    return sorted(present, key=lambda creature: (not creature.place, creature.place, creature.rank))


def teammates(view: TableView, creature: Creature) -> list[Creature]:
    """Everyone who shares its turn, itself included."""
    if not creature.group:
        return [creature]
    return [each for each in view.table.creatures.values() if each.group == creature.group]


def moving_with(view: TableView, creature: Creature) -> list[Creature]:

    return [each for each in teammates(view, creature) if may_affect(creature, each)]


def group_place(view: TableView, creature: Creature) -> Creature | None:
    """Another member whose place it can take."""
    others = (each for each in teammates(view, creature) if each.id != creature.id and each.place)
    return next((each for each in open_first(others) if may_affect(each, creature)), None)


def set_initiative(draft: Draft, creature: Creature, initiative: int) -> None:
    """Move a creature and its group."""
    initiative = max(-LARGEST, min(initiative, LARGEST))
    key = draft.game.file.initiative.stat
    tie = (key and stat(draft, creature, key)) or 0
    move(draft, moving_with(draft, creature), initiative, (float(-initiative), float(-tie), float(creature.rank)))
    stand_apart(draft, draft[creature.id])


def move(draft: Draft, creatures: list[Creature], initiative: int | None, place: tuple[float, ...]) -> None:
    """One who is waiting to take a delayed turn still takes it where they meant to."""
    encounter = draft.table.encounter
    for creature in (draft[each.id] for each in creatures):
        if creature.usual_place and place and encounter and creature.id in encounter.delayed:
            settle(draft, replace(creature, initiative=initiative, usual_place=place))
        else:
            settle(draft, replace(creature, initiative=initiative, place=place, usual_place=()))


def delay(draft: Draft, creatures: list[Creature], after: Creature) -> None:
    """For this round only."""
    place = just_after(draft, after.place)
    for creature in creatures:
        settle(draft, replace(creature, place=place, usual_place=creature.home))


def end_delays(draft: Draft) -> None:
    for creature in [each for each in draft.table.creatures.values() if each.usual_place]:
        settle(draft, replace(creature, place=creature.usual_place, usual_place=()))


def enter(draft: Draft, creature: Creature) -> None:
    """A newcomer whose place has passed waits for the next round."""
    encounter = draft.table.encounter
    if encounter and encounter.begun and creature.place <= encounter.place:
        encounter.acted |= {creature.id}


def stand_apart(draft: Draft, creature: Creature) -> None:
    """Give a turn of its own to a creature that shares a place with others outside its group."""
    mates = teammates(draft, creature)
    others = (each for each in draft.table.creatures.values() if each not in mates)
    if any(creature.home in (each.place, each.usual_place) for each in others):
        move(draft, moving_with(draft, creature), creature.initiative, just_after(draft, creature.home))


def just_after(view: TableView, place: tuple[float, ...]) -> tuple[float, ...]:
    *head, rank = place
    taken = (each for creature in view.table.creatures.values() for each in (creature.place, creature.usual_place))
    later = [each[-1] for each in taken if each > place and [*each[:-1]] == head]
    return (*head, (rank + min([rank + 1, *later])) / 2)
