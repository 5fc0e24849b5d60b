"""What every change has in common: who may make it, and what is checked around it."""

import zlib
from dataclasses import dataclass
from typing import ClassVar, Literal

from engine.base.errors import Question, Refusal
from engine.base.intent import Intent
from engine.base.text import listed, quote
from engine.base.veil import veil
from engine.rules.actions import resolve
from engine.rules.answers import auto_roll
from engine.rules.play import Play
from engine.rules.restating import follow_rules, restate
from engine.rules.scene import Scene
from engine.state.creature import Creature
from engine.state.table import Table

_ASKED_IN = "asked in "
NO_TABLE = "There is no table in this channel yet. Whoever runs the game opens one with `/encounter start`."


@dataclass(frozen=True)
class Change(Intent):
    who: ClassVar[Literal["gm", "player", "anyone"]] = "player"
    opens: ClassVar[bool] = False  # it may open a table, with the asker as GM
    once: ClassVar[bool] = False  # a second press of the same button does nothing
    while_paused: ClassVar[bool] = False

    def apply(self, play: Play) -> None:
        raise NotImplementedError


def asked_in(table: Table) -> str:
    """A confirmation or a correction holds only in the encounter, or the time between two, in which it was offered."""
    return f"{_ASKED_IN}{table.encounters} {bool(table.encounter)}"


def perform(change: Change, play: Play) -> None:
    table, asker = play.table, play.asker
    if not table.opened:
        if not change.opens:
            raise Refusal(NO_TABLE)
        table.opened, table.gms, table.since = True, (asker.user,), asker.interaction
        play.say(None, f"<@{asker.user}> is the GM of this table. `/table gm` adds a co-GM or hands it over.")
    if change.who == "gm":
        require_gm(play, asker.user)
    elif change.who == "player":
        require_player(play, asker.user)
    if table.paused and not play.is_gm and not change.while_paused:
        raise Refusal("The game is paused. The GM can resume it with `/table pause`.")
    if any(each.startswith(_ASKED_IN) and each != asked_in(table) for each in asker.answers):
        raise Refusal(
            "That was for an encounter, or a time between two, that has already ended. Use the command again."
        )
    if change.once and asker.message:
        press = zlib.crc32(f"{asker.message}{change.encode()}".encode())
        if press in table.pressed:
            raise Refusal("That button was already pressed. Use the one on a newer message, or on `/status`.")
        table.pressed = (*table.pressed[-31:], press)
    game = play.game
    change.apply(play)
    if play.game is not game:
        follow_rules(play, game)
    resolve(play)
    restate(play)
    auto_roll(play)


def require_gm(scene: Scene, user: int) -> None:
    if not scene.table.opened:
        raise Refusal(NO_TABLE)
    if user not in scene.table.gms:
        gms = listed((f"<@{gm}>" for gm in scene.table.gms), "or")
        ask = f"Ask {gms}" if gms else "This table has none just now"
        raise Refusal(
            f"Only the GM can do that. {ask}; anyone with Manage Channels can take the seat with `/table gm`."
        )


def require_player(scene: Scene, user: int) -> None:
    if user not in scene.table.gms and not scene.owned_by(user):
        raise Refusal("You have no character at this table, so you can only look. Join with `/join name:…`.")


def require_owner(play: Play, creature: Creature, doing: str) -> None:
    if not play.is_gm and creature.player != play.asker.user:
        whose = f"<@{creature.player}> or the GM" if creature.player else "the GM"
        raise Refusal(f"Only {whose} can {doing} {quote(creature.name)}. Ask them to.")


def titled(title: str, *, secret: bool) -> str:
    """Players see a change's title as soon as any of its results is public."""
    return veil(title, "A change by the GM") if secret else title


def not_twice(play: Play, what: str, targets: list[Creature]) -> None:
    """The GM and a player often enter the same hit. A secret change is left out, since asking would reveal it."""
    table, user = play.table, play.asker.user
    if not table.acting:
        return
    marks = {zlib.crc32(f"{what}{each.id}".encode()): each for each in targets if not each.hidden}
    for mark, by in table.entered:
        if mark in marks and by != user and "again" not in play.asker.answers:
            name = quote(marks[mark].name)
            raise Question(f"<@{by}> already entered this for {name} in this turn. Do it again?", {"Confirm": "again"})
    entered = dict(table.entered) | dict.fromkeys(marks, user)
    table.entered = tuple(entered.items())[-200:]
