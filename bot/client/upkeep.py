"""Work that nobody asks for: daily backups, and deleting the data of guilds long left."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import discord
from discord.ext import commands, tasks

from bot.client.calls import LeagueBot, log
from bot.store.file import backups, membership, opening
from bot.store.file.faults import FileFault
from bot.store.file.folder import file_of, guilds_in


@contextmanager
def logged(chore: str) -> Iterator[None]:
    """One chore's failure must not stop the rest, or the next hour's."""
    try:
        yield
    except FileFault as fault:
        log.error("Could not %s: %s", chore, fault.for_operator)
    except Exception:
        log.exception("Could not %s", chore)


class Upkeep(commands.Cog):
    def __init__(self, bot: LeagueBot) -> None:
        self.bot = bot
        self.data = bot.folder.path
        self._counting = asyncio.Lock()

    async def cog_unload(self) -> None:
        self.hourly.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.hourly.is_running():
            self.hourly.start()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def on_change(self, _guild: discord.Guild) -> None:
        await self.count_guilds()

    @tasks.loop(hours=1)
    async def hourly(self) -> None:
        await self.count_guilds()
        for guild in guilds_in(self.data):
            with logged(f"back up guild {guild}"):
                file, now = file_of(self.data, guild), discord.utils.utcnow()
                if await asyncio.to_thread(opening.is_behind, file):
                    await self.bot.folder.scrub(guild)
                await asyncio.to_thread(backups.keep_fresh, file, now)
        self.bot.dispatch("upkeep")

    async def count_guilds(self) -> None:
        async with self._counting:
            with logged("note which guilds the bot is in"):
                present = [guild.id for guild in self.bot.guilds]  # those in an outage too
                bot, now = self.bot.application_id or 0, discord.utils.utcnow()
                gone = await asyncio.to_thread(membership.update, self.data, bot, present, now)
                for guild in gone:
                    await self._delete_if_really_gone(guild)

    async def _delete_if_really_gone(self, guild: int) -> None:
        """The list of guilds can be stale, or one shard's, so Discord has the last word."""
        with logged(f"delete the data of guild {guild}"):
            try:
                await self.bot.fetch_guild(guild, with_counts=False)
            except (discord.NotFound, discord.Forbidden):
                await self.bot.folder.delete(guild)
                log.info("Deleted the data of guild %d, which the bot left 30 days ago", guild)
            await asyncio.to_thread(membership.forget, self.data, guild)
