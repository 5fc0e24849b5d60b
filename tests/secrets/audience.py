"""What a player could find out."""

from tests.driver import controls, text_of


def channel_as_seen(table, person):
    """Every message that they can see, with its button ids, and their direct messages."""
    messages = table.channel.history(viewer=person.actor)
    ids = [control.custom_id for message in messages for control in controls(message)]
    return "\n".join([*map(text_of, messages), *ids, table.direct_messages(person)])


async def everything_seen(table, person):
    """The channel, once they have used every command that looks, and what autocomplete offers them."""
    for line in ("/encounter show", "/party", "/status target:all", "/status target:Mira", "/gm", "/history"):
        await person(line)
    lines = ("/hp damage target:", "/condition remove target:all name:", "/combatant reveal target:")
    offers = [name for line in lines for name in await person.suggest(line)]
    return "\n".join([channel_as_seen(table, person), *offers]).lower()
