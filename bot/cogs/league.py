"""/league"""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.calls import Call, answered
from bot.league import rights
from bot.views.reply import Reply
from core.refusal import Refusal


class League(commands.GroupCog, name="league", description="Set up the league."):
    @app_commands.command()
    @answered()
    async def moderators(
        self, call: Call, role: discord.Role | None = None, clear: bool = False
    ) -> Reply:
        """Choose a role that moderates. Needs Manage Server.

        Args:
            role: Members with this role can record results and put them right
            clear: Leave moderating to those with Manage Server
        """
        if role and clear:
            raise Refusal("Give either a `role` or `clear`, not both.")
        if role and role.is_default():
            raise Refusal("That would make everyone a moderator. Choose a role of their own.")
        if role or clear:
            chosen = role.id if role else None
            await call.write(rights.set_moderators, chosen)
        else:
            chosen = await call.read(rights.moderator_role)
        return Reply(f"A moderator is {rights.moderators(chosen)}.")
