"""What every command and control shares: the caller, the league, and the handling of errors."""

import asyncio
import importlib
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import cached_property, partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord.ext import commands

from bot.client.earned import Earned
from bot.client.names import DisplayNames, mentioned, spelled_out
from bot.client.questions import Questions
from bot.client.retrying import NETWORK_ERRORS
from bot.client.sending import Sender, drawn, is_embed, language_of
from bot.league.games import history
from bot.league.labels import NO_LEAGUE, Label
from bot.league.publishing import timers
from bot.league.visit import AlreadyDone, Unconfirmed, Visit, unattended
from bot.store.context import Caller, Context, Dialog
from bot.store.file.database import Database
from bot.store.file.faults import FileFault
from bot.store.file.folder import Folder
from bot.store.file.patience import NotQuick
from bot.store.reports import Report
from bot.views.effects import with_effects
from bot.views.notices import notice_text
from bot.views.reply import Form, Reply, for_readers, refused
from bot.views.text import fitted, lines
from core.refusal import Refusal
from core.words import _, language, spoken

P = ParamSpec("P")
T = TypeVar("T")
C = TypeVar("C", bound=commands.Cog)

log = logging.getLogger("leaderboard")

REMEMBERED = 1000
MANAGES_SERVER = discord.Permissions(manage_guild=True, administrator=True).value
MANAGES_ROLES = discord.Permissions(manage_roles=True, administrator=True).value


class LeagueBot(commands.Bot):
    """What the cogs need of the client."""

    folder: Folder
    in_flight: dict[int, asyncio.Future[None]]  # by interaction
    questions: "Questions[Handler]"
    # The file remembers writes that counted. One that was refused must not count later either.
    seen: OrderedDict[int, None]
    stopping = False

    async def unattended(
        self,
        guild: int,
        operation: Callable[..., T],
        *args: object,
        writes: bool = False,
        **kwargs: object,
    ) -> T:
        """Run an operation that nobody asked for."""
        job = partial(
            unattended, lambda ctx: operation(ctx, *args, **kwargs), discord.utils.utcnow()
        )
        return await (self.folder.write if writes else self.folder.read)(guild, job)

    @cached_property
    def display_names(self) -> DisplayNames:
        return DisplayNames(self)

    @cached_property
    def one_file(self) -> asyncio.Lock:
        """Held while a file is imported or exported."""
        return asyncio.Lock()

    @cached_property
    def earned(self) -> dict[int, Earned]:
        """For each guild that gives roles."""
        return {}


Interaction = discord.Interaction[LeagueBot]


