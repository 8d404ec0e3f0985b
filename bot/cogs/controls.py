"""Buttons and menus. Each carries its handler's name and arguments, so it outlives the process."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, cast

import discord
from discord.ext import commands

from bot.cogs.calls import Call, Interaction, answer
from bot.views.reply import Reply
from core.refusal import Refusal

F = TypeVar("F", bound=Callable[..., Awaitable[Reply]])

HANDLERS: dict[str, Callable[..., Awaitable[Reply]]] = {}


def control(name: str) -> Callable[[F], F]:
    """Register the handler of an action. It gets the action's arguments, then a menu's choices."""

    def register(handler: F) -> F:
        HANDLERS[name] = handler
        return handler

    return register


async def _route(call: Call) -> Reply:
    data = cast("dict[str, Any]", call.interaction.data)
    name, *arguments = data["custom_id"].split(":")
    if name not in HANDLERS:
        raise Refusal("That button is out of date. Run the command again.")
    return await HANDLERS[name](call, *arguments, *data.get("values", ()))


class Controls(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await answer(interaction, _route)
