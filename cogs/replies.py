"""Answering one interaction."""

import io
from contextlib import suppress

import discord
from discord.http import MultipartParameters
from discord.webhook.async_ import async_context

from cogs import codes
from cogs.draw import Page, modal, pages
from engine.views.reply import Reply

_PRIVATE = discord.MessageFlags(ephemeral=True).value


async def defer(interaction: discord.Interaction) -> None:
    """A defer fixes the first reply's privacy before we know it, so it is private; a public one follows it."""
    with suppress(*codes.FAULTS):
        await interaction.response.defer(ephemeral=True, thinking=True)


async def answer(interaction: discord.Interaction, reply: Reply) -> None:
    response, message = interaction.response, interaction.message
    deferred = response.is_done()
    if reply.form and not deferred:
        await response.send_modal(modal(reply.form))
        return
    first, *rest = [Page("That took too long to open. Press it again.")] if reply.form else pages(reply)
    replaces = reply.replaces and message and message.flags.ephemeral and not rest
    if not (deferred or replaces or rest or reply.files):
        await _send_plainly(interaction, first, private=reply.private)
        return
    arguments = first.arguments()
    if reply.files:
        arguments["files"] = [discord.File(io.BytesIO(data), name) for name, data in reply.files]
    if deferred:
        if not reply.private:
            await interaction.followup.send("Done.", ephemeral=True)
        await interaction.followup.send(ephemeral=reply.private, **arguments)
    elif replaces:
        await response.edit_message(**arguments)
    else:
        await response.send_message(ephemeral=reply.private, **arguments)
    for page in rest:
        await interaction.followup.send(ephemeral=reply.private, **page.arguments())


async def _send_plainly(interaction: discord.Interaction, page: Page, *, private: bool) -> None:
    """`send_message`, without building a Message from Discord's echo: that is a tenth of a turn's work, and unused.

    It relies on discord.py's internals, which is why pyproject.toml holds that to one minor version.
    """
    kind = discord.InteractionResponseType.channel_message
    data = page.payload() | {"flags": _PRIVATE if private else 0}
    params = MultipartParameters({"type": kind.value, "data": data}, None, None)
    await async_context.get().create_interaction_response(
        interaction.id, interaction.token, session=interaction._session, params=params
    )
    interaction.response._response_type = kind


async def aside(interaction: discord.Interaction, text: str) -> None:
    """A private line about something that went wrong, so there is nothing to do if it fails too."""
    send = interaction.followup.send if interaction.response.is_done() else interaction.response.send_message
    with suppress(*codes.FAULTS):
        await send(text, ephemeral=True)
