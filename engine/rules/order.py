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


def set_initiative(play: Play, creature: Creature, initiative: int) -> None:
    """Move a creature and its group."""
    initiative = max(-LARGEST, min(initiative, LARGEST))
    key = play.game.file.initiative.stat
    tie = (key and stat(play, creature, key)) or 0
    move(play, teammates(play, creature), initiative, (float(-initiative), float(-tie), float(creature.rank)))
    stand_apart(play, play[creature.id])


def move(play: Play, creatures: list[Creature], initiative: int | None, place: tuple[float, ...]) -> None:
    for creature in creatures:
        play.table.creatures[creature.id] = replace(play[creature.id], initiative=initiative, place=place)


def enter(play: Play, creature: Creature) -> None:
    """A newcomer whose place has passed waits for the next round."""
    encounter = play.table.encounter
    if encounter and encounter.begun and creature.place <= encounter.place:
        encounter.acted |= {creature.id}


def stand_apart(play: Play, creature: Creature) -> None:
    """Give a turn of its own to a creature that shares a place with others outside its group."""
    mates = teammates(play, creature)
    if any(each.place == creature.place and each not in mates for each in play.table.creatures.values()):
        move(play, mates, creature.initiative, just_after(play, creature.place))


def just_after(scene: Scene, place: tuple[float, ...]) -> tuple[float, ...]:
    *head, rank = place
    later = [
        each.place[-1] for each in scene.table.creatures.values() if each.place > place and [*each.place[:-1]] == head
    ]
    return (*head, (rank + min([rank + 1, *later])) / 2)
