"""/join"""

import discord
from discord import app_commands
from discord.ext import commands

from bot.client.calls import Call, answered
from bot.client.controls import control
from bot.client.options import person
from bot.league.players import joining
from bot.views import joining as views
from bot.views.reply import Form, Reply, in_place


class Join(commands.Cog):
    @app_commands.command()
    @answered()
    async def join(
        self,
        call: Call,
        name: str | None = None,
        rating: int | None = None,
        member: discord.User | None = None,
        points: float | None = None,
    ) -> Reply:
        """Enter the league, or as a moderator add a player.

        Args:
            name: The name in the table. Your display name if left out
            rating: The starting rating, from 100 to 3000. Usually 1500
            member: Moderators: the member to add. Without one, a named player is a guest
            points: Moderators: points to carry in
        """
        return await _join(call, name, rating, person(member) if member else None, points)


async def _join(
    call: Call,
    name: str | None,
    rating: int | None,
    member: joining.Member | None,
    points: float | None,
) -> Reply:
    try:
        return await call.save(
            views.entered, joining.join, person(call.member), name, rating, member, points
        )
    except joining.GuestHasName as taken:
        return views.offer_link(taken)
    except joining.NeedsName as needed:
        return views.offer_names(needed, rating or "", points or "")


@control("join_as")
async def join_as(call: Call, account: str, rating: str, points: str, name: str) -> Reply:
    numbers = int(rating) if rating else None, float(points) if points else None
    member = joining.Member(int(account), name)  # so a name that will not do gets offers too
    return in_place(await _join(call, None, numbers[0], member, numbers[1]))


@control("name_form")
async def ask_for_name(_call: Call, account: str, rating: str, points: str) -> Form:
    return views.name_form(account, rating, points)


@control("claim")
async def claim(call: Call, guest: str) -> Reply:
    return call.word(views.linked, await call.write(joining.link, int(guest), call.member.id))


@control("link")
async def link(call: Call, guest: str, account: str) -> Reply:
    return call.word(views.linked, await call.write(joining.link, int(guest), int(account)))
