"""/export. Its modules load on first use, as most servers never need the libraries behind them."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.client.calls import Call, answered, load
from bot.views.reply import Reply


class Export(commands.Cog):
    @app_commands.command()
    @answered(private=True)
    async def export(
        self,
        call: Call,
        what: Literal["standings", "games", "league"] = "standings",
        season: int | None = None,
    ) -> Reply:
        """Download the standings, the games or the whole league.

        Args:
            what: standings and games are CSV. league is everything, to import on another server
            season: One season's standings or games
        """
        await load("bot.views.transfers")
        from bot.league.transfers.files import export
        from bot.views.transfers import exported

        limit = call.interaction.filesize_limit
        return exported(await call.read_at_length(export, what, season, limit))
