"""/homebrew create: a condition from a few plain answers."""

import re

from engine.base.errors import Refusal, in_option
from engine.base.intent import Asker
from engine.base.text import clean, echo, quote
from engine.commands.common.running import DatabaseRequest
from engine.commands.homebrew.upload import shelve
from engine.commands.homebrew.use import load_as_gm
from engine.derived.view import TableView
from engine.games.fields import MOST_NAME
from engine.games.penalties import per_degree, read_penalties
from engine.games.simple import Harm, Simple
from engine.reading.conditions import is_span
from engine.reading.damage import read_damage
from engine.reading.traits import names_trait, read_test
from engine.replies.reply import Form, Input, Outcome, Reply
from engine.repository.tables import Repository
from engine.state.creature import Test

_MOST_WORDS = 20  # of a duration
_MOST_IN_A_BOX = 4000  # characters, by Discord's rule


class Create(DatabaseRequest):
    """A form has only five boxes, so Degrees and the Test can also be said in those of the penalty and duration."""

    degrees: bool = False
    test: str = ""
    tg: int | None = None
    name: str = ""
    text: str = ""
    duration: str = ""
    penalty: str = ""
    damage: str = ""

    uses_up_button = True

    async def run(self, repo: Repository, asker: Asker) -> Outcome:
        loaded = await load_as_gm(repo, asker)
        if not self.name:
            return Outcome(Reply(form=self._form(loaded.view)))
        text = self._read(loaded.view).as_toml(loaded.game)
        return await shelve(repo, asker, loaded, text, "That condition", uploaded=False)

    def _form(self, view: TableView) -> Form:
        words, file = view.game.words, view.game.file
        trait, damage = next(iter(view.traits), file.tests.save), next(iter(file.damage.types), "")
        per = f"per {words.degree}"
        inputs = [
            Input("name", "Name", "Hexed", required=True),
            Input("text", "What it does", "Shown in lookups", self.text, long=True),
            Input("duration", f"Duration, and any repeat {words.test}", f"3 rounds, {trait} 13", self.duration),
            Input("penalty", "Penalty", f"-2 {words.attack}, or -1 {words.tests} {per}", self.penalty),
            Input("damage", "Damage at each turn's end", f"1d6 {damage}".strip() + f", or 2 {per}", self.damage),
        ]
        if any(len(each.value) > _MOST_IN_A_BOX for each in inputs):
            raise Refusal(f"A form's box holds {_MOST_IN_A_BOX:,} characters at most. Shorten what you gave.")
        return Form("A new condition", Create(degrees=self.degrees, test=self.test, tg=self.tg), inputs)

    def _read(self, view: TableView) -> Simple:
        if len(name := clean(self.name)) > MOST_NAME or not name:
            raise Refusal(f"A name takes 1 to {MOST_NAME} characters.")
        with in_option("damage"):
            harms = self._harms(view) if self.damage else []
        with in_option("penalty"):
            penalties = (
                read_penalties(view.game, view.traits, self.penalty, degrees=self.degrees) if self.penalty else []
            )
        duration, test = self._duration_and_test(view)
        return Simple(
            name=name,
            text=self.text,
            degrees=self.degrees or any(map(per_degree(view.game).search, (self.penalty, self.damage))),
            duration=duration,
            penalties=penalties,
            harms=harms,
            trait=test.trait,
            tg=test.tg,
        )

    def _harms(self, view: TableView) -> list[Harm]:
        """The words "per Degree" go with the part that they follow."""
        per, degree = per_degree(view.game), quote(view.game.words.degree)
        parts = read_damage(view.game, clean(per.sub("", self.damage)) or self.damage, "")
        before = (self.damage[: said.start()] for said in per.finditer(self.damage))
        scaled = {len(read_damage(view.game, per.sub("", text), "")) - 1 for text in before}
        for n, (dice, types) in enumerate(parts):
            if types[1:] or not re.fullmatch(r"[-+\dd]*", dice):
                raise Refusal(
                    "`damage` takes numbers or plain dice, each with one damage type: `3` or `1d6 fire + 2 cold`."
                )
            if "d" in dice and n in scaled:
                raise Refusal(f"Only a plain number can be dealt per {degree}. A file can give dice for each {degree}.")
        return [
            Harm(dice, "".join(types), scales=dice.isdigit() and (self.degrees or n in scaled))
            for n, (dice, types) in enumerate(parts)
        ]

    def _duration_and_test(self, view: TableView) -> tuple[str, Test]:
        duration, said = _split_test(view, clean(self.duration))
        given = read_test(view, self.test, self.tg) or Test()
        with in_option("duration"):
            also = read_test(view, said, given.tg) if said else None
        if also and given.trait and also.trait not in ("", given.trait):
            raise Refusal(f"`duration` says {echo(said)} but `test` says {echo(self.test)}. Give it once.")
        return duration, Test(given.trait or also.trait, also.tg) if also else given


def _split_test(view: TableView, typed: str) -> tuple[str, str]:
    """The two halves of "3 rounds, Physique 13". What has no Test in it is left whole, to be read as a duration."""
    game, words = view.game, re.sub(r"[,;](?=[^\W\d])", ", ", typed).split()
    ends = range(min(len(words), _MOST_WORDS), 0, -1)
    end = next((n for n in ends if is_span(game, _joined(words[:n]), dice=True)), 0)
    duration, rest = _joined(words[:end]), _joined(words[end:])
    # "rounds 3" is a duration the wrong way round, and no Trait.
    numbered = re.fullmatch(r"[^\W\d]\D* \d+", rest) and not is_span(game, _joined(rest.split()[::-1]))
    return (duration, rest) if numbered or names_trait(view, rest) else (typed, "")


def _joined(words: list[str]) -> str:
    return " ".join(words).strip(" ,;")
