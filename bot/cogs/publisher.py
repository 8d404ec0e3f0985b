"""Keeping boards and roles up to date, apart from the commands that change the league."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import aiohttp
import discord
from discord.ext import commands

from bot.cogs import roles
from bot.cogs.calls import Call, LeagueBot, log
from bot.cogs.sending import message
from bot.cogs.upkeep import logged
from bot.league import boards, rewards
from bot.league.boards import Update
from bot.league.visit import Label, unattended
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

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions and after.guild.id in self._checked:
            await self.on_league_change(after.guild.id)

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
                except (discord.HTTPException, aiohttp.ClientError, TimeoutError) as error:
                    log.warning("Discord failed an update for guild %d: %s", guild, error)
                    self._behind.add(guild)
                    self._not_before[guild] = time.monotonic() + RETRY_AFTER

    async def _round(self, identity: int) -> None:
        guild = self.bot.get_guild(identity)
        if guild is None or guild.unavailable:
            return
        save = partial(self._run, identity, writes=True)
        for update in await self._run(identity, boards.due):
            self._not_before[identity] = time.monotonic() + self.gap
            board = update.board
            try:
                await _message_of(self.bot, board).edit(**_parts(update))
                await save(boards.settle, board)
            except discord.NotFound:
                await save(boards.settle, board, views.board_gone(board.channel), gone=True)
            except discord.Forbidden:
                await save(boards.settle, board, views.board_barred(board.channel))
        plan = await self._run(identity, rewards.plan)
        await roles.bring_up_to_date(guild, plan, save, recheck=identity not in self._checked)
        self._checked.add(identity)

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
