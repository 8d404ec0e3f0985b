"""/league"""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.calls import Call, answered
from bot.cogs.controls import control
from bot.league import history, rights, setup
from bot.views import setup as views
from bot.views.audit import trail
from bot.views.reply import Reply, for_one_reader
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
        now = "now " if role or clear else ""
        return Reply(f"A moderator is {now}{rights.moderators(chosen)}.")

    @app_commands.command()
    @answered(private=True)
    async def settings(self, call: Call, member_reports: bool | None = None) -> Reply:
        """See or change the league's settings.

        Args:
            member_reports: Let members /record their own games, for the opponent to confirm
        """
        given = {"member_reports": member_reports}
        if changes := {name: value for name, value in given.items() if value is not None}:
            return views.settings(await call.write(setup.change_settings, changes))
        return views.settings(await call.read(setup.settings))

    @app_commands.command()
    @answered(private=True)
    async def log(self, call: Call) -> Reply:
        """See who changed what, when and why."""
        return trail(await call.read(history.trail))


@control("log")
async def turn_page(call: Call, page: str, _button: str) -> Reply:
    return for_one_reader(trail(await call.read(history.trail, int(page))))
