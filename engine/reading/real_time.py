"""The settings that go by the real clock, as people type them: a wait, quiet hours and a time zone."""

import re
from contextlib import suppress
from functools import cache
from zoneinfo import available_timezones

from engine.base.errors import Refusal
from engine.base.matching import asking, nearest, slip_for
from engine.base.text import echo, fold, squash
from engine.games.durations import parse_span

_OFF = ("off", "no", "none", "never", "0")
_HOUR = r"(\d{1,2})(?:[:.]00|h)? ?(am|pm)?"
# The zones for fixed offsets have their signs the wrong way round: UTC+2 is Etc/GMT-2.
_FIXED, _OTHER_SIGN = "Etc/GMT", str.maketrans("+-", "-+")


def read_wait(typed: str) -> int:
    """In seconds; 0 for never."""
    if fold(typed) in _OFF:
        return 0
    with suppress(Refusal):
        if (span := parse_span(typed)).seconds and not span.rounds:
            return span.seconds
    raise Refusal(f"I can't read {echo(typed)} as a wait. `nudge` takes real time, such as `12 hours`, or `off`.")


def read_hours(typed: str) -> tuple[int, int] | None:
    if fold(typed) in _OFF:
        return None
    text = fold(typed).replace("midnight", "12am").replace("noon", "12pm")
    if match := re.fullmatch(rf"(?:from )?{_HOUR} ?(?:-|to|until) ?{_HOUR}", text):
        pairs = ((int(match[1]), match[2]), (int(match[3]), match[4]))
        starts, ends = (_hours(*pair, twelve=bool(match[2] or match[4])) for pair in pairs)
        if spans := [(start, end) for start in starts for end in ends if start != end]:
            return min(spans, key=lambda span: (span[1] - span[0]) % 24)
    raise Refusal(
        f"I can't read {echo(typed)} as quiet hours. Give whole hours, such as `22-8` or `10pm to 8am`, or `off`."
    )


def _hours(number: int, half: str | None, *, twelve: bool) -> list[int]:
    """What it may mean. In "11-7am", which is by the twelve-hour clock, 11 may be in either half of the day."""
    if half:
        return [number % 12 + (12 if half == "pm" else 0)] if number <= 12 else []
    if twelve and 1 <= number <= 12:
        return [number % 12, number % 12 + 12]
    return [number % 24] if number <= 24 else []


@cache
def zones() -> list[str]:
    return sorted(zone for zone in available_timezones() if not zone.startswith("Etc/"))


def read_zone(typed: str) -> str:
    if offset := re.fullmatch(r"(?:utc|gmt)? ?([-+]) ?0?(\d{1,2})(?::?00)?", fold(typed)):
        zone = f"{_FIXED}{offset[1].translate(_OTHER_SIGN)}{offset[2]}"
        if zone in available_timezones():
            return zone
    named = {squash(zone.rpartition("/")[2]): zone for zone in zones()} | {squash(zone): zone for zone in zones()}
    if squash(typed) not in named:
        near = [*dict.fromkeys(named[each] for each in nearest(typed, named, 0.7))]
        hint = asking(near) or " Try a city, such as `Europe/Berlin`."
        raise Refusal(f"I know no time zone {echo(typed)}.{hint}", slip=slip_for(typed, near))
    return named[squash(typed)]


def zone_name(zone: str) -> str:
    return f"UTC{zone.removeprefix(_FIXED).translate(_OTHER_SIGN)}" if zone.startswith(_FIXED) else zone
