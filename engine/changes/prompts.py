"""Answering prompts."""

from dataclasses import dataclass
from typing import Literal

from engine.base.dice import whole
from engine.base.errors import Refusal
from engine.base.text import listed, quote
from engine.changes.change import Change, require_owner
from engine.rules import answers
from engine.rules.play import Play
from engine.rules.scene import Scene
from engine.state.prompt import Prompt

Choice = Literal["passed", "inspired", "failed", "roll", "yes", "no", "number"]


@dataclass(frozen=True)
class Answer(Change):
    prompt: int
    choice: Choice
    number: str = ""

    def apply(self, play: Play) -> None:
        prompt = next((each for each in play.view.prompts if each.id == self.prompt), None)
        if not prompt or self.choice not in choices(play, prompt):
            raise Refusal("That has already been answered, or has lapsed.")
        creature = play[prompt.creature]
        if prompt.asker != play.asker.user:
            require_owner(play, creature, "answer for")
        play.title, play.shown[creature.id] = "Answer", None
        match self.choice:
            case "roll":
                answers.roll(play, prompt)
            case "yes" | "no":
                answers.answer(play, prompt, self.choice == "yes")
            case "number":
                answers.state_stat(play, prompt, whole(self.number, "That", -999, 999))
            case outcome:
                self._judge(play, prompt, outcome)
        # Their other prompts come along, so that the newest message has all that is left to press.
        secret = play.is_secret(prompt)
        theirs = {each.id for each in play.owned_by(creature.player)} if creature.player else {creature.id}
        play.waiting = [
            each.id for each in play.table.prompts if each.creature in theirs and play.is_secret(each) == secret
        ]

    @staticmethod
    def _judge(play: Play, prompt: Prompt, outcome: str) -> None:
        check = answers.check_of(play.public, prompt)
        results = check.net({}).results
        if "fail" in results and outcome != "failed" and not play.is_gm:
            why = listed(
                dict.fromkeys(part.name for part in check.parts if part.modifier.result == "fail" and part.holds({}))
            )
            raise Refusal(f"That {quote(play.game.words.test)} fails automatically ({why}). Only the GM can pass it.")
        lifted = "inspired" in results and "fail" not in results
        answers.conclude(play, prompt, "inspired" if lifted else outcome)


def choices(scene: Scene, prompt: Prompt) -> list[Choice]:
    if prompt.kind == "stat":
        return ["number"]
    if prompt.doubts:
        return ["yes", "no"]
    found: list[Choice] = ["passed", "inspired", "failed", "roll"]
    lacks = {"inspired": not scene.game.words.inspired, "roll": not answers.rollable(scene, prompt)}
    return [each for each in found if not lacks.get(each)]


@dataclass(frozen=True)
class RollAll(Change):
    """The Tests of the GM's creatures. Secret ones wait for a press on the GM's own private message."""

    secret: bool = False
    # The newest ids when it was shown, so that a second press does not roll what has come since.
    newest: int | None = None
    newest_secret: int | None = None

    who = "gm"

    @classmethod
    def of(cls, scene: Scene) -> "RollAll":
        return cls(scene.secrets, scene.table.serial, scene.table.secret_serial if scene.secrets else 0)

    def apply(self, play: Play) -> None:
        prompts = answers.gm_rolls(play if self.secret else play.public)
        if self.newest is not None:
            prompts = [each for each in prompts if (self.newest_secret or 0) <= each.id <= self.newest]
        if not prompts:
            raise Refusal("Those have all been answered, or have lapsed. `/gm` shows what waits now.")
        play.title = "Roll all"
        play.shown |= {prompt.creature: None for prompt in prompts}
        answers.roll_all(play, prompts)
