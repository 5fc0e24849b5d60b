"""A table's settings, its GMs, pausing, homebrew and nudges."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from engine.base.dice import notation, whole
from engine.base.errors import Refusal
from engine.base.matching import several
from engine.base.text import quote, squash
from engine.changes import real_time
from engine.changes.change import Change, require_gm
from engine.changes.games import adopt_game, adopt_rules
from engine.games.durations import spell
from engine.rules import timers, turns
from engine.rules.play import Play
from engine.rules.scene import Scene
from engine.state.creature import Ends
from engine.state.table import Settings

MOST_GMS = 10


def describe_settings(scene: Scene) -> dict[str, str]:
    """Each option of /table settings, with its value in words."""
    settings, game = scene.table.settings, scene.game
    inspired = game.file.tests.inspired_on if settings.inspired_on is None else settings.inspired_on
    return {
        "game": quote(game.name),
        "minute": f"{scene.rounds_per_minute} rounds",
        "test_dice": scene.test_dice or "not rolled by the bot",
        **({"inspired_on": f"a natural {inspired} or more" if inspired else "never"} if game.words.inspired else {}),
        "traits": quote(", ".join(scene.traits)) or "none",
        "rest_heals": "a long rest restores HP" if settings.rest_heals else "a long rest restores no HP",
        "enemy_hp": "players see a band" if settings.enemy_hp == "band" else "players see exact HP",
        "auto_roll": "the GM's creatures roll unasked" if settings.auto_roll else "the GM is prompted",
        "nudge": f"after {spell(settings.nudge)} idle" if settings.nudge else "off",
        "quiet_hours": "{}:00 to {}:00".format(*settings.quiet) if settings.quiet else "none",
        "timezone": quote(real_time.zone_name(settings.timezone)),
    }


@dataclass(frozen=True)
class Configure(Change):
    game: str = ""
    minute: int | None = None
    test_dice: str = ""
    inspired_on: int | None = None
    traits: str = ""
    rest_heals: bool | None = None
    enemy_hp: Literal["", "band", "exact"] = ""
    auto_roll: bool | None = None
    nudge: str = ""
    quiet_hours: str = ""
    timezone: str = ""

    who = "gm"
    opens = True

    def apply(self, play: Play) -> None:
        before, minute = describe_settings(play), play.rounds_per_minute
        adopt_game(play)
        if self.inspired_on is not None and not play.game.words.inspired:
            raise Refusal(f"{quote(play.game.name)} has no better kind of success. Leave out `inspired_on`.")
        play.table.settings = self._pace(self._rules(play.table.settings))
        if play.rounds_per_minute != minute:
            timers.retime(play, lambda ends: _rescaled(play, ends, minute))
        play.title = "Change settings"
        changed = {key: value for key, value in describe_settings(play).items() if before.get(key) != value}
        for key, value in changed.items():
            play.say(None, f"⚙️ `{key}`: {before.get(key, 'none')} → **{value}**")
        if not changed:
            play.say(None, "⚙️ The settings were already so.")

    def _rules(self, settings: Settings) -> Settings:
        if self.minute is not None:
            settings = replace(settings, minute=whole(str(self.minute), "`minute`", 1, 60))
        if self.inspired_on is not None:
            settings = replace(settings, inspired_on=whole(str(self.inspired_on), "`inspired_on`", 0, 1000))
        if self.test_dice:
            if not re.fullmatch(r"\d+d\d+", dice := notation(self.test_dice)):
                raise Refusal("`test_dice` takes plain dice, such as `1d20` or `2d10`.")
            settings = replace(settings, test_dice=dice)
        if self.traits:
            traits = tuple({squash(each): each[0].upper() + each[1:] for each in several(self.traits)}.values())
            if not 0 < len(traits) <= 25 or not all(re.fullmatch(r"\w[\w ]{0,23}", each) for each in traits):
                raise Refusal("`traits` takes up to 25 names of up to 24 letters, with commas between them.")
            settings = replace(settings, traits=traits)
        return replace(
            settings,
            rest_heals=settings.rest_heals if self.rest_heals is None else self.rest_heals,
            auto_roll=settings.auto_roll if self.auto_roll is None else self.auto_roll,
            enemy_hp=self.enemy_hp or settings.enemy_hp,
        )

    def _pace(self, settings: Settings) -> Settings:
        if self.nudge:
            settings = replace(settings, nudge=real_time.read_wait(self.nudge))
        if self.quiet_hours:
            settings = replace(settings, quiet=real_time.read_hours(self.quiet_hours))
        if self.timezone:
            settings = replace(settings, timezone=real_time.read_zone(self.timezone))
        return settings


def _rescaled(play: Play, ends: Ends, old_minute: int) -> Ends:
    """An hour stays an hour. What has a minute or less to run keeps its rounds."""
    left = ends.at - play.table.clock
    if ends.kind != "time" or left <= old_minute:
        return ends
    left, length = (rounds * play.rounds_per_minute // old_minute for rounds in (left, ends.length))
    return replace(ends, at=play.table.clock + left, length=length)


@dataclass(frozen=True)
class SeatGm(Change):
    user: int = 0  # 0 for the asker
    action: Literal["add", "hand over", "remove"] = "add"

    who = "anyone"
    while_paused = True

    def apply(self, play: Play) -> None:
        table, asker = play.table, play.asker
        user = self.user or asker.user
        if not asker.manager:
            require_gm(play, asker.user)
        play.title = "Change the GM"
        table.gms = self._seated(table.gms, user, asker.user)
        play.say(None, f"👑 GM: {', '.join(f'<@{gm}>' for gm in table.gms)}")

    def _seated(self, gms: tuple[int, ...], user: int, asker: int) -> tuple[int, ...]:
        if self.action == "remove":
            if user not in gms:
                raise Refusal(f"<@{user}> is not a GM here. `/table settings` lists who is.")
            if gms == (user,):
                raise Refusal("That would leave no GM. Choose `hand over` instead, with a `user`.")
            return tuple(gm for gm in gms if gm != user)
        if self.action == "hand over":
            # A GM gives away their own seat only. Someone who takes the table over replaces them all.
            staying = [gm for gm in gms if gm not in (asker, user)] if asker in gms and asker != user else []
            return (user, *staying)
        if user in gms:
            raise Refusal(f"<@{user}> is already a GM here. Name someone else as `user`.")
        if len(gms) == MOST_GMS:
            raise Refusal(f"A table can have {MOST_GMS} GMs at most. Remove one first.")
        return (*gms, user)


@dataclass(frozen=True)
class Pause(Change):
    paused: bool | None = None  # None turns it over

    who = "gm"

    def apply(self, play: Play) -> None:
        table = play.table
        if self.paused == table.paused:
            raise Refusal("The game is already paused." if table.paused else "The game has already been resumed.")
        table.paused = not table.paused
        play.title, play.turn_began = "Pause" if table.paused else "Resume", bool(table.acting) and not table.paused
        play.say(None, "⏸️ The game is paused: no turns and no nudges." if table.paused else "▶️ The game goes on.")
        if not (table.paused or table.acting) and table.encounter and table.encounter.begun:
            turns.advance(play, table.encounter)


@dataclass(frozen=True)
class ChooseHomebrew(Change):
    news: str

    who = "gm"
    opens = True

    def apply(self, play: Play) -> None:
        adopt_rules(play)
        play.title = "Change homebrew"
        play.say(None, self.news)
