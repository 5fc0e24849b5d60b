"""Answering one interaction."""

import io
from contextlib import suppress

import discord

from cogs.delivery import codes
from cogs.delivery.draw import Page, modal, pages
from engine.replies.reply import Reply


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


async def aside(interaction: discord.Interaction, text: str) -> None:
    """A private line about something that went wrong, so there is nothing to do if it fails too."""
    send = interaction.followup.send if interaction.response.is_done() else interaction.response.send_message
    with suppress(*codes.FAULTS):
        await send(text, ephemeral=True)
