"""Places in the initiative order."""

from dataclasses import replace

from engine.base.dice import LARGEST
from engine.rules.play import Play
from engine.rules.scene import Scene
from engine.rules.scope import stat
from engine.state.creature import Creature


def in_order(scene: Scene) -> list[Creature]:
    """Those who take turns, with any who lack an initiative last."""
    present = (creature for creature in scene.creatures if creature.presence == "here")
    return sorted(present, key=lambda creature: (not creature.place, creature.place, creature.rank))


def teammates(scene: Scene, creature: Creature) -> list[Creature]:
    """Everyone who shares its turn, itself included."""
    if not creature.group:
        return [creature]
    return [each for each in scene.table.creatures.values() if each.group == creature.group]


def moving_with(scene: Scene, creature: Creature) -> list[Creature]:
    """Its group. A hidden member moves only the hidden, since moving the others would give it away."""
    return [each for each in teammates(scene, creature) if each.hidden or not creature.hidden]


def group_place(scene: Scene, creature: Creature) -> Creature | None:
    """Another member whose place it can take. One in view never takes a hidden one's."""
    others = (each for each in teammates(scene, creature) if each.id != creature.id and each.place)
    return min((each for each in others if creature.hidden or not each.hidden), key=lambda x: x.hidden, default=None)


def set_initiative(play: Play, creature: Creature, initiative: int) -> None:
    """Move a creature and its group."""
    initiative = max(-LARGEST, min(initiative, LARGEST))
    key = play.game.file.initiative.stat
    tie = (key and stat(play, creature, key)) or 0
    move(play, moving_with(play, creature), initiative, (float(-initiative), float(-tie), float(creature.rank)))
    stand_apart(play, play[creature.id])


def move(play: Play, creatures: list[Creature], initiative: int | None, place: tuple[float, ...]) -> None:
    """One who is waiting to take a delayed turn still takes it where they meant to."""
    encounter = play.table.encounter
    for creature in (play[each.id] for each in creatures):
        if creature.usual_place and place and encounter and creature.id in encounter.delayed:
            play.table.creatures[creature.id] = replace(creature, initiative=initiative, usual_place=place)
        else:
            play.table.creatures[creature.id] = replace(creature, initiative=initiative, place=place, usual_place=())


def delay(play: Play, creatures: list[Creature], after: Creature) -> None:
    """For this round only."""
    place = just_after(play, after.place)
    for creature in creatures:
        play.table.creatures[creature.id] = replace(creature, place=place, usual_place=creature.home)


def end_delays(play: Play) -> None:
    for creature in [each for each in play.table.creatures.values() if each.usual_place]:
        play.table.creatures[creature.id] = replace(creature, place=creature.usual_place, usual_place=())


def enter(play: Play, creature: Creature) -> None:
    """A newcomer whose place has passed waits for the next round."""
    encounter = play.table.encounter
    if encounter and encounter.begun and creature.place <= encounter.place:
        encounter.acted |= {creature.id}


def stand_apart(play: Play, creature: Creature) -> None:
    """Give a turn of its own to a creature that shares a place with others outside its group."""
    mates = teammates(play, creature)
    others = (each for each in play.table.creatures.values() if each not in mates)
    if any(creature.home in (each.place, each.usual_place) for each in others):
        move(play, moving_with(play, creature), creature.initiative, just_after(play, creature.home))


def just_after(scene: Scene, place: tuple[float, ...]) -> tuple[float, ...]:
    *head, rank = place
    taken = (each for creature in scene.table.creatures.values() for each in (creature.place, creature.usual_place))
    later = [each[-1] for each in taken if each > place and [*each[:-1]] == head]
    return (*head, (rank + min([rank + 1, *later])) / 2)
