"""The one reply path: from a `Reply` to Discord, within Discord's three seconds."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from io import BytesIO
from typing import Any, TypeVar

import discord

from bot.client.components import Controls, modal_of
from bot.client.retrying import DROPPED, NETWORK_ERRORS, NEVER_SENT, once, retried
from bot.league.labels import NO_LEAGUE, Label
from bot.turns import Turns
from bot.views import grid
from bot.views.reply import Attachment, Form, Quote, Reply, without_file
from bot.views.text import lines, plain, shorten
from core.words import Language, _, spoken

T = TypeVar("T")

DEFER_AFTER = 1.5  # seconds; the rest of the three is for the network
PROGRESS_EVERY = 2
COLOUR = 0x3987E5
UNKNOWN_MESSAGE, TOO_LARGE, ACKNOWLEDGED = 10008, 40005, 40060  # Discord's error codes

_EASEL = Turns(1, "pictures")  # the fonts are not safe on several threads


def language_of(reply: Reply, league: Label) -> Language:
    """A private reply is in its reader's, which is the one being spoken."""
    return spoken() if reply.private else league.language


def is_embed(reply: Reply) -> bool:
    return bool(reply.title) or len(reply.text) > 1900  # an embed holds twice as much


def message(reply: Reply, league: Label, *, editing: bool = False) -> dict[str, Any]:
    """The reply as arguments for any of discord.py's ways to send or edit."""
    parts: dict[str, Any]
    if is_embed(reply):
        embed = discord.Embed(
            title=shorten(reply.title, 256) or None, description=reply.text, colour=COLOUR
        )
        if reply.file and reply.file.alt:
            embed.set_image(url=f"attachment://{reply.file.name}")
        if league.name:
            embed.set_author(name=league.name)
        pings = reply.ping and reply.ping.text  # a mention in an embed notifies nobody
        parts = {"content": pings or None, "embeds": [embed.set_footer(text=reply.footer or None)]}
        if quote := reply.quote:
            typed = discord.Embed(title=quote.title, description=grid.fenced(quote.text))
            parts["embeds"].append(typed.set_footer(text=quote.footer or None))
    else:
        name = f"-# {plain(league.name)}" if league.name else ""
        parts = {"content": lines(name, reply.text), "embeds": []}
    files = []
    if (file := reply.file) and isinstance(file.content, bytes):
        files.append(discord.File(BytesIO(file.content), file.name, description=file.alt or None))
    if files or editing:
        parts["attachments" if editing else "files"] = files
    if reply.ping:
        parts["allowed_mentions"] = discord.AllowedMentions(
            everyone=False,
            roles=list(map(discord.Object, reply.ping.roles)),
            users=list(map(discord.Object, reply.ping.accounts)),
        )
    if reply.controls or reply.replaces:
        parts["view"] = Controls(reply.controls, league.id)
    return parts


def quote_in(message: discord.Message | None) -> Quote | None:
    for typed in message.embeds[1:] if message else ():
        return Quote(
            typed.title or "", grid.unfenced(typed.description or ""), typed.footer.text or ""
        )
    return None


async def drawn(reply: Reply | Form, league: Label, person: int) -> Reply | Form:
    """The reply with its picture, if it has one, drawn."""
    if isinstance(reply, Form) or not reply.file or isinstance(reply.file.content, bytes):
        return reply
    draw = partial(language_of(reply, league).run, reply.file.content)
    content = await _EASEL.run(person, draw)
    return reply._replace(file=reply.file._replace(content=content))


