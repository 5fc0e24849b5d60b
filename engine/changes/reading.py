"""Reading a condition's name, value, type, Test, duration and note as people type them."""

import re
from dataclasses import dataclass, replace

from engine.base.dice import LARGEST, notation, whole
from engine.base.errors import Refusal
from engine.base.matching import candidates, did_you_mean, word
from engine.base.text import clean, echo, fold, listed, plain, quote, squash
from engine.changes.targets import one, own
from engine.games.condition import Condition
from engine.games.durations import Span
from engine.games.game import Game
from engine.rules.play import Play
from engine.rules.scene import Scene
from engine.state.creature import Creature, Test
from engine.state.fields import MOST_NOTE

_AMOUNT = r"(?:\d*d\d+(?: ?[-+] ?\d+)?|\d+)"
# "Hexed 2", "Hexed2", "Hexed x2", "Hexed (2)" or "2 Degrees of Hexed". A minus sign is kept, to be refused.
_VALUE_IN_NAME = re.compile(
    rf"(?i)(?:^|[ (:]+[x×+]? ?|(?<=[^\d ]{{2}})(?=\d))((?<= )-\d+|{_AMOUNT})(?: degrees?(?: of)?)?\)?(?= |$)"
)
_TG = r"\(?(?:(?:tg|dc):? ?)?(-?\d+)\)?"
_MOST_TYPED = 200


class UnknownCondition(Refusal):
    pass


@dataclass(frozen=True)
class Named:
    """What a typed name holds: "Full Ward Fire 5" has a form, a type and a value."""

    condition: Condition
    form: str = ""
    type: str = ""
    value: str = ""


def find_condition(game: Game, typed: str) -> Named:
    """Never guesses: a slip or an ambiguous prefix is refused."""
    if exact := game.names.get(fold(typed)):
        return Named(*exact)
    text, value = plain(typed)[:_MOST_TYPED].rstrip("."), ""
    if (match := _VALUE_IN_NAME.search(text)) and not _is_name(game, text):
        text, value = clean(text[: match.start()] + " " + text[match.end() :]), match[1]
    words = text.split()
    for cut in range(len(words), max(0, len(words) - 4), -1):
        head, rest = " ".join(words[:cut]), " ".join(words[cut:]).strip("()[] ")
        found = _meant(game, head)
        if len(found) > 1 and not rest:
            names = listed((quote(condition.name) for condition, _ in found[:12]), "or")
            raise Refusal(f"{echo(typed)} could be {names}. Type more of the name.")
        if len(found) == 1 and (not rest or _is_name(game, head)):
            condition, form = found[0]
            if fold(rest) in condition.forms:
                return Named(condition, fold(rest), "", value)
            if not rest or condition.type or condition.role == "delay":
                return Named(condition, form, rest, value)
    near = did_you_mean(text, (each.name for each in game.offered))
    raise UnknownCondition(
        f"{quote(game.name)} has no condition {echo(typed)}.{near or ' `/condition list` shows them all.'}"
    )


def _is_name(game: Game, text: str) -> bool:
    return squash(text) in map(squash, game.names)


def _meant(game: Game, text: str) -> list[tuple[Condition, str]]:
    if exact := game.names.get(fold(text)):
        return [exact]
    found = candidates(text, game.names)
    if len({condition.key for condition, _ in found}) == 1:
        return [min(found, key=lambda each: each[1])]
    return list({condition.key: (condition, form) for condition, form in found}.values())


def bare_value(typed: str) -> str:
    """What "x2" and "2 Degrees" say."""
    return re.sub(r"^[x×] ?(?=\d)| ?degrees?$", "", fold(typed).rstrip("."))


def read_value(condition: Condition, typed: str, form: str = "") -> tuple[int, str, str]:
    """The value, dice and form that a `value` option gives."""
    text, name, spec = fold(typed), quote(condition.name), condition.value
    for each in condition.forms:
        if text.startswith(each):
            text, form = text.removeprefix(each).strip(), each
    text = bare_value(text)
    chosen = condition.forms.get(form)
    if not text:
        if chosen and (chosen.valueless or chosen.value):
            return 0, "", form
        if spec and spec.required:
            raise Refusal(f"{name} needs a `value`, such as `value:{'1d4' if spec.kind == 'dice' else 2}`.")
        return condition.default_value, "", form
    if not spec or (chosen and chosen.valueless):
        raise Refusal(f"{name} takes no `value`. Leave it out; for how long it lasts, use `duration`.")
    if spec.kind == "dice" and "d" in notation(text):
        return 0, notation(text), form
    if condition.forms and not re.search(r"\d", text):
        raise Refusal(f"The value of {name} is a number or {listed((f'`{each}`' for each in condition.forms), 'or')}.")
    return whole(text, f"The value of {name}", 1, spec.most or LARGEST), "", form


