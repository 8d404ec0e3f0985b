"""Keeping boards and roles up to date, apart from the commands that change the league."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import discord
from discord.abc import GuildChannel
from discord.ext import commands

from bot.cogs import roles
from bot.cogs.calls import Call, LeagueBot, log
from bot.cogs.retrying import NETWORK_ERRORS
from bot.cogs.sending import message
from bot.cogs.upkeep import logged
from bot.league import boards, rewards
from bot.league.boards import Update
from bot.league.visit import Label, unattended
from bot.store.faults import FileFault
from bot.store.folder import file_of, guilds_in
from bot.store.publishing import Board, file_has_work
from bot.views import publishing as views
from core.refusal import Refusal

T = TypeVar("T")

RETRY_AFTER = 60


class Publisher(commands.Cog):
    gap: float = 5  # seconds between rounds for one guild, so that a burst makes few edits

    def __init__(self, bot: LeagueBot) -> None:
        self.bot = bot
        self._behind: set[int] = set()
        self._workers: dict[int, asyncio.Task[None]] = {}
        self._not_before: dict[int, float] = {}
        self._checked: set[int] = set()  # guilds that have had a round since the start

    async def cog_unload(self) -> None:
        for worker in self._workers.values():
            worker.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Catch up with whatever changed while the bot was away."""
        data = self.bot.folder.path
        for guild in guilds_in(data):
            if await asyncio.to_thread(file_has_work, file_of(data, guild)):
                self.bot.dispatch("league_change", guild)

    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_channel_create")
    async def on_powers_change(self, changed: discord.Role | GuildChannel, *_after: object) -> None:
        """A role that the league gives may just have gained moderating powers."""
        if changed.guild.id in self._checked:
            await self.on_league_change(changed.guild.id)

    @commands.Cog.listener()
    async def on_league_change(self, guild: int) -> None:
        self._behind.add(guild)
        if guild not in self._workers and (task := asyncio.current_task()):
            self._workers[guild] = task
            try:
                await self._work(guild)
            finally:
                del self._workers[guild]

    async def _work(self, guild: int) -> None:
        while guild in self._behind and not self.bot.stopping:
            if (wait := self._not_before.get(guild, 0) - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            self._behind.discard(guild)
            with logged(f"update the board and roles of guild {guild}"):
                try:
                    await self._round(guild)
                except (*NETWORK_ERRORS, FileFault) as error:
                    log.warning("Will try guild %d's board and roles again: %s", guild, error)
                    self._behind.add(guild)
                    self._not_before[guild] = time.monotonic() + RETRY_AFTER

    async def _round(self, identity: int) -> None:
        guild = self.bot.get_guild(identity)
        if guild is None:
            return
        if guild.unavailable:
            raise TimeoutError("the guild is unavailable")
        # After a start nothing is taken on trust: the file may have been restored from a backup.
        afresh = identity not in self._checked
        try:
            for update in await self._run(identity, boards.due, afresh=afresh):
                self._not_before[identity] = time.monotonic() + self.gap
                await self._edit_board(identity, update)
        finally:
            plan = await self._run(identity, rewards.plan)
            save = partial(self._run, identity, writes=True)
            await roles.bring_up_to_date(guild, plan, save, recheck=afresh)
        self._checked.add(identity)

    async def _edit_board(self, guild: int, update: Update) -> None:
        board, trouble, gone = update.board, "", False
        try:
            await _message_of(self.bot, board).edit(**_parts(update))
        except discord.NotFound:
            trouble, gone = views.board_gone(board.channel), True
        except discord.HTTPException as error:
            if error.status >= 500:
                raise
            trouble = views.board_barred(board.channel)
        await self._run(guild, boards.settle, board, trouble, gone=gone, writes=True)

    async def _run(
        self,
        guild: int,
        operation: Callable[..., T],
        *args: object,
        writes: bool = False,
        **kwargs: object,
    ) -> T:
        job = partial(unattended, lambda at: operation(at, *args, **kwargs), discord.utils.utcnow())
        return await self.bot.folder.run(guild, job, writes=writes)


def _message_of(bot: LeagueBot, board: Board) -> discord.PartialMessage:
    return bot.get_partial_messageable(board.channel).get_partial_message(board.message)


def _parts(update: Update) -> dict[str, Any]:
    return message(views.board(update), Label(update.board.league, update.name))


async def move_board(call: Call, channel: int | None) -> None:
    """Post the league's board in a channel, or in none, and take down the one before."""
    bot, board = call.interaction.client, None
    if channel:
        update = await call.read(boards.first, channel)
        try:
            posted = await bot.get_partial_messageable(channel).send(**_parts(update))
        except discord.Forbidden:
            raise Refusal(f"I need {views.BOARD_NEEDS} in <#{channel}>. Then try again.") from None
        board = update.board._replace(message=posted.id)
    if old := await call.write(boards.place, board):
        with suppress(discord.HTTPException):
            await _message_of(bot, old).delete()