class Sender:
    """Answers one interaction, and defers it meanwhile if the answer is slow to come."""

    def __init__(self, interaction: discord.Interaction, *, private: bool) -> None:
        self._interaction = interaction
        self._private = private
        self._league = NO_LEAGUE
        self._deferral: asyncio.Task[object] | None = None
        self._pause: asyncio.Task[None] | None = None
        self._answered = False
        self.posted: int | None = None  # the id of a new message
        # discord.py's own record misses a response that arrived and whose receipt did not.
        self._acknowledged = False
        self._placeholder = False  # a message that says "thinking" is up
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer)

    def _defer(self) -> None:
        self._deferral = asyncio.create_task(self._keep_waiting())

    async def _keep_waiting(self) -> None:
        interaction = self._interaction
        source = interaction.message  # with one, it is that message that waits to be updated
        await self._acknowledge(thinking=source is None)
        shown = ""
        while not self._answered:
            visit = interaction.extras.get("visit")
            if (
                visit
                and visit.dialog.progress != shown
                and (source is None or source.flags.ephemeral)
            ):
                with suppress(*NETWORK_ERRORS):  # the answer matters, and progress does not
                    await self._edit(Reply(f"{(shown := visit.dialog.progress)}…", replaces=True))
            if not self._answered:
                self._pause = asyncio.create_task(asyncio.sleep(PROGRESS_EVERY))
                await asyncio.wait([self._pause])

    async def stop_waiting(self) -> None:
        self._timer.cancel()
        self._answered = True
        if self._pause:
            self._pause.cancel()
        if self._deferral:  # an edit under way must land before the answer does
            await self._deferral

    async def send(self, reply: Reply | Form, league: Label) -> None:
        self._league = league
        await self.stop_waiting()
        if isinstance(reply, Form):
            await self._open(reply)
        elif reply.file:
            await self._upload(reply, reply.file)
        else:
            await self._deliver(reply)

    async def add_notice(self, text: str) -> None:
        """A private message after the reply."""
        await retried(lambda: self._interaction.followup.send(text, ephemeral=True), NEVER_SENT)

    async def _open(self, form: Form) -> None:
        if self._acknowledged:
            await self._deliver(
                Reply(_("I was too slow to open the form. Try again."), private=True)
            )
        else:
            modal = modal_of(form, self._league.id)
            await self._respond(lambda: self._interaction.response.send_modal(modal))

    async def _upload(self, reply: Reply, file: Attachment) -> None:
        if isinstance(file.content, bytes) and len(file.content) > self._interaction.filesize_limit:
            await self._deliver(self._without_file(reply))
            return
        if not self._acknowledged:  # an upload can outlast the three seconds
            self._private = reply.private
            await self._acknowledge(
                thinking=not (self._in_place(reply) or self._ends_dialog(reply))
            )
        try:
            await self._deliver(reply)
        except discord.HTTPException as error:
            # The interaction's limit counts the caller's Nitro, so the server's can be lower.
            if error.code != TOO_LARGE and error.status != HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
                raise
            await self._deliver(self._without_file(reply))

    def _without_file(self, reply: Reply) -> Reply:
        return language_of(reply, self._league).run(without_file, reply)

    def _in_place(self, reply: Reply) -> bool:
        source = self._interaction.message
        return bool(reply.replaces and source and source.flags.ephemeral == reply.private)

    def _ends_dialog(self, reply: Reply) -> bool:
        """Whether it is the public outcome of a private message's control."""
        source = self._interaction.message
        return bool(reply.replaces and source and source.flags.ephemeral and not reply.private)

    async def _deliver(self, reply: Reply) -> None:
        if self._in_place(reply):
            await self._edit(reply)
        elif self._ends_dialog(reply):
            await self._edit(Reply(_("Done."), replaces=True))
            try:
                await self._follow_up(reply)
            except DROPPED:  # it may have been posted, so the caller gets it where an edit can go
                await self._edit(reply)
        else:
            await self._post(reply)

    async def _respond(self, request: Callable[[], Awaitable[T]]) -> T | None:
        receipt = await once(request, ACKNOWLEDGED)
        self._acknowledged = True
        return receipt

    async def _acknowledge(self, *, thinking: bool) -> None:
        response = self._interaction.response
        await self._respond(lambda: response.defer(ephemeral=self._private, thinking=thinking))
        self._placeholder = thinking

    async def _edit(self, reply: Reply) -> None:
        interaction = self._interaction
        parts = partial(message, reply, self._league, editing=True)  # sending uses up a file
        if self._acknowledged:
            edited = await retried(lambda: interaction.edit_original_response(**parts()))
            self.posted = edited.id if self._placeholder else self.posted
        else:
            await self._respond(lambda: interaction.response.edit_message(**parts()))

    async def _post(self, reply: Reply) -> None:
        if not self._acknowledged:
            send, parts = self._interaction.response.send_message, message(reply, self._league)
            sent = await self._respond(lambda: send(**parts, ephemeral=reply.private))
            self.posted = sent.message_id if sent else None
        elif self._placeholder and reply.private == self._private and not reply.ping:
            await self._edit(reply)  # which would notify nobody
        else:
            await self._remove_placeholder()
            await self._follow_up(reply)

    async def _remove_placeholder(self) -> None:
        """Who sees it was fixed when it was made, and until it is filled in a follow-up would
        take its place."""
        if self._placeholder:
            await self._edit(Reply("…"))
            await once(self._interaction.delete_original_response, UNKNOWN_MESSAGE)
            self._placeholder = False

    async def _follow_up(self, reply: Reply) -> None:
        """Discord takes no nonce here, so one that may have arrived cannot be sent again."""
        send = partial(self._interaction.followup.send, ephemeral=reply.private, wait=True)
        self.posted = (await retried(lambda: send(**message(reply, self._league)), NEVER_SENT)).id
