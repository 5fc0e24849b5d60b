"""/homebrew create: a condition from a few plain answers."""

import re
from dataclasses import dataclass

from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.text import clean, fold
from engine.changes.hp import read_damage
from engine.changes.reading import read_test
from engine.desk.desk import Desk
from engine.errands.errand import Errand
from engine.errands.homebrew import load_as_gm
from engine.errands.shelf import shelve
from engine.games.fields import MOST_NAME
from engine.games.simple import Simple
from engine.rules.scene import Scene
from engine.state.creature import Test
from engine.views.reply import Form, Input, Outcome, Reply

_PER_DEGREE = re.compile(r"(?i) *(?:\b(?:per|for each|each|a) +|/ *)degree\b")


@dataclass(frozen=True)
class Create(Errand):
    """A form has only five boxes, so Degrees and the Test can also be said in those of the penalty and duration."""

    degrees: bool = False
    test: str = ""
    tg: int | None = None
    name: str = ""
    text: str = ""
    duration: str = ""
    penalty: str = ""
    damage: str = ""

    async def run(self, desk: Desk, asker: Asker) -> Outcome:
        loaded = await load_as_gm(desk, asker)
        if not self.name:
            return Outcome(Reply(form=self._form(loaded.scene)))
        text = self._read(loaded.scene).as_toml(loaded.game)
        return await shelve(desk, asker, loaded, text, "That condition", uploaded=False)

    def _form(self, scene: Scene) -> Form:
        words, file = scene.game.words, scene.game.file
        trait, damage = next(iter(scene.traits), file.tests.save), next(iter(file.damage.types), "")
        inputs = [
            Input("name", "Name", "Hexed", required=True),
            Input("text", "What it does", "Shown in lookups", self.text, long=True),
            Input("duration", f"Duration, and any repeat {words.test}", f"3 rounds, {trait} 13", self.duration),
            Input("penalty", "Penalty", f"-2 {words.attack}, or -1 {words.tests} per Degree", self.penalty),
            Input("damage", "Damage at each turn's end", f"1d6 {damage}".strip() + ", or 2 per Degree", self.damage),
        ]
        return Form("A new condition", Create(self.degrees, self.test, self.tg), inputs)

    def _read(self, scene: Scene) -> Simple:
        penalty, damage = (clean(_PER_DEGREE.sub("", text)) for text in (self.penalty, self.damage))
        dice, types = read_damage(scene, damage, "") if damage else ("", ())
        if types[1:] or not re.fullmatch(r"[-+\dd]*", dice):
            raise Refusal("`damage` takes a number or plain dice, and one damage type: `3` or `1d6+1 fire`.")
        if "d" in dice and _PER_DEGREE.search(self.damage):
            raise Refusal("Only a plain number can be dealt per Degree. A file can give dice for each Degree.")
        if len(name := clean(self.name)) > MOST_NAME or not name:
            raise Refusal(f"A name takes 1 to {MOST_NAME} characters.")
        duration, said = _split_test(scene, clean(self.duration))
        test = read_test(scene, self.test or said, self.tg) or Test()
        degrees = self.degrees or bool(_PER_DEGREE.search(f"{self.penalty} {self.damage}"))
        return Simple(name, self.text, degrees, duration, penalty, dice, "".join(types), test.trait, test.tg)


def _split_test(scene: Scene, typed: str) -> tuple[str, str]:
    """The two halves of "3 rounds, Physique 13"."""
    duration, _, last = map(str.strip, typed.replace(";", ",").rpartition(","))
    is_test = re.fullmatch(r"[^\W\d]\D* \d+", last) or fold(last) in map(fold, scene.traits)
    return (duration, last) if is_test else (typed, "")
