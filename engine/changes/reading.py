"""Turning the options of /condition add into an application of that condition."""

import re
from dataclasses import dataclass, replace

from engine.base.dice import LARGEST, notation, whole
from engine.base.errors import Refusal
from engine.base.matching import candidates, did_you_mean, word
from engine.base.text import clean, echo, fold, listed, plain, quote, squash
from engine.changes.targets import doer, one, own
from engine.games.condition import Condition
from engine.games.durations import Span
from engine.games.game import Game
from engine.rules.play import Play
from engine.rules.scene import Scene
from engine.state.creature import Application, Creature, Effect, Test
from engine.state.fields import MOST_NAME, MOST_NOTE

_AMOUNT = r"(?:\d*d\d+(?: ?[-+] ?\d+)?|\d+)"


class UnknownCondition(Refusal):
    pass


@dataclass(frozen=True)
class Named:
    """What a typed name holds: "Full Absorb Fire 5" has a form, a type and a value."""

    condition: Condition
    form: str = ""
    type: str = ""
    value: str = ""


def find_condition(game: Game, typed: str) -> Named:
    """Never guesses: a slip or an ambiguous prefix is refused."""
    if exact := game.names.get(fold(typed)):
        return Named(*exact)
    text, value = plain(typed), ""
    if not candidates(text, game.names) and (
        match := re.search(rf"(?i)(?:(?<=\D\D)|[ (]+x?)({_AMOUNT})\)?(?= |$)", text)
    ):
        text, value = clean(text[: match.start()] + " " + text[match.end() :]), match[1]
    words = text.split()
    for cut in range(len(words), max(0, len(words) - 4), -1):
        head, rest = " ".join(words[:cut]), " ".join(words[cut:]).strip("()[] ")
        found = _meant(game, head)
        if len(found) > 1 and not rest:
            names = listed((quote(condition.name) for condition, _ in found[:12]), "or")
            raise Refusal(f"{echo(typed)} could be {names}. Type more of the name.")
        if len(found) == 1 and (not rest or any(squash(name) == squash(head) for name in game.names)):
            condition, form = found[0]
            if fold(rest) in condition.forms:
                return Named(condition, fold(rest), "", value)
            if not rest or condition.type or condition.role == "delay":
                return Named(condition, form, rest, value)
    near = did_you_mean(text, (each.name for each in game.offered))
    raise UnknownCondition(
        f"{quote(game.name)} has no condition {echo(typed)}.{near or ' `/condition list` shows them all.'}"
    )


def _meant(game: Game, text: str) -> list[tuple[Condition, str]]:
    found = candidates(text, game.names)
    if len({condition.key for condition, _ in found}) == 1:
        return [min(found, key=lambda each: each[1])]
    return list({condition.key: (condition, form) for condition, form in found}.values())


def read_value(condition: Condition, typed: str, form: str = "") -> tuple[int, str, str]:
    """The value, dice and form that a `value` option gives."""
    text, name, spec = fold(typed), quote(condition.name), condition.value
    for each in condition.forms:
        if text.startswith(each):
            text, form = text.removeprefix(each).strip(), each
    text = re.sub(r" ?degrees?$", "", text)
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


def read_type(scene: Scene, condition: Condition, typed: str) -> str:
    name, spec = quote(condition.name), condition.type
    if not spec:
        if typed:
            raise Refusal(f"{name} takes no `type`. Leave it out.")
        return ""
    if not typed:
        if spec.required:
            example = next(iter(scene.type_words(spec)), "…")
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
    text = re.sub(r"(?i)\s*\(.*\)$|/.*$|(?<=\w) (?:test|check|save)$", "", plain(typed))
    known = [*scene.traits, tests.save]
    # "Strength" is STR.
    long = [each for each in known if each.isupper() and fold(text).startswith(fold(each))]
    return long[0] if long else text and word(text, known, quote(scene.game.words.trait), open_ended=tests.open)


def read_test(scene: Scene, typed: str, tg: int | None) -> Test | None:
    """`test` may hold the number too, as in "Physique 13"."""
    if match := re.fullmatch(r"(?i)(.*?)[ ,]*(?:tg|dc)? ?(\d{1,3})", plain(typed)):
        typed, tg = match[1], int(match[2]) if tg is None else tg
    if tg is not None:
        whole(str(tg), f"The {quote(scene.game.words.tg)}", 0, 999)
    trait, tests = read_trait(scene, typed), scene.game.file.tests
    return Test(trait, tests.save_tg if tg is None and trait == tests.save else tg) if trait or tg is not None else None


