"""/odds"""

from discord import app_commands
from discord.ext import commands

from bot.client.calls import Call, answered
from bot.client.options import PlayerName
from bot.league.games.odds import odds
from bot.views import odds as views
from bot.views.reply import Reply


class Odds(commands.Cog):
    @app_commands.command()
    @answered()
    async def odds(
        self, call: Call, player_a: PlayerName, player_b: PlayerName | None = None
    ) -> Reply:
        """See what a game is worth.

        Args:
            player_a: One player. With no second name, you against this player
            player_b: Their opponent
        """
        return views.odds(await call.read(odds, player_a, player_b))
