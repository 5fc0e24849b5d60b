"""The stand-in's REST API: messages, pins, commands and the answers to interactions."""

import asyncio
import itertools
import json
import re
import time
from dataclasses import dataclass, field

from aiohttp import web

from tests.processes import payloads

TOKEN, PRIVATE = "stand.in.token", 64


def respond(body, status=200, headers=None):
    # discord.py wants this content type exactly, with no charset.
    headers = {"Content-Type": "application/json"} | (headers or {})
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def refuse(status, code):
    return respond({"code": code, "message": "refused by the stand-in"}, status)


@dataclass
class Interaction:
    payload: dict
    message_id: str | None  # of the message that was pressed, and then of the response
    sent: float = field(default_factory=time.perf_counter)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    acknowledged: bool = False
    seconds: float = 0  # until the answer, which a defer is not
    messages: list = field(default_factory=list)
    choices: list = field(default_factory=list)
    modal: dict | None = None

    @property
    def text(self):
        return "\n".join(map(payloads.text_of, self.messages))

    @property
    def private(self):
        return all(message["flags"] & PRIVATE for message in self.messages)

    def answer(self):
        if not self.answered.is_set():
            self.seconds = time.perf_counter() - self.sent
            self.answered.set()


@dataclass
class Fault:
    request: str  # a pattern for "METHOD /path"
    status: int
    code: int
    times: int


class Rest:
    def __init__(self):
        self.messages, self.interactions, self.files, self.commands = {}, {}, {}, {}
        self.requests, self.faults = 0, []
        self._count = itertools.count()

    def snowflake(self):
        return str((int(time.time() * 1000) - 1420070400000 << 22) + next(self._count) % (1 << 22))

    def fail(self, request, status, code=0, times=1):
        """Refuse the next requests that match, as in `fail("POST /channels/.*", 502)`."""
        self.faults.append(fault := Fault(request, status, code, times))
        return fault

    async def download(self, request):
        return web.Response(body=self.files[request.match_info["name"]])

    async def handle(self, request):
        self.requests += 1
        path, body = request.match_info["path"], None
        if request.content_type == "multipart/form-data":
            form = await request.post()
            body = json.loads(form["payload_json"])
            self.files |= {file.filename: file.file.read() for key, file in form.items() if key.startswith("files[")}
        elif request.can_read_body:
            body = await request.json()
        for fault in self.faults:
            if fault.times and re.fullmatch(fault.request, f"{request.method} {path}"):
                fault.times -= 1
                if fault.status == 429:
                    return respond({"message": "", "retry_after": 0.3, "global": False}, 429, {"Via": "1.1 google"})
                return refuse(fault.status, fault.code)
        match path.strip("/").split("/"):
            case ["interactions", id_, token, "callback"]:
                return self._callback(self.interactions[token], id_, body)
            case ["webhooks", _, token, *rest]:
                return self._follow_up(request.method, self.interactions[token], rest[1:], body)
            case _ if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return refuse(401, 0)
            case ["channels", channel, "messages", *rest]:
                return self._message(request.method, channel, rest, body)
            case parts:
                return self._account(parts, body)

    def _write(self, body, channel, id_=None, interaction=None):
        if id_ is None:
            id_ = self.snowflake()
            self.messages[id_] = payloads.message(id_, channel, body.get("flags") or 0)
        message = self.messages[id_]
        for key in body.keys() & {"content", "embeds", "components"}:
            message[key] = body[key] or type(message[key])()
        if interaction and all(each is not message for each in interaction.messages):
            interaction.messages.append(message)
        return message

    def _callback(self, interaction, id_, body):
        if interaction.acknowledged:
            return refuse(400, 40060)
        if time.perf_counter() - interaction.sent > 3:
            return refuse(404, 10062)
        kind, data, result = body["type"], body.get("data") or {}, {"interaction": {"id": id_, "type": 2}}
        interaction.acknowledged, interaction.choices = True, data.get("choices") or []
        interaction.modal = data if kind == 9 else None
        if kind in (4, 5, 7):  # a message, a defer, an edit
            edited = interaction.message_id if kind == 7 else None
            message = self._write(data, interaction.payload["channel_id"], edited, interaction)
            interaction.message_id = result["interaction"]["response_message_id"] = message["id"]
            message["thinking"] = kind == 5
            if kind != 5:
                result["resource"] = {"type": kind, "message": message}
        # An edit that leaves the embeds alone only resets a menu, and the answer follows.
        if kind not in (5, 6) and (kind != 7 or "embeds" in data):
            interaction.answer()
        return respond(result)

    def _follow_up(self, method, interaction, named, body):
        if not interaction.acknowledged:
            return refuse(404, 10015)
        # After a defer the first follow-up fills the placeholder, and keeps the placeholder's privacy.
        waiting = self.messages.get(interaction.message_id, {}).pop("thinking", False)
        id_ = interaction.message_id if named == ["@original"] or (waiting and not named) else next(iter(named), None)
        interaction.answer()
        if id_ and id_ not in self.messages:
            return refuse(404, 10008)
        if method == "DELETE":
            interaction.messages.remove(self.messages.pop(id_))
            return web.Response(status=204)
        return respond(self._write(body or {}, interaction.payload["channel_id"], id_, interaction))

    def _message(self, method, channel, rest, body):
        if not rest:
            return respond(self._write(body, channel))
        if (id_ := rest[-1]) not in self.messages:
            return refuse(404, 10008)
        if rest[0] == "pins":
            self.messages[id_]["pinned"] = method == "PUT"
        elif method == "DELETE":
            del self.messages[id_]
        else:
            return respond(self._write(body or {}, channel, id_))
        return web.Response(status=204)

    def _account(self, parts, body):
        match parts:
            case ["users", "@me"]:
                return respond(payloads.user("bot"))
            case ["users", "@me", "channels"]:
                id_ = str(body["recipient_id"])
                return respond({"id": id_, "type": 1, "recipients": [payloads.user(payloads.NAMES[id_])]})
            case [*_, "applications", "@me"]:
                return respond(payloads.application())
            case ["applications", _, "commands"]:
                stamp = {"application_id": payloads.APP, "version": "1"}
                self.commands = {each["name"]: each | stamp | {"id": self.snowflake()} for each in body}
                return respond(list(self.commands.values()))
        return refuse(404, 0)
