"""What a reply keeps of the message that it takes the place of."""

from dataclasses import dataclass

from engine.base.intent import Pressed, intents_in
from engine.commands.attack.forms import HitForm
from engine.commands.attack.settle import AnswerAttack, ChangeVerdict, SettleAttack, swings_named
from engine.commands.prompts.answer import Answer, RollAll
from engine.commands.prompts.show import GmPrompts
from engine.commands.turn import EndTurn
from engine.derived.view import TableView
from engine.rules.draft import Draft

_MOST_NEWS = 1500  # characters; beyond that the story goes on in a new message


@dataclass(frozen=True)
class Earlier:
    pressed: Pressed
    prompts: frozenset[int] = frozenset()
    volleys: frozenset[int] = frozenset()
    turn: bool = False  # it has the buttons of the turn under way

    @classmethod
    def of(cls, draft: Draft, view: TableView) -> "Earlier | None":
        """None if the reply is a message of its own."""
        pressed = draft.asker.pressed
        if not (draft.amends and pressed) or pressed.private != view.secrets or len(pressed.news) > _MOST_NEWS:
            return None
        prompts, volleys, turn = set[int](), set[int](), False
        for intent in intents_in(pressed.codes).values():
            match intent:
                case Answer():
                    prompts.add(intent.prompt)
                case RollAll() | GmPrompts():
                    prompts |= {each.id for each in view.prompts if not draft[each.creature].player}
                case SettleAttack() | AnswerAttack() | ChangeVerdict() | HitForm():
                    volleys |= {volley.id for volley, _ in swings_named(view, intent.swings)}
                case EndTurn():
                    turn |= intent.turn == view.table.turn
        return cls(pressed, frozenset(prompts), frozenset(volleys), turn)


NOTHING_EARLIER = Earlier(Pressed())
