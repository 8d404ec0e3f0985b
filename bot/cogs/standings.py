"""/standings"""

from discord import app_commands
from discord.ext import commands

from bot.cogs.calls import Call, answered
from bot.cogs.controls import control
from bot.league import tables
from bot.store.standings import Order
from bot.views import standings as views
from bot.views.reply import Reply, for_one_reader

RANKINGS = [app_commands.Choice(name=name, value=str(view)) for view, name in views.VIEWS.items()]


class Standings(commands.Cog):
    @app_commands.command()
    @app_commands.choices(ranking=RANKINGS)
    @answered()
    async def standings(
        self, call: Call, ranking: str = views.ALL, by: Order = Order.points
    ) -> Reply:
        """Show the league table.

        Args:
            ranking: One way to number level players, in a table that fits a phone
            by: Order by points or by rating
        """
        return await call.show(views.standings, tables.table, by, ranking)


@control("standings")
async def turn_page(call: Call, order: str, view: str, page: str, _button: str = "") -> Reply:
    return for_one_reader(
        await call.show(views.standings, tables.table, Order(order), view, int(page))
    )


@control("ranking")
async def choose_ranking(call: Call, order: str, page: str, view: str) -> Reply:
    return await turn_page(call, order, view, page)
