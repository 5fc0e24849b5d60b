"""What a button was about when it was shown, so that a later press can be held to that."""

from dataclasses import dataclass, replace

from engine.base.intent import decode
from engine.changes.encounters import EndEncounter, RollInitiative
from engine.changes.hp import Damage
from engine.changes.prompts import Answer
from engine.changes.rolling import Miss
from engine.changes.turns import EndTurn, StartTurns
from engine.changes.ways_out import Use
from engine.rules.answers import trigger_of
from engine.rules.prompts import repeat_test
from engine.views.reply import Control, Form
from tests.properties.invariants import in_play


@dataclass(frozen=True)
class Shown:
    user: int
    control: Control
    message: int
    intent: object
    subject: object

    @property
    def single(self):
        """Whether it stands for one act. A form is filled in anew, and attacks have rules of their own."""
        return not isinstance(self.control, Form) and not isinstance(self.intent, Damage | Miss)


async def shown(channel, user, control):
    held = control.code.startswith("!") and await channel.engine.desk.shelves.held(control.code[1:])
    if control.code.startswith("!") and not held:
        return None
    intent = decode(held.code if held else control.code)
    return Shown(user, control, channel.interaction, intent, subject(await channel.scene(), intent))


def subject(scene, intent):
    table = scene.table
    encounter = table.encounter
    match intent:
        case Answer():
            prompt = next((each for each in table.prompts if each.id == intent.prompt), None)
            about = prompt and (table.creatures[prompt.creature].rank, prompt.kind, trigger_of(scene, prompt))
        case EndTurn() if intent.turn:
            about = encounter and (table.encounters, encounter.round, encounter.place)
        case StartTurns() | RollInitiative() | EndEncounter():
            about = encounter and table.encounters
        case Use():
            bearer = table.creatures.get(intent.creature)
            about = bearer and (bearer.rank, bool(scene.sheet(bearer).of(intent.condition)))
        case _:
            about = None
    return table.since, about


def at_stake(scene):
    """While the order has stopped, **Go on** may be tried again, which only takes a new id."""
    table = in_play(scene.table)
    return table if table.acting else replace(table, encounter=table.encounter and replace(table.encounter, turn=0))


def check_prompts(scene):
    """A waiting repeat Test goes by the numbers that hold now."""
    for prompt in scene.prompts:
        if prompt.kind == "repeat":
            active = scene.sheet(scene.table.creatures[prompt.creature]).actives[prompt.key]
            assert prompt.test == repeat_test(active, secret=prompt.secret)
