"""/record"""

from discord import app_commands
from discord.ext import commands

from bot.cogs.calls import Call, answered
from bot.cogs.options import PlayerName, ResultText
from bot.league import games
from bot.views import games as views
from bot.views.reply import Reply


class Record(commands.Cog):
    @app_commands.command()
    @answered()
    async def record(
        self, call: Call, player_a: PlayerName, player_b: PlayerName, result: ResultText
    ) -> Reply:
        """Record the result of a game.

        Args:
            player_a: One player
            player_b: Their opponent
            result: A, B, draw, or a score with A's first, such as 3-1
        """
        return views.recorded(await call.write(games.record, player_a, player_b, result))
