"""A condition's own buttons: rise, escape, drop and roll."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.base.errors import Refusal, confirm
from engine.base.text import fold, listed, quote
from engine.base.veil import veil
from engine.changes.change import Change, require_owner
from engine.games.condition import Trigger
from engine.rules.actions import resolve
from engine.rules.play import Play
from engine.rules.scene import Scene
from engine.rules.scope import QUIET, Scope
from engine.rules.sheet import Active
from engine.rules.triggers import begin
from engine.rules.wording import brief
from engine.state.creature import Creature


class WayOut(NamedTuple):
    user: Creature  # who does it: the bearer, or one of the condition's sources
    bearer: Creature
    active: Active
    position: int

    @property
    def trigger(self) -> Trigger:
        return self.active.condition.triggers[self.position]

    @property
    def name(self) -> str:
        """What its button carries. It stays the same when the condition's neighbours, or its file, change."""
        return f"{zlib.crc32(f'{self.user.id} {self.active.key} {self.trigger.label}'.encode()):x}"


def buttons(scene: Scene, creature: Creature) -> list[WayOut]:
    """The buttons that a creature's conditions offer, and those that it has as their source on others."""
    bearers = scene.creatures if scene.game.has_source_buttons else [creature]
    return [
        each
        for bearer in bearers
        for active in (scene.sheet(bearer).live if bearer is creature or bearer.effects else ())
        for each in _ways_out(scene, bearer, active)
        if each.user.id == creature.id and _open(scene, each)
    ]


def _ways_out(scene: Scene, bearer: Creature, active: Active) -> Iterator[WayOut]:
    events = active.condition.by_event
    for position in events.get("button", ()):
        yield WayOut(bearer, bearer, active, position)
    for position in events.get("source_button", ()):
        for source in filter(None, map(scene.table.creatures.get, active.sources)):
            theirs = active if active.condition.adds else active.only(x for x in active.parts if x.source == source.id)
            yield WayOut(source, bearer, theirs, position)


def _open(scene: Scene, way: WayOut) -> bool:
    active, trigger, encounter = way.active, way.trigger, scene.table.encounter
    # What another condition brings has that one's way out.
    if active.causes or active.suppressed_by:
        return False
    scope = Scope(scene, way.bearer, active, replace(QUIET, other=scene.table.creatures.get(active.lead.source)))
    if not trigger.reaches(active.value) or scope.doubts(trigger.when) != () or scene.sheet(way.user).dead:
        return False
    if not trigger.once or not (encounter and encounter.begun):
        return True
    return way.user.id in encounter.acting and f"{way.user.id} {active.condition.key}" not in encounter.used


@dataclass(frozen=True)
class Use(Change):
    """Press a condition's button."""

    creature: int
    condition: str
    # Buttons that were posted with no `name` go by the trigger's position, and the condition's among its kind.
    trigger: int = 0
    nth: int = 0
    secret: bool = False
    name: str = ""

    once = True

    def _meant(self, play: Play) -> WayOut:
        scene, bearer = play.view if self.secret else play.public, play.table.creatures.get(self.creature)
        ways = [
            way
            for nth, active in enumerate(scene.sheet(bearer).of(self.condition) if bearer else ())
            if bearer and play.view.sees(bearer)
            for way in _ways_out(scene, bearer, active)
            if (way.name == self.name if self.name else (nth, way.position) == (self.nth, self.trigger))
        ]
        if not ways:
            raise Refusal("That condition has already ended, or has changed. `/status` has the buttons that work now.")
        way = next((each for each in ways if _open(scene, each)), ways[0])
        if not way.trigger.anyone:
            require_owner(play, way.user if play.view.sees(way.user) else replace(way.bearer, player=0), "do that for")
        if not _open(scene, way):
            once = "That can be done once on each of their own turns."
            raise Refusal(once if way.trigger.once else "That can't be done just now.")
        return way

    def apply(self, play: Play) -> None:
        way = self._meant(play)
        user, bearer, active, trigger = way.user, way.bearer, way.active, way.trigger
        if trigger.once and play.table.encounter:
            play.table.encounter.used |= {f"{user.id} {active.condition.key}"}
        title = f"{quote(active.name)}: {quote(trigger.label)}"
        play.title, play.shown[bearer.id] = veil(title, "A change by the GM") if active.secret else title, None
        if fold(trigger.label) not in play.game.conditions:  # or else the next line would say the same
            play.say(user, quote(trigger.label), secret=active.secret)
        was = play.sheet(bearer).keys
        begin(play, Scope(play, bearer, active, QUIET), way.position)
        resolve(play)
        _warn_if_fatal(play, play[bearer.id], was)


def _warn_if_fatal(play: Play, creature: Creature, was: set[str]) -> None:
    """Asking discards the change, so it is played first to see where it leads."""
    fates = [each for each in play.sheet(creature).live if each.condition.out and each.condition.key not in was]
    if fates:
        warning = f"That would leave {quote(creature.name)} **{quote(fates[0].name)}**"
        if counts := [brief(each) for each in play.view.sheet(creature).live if each.condition.value and each.level]:
            warning += f", with {listed(counts)}"
        confirm(play.asker.answers, "fatal", f"{warning}. Do it anyway?")
