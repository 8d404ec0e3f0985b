"""Giving and taking the league's roles in Discord."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

import discord

from bot.client.retrying import NETWORK_ERRORS
from bot.client.vetting import has_powers
from bot.league.publishing import rewards
from bot.league.publishing.rewards import Plan
from bot.store.notices import Trouble
from bot.store.publishing import Grant, Holding
from core.refusal import Refusal
from core.words import _

REASON = "Leaderboard"  # in the server's own audit log
TOO_MANY_ROLES = 30005  # Discord's error code

Save = Callable[..., Awaitable[object]]  # runs one of `rewards`' operations as a write


async def create(guild: discord.Guild, name: str) -> discord.Role:
    """With no permissions. Being new, it has no overwrites either, in any channel."""
    try:
        return await guild.create_role(
            name=name, permissions=discord.Permissions.none(), reason=REASON
        )
    except discord.Forbidden:
        raise Refusal(
            _("I need Manage Roles to create a role. Set that in Server Settings, Roles.")
        ) from None
    except discord.HTTPException as error:
        if error.code == TOO_MANY_ROLES:
            raise Refusal(
                _("This server has as many roles as Discord allows. Delete one.")
            ) from None
        raise


async def bring_up_to_date(
    guild: discord.Guild, plan: Plan, save: Save, recheck: set[Grant]
) -> set[int]:
    """`recheck` is looked at again even if it is settled. Returns the roles that can be given."""
    rules, working = {reward.role: reward for reward in plan.rewards}, set()
    for identity in rules.keys() | {role for role, _account in plan.holdings}:
        role, trouble = await _find(guild, identity), None
        if role is None:
            trouble = Trouble.role_deleted
        elif identity == plan.moderator_role or has_powers(role):
            trouble = Trouble.role_has_powers
        wanted = {grant for grant in plan.wanted if grant[0] == identity and not trouble}
        held = {grant: state for grant, state in plan.holdings.items() if grant[0] == identity}
        try:
            await _match(guild, wanted, held, save, recheck)
        except discord.Forbidden:
            trouble = Trouble.role_out_of_reach
            if identity not in rules:
                await save(rewards.abandon, identity)
        if identity in rules and (role is None or bool(trouble) != rules[identity].told):
            await save(rewards.settle, identity, trouble)
        if not trouble:
            working.add(identity)
    return working


async def _find(guild: discord.Guild, identity: int) -> discord.Role | None:
    """A role that was created a moment ago may not be in the cache yet."""
    with suppress(discord.NotFound):
        return guild.get_role(identity) or await guild.fetch_role(identity)
    return None


async def _match(
    guild: discord.Guild,
    wanted: set[Grant],
    held: dict[Grant, Holding],
    save: Save,
    recheck: set[Grant],
) -> None:
    for grant in held.keys() - wanted:
        if held[grant] in (Holding.ours, Holding.pending):
            await _take(guild, grant)
        await save(rewards.hold, grant, None)
    for grant in sorted(wanted):
        if held.get(grant) in (None, Holding.pending) or grant in recheck:
            await _give(guild, grant, held.get(grant), save)


async def _give(guild: discord.Guild, grant: Grant, state: Holding | None, save: Save) -> None:
    role, account = grant
    try:
        member = await guild.fetch_member(account)
        if member.get_role(role) and state is not Holding.pending:
            if state not in (Holding.ours, Holding.theirs):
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
