"""/help"""

from discord import app_commands
from discord.ext import commands

from bot.client.calls import Call, answered
from bot.league import guidance
from bot.views import help as views
from bot.views.reply import Reply


class Help(commands.Cog):
    @app_commands.command()
    @answered(private=True)
    async def help(self, call: Call) -> Reply:
        """See what to do next."""
        return views.guide(await call.read(guidance.situation))