def read_span(play: Play, typed: str, source: Creature | None) -> tuple[Span | None, int]:
    """A duration, and the creature whose turn it names."""
    if not typed:
        return None, 0
    span = play.game.span(typed)
    if span.kind == "rest" and "long" not in play.game.file.rests:
        raise Refusal(f"{quote(play.game.name)} has no long rest. Choose another duration.")
    if span.kind == "short_rest" and "short" not in play.game.file.rests:
        raise Refusal(f"{quote(play.game.name)} has no short rest. Try `long rest`, or a length of time.")
    if span.whose in ("my", "your"):
        mine = own(play.public, play.asker.user)
        if len(mine) != 1:
            raise Refusal("I can't tell whose turn that is. Name them: `end of Mira's next turn`.")
        return replace(span, whose=""), mine[0].id
    if span.whose in ("source", "caster"):
        if not source:
            raise Refusal("That duration needs a `source`.")
        return replace(span, whose=""), source.id
    return replace(span, whose=""), one(play, span.whose).id if span.whose else 0


@dataclass(frozen=True)
class Options:
    name: str
    value: str = ""
    type: str = ""
    source: str = ""
    duration: str = ""
    test: str = ""
    tg: int | None = None
    delay: int | None = None
    magical: bool = False
    secret: bool = False
    concentration: bool = False
    note: str = ""
    custom: bool = False


def read_application(play: Play, options: Options, victims: list[Creature]) -> Application:
    game = play.game
    named = Named(game.roles["custom"]) if options.custom else find_condition(game, options.name)
    if named.condition.role == "delay":
        held = named.type or options.type
        if not held:
            raise Refusal("Name the condition that is to come, and add `delay:2` or however many turns.")
        turns = options.delay or read_value(named.condition, named.value or options.value)[0]
        return read_application(play, replace(options, name=held, type="", value="", delay=turns), victims)
    condition = named.condition
    for option, in_name, given in (("value", named.value, options.value), ("type", named.type, options.type)):
        if in_name and given and squash(in_name) != squash(given):
            raise Refusal(f"The name says {echo(in_name)} but `{option}` says {echo(given)}. Give it once.")
    form = "magical" if options.magical and "magical" in condition.forms else named.form
    value, dice, form = read_value(condition, named.value or options.value, form)
    source = _source(play, condition, options, victims)
    name = clean(options.name) if options.custom else ""
    if len(name) > MOST_NAME or len(clean(options.note)) > MOST_NOTE or (options.custom and not name):
        raise Refusal(f"A custom effect's name takes 1 to {MOST_NAME} characters, and a note {MOST_NOTE} at most.")
    effect = Effect(
        condition.key,
        value,
        dice,
        read_type(play, condition, named.type or options.type),
        form,
        source.id if source else 0,
        test=read_test(play, options.test, options.tg),
        name=name,
        note=clean(options.note),
        secret=options.secret,
        concentration=options.concentration,
    )
    application = Application(effect, *read_span(play, options.duration, source))
    saves = application.span and application.span.kind == "save"
    if effect.test and not (condition.repeat or game.file.tests.repeat or saves):
        play.say(
            None,
            f"{quote(condition.name)} has no repeat {quote(game.words.test)}. `duration:save ends` would give it one.",
        )
        application = replace(application, effect=replace(effect, test=None))
    return application if options.delay is None else _delayed(game, application, options.delay)


def _source(play: Play, condition: Condition, options: Options, victims: list[Creature]) -> Creature | None:
    if not (
        options.source or condition.source == "assumed" or options.concentration or "source" in fold(options.duration)
    ):
        return None
    source, assumed = doer(play, options.source, [] if options.concentration else victims)
    if source and assumed:
        play.say(None, f"Source assumed: {quote(source.name)}")
    if options.concentration and not source:
        raise Refusal("Say who is concentrating, with `source`.")
    if source and condition.stacking == "source" and victims == [source] and (condition.broken_by or condition.tied):
        raise Refusal(f"{quote(source.name)} can't be the source of their own {quote(condition.name)}.")
    return source


def _delayed(game: Game, held: Application, turns: int) -> Application:
    effect = held.effect
    turns = whole(str(turns), "`delay`", 1, 999)
    source = effect.source * effect.concentration
    delay = Effect(
        game.roles["delay"].key,
        turns,
        source=source,
        secret=effect.secret,
        concentration=effect.concentration,
        held=held,
    )
    return Application(delay)
