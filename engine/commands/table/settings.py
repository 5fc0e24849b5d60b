"""/table settings."""

import re
from dataclasses import replace
from typing import Literal

from engine.base.dice import notation, whole
from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.matching import several
from engine.base.text import capitalised, quote, squash
from engine.commands.common.change import Change
from engine.commands.common.query import Query
from engine.commands.table.game import adopt_game
from engine.derived.view import TableView
from engine.games.durations import spell
from engine.reading import real_time
from engine.replies.reply import Card, Reply
from engine.rules import timers
from engine.rules.draft import Draft
from engine.state.creature import Ends
from engine.state.table import Settings


def describe_settings(view: TableView) -> dict[str, str]:
    """Each option of /table settings, with its value in words."""
    settings, game, inspired = view.table.settings, view.game, view.inspired_on
    return {
        "game": quote(game.name),
        "minute": f"{view.rounds_per_minute} rounds",
        "test_dice": view.test_dice or "not rolled by the bot",
        **({"inspired_on": f"a natural {inspired} or more" if inspired else "never"} if game.grades_every_test else {}),
        "traits": quote(", ".join(view.traits)) or "none",
        "rest_heals": "a long rest restores HP" if settings.rest_heals else "a long rest restores no HP",
        "enemy_hp": "players see a band" if settings.enemy_hp == "band" else "players see exact HP",
        "auto_roll": "the GM's creatures roll unasked" if settings.auto_roll else "the GM is prompted",
        "reroll": "initiative is rolled each round" if settings.reroll else "initiative is rolled once",
        "nudge": f"after {spell(settings.nudge)} idle" if settings.nudge else "off",
        "skip_idle": "a turn that stays idle after its nudge is "
        + ("skipped" if settings.skip_idle else "left to the GM"),
        "quiet_hours": "{}:00 to {}:00".format(*settings.quiet) if settings.quiet else "none",
        "timezone": quote(real_time.zone_name(settings.timezone)),
    }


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
    reroll: bool | None = None
    skip_idle: bool | None = None

    who = "gm"
    opens = True

    def apply(self, draft: Draft) -> None:
        before, minute = describe_settings(draft), draft.rounds_per_minute
        adopt_game(draft)
        if self.inspired_on is not None and not draft.game.grades_every_test:
            raise Refusal(f"{quote(draft.game.name)} has no better kind of success to set. Leave out `inspired_on`.")
        draft.table.settings = self._pace(self._rules(draft.table.settings))
        if draft.rounds_per_minute != minute:
            timers.retime(draft, lambda ends: _rescaled(draft, ends, minute))
        draft.title = "Change settings"
        changed = {key: value for key, value in describe_settings(draft).items() if before.get(key) != value}
        for key, value in changed.items():
            draft.say(None, f"⚙️ `{key}`: {before.get(key, 'none')} → **{value}**")
        if not changed:
            draft.say(None, "⚙️ The settings were already so.")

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
            traits = tuple({squash(each): capitalised(each) for each in several(self.traits)}.values())
            if not 0 < len(traits) <= 25 or not all(re.fullmatch(r"\w[\w ]{0,23}", each) for each in traits):
                raise Refusal("`traits` takes up to 25 names of up to 24 letters, with commas between them.")
            settings = replace(settings, traits=traits)
        return replace(
            settings,
            rest_heals=settings.rest_heals if self.rest_heals is None else self.rest_heals,
            auto_roll=settings.auto_roll if self.auto_roll is None else self.auto_roll,
            reroll=settings.reroll if self.reroll is None else self.reroll,
            enemy_hp=self.enemy_hp or settings.enemy_hp,
        )

    def _pace(self, settings: Settings) -> Settings:
        if self.nudge:
            settings = replace(settings, nudge=real_time.read_wait(self.nudge))
        if self.skip_idle is not None:
            settings = replace(settings, skip_idle=self.skip_idle)
        if self.skip_idle and not settings.nudge:
            raise Refusal("`skip_idle` goes by the nudge. Give `nudge` too, such as `12 hours`.")
        if self.quiet_hours:
            settings = replace(settings, quiet=real_time.read_hours(self.quiet_hours))
        if self.timezone:
            settings = replace(settings, timezone=real_time.read_zone(self.timezone))
        return settings


def _rescaled(draft: Draft, ends: Ends, old_minute: int) -> Ends:
    """An hour stays an hour. What has a minute or less to run keeps its rounds."""
    left = ends.at - draft.table.clock
    if ends.kind != "time" or left <= old_minute:
        return ends
    left, length = (rounds * draft.rounds_per_minute // old_minute for rounds in (left, ends.length))
    return replace(ends, at=draft.table.clock + left, length=length)


class ShowSettings(Query):
    def show(self, view: TableView, asker: Asker) -> Reply:
        gms = ", ".join(f"<@{gm}>" for gm in view.table.gms) or "nobody"
        text = "\n".join([f"GM: {gms}", *(f"`{key}`: {value}" for key, value in describe_settings(view).items())])
        return Reply(
            [Card("⚙️ Table settings", text, tone="info", footer="The GM changes one by giving it as an option.")]
        )
