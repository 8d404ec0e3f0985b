"""What a role would give to whoever wins it, as far as the bot can see."""

import discord

from bot.league.publishing.rewards import Doubts
from bot.views.notices import need_right
from core.refusal import Refusal
from core.words import _

POWERS = discord.Permissions.elevated() | discord.Permissions(
    mute_members=True,
    deafen_members=True,
    move_members=True,
    manage_nicknames=True,
    manage_events=True,
    mention_everyone=True,
    view_audit_log=True,
    pin_messages=True,
)


def has_powers(role: discord.Role) -> bool:
    """Beyond what everyone has, in the server or in any one channel that the bot can view."""
    allowed = role.permissions.value & ~role.guild.default_role.permissions.value
    for channel in role.guild.channels:
        allowed |= channel.overwrites_for(role).pair()[0].value
    return bool(allowed & POWERS.value)


def vet(role: discord.Role, caller: discord.Member, bot_may: discord.Permissions) -> Doubts:
    """Refuse a role that must not be won. Returns what is left for the caller to judge."""
    guild = role.guild
    if role.is_default() or role.managed:
        raise Refusal(_("Discord does not let that role be given. Choose another."))
    if has_powers(role):
        raise Refusal(
            _("That role has moderating powers, which nobody should win. Choose another.")
        )
    if caller.id != guild.owner_id and role >= caller.top_role:
        raise Refusal(_("You can only set up a role that is below your own highest."))
    if not (bot_may.manage_roles or bot_may.administrator) or role >= guild.me.top_role:
        raise Refusal(_("I cannot give that role.")).followed_by(need_right())
    return Doubts(_has_hidden_channels(guild), _opened_by(role))


def _has_hidden_channels(guild: discord.Guild) -> bool:
    """Discord replaces such a channel's overwrites with one that shuts everyone out. It flags
    the channel too, but discord.py does not keep a text channel's flags."""
    return not all(channel.permissions_for(guild.me).view_channel for channel in guild.channels)


def _opened_by(role: discord.Role) -> list[int]:
    return [
        channel.id
        for channel in role.guild.channels
        if channel.permissions_for(role).view_channel
        and not channel.permissions_for(role.guild.default_role).view_channel
    ]
