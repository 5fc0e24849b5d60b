"""A table's settings, its GMs, pausing, homebrew and nudges."""

import re
from dataclasses import dataclass, replace
from typing import Literal
from zoneinfo import available_timezones

from engine.base.dice import notation, whole
from engine.base.errors import Refusal
from engine.base.matching import did_you_mean, several
from engine.base.text import echo, fold, quote, squash
from engine.changes.change import Change, require_gm
from engine.changes.encounters import adopt_game
from engine.games.durations import parse_span, spell
from engine.rules import timers
from engine.rules.play import Play
from engine.rules.scene import Scene
from engine.state.creature import Ends
from engine.state.table import Settings

_OFF = ("off", "no", "none", "never", "0")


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
        "timezone": quote(settings.timezone),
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

    @property
    def wanted_game(self) -> str:
        return self.game

    def apply(self, play: Play) -> None:
        before, minute = describe_settings(play), play.rounds_per_minute
        adopt_game(play)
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
            seconds = 0 if fold(self.nudge) in _OFF else parse_span(self.nudge).seconds
            if not seconds and fold(self.nudge) not in _OFF:
                raise Refusal("`nudge` takes real time, such as `12 hours`, or `off`.")
            settings = replace(settings, nudge=seconds)
        if self.quiet_hours:
            settings = replace(settings, quiet=None if fold(self.quiet_hours) in _OFF else _hours(self.quiet_hours))
        if self.timezone:
            zones = sorted(available_timezones())
            named = {squash(zone.rpartition("/")[2]): zone for zone in zones} | {squash(zone): zone for zone in zones}
            if not (zone := named.get(squash(self.timezone))):
                hint = did_you_mean(self.timezone, zones) or " Try a city, such as `Europe/Berlin`."
                raise Refusal(f"I know no time zone {echo(self.timezone)}.{hint}")
            settings = replace(settings, timezone=zone)
        return settings


def _hours(typed: str) -> tuple[int, int]:
    hour = r"(\d{1,2})(?::00)? ?(am|pm)?"
    if match := re.fullmatch(rf"(?:from )?{hour} ?(?:-|to|until) ?{hour}", fold(typed)):
        pairs = ((int(match[1]), match[2]), (int(match[3]), match[4]))
        start, end = (number % 12 + 12 * (half == "pm") if half else number % 24 for number, half in pairs)
        if start != end and all(number <= (12 if half else 24) for number, half in pairs):
            return start, end
    raise Refusal(
        f"I can't read {echo(typed)} as quiet hours. Give whole hours, such as `22-8` or `10pm to 8am`, or `off`."
    )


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
        if self.action == "remove":
            if user not in table.gms or len(table.gms) == 1:
                raise Refusal(
                    "That would leave no GM; hand over instead."
                    if user in table.gms
                    else f"<@{user}> is not a GM here."
                )
            table.gms = tuple(gm for gm in table.gms if gm != user)
        elif self.action == "hand over":
            table.gms = (user,)
        elif user in table.gms or len(table.gms) == 10:
            raise Refusal(
                f"<@{user}> is already a GM here. Name someone else as `user`."
                if user in table.gms
                else "A table can have 10 GMs at most."
            )
        else:
            table.gms += (user,)
        play.say(None, f"👑 GM: {', '.join(f'<@{gm}>' for gm in table.gms)}")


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


@dataclass(frozen=True)
class ChooseHomebrew(Change):
    news: str

    who = "gm"
    opens = True

    def apply(self, play: Play) -> None:
        adopt_game(play)
        play.title = "Change homebrew"
        play.say(None, self.news)
