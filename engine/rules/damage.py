"""Damage and healing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from engine.base.dice import LARGEST, Roll, without_bonuses
from engine.base.errors import Question
from engine.base.text import listed, quote, signed
from engine.base.veil import unveil, veil
from engine.games.amounts import parse_amount
from engine.games.condition import Action
from engine.rules.modifiers import Answers, Part, gather, open_doubts, rounded, stacked, ways
from engine.rules.play import Play, Step
from engine.rules.scope import Occasion
from engine.rules.settle import settle
from engine.rules.sheet import Active
from engine.rules.triggers import fire
from engine.rules.wording import hp_change
from engine.state.creature import Creature


@dataclass(slots=True)
class Sum:
    """An amount of damage, and how it came about."""

    amount: int
    steps: list[str] = field(default_factory=list)
    heals: list[tuple[Active, int]] = field(default_factory=list)

    @classmethod
    def of(cls, roll: Roll) -> "Sum":
        return cls(max(0, min(roll.total, LARGEST)), [f" · {roll.shown}"] if roll.dice else [])

    def step(self, part: Part, text: str) -> None:
        text = f" · {part.name}{text}"
        self.steps.append(veil(text) if part.scope.active.telling or part.scope.creature.hidden else text)


def roll_damage(play: Play, dice: str, by: Creature | None, occasion: Occasion) -> Sum:
    """Roll damage, with whatever the dealer's conditions do to it."""
    parts = gather(play, by, ["damage_dealt"], occasion) if by else []
    known = _ask(play, parts, lambda answers: [part.holds(answers) for part in parts])
    parts = stacked(part for part in parts if part.holds(known))
    results = {part.modifier.result for part in parts}
    roll = play.roll(without_bonuses(dice) if "dice_only" in results else dice, highest="maximum" in results)
    damage = Sum.of(roll)
    for part in parts:
        if (scale := part.modifier.scale) is not None:
            damage.amount = rounded(play, damage.amount * scale)
            damage.step(part, f" ×{scale:g}")
        if part.add:
            damage.amount = max(0, damage.amount + part.add)
            damage.step(part, f" {signed(part.add)}")
        if part.modifier.result == "maximum":
            damage.step(part, "" if roll.dice else ": the roll should be its maximum")
        if part.modifier.result == "dice_only":
            damage.step(part, ": bonuses dropped" if roll.dice else ": it should include no bonuses")
        if part.modifier.note:
            damage.step(part, f": {part.scope.fill(part.modifier.note)}")
    return damage


def deal(
    play: Play, creature: Creature, damage: Sum, occasion: Occasion, *, cause: str | None = None, direct: bool = False
) -> None:
    """`cause` names the rule that deals it, if a person does not. Nobody can be asked about such damage."""
    taken = Sum(damage.amount)
    if not direct:
        parts = gather(play, creature, ["damage_taken"], occasion)
        after_modifiers = partial(_taken, play, creature, damage, parts, occasion)
        known = _ask(play, parts, lambda way: after_modifiers(way).amount) if cause is None else {}
        taken = after_modifiers(known)
    occasion, critical = _critical(play, creature, occasion)
    through = max(0, taken.amount - creature.temp)
    occasion = replace(occasion, damage=taken.amount, overflow=through - creature.hp)
    if occasion.facts.get("attack"):
        fire(play, creature, "hit", occasion)
    if taken.amount:
        fire(play, creature, "damaged", occasion)
    after = replace(creature, hp=max(0, creature.hp - through), temp=max(0, creature.temp - taken.amount))
    hp = f" · {hp_change(play, creature, after)}" if creature.max_hp is not None else ""
    play.say(creature, (cause or "") + _working(damage, taken, occasion) + critical + hp)
    if play.hushed and (after.hp, after.temp) != (creature.hp, creature.temp):
        play.say(creature, veil("", f"**{taken.amount}** damage{hp}"), secret=False)
    settle(play, after)
    for active, amount in taken.heals:
        healing = Action.model_construct(heal=parse_amount(min(amount, LARGEST)))
        play.queue.append(Step(creature.id, active, [healing], occasion, active.telling))


def _working(dealt: Sum, taken: Sum, occasion: Occasion) -> str:
    """The damage taken, then each step that led to it."""
    kind = f"{quote(listed(occasion.types or ()))} damage".lstrip()
    steps = "".join(taken.steps)
    before = f" · {dealt.amount} dealt" if taken.amount != dealt.amount else ""
    if before and not unveil(steps, gm=False):
        before = veil(before)
    return f"**{taken.amount}** {kind}{''.join(dealt.steps)}{before}{steps}"


