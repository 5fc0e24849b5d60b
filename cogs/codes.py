"""Discord's error codes, and what to tell people about them."""

import aiohttp
import discord

MESSAGE_GONE, TOO_LATE, ANSWERED_ALREADY = 10008, 10062, 40060
CHANNEL_GONE = (10003, 10004)
NOT_ALLOWED = (50001, 50013)
PINS_FULL, EDITED_TOO_OFTEN, ARCHIVED, LOCKED, AUTOMOD = 30003, 30046, 50083, 160005, 200000

INVITE_PERMISSIONS = 2252074691709952
FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)


def code_of(fault: BaseException) -> int:
    return fault.code if isinstance(fault, discord.HTTPException) else 0


def missing(interaction: discord.Interaction | None, code: int) -> str:
    """The permission that posting most likely lacks."""
    thread = interaction and isinstance(interaction.channel, discord.Thread)
    send = ("send_messages_in_threads", "Send Messages in Threads") if thread else ("send_messages", "Send Messages")
    needs = dict([("view_channel", "View Channel"), send, ("embed_links", "Embed Links")])
    lacking = [name for key, name in needs.items() if interaction and not getattr(interaction.app_permissions, key)]
    return lacking[0] if lacking else "View Channel" if code == NOT_ALLOWED[0] else send[1]


def why_not_posted(interaction: discord.Interaction | None, code: int) -> str:
    if code in NOT_ALLOWED:
        return f"I lack the **{missing(interaction, code)}** permission there"
    reasons = {
        LOCKED: "the thread is locked",
        ARCHIVED: "the thread is archived",
        AUTOMOD: "AutoMod blocked it, perhaps for a name or a note",
    }
    return reasons.get(code, "Discord refused it")
