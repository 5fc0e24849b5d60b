"""Seeded damage to files, and random play on whatever survives it."""

import copy

from engine.commands.combatant.add import AddCombatant
from engine.commands.encounter.start_end import StartEncounter
from engine.commands.turn import StartTurns
from tests.properties.club import ANA, GM, replies
from tests.properties.invariants import check_reply

ODDITIES = (
    *(0, 1, -1, 2, 7, 100, 99_999, -99_999, 10**7, 10**11, 2**63 - 1, 0.5, True, False, [], {}, [[]], [{}]),
    *(
        "",
        " ",
        "x",
        "-x",
        "this",
        "9999*x",
        "100d1000",
        "not",
        "has:",
        "a|b",
        "{name}" * 4,
        "**<@1>**",
        "\x02a\x1fb\x03",
    ),
    *("ﷺ" * 40, "ß" * 45, "*" * 45, "🔥" * 400),
)
SCRAPS = (b"", b'"', b"[", b"]", b"{", b"}", b"\n", b"=", b",", b".", b"\\", b"\0", b"\xff", b"9" * 30, "“".encode())


def places_in(tree):
    """Each owner and key in a tree of tables and lists."""
    keys = tree if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ()
    return [place for key in keys for place in ((tree, key), *places_in(tree[key]))]


def mangle(chance, tree, donors=(), odd=ODDITIES):
    """Change one thing. Most changes take a value that the same key has elsewhere, so that many files stay valid."""
    places = places_in(tree)
    owner, key = chance.choice(places)
    others = [*places, *donors]
    way = chance.choices(("drop", "odd", "swap", "graft"), (2, 3, 4, 4))[0]
    if way == "drop":
        del owner[key]
    elif way == "odd":
        owner[key] = copy.deepcopy(chance.choice(odd))
    elif way == "swap":
        owner[key] = copy.deepcopy(chance.choice([other[key] for other, name in others if name == key]))
    else:
        alike = [other for other, name in others if name == key and isinstance(other, dict) and other]
        if isinstance(owner, dict):
            name, value = chance.choice([*chance.choice(alike).items()])
            owner[name] = copy.deepcopy(value)
        else:
            owner.append(copy.deepcopy(owner[key]))


def mangle_bytes(chance, data):
    at = chance.randrange(len(data))
    return data[:at] + chance.choice(SCRAPS) + data[at + chance.choice((0, 1, 20, len(data))) :]


async def do(channel, move, user=GM):
    """A fault in the engine is raised; what it answers must fit Discord."""
    outcome = await channel.do(user, move)
    for reply in replies(outcome):
        check_reply(reply)
    return outcome


async def open_fight(channel, game=""):
    for move in (
        StartEncounter(game=game),
        AddCombatant(name="Mira", hp="30", initiative="15", player=ANA),
        AddCombatant(name="Ogre", hp="60"),
        AddCombatant(name="Goblin", hp="9", count=2, group="Mob"),
    ):
        assert (await do(channel, move)).changed
    await do(channel, StartTurns())


async def play_on(channel, moves, count):
    """Random commands and presses; then the table must load again from the disk, as it was."""
    controls = []
    for step in range(count):
        view = await channel.view()
        channel.engine.repo.dice.moment += 3
        pressing = controls and moves.random() < 0.35
        move = moves.press(moves.choice(controls), view, 10**6 + step) if pressing else moves.command(view)
        outcome = await do(channel, move, next(iter(view.table.gms), GM))
        offered = [each for reply in replies(outcome) for each in reply.controls if each.label != "Undo"]
        controls = [*controls, *offered][-12:]
    if tracker := (await channel.engine.background.tracker(channel.id)).reply:
        check_reply(tracker)
    held = await channel.loaded()
    channel.engine.repo.forget(channel.id)
    assert (await channel.loaded()).record == held.record
