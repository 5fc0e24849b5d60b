"""Two tables that differ only in a secret look the same to a player, until the secret has a visible result."""

import json
import os
import re
from collections import Counter
from contextlib import suppress
from dataclasses import asdict, replace
from difflib import unified_diff

import pytest

from cogs.delivery.draw import pages
from engine.autocomplete import conditions, creatures
from engine.base.errors import Refusal
from engine.base.intent import decode
from engine.commands.attack.choosing import attackers
from engine.commands.attack.make import MakeAttack
from engine.commands.combatant.edit import EditCombatant
from engine.commands.combatant.remove import RemoveCombatant
from engine.commands.condition.remove import RemoveCondition
from engine.commands.encounter.show import ShowEncounter, tracker
from engine.commands.hp import Heal
from engine.commands.prompts.answer import Answer, choices
from engine.commands.rest import PassTime
from engine.commands.spend.spend import Spend
from engine.commands.status import Status
from engine.commands.undo.history import History
from engine.commands.undo.intents import Redo, Undo
from engine.derived.allowances import supplies
from engine.derived.nudges import nudge_time
from engine.reading.targets import find_many, reference
from engine.rules.volleys import swings
from tests.properties.club import ANA, BEN, GAMES, GM, Idle, Press, channels
from tests.properties.invariants import check_table
from tests.properties.moves import HIDDEN, Moves, begin_fight

