"""A condition's own buttons: rise, escape, drop and roll."""

from dataclasses import dataclass, replace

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


def buttons(scene: Scene, creature: Creature) -> list[tuple[Creature, Active, int, Trigger]]:
    """The buttons that a creature's conditions offer, and those that it has as their source on others."""
    found = []
    others = scene.creatures if scene.game.has_source_buttons else [creature]
    for bearer in others:
        for active in scene.sheet(bearer).live if bearer is creature or bearer.effects else ():
            event = "button" if bearer is creature else "source_button"
            if event not in active.condition.by_event or active.causes:
                continue
            if bearer is not creature and creature.id not in active.sources:
                continue
            for position in active.condition.by_event[event]:
                trigger = active.condition.triggers[position]
                other = scene.table.creatures.get(active.newest.source)
                scope = Scope(scene, bearer, active, replace(QUIET, other=other))
                if (
                    trigger.reaches(active.value)
                    and scope.doubts(trigger.when) == ()
                    and _unused(scene, creature, active, trigger)
                ):
                    found.append((bearer, active, position, trigger))
    return found


def _unused(scene: Scene, creature: Creature, active: Active, trigger: Trigger) -> bool:
    encounter = scene.table.encounter
    if not trigger.once or not (encounter and encounter.begun):
        return True
    return creature.id in encounter.acting and f"{creature.id} {active.condition.key}" not in encounter.used


@dataclass(frozen=True)
class Use(Change):
    """Press a condition's button. `nth` tells apart conditions of one kind on a creature."""

    creature: int
    condition: str
    trigger: int = 0
    nth: int = 0
    secret: bool = False

    once = True

    def apply(self, play: Play) -> None:
        scene = play.view if self.secret else play.public
        bearer = play.table.creatures.get(self.creature)
        actives = scene.sheet(bearer).of(self.condition)[self.nth :] if bearer and play.view.sees(bearer) else []
        if not bearer or not actives or self.trigger >= len(actives[0].condition.triggers):
            raise Refusal("That condition has already ended.")
        active, trigger = actives[0], actives[0].condition.triggers[self.trigger]
        user = play.table.creatures.get(active.newest.source, bearer) if "source_button" in trigger.on else bearer
        if not trigger.anyone:
            require_owner(play, user if play.view.sees(user) else replace(bearer, player=0), "do that for")
        offered = buttons(scene if not bearer.hidden else play.view, user)
        if not any(each.key == active.key and position == self.trigger for _, each, position, _ in offered):
            raise Refusal(
                "That can be done once on each of their own turns." if trigger.once else "That can't be done just now."
            )
        if trigger.once and play.table.encounter:
            play.table.encounter.used |= {f"{user.id} {active.condition.key}"}
        title = f"{quote(active.name)}: {quote(trigger.label)}"
        play.title, play.shown[bearer.id] = veil(title, "A change by the GM") if active.secret else title, None
        if fold(trigger.label) not in play.game.conditions:  # or else the next line would say the same
            play.say(user, quote(trigger.label), secret=active.secret)
        was = play.sheet(bearer).keys
        begin(play, Scope(play, bearer, active, QUIET), self.trigger)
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
