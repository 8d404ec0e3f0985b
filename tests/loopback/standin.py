"""A stand-in for Discord on 127.0.0.1, for races, kills and timings of the real process."""

import asyncio
import itertools
import json
import os
import time
from dataclasses import dataclass, field

from aiohttp import web

from tests import strict
from tests.loopback import payloads

RECEIVED = web.RequestKey("received", float)
TOKEN = "stand-in.token.0123456789"
GUILD = 1001
COMMAND, COMPONENT, AUTOCOMPLETE, FORM = 2, 3, 4, 5
USER = 6
DEFERRALS = 5, 6

# Ids rise across runs, as Discord's do, so a data folder can be served again.
_ids = itertools.count((time.time_ns() // 10**6 - 1420070400000) << 22)


def reply_with(data, status=200):
    """discord.py wants exactly this content type, with no charset."""
    headers = {"Content-Type": "application/json"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def refusal(status, code, message):
    return reply_with({"message": message, "code": code}, status)


@dataclass
class Exchange:
    """One interaction, and what the bot has said to it."""

    event: dict
    sent_at: float = 0
    seconds: float = 0  # until the latest answer
    acknowledged: bool = False
    deferred: bool = False
    follow_ups: int = 0
    answers: list = field(default_factory=list)
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    def hear(self, data, request):
        self.seconds = request[RECEIVED] - self.sent_at
        self.answers.append(data)
        self.changed.set()

    async def until(self, words="", seconds=60):
        async with asyncio.timeout(seconds):
            while not (self.answers and words in self.text) or self.text == "…":
                self.changed.clear()
                await self.changed.wait()
        return self

    async def another(self):
        self.changed.clear()
        await asyncio.wait_for(self.changed.wait(), 30)

    @property
    def last(self):
        return self.answers[-1]

    @property
    def text(self):
        embeds = self.last.get("embeds") or []
        parts = [embed.get(part) for embed in embeds for part in ("title", "description")]
        return "\n".join(filter(None, [self.last.get("content"), *parts]))

    @property
    def private(self):
        return bool((self.last.get("flags") or 0) & 64)


class StandIn:
    def __init__(self, guilds=(GUILD,), bot=2):
        self.guilds, self.bot = list(guilds), bot
        self.exchanges, self.commands, self.files = {}, {}, {}
        self.identified, self.resumed = asyncio.Event(), asyncio.Event()
        self.refuse_replies = False
        self.faults = []  # in messages that Discord would reject or garble
        self.drops = []  # for the coming requests: cut "before" or "after" acting on it, or None
        self.roles, self.held = {}, set()  # those that the bot made; each account and role given
        self.role_changed = asyncio.Event()
        self._sequence = itertools.count(1)

    async def __aenter__(self):
        app = web.Application(client_max_size=64 << 20, middlewares=[self._drop, self._check])
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/files/{id}", self._file),
                web.get("/api/users/@me", self._me),
                web.get("/api/users/{account}", self._user),
                web.get("/api/guilds/{id}/members/{account}", self._member),
                web.route("*", "/api/guilds/{id}/members/{account}/roles/{role}", self._hold),
                web.post("/api/guilds/{id}/roles", self._create_role),
                web.get("/api/guilds/{id}/roles/{role}", self._role),
                web.get("/api/oauth2/applications/@me", self._application),
                web.put("/api/applications/{id}/commands", self._sync),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.route("*", "/api/channels/{id}/messages{rest:.*}", self._channel_message),
                web.route("*", "/api/webhooks/{id}/{token}{rest:.*}", self._webhook),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()
        assert not self.faults, "\n".join(self.faults)

    # What the bot calls.

    @web.middleware
    async def _drop(self, request, handler):
        when = self.drops.pop(0) if self.drops else None
        response = web.Response() if when == "before" else await handler(request)
        if when:
            request.transport.abort()
        return response

    @web.middleware
    async def _check(self, request, handler):
        if request.method in ("POST", "PATCH"):
            parts = (await request.post()).values()
            files = [part.file for part in parts if isinstance(part, web.FileField)]
            sizes = [file.seek(0, os.SEEK_END) for file in files]
            body = await self._body(request)
            request[RECEIVED] = time.perf_counter()  # the checks' own time is not the bot's
            if faults := strict.faults(request.path, body, sizes):
                self.faults += faults
                return refusal(*strict.INVALID)
            if strict.too_large(sizes):
                return refusal(*strict.TOO_LARGE)
        guild = request.match_info.get("id")  # a guild's visible channel shares its id
        needs_bot_user = request.path.startswith(("/api/guilds/", "/api/channels/"))
        if needs_bot_user and int(guild) not in self.guilds:
            return refusal(403, 50001, "Missing Access")
        return await handler(request)

    async def _user(self, request):
        return reply_with(payloads.user(request.match_info["account"]))

    async def _member(self, request):
        account = request.match_info["account"]
        roles = [role for holder, role in self.held if holder == account]
        return reply_with(payloads.member(account) | {"roles": roles})

    async def _hold(self, request):
        change = self.held.add if request.method == "PUT" else self.held.discard
        change((request.match_info["account"], request.match_info["role"]))
        self.role_changed.set()
        return web.Response(status=204)

    async def _create_role(self, request):
        """No event follows, as the gateway's word of a role can come well after this answer."""
        role = {"id": str(next(_ids))} | await request.json()
        self.roles[role["id"]] = role
        return reply_with(role)

    async def _role(self, request):
        role = self.roles.get(request.match_info["role"])
        return reply_with(role) if role else refusal(404, 10011, "Unknown Role")

    async def _me(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return reply_with({"message": "401: Unauthorized", "code": 0}, 401)
        return reply_with(payloads.user(self.bot, bot=True))

    async def _application(self, _):
        return reply_with(payloads.application(self.bot))

    async def _file(self, request):
        return web.Response(body=self.files[request.match_info["id"]])

    async def _sync(self, request):
        self.commands = {command["name"]: command for command in await request.json()}
        return reply_with([])

    async def _body(self, request):
        if request.content_type == "multipart/form-data":
            return json.loads((await request.post())["payload_json"])
        return json.loads(await request.read())

    async def _callback(self, request):
        body, exchange = await self._body(request), self.exchanges[request.match_info["token"]]
        if self.refuse_replies:
            return refusal(404, 10062, "Unknown interaction")
        if exchange.acknowledged:
            return refusal(400, 40060, "Interaction has already been acknowledged")
        exchange.acknowledged = True
        answer = {"interaction": {"id": exchange.event["id"], "type": exchange.event["type"]}}
        if body["type"] in DEFERRALS:
            exchange.deferred = True
        else:
            exchange.hear(body["data"], request)
        if body["type"] in (4, 7):
            message = payloads.message(next(_ids), body["data"])
            answer["resource"] = {"type": body["type"], "message": message}
            answer["interaction"]["response_message_id"] = message["id"]
        return reply_with(answer)

    async def _webhook(self, request):
        if request.method == "DELETE":
            return web.Response(status=204)
        body, exchange = await self._body(request), self.exchanges[request.match_info["token"]]
        exchange.follow_ups += request.method == "POST"
        exchange.hear(body, request)
        return reply_with(payloads.message(next(_ids), body))

    async def _channel_message(self, request):
        if request.method == "DELETE":
            return web.Response(status=204)
        return reply_with(payloads.message(next(_ids), await self._body(request)))

    async def _gateway(self, request):
        self._socket = socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            match json.loads(frame.data) if frame.type is web.WSMsgType.TEXT else None:
                case {"op": 1}:
                    await socket.send_json({"op": 11})
                case {"op": 2, "d": identity}:
                    await self._welcome(identity)
                case {"op": 6}:
                    await self.dispatch("RESUMED", {})
                    self.resumed.set()
        return socket

    async def _welcome(self, identity):
        self.shard = identity.get("shard")
        ready = {
            "user": payloads.user(self.bot, bot=True),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in self.guilds],
            "session_id": "session",
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
            "application": {"id": str(self.bot), "flags": 0},
        }
        await self.dispatch("READY", ready)
        for guild in self.guilds:
            await self.dispatch("GUILD_CREATE", payloads.guild(guild) | {"unavailable": False})
        self.identified.set()

    # What a test calls.

    async def dispatch(self, name, data):
        await self._socket.send_json({"op": 0, "t": name, "s": next(self._sequence), "d": data})

    async def reconnect(self):
        self.resumed.clear()
        await self._socket.send_json({"op": 7, "d": None})
        await asyncio.wait_for(self.resumed.wait(), 30)

    async def deliver(self, kind, data, guild=GUILD, account=7, moderator=True, **extra):
        event = payloads.interaction(next(_ids), self.bot, guild, kind, data, account, moderator)
        exchange = self.exchanges[event["token"]] = Exchange(event | extra, time.perf_counter())
        await self.dispatch("INTERACTION_CREATE", exchange.event)
        return exchange

    async def send(self, command, options=None, focus=None, **who):
        """Deliver a slash command, or with `focus` a request for suggestions, and do not wait."""
        root, *subcommand = command.split()
        spec = self.commands[root]
        if subcommand:
            spec = next(option for option in spec["options"] if option["name"] == subcommand[0])
        types = {option["name"]: option["type"] for option in spec.get("options", [])}
        given, resolved = [], {}
        for name, value in (options or {}).items():
            sent = self._attach(*value, resolved) if isinstance(value, tuple) else value
            if types[name] == USER:
                resolved["users"] = {value: payloads.user(value)}
            given.append(
                {"name": name, "type": types[name], "value": sent, "focused": name == focus}
            )
        if subcommand:
            given = [{"name": subcommand[0], "type": 1, "options": given}]
        data = {"id": "1", "name": root, "type": 1, "options": given, "resolved": resolved}
        return await self.deliver(AUTOCOMPLETE if focus else COMMAND, data, **who)

    def _attach(self, filename, content, resolved):
        identity = str(next(_ids))
        self.files[identity] = content
        url = f"http://127.0.0.1:{self.port}/files/{identity}"
        file = {"id": identity, "filename": filename, "size": len(content)}
        resolved["attachments"] = {identity: file | {"url": url, "proxy_url": url}}
        return identity

    async def ask(self, command, options=None, focus=None, **who):
        return await (await self.send(command, options, focus, **who)).until()

    async def press(self, exchange, label, *values, **who):
        """Use the button with this label or the menu with this placeholder, and do not wait."""
        controls = [item for row in exchange.last["components"] for item in row["components"]]
        [item] = [c for c in controls if label in (c.get("label"), c.get("placeholder"))]
        return await self.use(exchange, item, *values, **who)

    async def use(self, exchange, item, *values, **who):
        data = {"custom_id": item["custom_id"], "component_type": item["type"], "values": values}
        who = {"guild": int(exchange.event["guild_id"])} | who
        return await self.deliver(
            COMPONENT, data, message=payloads.message(1, exchange.last), **who
        )

    async def submit(self, form, *texts):
        boxes = [{"type": 4, "custom_id": str(n), "value": text} for n, text in enumerate(texts)]
        components = [{"type": 18, "component": box} for box in boxes]
        data = {"custom_id": form.last["custom_id"], "components": components}
        return await self.deliver(FORM, data, guild=int(form.event["guild_id"]))
