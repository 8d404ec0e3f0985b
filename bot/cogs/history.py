"""/history"""

from discord import app_commands
from discord.ext import commands

from bot.client.calls import Call, answered
from bot.client.controls import control
from bot.client.options import AnySideName
from bot.league.games import history
from bot.league.sides import read_key
from bot.views import history as views
from bot.views.reply import Reply, for_one_reader


class History(commands.Cog):
    @app_commands.command()
    @answered()
    async def history(
        self, call: Call, player: AnySideName | None = None, opponent: AnySideName | None = None
    ) -> Reply:
        """Look through past games.

        Args:
            player: Only the games of this player, or of a side such as Ana + Ben
            opponent: Only their games against this player or side
        """
        return await call.show(views.history, history.of_names, player, opponent)


@control("history")
async def turn_page(call: Call, players: str, page: str, _button: str) -> Reply:
    ids = [read_key(side) for side in players.split("-")]
    return for_one_reader(views.history(await call.read(history.of_ids, ids, int(page))))
