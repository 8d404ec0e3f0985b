"""Whether the bot is in the server at all: an app can be installed with its commands alone."""

import discord

from bot.client.calls import Call
from core.refusal import Refusal
from core.words import _

FOR_A_BOARD = discord.Permissions(view_channel=True, send_messages=True, embed_links=True)
FOR_ROLES = FOR_A_BOARD | discord.Permissions(manage_roles=True)


def need_bot_user(call: Call, needs: discord.Permissions) -> discord.Guild:
    """The server, with its roles and channels."""
    client = call.interaction.client
    guild = client.get_guild(call.guild)
    if guild is None:
        here = discord.Object(call.guild)
        invite = discord.utils.oauth_url(
            call.interaction.application_id, permissions=needs, guild=here
        )
        # The link is ours. As one of the refusal's values it would be escaped and cut short.
        raise Refusal(
            _(
                "Only my commands were added to this server, and that needs me as a member."
                " Someone with Manage Server can [add me](<{invite}>)."
            ).format(invite=invite)
        )
    if guild.unavailable:
        raise Refusal(_("Discord has not told me about this server yet. Try again in a minute."))
    return guild
