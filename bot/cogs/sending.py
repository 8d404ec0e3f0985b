"""The one reply path: from a `Reply` to Discord, within Discord's three seconds."""

import asyncio
from typing import Any

import discord

from bot.views.reply import Action, Button, Menu, Reply

DEFER_AFTER = 1.5  # seconds; the rest of the three is for the network
COLOUR = 0x3987E5


def custom_id(action: Action) -> str:
    return ":".join(map(str, action))


def _item(control: Button | Menu) -> discord.ui.Item[discord.ui.View]:
    if isinstance(control, Button):
        return discord.ui.Button(
            label=control.label,
            custom_id=custom_id(control.action),
            style=discord.ButtonStyle[control.style],
            disabled=control.disabled,
        )
    options = [
        discord.SelectOption(label=label, value=value, default=value in control.chosen)
        for value, label in control.options.items()
    ]
    return discord.ui.Select(
        custom_id=custom_id(control.action), placeholder=control.placeholder, options=options
    )


def message(reply: Reply) -> dict[str, Any]:
    """The reply as arguments for any of discord.py's ways to send or edit."""
    parts: dict[str, Any] = {"content": reply.text, "embeds": []}
    if reply.title:
        embed = discord.Embed(title=reply.title, description=reply.text, colour=COLOUR)
        parts = {"content": None, "embeds": [embed.set_footer(text=reply.footer or None)]}
    if reply.controls or reply.replaces:
        parts["view"] = view = discord.ui.View(timeout=None)
        for control in reply.controls:
            view.add_item(_item(control))
        view.stop()  # controls are routed by their ids, so discord.py need not keep the view
    return parts


class Sender:
    """Answers one interaction, and defers it meanwhile if the answer is slow to come."""

    def __init__(self, interaction: discord.Interaction, *, private: bool) -> None:
        self._interaction = interaction
        self._private = private
        self._deferral: asyncio.Task[object] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer)

    def _defer(self) -> None:
        self._deferral = asyncio.create_task(
            self._interaction.response.defer(ephemeral=self._private)
        )

    async def stop_waiting(self) -> None:
        self._timer.cancel()
        if self._deferral:
            await self._deferral

    async def send(self, reply: Reply) -> None:
        await self.stop_waiting()
        interaction, parts = self._interaction, message(reply)
        if not interaction.response.is_done():
            if reply.replaces:
                await interaction.response.edit_message(**parts)
            else:
                await interaction.response.send_message(**parts, ephemeral=reply.private)
            return
        thinking = interaction.response.type is _THINKING
        if reply.replaces or (thinking and reply.private == self._private):
            await interaction.edit_original_response(**parts)
            return
        if thinking:
            # Who sees the placeholder was fixed when it was made, and until it is filled in
            # a follow-up would take its place.
            await interaction.edit_original_response(content="…")
            await interaction.delete_original_response()
        await interaction.followup.send(**parts, ephemeral=reply.private)


_THINKING = discord.InteractionResponseType.deferred_channel_message