# The games take turns, twelve pairs of tables to each of SEEDS.
pytestmark = pytest.mark.parametrize(
    ("game", "seed"), [(GAMES[~n % len(GAMES)], n // len(GAMES)) for n in range(int(os.environ.get("SEEDS", "1")) * 12)]
)
COMPLETERS = (
    creatures.targets,
    creatures.creature,
    conditions.current_condition,
    creatures.group,
    creatures.reserve,
    creatures.secret,
)


def secret_condition(moves, view):
    """The GM adds a secret condition, removes one, or answers its prompt."""
    held = [(each, active) for each in view.creatures for active in view.sheet(each).live if active.secret]
    if answers := _secret_answers(moves, view):
        return moves.choice(answers)
    if held and moves.random() < 0.2:
        creature, active = moves.choice(held)
        return RemoveCondition(target=creature.name, name=active.name)
    return moves.condition(view, moves.one(view), secret=True)


def hidden_creature(moves, view):
    """The GM adds a hidden creature, or does something to one."""
    hidden = [each.name for each in view.creatures if each.hidden]
    if not hidden or moves.random() < 0.2:
        return moves.newcomer(view, hidden=True)
    name = moves.choice(hidden)
    # What a creature in view does to it may well show on that creature, so the source is hidden too.
    added = [replace(moves.condition(view, name), source=moves.choice(hidden)) for _ in range(3)]
    hit = replace(moves.damage(view, name), attack="no", by="")
    others = [hit, EditCombatant(target=name, hp="30"), RemoveCombatant(target=name)]
    others += [replace(moves.attack(view, name), target=moves.choice(hidden)) for _ in range(2)]
    others += [replace(hit, amount=moves.felling(view, name).amount), Heal(target=name, amount="1d6")]
    others += [replace(moves.called_test(view), target=name, source=name), replace(added[0], concentration=True)]
    return moves.choice([*added, *others, *_secret_answers(moves, view)])


def secret_counters(moves, view):
    """The GM gives one of their creatures counters, or spends from one."""
    theirs = [each for each in view.public.creatures if view.banded(each)]
    creature = moves.choice(theirs or [None])
    if not creature:
        return Status()
    if (counters := [each.name for each in creature.counters]) and moves.random() < 0.6:
        return Spend(name=moves.choice(counters), amount=moves.choice((1, 2, 9, -1)), target=creature.name)
    return EditCombatant(target=creature.name, counters=moves.counters(view))


def _secret_answers(moves, view):
    prompts = [prompt for prompt in view.prompts if view.is_secret(prompt)]
    return [Answer(prompt=prompt.id, choice=moves.choice(choices(view, prompt)), number="2") for prompt in prompts]


def results(view):
    """What has befallen the creatures in view."""
    public = view.public
    return [
        (
            (each.name, each.hp, each.temp, each.initiative, each.stats, view.sheet(each).out),
            [(active.key, active.total, active.lead.count) for active in public.sheet(each).actives.values()],
            supplies(public, each),
            [swing.verdict for one in view.table.volleys for swing in one.swings if swing.target == each.id],
        )
        for each in public.creatures
    ]


def has_shown(secretive, plain):
    """Whether a secret has had a visible result: something has befallen a creature, or a Test has been prevented."""
    asked, usual = ([(each.key, each.kind) for each in view.public.prompts] for view in (secretive, plain))
    return results(secretive) != results(plain) or len(asked) < len(usual)


def may_show(before, after):
    """A condition can have a result, and mere hiding can't. Counters show when all of a creature's numbers do."""
    banded = {each.id for each in before.creatures if before.banded(each)}
    opened = any(each.id in banded and not after.banded(each) for each in after.creatures)
    # A hit can't be taken back once a secret Test that it called for is answered, even if that ended the secret.
    raised = (id_ for _, swing in swings(before) if swing.landing for id_ in swing.landing.raised)
    if any(id_ < 0 and not before.table.prompts.get(id_) for id_ in raised):
        return True
    return opened or any(each.has_secrets or (each.hidden and each.effects) for each in before.creatures)


def doubled(view):
    """Whether someone has one condition both openly and in secret, which changes what it does when it next acts."""
    return any(
        len({part.secret for part in active.parts}) == 2
        for each in view.public.creatures
        for active in view.sheet(each).live
    )


def surprises_allies(view):
    """Whether a hidden creature has a surprise to pass on. That is a result, though passing time may end it too."""
    return any(
        active.name == "Surprised (Complete)"
        for each in view.creatures
        if each.hidden
        for active in view.sheet(each).live
    )


def drawn(reply):
    """Every value in the message, a line each."""
    text = json.dumps([reply.private, *map(asdict, pages(reply))], indent=0, ensure_ascii=False).replace("\\n", "\n")
    form = [repr((reply.form.label, reply.form.code, reply.form.inputs))] if reply.form else []
    # A secret may change damage that HP has no room to show. A code that was put away is a random key.
    text = re.sub(r"\*\*\d+\*\*(?=[ \w]* damage)", "some", text)
    return re.sub(r"![0-9a-f-]{17,}", "!", "\n".join([text, *form])).splitlines()


def unjudged(lines):
    return [re.sub(r"[✅❌] \*\*[\w ]+\*\*", "", line) for line in lines]


def seen_by_players(user, outcome):
    seen = [each for each in (outcome.reply, outcome.announcement) if each and (user != GM or not each.private)]
    return [line for reply in seen for line in drawn(reply)]


def posted(channel, user):
    return [(id_, reply) for id_, reply in channel.posted if user != GM or not reply.private]


async def looks(channel):
    view = await channel.view()
    queries = (
        ShowEncounter(),
        History(),
        *(Status(target=each.name) for each in view.public.creatures),
        Status(target="Stal"),
    )
    shown = [tracker(view), *[(await channel.engine.run(channel.asker(ANA), query)).reply for query in queries]]
    offers = [repr(await channel.engine.complete(channel.asker(ANA), each, "", {})) for each in COMPLETERS]
    return [*(line for reply in shown for line in drawn(reply)), *offers, f"nudge at {nudge_time(view.table)}"]


def check_alike(seen, expected):
    if seen != expected:
        raise AssertionError("\n".join(unified_diff(expected, seen, "without the secret", "with it", n=1, lineterm="")))


async def carry_out(channel, user, move):
    """The GM confirms whatever is asked, and undoes secret steps until a public one has gone too."""
    outcome = await channel.do(user, move)
    if move == Idle():
        return outcome
    while user == GM and (asked := [each for each in outcome.reply.controls if each.answers is not None]):
        outcome = await channel.do(user, Press(asked[0].code, move.message if isinstance(move, Press) else 0))
    if move == Undo() and outcome.changed and outcome.reply.private:
        return await carry_out(channel, user, move)
    return outcome


def next_move(moves, view, offered):
    """Anything but what the GM's secrets would rightly change: what goes by a name alone, and undoing by button."""
    user = moves.choice((GM, GM, ANA, ANA, BEN))
    if user != GM and moves.random() < 0.3:
        return user, moves.choice((Undo(), Undo(), Redo(), Status(target=moves.choice(HIDDEN)[:-2])))
    marks = [each.code for each, _ in offered if each.code.startswith('["Undo"')]
    if user != GM and marks and moves.random() < 0.25:
        return user, decode(moves.choice(marks[-4:]))
    if moves.random() < 0.05 and view.table.acting:
        return user, Undo()
    if offered and moves.random() < 0.35:
        control, message = moves.choice(offered[-10:])
        if user != GM or not re.search('Undo|Redo|"Spend","Reaction', control.code):
            return user, moves.press(control, view, message)
    move = moves.maybe(0.1, moves.attack(view), moves.command(view))
    if user == GM and isinstance(move, MakeAttack):
        # The GM's "enemies" would have the hidden ones attack too, which rightly shows on their targets.
        with suppress(Refusal):
            by = attackers(view, user, move.by, move.using)
            # Nor do several pair up alike with more targets.
            target = reference(*find_many(view, move.target, user)) if by[1:] else move.target
            return user, replace(move, by=reference(*by), target=target)
        return ANA, move
    by_name = isinstance(move, RemoveCondition) or (isinstance(move, Spend) and not move.target)
    return (ANA if by_name else user), move


async def play_twins(folder, game, seed, secret_move):
    moves, offered = Moves(f"twins {game} {seed}", secrets=False), []
    async with channels(folder, 2) as [secretive, plain]:
        await begin_fight(plain, game, seed)
        await begin_fight(secretive, game, seed)
        for step in range(60):
            dice = plain.engine.repo.dice
            dice.moment, dice.thrown = seed * 10**6 + step, ()
            # Discord's ids tell nothing, and both tables' buttons and messages go by them.
            plain.interaction = secretive.interaction = (step + 1) * 1000
            before = await secretive.view()
            if secretly := (not step or moves.random() < 0.2):
                user, move, expected = GM, secret_move(moves, before), []
            else:
                user, move = next_move(moves, await plain.view(), offered)
                outcome = await carry_out(plain, user, move)
                expected = seen_by_players(user, outcome)
                shown = posted(plain, user)
                offered += [(each, id_) for id_, reply in shown for each in reply.controls if each.code[0] != "!"]
            usual, dice.thrown = Counter(dice.thrown), ()
            outcome = await carry_out(secretive, user, move)
            seen, after = seen_by_players(user, outcome), await secretive.view()
            check_table(after)
            if not secretly:  # undoing secret steps takes more messages, so the last ones' ids differ
                pairs = zip(shown, posted(secretive, user), strict=False)
                secretive.messages |= {id_: each for (id_, _), (_, each) in pairs if not each.form}
            if any(each.failure for view in (after, await plain.view()) for each in view.public.prompts):
                return  # a failed save waits, in the open, for the GM to say whether a counter turns it
            # A roll that it has prevented or altered is a result too, even if the totals happen to agree.
            if has_shown(after, await plain.view()) or usual - Counter(dice.thrown):
                assert may_show(before, after) or (secretly and secret_move is not secret_counters)
                return
            if seen != expected and outcome.changed and not secretly and (doubled(before) or doubled(after)):
                return
            if seen != expected and isinstance(move, PassTime) and surprises_allies(before):
                return
            if seen != expected and may_show(before, after) and unjudged(seen) == unjudged(expected):
                return  # a Test's outcome is a result, even with nothing at stake
            check_alike(seen, expected)
            if step % 4 == 0:
                check_alike(await looks(secretive), await looks(plain))


async def test_a_secret_condition_leaves_no_trace(tmp_path, game, seed):
    await play_twins(tmp_path, game, seed, secret_condition)


async def test_a_hidden_creature_leaves_no_trace(tmp_path, game, seed):
    await play_twins(tmp_path, game, seed, hidden_creature)


async def test_the_counters_of_the_gms_creatures_leave_no_trace(tmp_path, game, seed):
    await play_twins(tmp_path, game, seed, secret_counters)
