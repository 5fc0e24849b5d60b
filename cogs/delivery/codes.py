"""Discord's error codes, and what to tell people about them."""

import aiohttp
import discord

from engine.base.text import listed

MESSAGE_GONE, TOO_LATE, ANSWERED_ALREADY = 10008, 10062, 40060
NO_ACCESS = 50001
NOT_ALLOWED = (NO_ACCESS, 50013)
CHANNEL_GONE = (10003, 10004)
PINS_FULL, EDITED_TOO_OFTEN, ARCHIVED, LOCKED, AUTOMOD = 30003, 30046, 50083, 160005, 200000

INVITE_PERMISSIONS = 2252074691709952
FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)

_REASONS = {
    PINS_FULL: "the channel has all the pins that it can hold",
    ARCHIVED: "the thread is archived",
    LOCKED: "the thread is locked",
    AUTOMOD: "AutoMod blocked it, perhaps for a name or a note",
}


def code_of(fault: BaseException) -> int:
    return fault.code if isinstance(fault, discord.HTTPException) else 0


def passing(fault: BaseException) -> bool:
    """Whether the same request may well succeed later."""
    return not isinstance(fault, discord.HTTPException) or fault.status == 429 or fault.status >= 500


def why_not_posted(code: int, interaction: discord.Interaction | None) -> str:
    if code not in NOT_ALLOWED:
        return _REASONS.get(code, "Discord refused it")
    lacking = _lacking(interaction) if interaction else []
    if not lacking:  # an interaction is all that tells the bot's permissions
        lacking = ["View Channel" if code == NO_ACCESS else _sending(interaction)]
    return f"I lack the {listed(f'**{name}**' for name in lacking)} permission{'s' if len(lacking) > 1 else ''} there"


def why_not_pinned(code: int) -> str:
    if code in NOT_ALLOWED:
        return "I lack the **Pin Messages** permission there"
    return _REASONS.get(code, "Discord refused it")


def _sending(interaction: discord.Interaction | None) -> str:
    in_thread = interaction and isinstance(interaction.channel, discord.Thread)
    return "Send Messages in Threads" if in_thread else "Send Messages"


def _lacking(interaction: discord.Interaction) -> list[str]:
    needs = ("View Channel", _sending(interaction), "Embed Links")
    return [name for name in needs if not getattr(interaction.app_permissions, name.lower().replace(" ", "_"))]
