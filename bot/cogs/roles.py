"""Giving and taking the league's roles in Discord."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

import discord

from bot.cogs.retrying import NETWORK_ERRORS
from bot.league import rewards
from bot.league.rewards import Plan
from bot.store.publishing import Grant, Holding
from bot.views.publishing import role_trouble, roles_left
from core.refusal import Refusal

REASON = "The league's table"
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
NEED_RIGHT = (
    "I need Manage Roles, and a role of my own above it. Set that in Server Settings, Roles."
)

Save = Callable[..., Awaitable[object]]  # runs one of `rewards`' operations as a write


def has_powers(role: discord.Role) -> bool:
    """Beyond what everyone has, in the server or in any one channel."""
    allowed = role.permissions.value & ~role.guild.default_role.permissions.value
    for channel in role.guild.channels:
        allowed |= channel.overwrites_for(role).pair()[0].value
    return bool(allowed & POWERS.value)


def check_role(role: discord.Role, caller: discord.Member, bot_may: discord.Permissions) -> None:
    guild = role.guild
    if role.is_default() or role.managed:
        raise Refusal("Discord does not let that role be given. Choose another.")
    if has_powers(role):
        raise Refusal("That role has moderating powers, which nobody should win. Choose another.")
    if caller.id != guild.owner_id and role >= caller.top_role:
        raise Refusal("You can only set up a role that is below your own highest.")
    if not (bot_may.manage_roles or bot_may.administrator) or role >= guild.me.top_role:
        raise Refusal(f"I cannot give that role. {NEED_RIGHT}")


async def bring_up_to_date(guild: discord.Guild, plan: Plan, save: Save, *, recheck: bool) -> None:
    """`recheck` looks again for those who were not in the server last time."""
    rules = {reward.role: reward for reward in plan.rewards}
    for identity in rules.keys() | {role for role, _ in plan.holdings}:
        role, trouble = guild.get_role(identity), ""
        if role is None:
            trouble = "It has been deleted."
        elif identity == plan.moderator_role or has_powers(role):
            trouble = "It has moderating powers now."
        wanted = {grant for grant in plan.wanted if grant[0] == identity and not trouble}
        held = {grant: state for grant, state in plan.holdings.items() if grant[0] == identity}
        try:
            await _match(guild, wanted, held, save, recheck=recheck)
        except discord.Forbidden:
            trouble = NEED_RIGHT
            if identity not in rules:
                await save(rewards.abandon, identity, roles_left([identity]))
        if identity in rules and (role is None or bool(trouble) != rules[identity].told):
            notice = role_trouble(identity, trouble) if trouble else ""
            await save(rewards.settle, identity, notice, gone=role is None)


async def _match(
    guild: discord.Guild,
    wanted: set[Grant],
    held: dict[Grant, Holding],
    save: Save,
    *,
    recheck: bool,
) -> None:
    for grant in held.keys() - wanted:
        if held[grant] in (Holding.ours, Holding.pending):
            await _take(guild, grant)
        await save(rewards.hold, grant, None)
    settled = {Holding.ours, Holding.theirs} | (set() if recheck else {Holding.absent})
    for grant in sorted(wanted):
        if held.get(grant) not in settled:
            await _give(guild, grant, held.get(grant), save)


async def _give(guild: discord.Guild, grant: Grant, state: Holding | None, save: Save) -> None:
    role, account = grant
    try:
        member = await guild.fetch_member(account)
        if member.get_role(role) and state is not Holding.pending:
            await save(rewards.hold, grant, Holding.theirs)
            return
        await save(rewards.hold, grant, Holding.pending)
        await member.add_roles(discord.Object(role), reason=REASON)
        if not await save(rewards.hold, grant, Holding.ours):
            await _take(guild, grant)
    except discord.NotFound:
        await save(rewards.hold, grant, Holding.absent)
    except discord.Forbidden:
        await save(rewards.hold, grant, None)  # or one given by hand would pass for ours
        raise


async def _take(guild: discord.Guild, grant: Grant) -> None:
    role, account = grant
    with suppress(discord.NotFound):  # the member or the role has gone
        member = await guild.fetch_member(account)
        if member.get_role(role):
            await member.remove_roles(discord.Object(role), reason=REASON)


async def take_back(guild: discord.Guild, grants: Iterable[Grant]) -> list[int]:
    """From an erased account, so there is no trying again. Returns the roles that are left."""
    left = []
    for grant in grants:
        try:
            await _take(guild, grant)
        except NETWORK_ERRORS:
            left.append(grant[0])
    return left