def read_type(scene: Scene, condition: Condition, typed: str, *, valued: bool = False) -> str:
    name, spec = quote(condition.name), condition.type
    if not spec:
        if typed:
            raise Refusal(f"{name} takes no `type`. Leave it out.")
        return ""
    if not typed:
        if spec.required or (valued and spec.goes_with_value):
            example = next(iter(scene.type_words(spec)), "…")
            name += " with a value" * (not spec.required)
            raise Refusal(f"{name} needs a {quote(spec.label)}: add `type:{example}` or another.")
        return spec.default or ""
    if spec.kind == "damage":
        types = scene.game.damage_types(typed)
        if len(types) != 1:
            raise Refusal(f"Give one damage type. For several, add {name} once for each.")
        return types[0]
    open_ended = spec.kind == "word" or scene.game.file.tests.open
    return word(typed, scene.type_words(spec), quote(spec.label), open_ended=open_ended)


def read_trait(scene: Scene, typed: str) -> str:
    tests = scene.game.file.tests
    text = re.sub(r"(?i)\s*\(.*\)$|/.*$|(?<=\w) (?:test|check|save)$", "", plain(typed)[:_MOST_TYPED])
    known = [*scene.traits, tests.save]
    # "Strength" is STR.
    long = [each for each in known if each.isupper() and fold(text).startswith(fold(each))]
    return long[0] if long else text and word(text, known, quote(scene.game.words.trait), open_ended=tests.open)


def read_test(scene: Scene, typed: str, tg: int | None) -> Test | None:
    """`test` may hold the number too, as in "Physique 13" or "TG 13 Physique"."""
    if not typed and tg is None:
        return None
    text, label = plain(typed), quote(scene.game.words.tg)
    if match := re.search(rf"(?i)^{_TG}|{_TG}$", text[:_MOST_TYPED]):
        number = int(match[1] or match[2])
        if tg not in (None, number):
            raise Refusal(f"{echo(typed)} gives one {label} and `tg` another. Give it once.")
        text, tg = (text[: match.start()] + text[match.end() :]).strip(" ,:"), number
    if tg is not None:
        whole(str(tg), f"The {label}", 0, 999)
    trait, tests = read_trait(scene, text), scene.game.file.tests
    if tg is None and trait == tests.save:
        tg = tests.save_tg
    return Test(trait, tg) if trait or tg is not None else None


def read_note(typed: str) -> str:
    if len(note := clean(typed)) > MOST_NOTE:
        raise Refusal(f"A note takes {MOST_NOTE} characters at most; that one has {len(note)}. Shorten it.")
    return note


def read_span(play: Play, typed: str, source: Creature | None) -> tuple[Span | None, int]:
    """A duration, and the creature whose turn it names."""
    if not typed:
        return None, 0
    span = play.game.span(_with_dice_rolled(play, typed))
    if span.kind == "rest" and "long" not in play.game.file.rests:
        raise Refusal(f"{quote(play.game.name)} has no long rest. Choose another duration.")
    if span.kind == "short_rest" and "short" not in play.game.file.rests:
        raise Refusal(f"{quote(play.game.name)} has no short rest. Try `long rest`, or a length of time.")
    return replace(span, whose=""), _whose_turn(play, span.whose, source).id if span.whose else 0


def _with_dice_rolled(play: Play, typed: str) -> str:
    """Turns "1d4 rounds" into "3 rounds"."""
    if not (match := re.fullmatch(r"(?:for )?(\d*d\d+(?: ?[-+] ?\d+)?) ?([a-z]+)", fold(typed))):
        return typed
    roll = play.roll(notation(match[1]))
    play.say(None, f"🎲 Duration: {roll.shown} = {roll.total}")
    return f"{max(1, roll.total)} {match[2]}"


def _whose_turn(play: Play, whose: str, source: Creature | None) -> Creature:
    if whose in ("my", "your"):
        mine = own(play.public, play.asker.user)
        if len(mine) != 1:
            raise Refusal("I can't tell whose turn that is. Name them: `end of Mira's next turn`.")
        return mine[0]
    if whose in ("source", "caster"):
        if not source:
            raise Refusal("That duration needs a `source`. Add one, or name whose turn it is.")
        return source
    # "Miras next turn" has lost its apostrophe.
    named = candidates(whose, {each.name: each for each in play.view.creatures})
    return one(play, whose if named else whose.removesuffix("s"))
