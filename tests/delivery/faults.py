"""Making Discord refuse requests, and seeing what the bot then said."""

from fnmatch import fnmatch

from tests.driver import text_of

SEND, EDIT = ("POST", "/channels/{}/messages"), ("PATCH", "/channels/{}/messages/*")
PIN, REPLY = ("PUT", "/channels/{}/*pins/*"), ("POST", "/interactions/*/callback")
FOLLOW_UP, OPEN_DM = ("POST", "/webhooks/*"), ("POST", "/users/@me/channels")


def refuse(table, request, code, times=None):
    """Code 0 is a fault on Discord's side."""
    method, path = request
    status = 503 if not code else 404 if code < 20000 else 403
    table.env.inject_error(method, path.format(table.channel.id), status=status, code=code, times=times)


def relent(table):
    table.env.backend.faults.clear()


def count(table, request):
    method, path = request
    made = (each.path for each in table.env.http_requests if each.method == method)
    return sum(fnmatch(each, path.format(table.channel.id)) for each in made)


def told(table, person):
    """All that they have been told in private."""
    private = [each for each in table.channel.history(viewer=person.actor) if each.flags.ephemeral]
    return "\n".join([*map(text_of, private), table.direct_messages(person)])


def public(table):
    return [text_of(each) for each in table.channel.history() if not each.flags.ephemeral]


async def unanswered(table, person, line):
    """Run a command whose reply Discord refuses."""
    command, options = table.parse(line)
    return await person.actor.slash(table.channel, command, **options)