def _ask(play: Play, parts: Sequence[Part], outcome: Callable[[Answers], object]) -> Answers:
    """The facts to go by. Asks about one only if it would change the outcome, and never about a secret's."""
    if not any(part.doubts for part in parts):
        return {}
    answered = [answer.rpartition("=") for answer in play.asker.answers]
    known = {key: answer == "yes" for key, _, answer in answered}
    askable = [part for part in parts if part.doubts and (play.is_gm or not part.scope.active.secret)]
    doubts = open_doubts(askable, known)[:4]
    for doubt in doubts:
        if any(outcome(known | way) != outcome(known | way | {doubt.key: not way[doubt.key]}) for way in ways(doubts)):
            names = listed(dict.fromkeys(part.name for part in askable if doubt in part.doubts))
            options = {doubt.yes: f"{doubt.key}=yes", doubt.no: f"{doubt.key}=no"}
            raise Question(f"{doubt.question} It matters for {names}.", options)
    return known


def _taken(
    play: Play, creature: Creature, damage: Sum, parts: Sequence[Part], occasion: Occasion, known: Answers
) -> Sum:
    """Immunity, then additions, reductions, halving or doubling, and absorption."""
    parts = stacked(part for part in parts if part.holds(known))
    taken = Sum(damage.amount)
    own = {key for key, words in creature.lists.items() if play.game.covers(words, occasion.types or ())}
    immune = next((part for part in parts if part.modifier.result == "immune"), None)
    if immune:
        taken.step(immune, ": immune")
    if immune or "immune" in own:
        return Sum(0, taken.steps or [" · immune"])
    for part in sorted((part for part in parts if part.add and damage.amount), key=lambda part: -part.add):
        taken.amount = max(0, taken.amount + part.add)
        taken.step(part, f" {signed(part.add)}")
    _scale(play, taken, parts, own)
    for part in parts:
        if part.modifier.absorb and (prevented := min(taken.amount, part.scope.amount(part.modifier.absorb) or 0)) > 0:
            taken.amount -= prevented
            taken.step(part, f" −{prevented}")
            if healed := min(prevented, part.scope.amount(part.modifier.heal) or 0):
                taken.heals.append((part.scope.active, healed))
        if part.modifier.note:
            taken.step(part, f": {part.scope.fill(part.modifier.note)}")
    return taken


def _scale(play: Play, taken: Sum, parts: Sequence[Part], own: set[str]) -> None:
    """The strongest reduction and the strongest increase count, so that half and double cancel."""
    scales = [1.0]
    for part in parts:
        if (scale := part.modifier.scale) is not None:
            scales.append(scale)
            taken.step(part, f" ×{scale:g}".replace("0.5", "½"))
    for key, word, scale, sign in (("resist", "resists it", 0.5, "½"), ("vulnerable", "vulnerable to it", 2, "2")):
        if key in own and play.game.file.damage.resistance == "halves":
            scales.append(scale)
            taken.steps.append(f" · {word} ×{sign}")
        elif key in own:
            taken.steps.append(f" · reminder: {word}")
    taken.amount = rounded(play, taken.amount * min(scales) * max(scales))


def _critical(play: Play, creature: Creature, occasion: Occasion) -> tuple[Occasion, str]:
    """Settle whether an attack is critical, as far as the command and the target's conditions say."""
    word, stated = quote(play.game.words.critical), occasion.facts.get("critical")
    parts = _making_critical(play, creature, occasion) if occasion.facts.get("attack") and not stated else []
    sure = next((part for part in parts if not part.doubts), None)
    if parts and not sure and stated is None:
        text = f" · a {word}{parts[0].proviso} ({parts[0].name})"
        return replace(occasion, critical_if=parts[0].doubts), _veiled(parts[0], text)
    occasion = replace(occasion, facts={**occasion.facts, "critical": bool(sure or stated)})
    if sure:
        return occasion, _veiled(sure, f" · automatic {word} ({sure.name})")
    return occasion, f" · {word}" if stated else ""


def _making_critical(play: Play, creature: Creature, occasion: Occasion) -> list[Part]:
    """The open ones first, since players may be told of those."""
    # Nearly always there are none, and this is quicker than gathering.
    if not any(modifier.result == "critical" for _, modifier in play.sheet(creature).modifiers):
        return []
    parts = (part for part in gather(play, creature, ["attacked"], occasion) if part.modifier.result == "critical")
    return sorted(parts, key=lambda part: part.scope.active.secret)


def _veiled(part: Part, text: str) -> str:
    return veil(text) if part.scope.active.secret else text


def heal(play: Play, creature: Creature, amount: int, occasion: Occasion, *, cause: str = "", shown: str = "") -> None:
    sheet = play.sheet(creature)
    if sheet.dead or creature.max_hp is None:
        return
    after = replace(creature, hp=min(sheet.max_hp, creature.hp + amount))
    if creature.down and after.hp:
        fire(play, creature, "revived", occasion)
    if amount:
        fire(play, creature, "healed", occasion)
    # How much of the healing it had room for would give its HP away.
    gained, hp = f" **{after.hp - creature.hp}**", hp_change(play, creature, after)
    heals = f"{cause}heals{veil(gained) if play.banded(creature) else gained}"
    play.say(creature, " · ".join(filter(None, [heals, shown, hp])))
    if play.hushed and after.hp != creature.hp:
        play.say(creature, veil("", hp), secret=False)
    settle(play, after)