class Call:
    """One use of a command or a control."""

    def __init__(self, interaction: Interaction) -> None:
        user = interaction.user
        if interaction.guild_id is None or not isinstance(user, discord.Member):
            raise Refusal(_("A league lives in a server. Use this command there."))
        self.interaction = interaction
        self.folder = interaction.client.folder
        self.member = user
        self.guild = interaction.guild_id
        allowed = interaction.permissions.value
        caller = Caller(
            user.id,
            user._roles,  # `roles` is empty until the guild has loaded, just after a start
            bool(allowed & MANAGES_SERVER),
            bool(allowed & MANAGES_ROLES),
        )
        place = interaction.channel  # a thread shares its channel's league
        self.channel = getattr(place, "parent_id", None) or (place.id if place else 0)
        now, source = discord.utils.utcnow(), interaction.message
        self.visit = Visit(
            interaction.id,
            caller,
            now,
            self.channel,
            Dialog(now, channel=place.id if place else None, message=source.id if source else None),
        )
        if server := interaction.guild_locale:
            self.visit.dialog.server_language = language(server.value).code
        interaction.extras["visit"] = self.visit

    async def read(
        self, operation: Callable[Concatenate[Context, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        job = partial(self.visit.read, _given(operation, *args, **kwargs))
        return await self.folder.read(self.guild, job, self.member.id)

    async def read_at_length(
        self, operation: Callable[Concatenate[Context, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """For one that spends its time outside SQLite, where it could not be stopped."""
        job = partial(self.visit.read, _given(operation, *args, **kwargs))
        return await self.folder.read_at_length(self.guild, job, self.member.id)

    def word(self, view: Callable[P, Reply], *args: P.args, **kwargs: P.kwargs) -> Reply:
        """For any view whose reply may be public, and so in the language of the league that was
        last read. A view that is simply called speaks the reader's."""
        public = self.visit.label.language
        reply = public.run(view, *args, **kwargs)
        return view(*args, **kwargs) if reply.private and public is not spoken() else reply

    def repeat_with(self, handler: "Handler") -> None:
        """What Confirm should run, if not the whole command again."""
        self.interaction.extras["repeat"] = handler

    async def show(
        self,
        view: Callable[[T], Reply],
        operation: Callable[Concatenate[Context, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Reply:
        """Read and draw something that is the same for everyone, once between writes."""
        visit = self.visit

        def job(db: Database) -> tuple[Reply, Label]:
            found = visit.read(_given(operation, *args, **kwargs), db)
            return self.word(view, found), visit.label

        # A day can end at any quarter of an hour, and take an inactive player off the table.
        quarter = visit.now.timestamp() // 900
        where = visit.league, visit.channel, spoken(), visit.dialog.server_language
        question = quarter, where, view, operation, args, *kwargs.items()
        reply, visit.label = await self.folder.read(self.guild, job, self.member.id, question)
        return reply

    async def write(
        self, operation: Callable[Concatenate[Context, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        job = partial(self.visit.write, _given(operation, *args, **kwargs))
        return self._saved(await self.folder.write(self.guild, job))

    async def save(
        self,
        view: Callable[[T], Reply],
        operation: Callable[Concatenate[Context, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Reply:
        """`write`, then `word`, for an operation that is mostly quick and changes nothing but the
        file. It may be run twice."""
        job = partial(self.visit.write, _given(operation, *args, **kwargs), brief=True)
        worded: list[Reply] = []

        def while_syncing(outcome: T) -> None:
            with suppress(Exception):  # it will fail again below, where that is reported
                worded.append(self.word(view, outcome))

        with suppress(NotQuick):
            done = await self.folder.write_here(self.guild, job, self.member.id, while_syncing)
            self._saved(done)
            return worded[0] if worded else self.word(view, done)
        return self.word(view, await self.write(operation, *args, **kwargs))

    def _saved(self, outcome: T) -> T:
        self.interaction.extras["saved"] = True
        if self.visit.publishes:
            self.interaction.client.dispatch("league_change", self.guild)
        if due := self.visit.dialog.due:
            self.interaction.client.dispatch("due", self.guild, due)
        return outcome


def _given(
    operation: Callable[Concatenate[Context, P], T], *args: P.args, **kwargs: P.kwargs
) -> Callable[[Context], T]:
    return lambda ctx: operation(ctx, *args, **kwargs)


Handler = Callable[[Call], Awaitable[Reply | Form]]


async def answer(interaction: Interaction, handler: Handler, *, private: bool = False) -> None:
    """Run the handler and send what comes of it, whatever that is."""
    in_flight, seen = interaction.client.in_flight, interaction.client.seen
    if interaction.id in seen:
        log.info("Ignored a second delivery of %s", describe(interaction))
        return
    seen[interaction.id] = None
    if len(seen) > REMEMBERED:
        seen.popitem(last=False)
    in_flight[interaction.id] = asyncio.get_running_loop().create_future()
    sender = Sender(interaction, private=private)
    try:
        reply = await _outcome(interaction, handler)
        league = visit.label if (visit := interaction.extras.get("visit")) else NO_LEAGUE
        await (sender.send(reply, league) if reply else sender.stop_waiting())
        if isinstance(reply, Reply) and reply.shows and sender.posted:
            await _keep_true(interaction, reply, sender.posted)
        if visit and visit.notices:
            await sender.add_notice(fitted(list(map(notice_text, visit.notices)), 1900))
    except NETWORK_ERRORS as error:
        what = describe(interaction)
        log.error("Discord did not take the reply to %s: %s. %s", what, error, _fate(interaction))
    finally:
        in_flight.pop(interaction.id).set_result(None)


async def _was_pinged(interaction: Interaction, reply: Reply) -> bool:
    """A mention tells nobody who has left the server, or who cannot see the channel."""
    guild, channel = interaction.guild, interaction.channel
    if reply.ping and guild and channel:
        for account in reply.ping.accounts:
            with suppress(*NETWORK_ERRORS, discord.ClientException):
                if channel.permissions_for(await guild.fetch_member(account)).view_channel:
                    return True
    return False


async def _keep_true(interaction: Interaction, reply: Reply, message: int) -> None:
    client, guild = interaction.client, interaction.guild_id or 0
    note: Callable[[Context], bool]
    if isinstance(reply.shows, Report):
        pinged = await _was_pinged(interaction, reply)
        note = partial(timers.note_post, report=reply.shows, message=message, pinged=pinged)
    elif reply.shows and interaction.channel_id:
        note = partial(
            timers.note_entry_form,
            shown=reply.shows,
            channel=interaction.channel_id,
            message=message,
        )
    else:
        return
    with suppress(FileFault):  # the next command reports it
        if await client.unattended(guild, note, writes=True):
            client.dispatch("league_change", guild)


async def _outcome(interaction: Interaction, handler: Handler) -> Reply | Form | None:
    if interaction.client.stopping:
        return Reply(
            _("I am restarting. Nothing was changed; try again in a minute."), private=True
        )
    try:
        call = Call(interaction)
        _look_for_lost_roles(call)
        reply = await _with_names(call, await _reply_or_question(call, handler))
        return await drawn(reply, call.visit.label, call.member.id)
    except FileFault as fault:
        log.error("Refused %s: %s", describe(interaction), fault.for_operator)
        return refused(fault)
    except Refusal as refusal:
        return refused(refusal)
    except AlreadyDone:
        log.info("Ignored a second delivery of %s", describe(interaction))
        return None
    except Exception:
        log.exception("Could not answer %s", describe(interaction))
        if interaction.extras.get("saved"):
            return Reply(
                _("Sorry, something went wrong on my side. The change is saved."), private=True
            )
        return Reply(
            _("Sorry, something went wrong on my side. Nothing was changed."), private=True
        )


def _look_for_lost_roles(call: Call) -> None:
    client, caller = call.interaction.client, call.visit.caller
    earned = client.earned.get(call.guild)
    if earned and earned.note_roles(caller.account, caller.roles):
        client.dispatch("league_change", call.guild)


async def _reply_or_question(call: Call, handler: Handler) -> Reply | Form:
    visit = call.visit
    try:
        reply = await handler(call)
    except Unconfirmed as asked:
        repeat = call.interaction.extras.get("repeat", handler)
        shown = call.interaction.client.questions.ask(asked, repeat, call.member.id, visit.dialog)
        again = _("**The league has changed since that preview, so check this one.**")
        return shown._replace(text=lines(again, shown.text)) if visit.was_shown else shown
    return (
        reply
        if isinstance(reply, Form)
        else language_of(reply, visit.label).run(_finished, reply, visit)
    )


def _finished(reply: Reply, visit: Visit) -> Reply:
    reply = with_effects(reply, visit.effects) if visit.effects else reply
    return for_readers(reply, moderator=visit.by_moderator) if reply.controls else reply


async def _with_names(call: Call, reply: Reply | Form) -> Reply | Form:
    """Views mention people. In an embed, each is given their player's name or else Discord's."""
    if isinstance(reply, Form) or not is_embed(reply) or not (accounts := mentioned(reply.text)):
        return reply
    names = {call.member.id: call.member.display_name}
    with suppress(FileFault):  # a refusal now would hide that the command has worked
        names |= await call.read(history.account_names, accounts)
    names |= await call.interaction.client.display_names.of(call.guild, accounts - names.keys())
    return reply._replace(
        text=language_of(reply, call.visit.label).run(spelled_out, reply.text, names)
    )


def _fate(interaction: Interaction) -> str:
    return "The change is saved." if interaction.extras.get("saved") else "Nothing was changed."


async def load(module: str) -> None:
    """Import a slow module off the event loop, so that a plain `import` then finds it ready."""
    await asyncio.to_thread(importlib.import_module, module)


def describe(interaction: Interaction) -> str:
    command = interaction.command
    what = f"/{command.qualified_name}" if command else "a control"
    return f"{what} (interaction {interaction.id}) in guild {interaction.guild_id}"


def answered(
    *, private: bool = False
) -> Callable[
    [Callable[Concatenate[C, Call, P], Awaitable[Reply | Form]]],
    Callable[Concatenate[C, Interaction, P], Coroutine[Any, Any, None]],
]:
    """Make a slash command's callback from a method that takes a `Call` and returns a `Reply`.

    `private` hides the placeholder that a slow answer gets.
    """

    def decorate(
        method: Callable[Concatenate[C, Call, P], Awaitable[Reply | Form]],
    ) -> Callable[Concatenate[C, Interaction, P], Coroutine[Any, Any, None]]:
        @wraps(method)
        async def callback(cog: C, used: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
            await answer(used, lambda call: method(cog, call, *args, **kwargs), private=private)

        return callback

    return decorate
