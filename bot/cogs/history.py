"""/history"""

from discord import app_commands
from discord.ext import commands

from bot.client.calls import Call, answered
from bot.client.controls import control
from bot.client.options import AnyPlayerName
from bot.league.games import history
from bot.views import history as views
from bot.views.reply import Reply, for_one_reader


class History(commands.Cog):
    @app_commands.command()
    @answered()
    async def history(
        self, call: Call, player: AnyPlayerName | None = None, opponent: AnyPlayerName | None = None
    ) -> Reply:
        """Look through past games.

        Args:
            player: Only this player's games
            opponent: Only their games against this player
        """
        return await call.show(views.history, history.of_names, player, opponent)


@control("history")
async def turn_page(call: Call, players: str, page: str, _button: str) -> Reply:
    ids = [int(player) for player in players.split("-") if player]
    return for_one_reader(views.history(await call.read(history.of_ids, ids, int(page))))
