"""A reply's buttons and menus, and a form's boxes, as Discord takes them."""

from collections.abc import Sequence
from typing import Any

import discord

from bot.views.reply import Action, Button, Form, Menu
from bot.views.text import shorten

ROW, BUTTON, MENU = 1, 2, 3  # Discord's types of component
STYLES = {"primary": 1, "secondary": 2, "danger": 4}
ABREAST = 5  # buttons; a menu takes a whole row


def custom_id(action: Action, league: int) -> str:
    return ":".join(map(str, (league, *action)))


class Controls(discord.ui.View):
    """Controls are routed by their ids, so a view has only to describe them. Building discord.py's
    own, with the state that it keeps for each item, would be a tenth of the work of a read."""

    timeout = None

    def __init__(self, controls: Sequence[Button | Menu], league: int) -> None:
        self._controls, self._league = controls, league

    def to_components(self) -> list[dict[str, Any]]:
        """Each button goes in the first row that has room."""
        rows: list[dict[str, Any]] = []
        buttons: list[dict[str, Any]] = []
        for control in self._controls:
            if isinstance(control, Menu):
                rows.append({"type": ROW, "components": [_menu(control, self._league)]})
                continue
            if len(buttons) in (0, ABREAST):
                rows.append({"type": ROW, "components": (buttons := [])})
            buttons.append(_button(control, self._league))
        return rows

    def has_components_v2(self) -> bool:
        return False

    def is_dispatchable(self) -> bool:
        return False

    def is_finished(self) -> bool:
        return True


def _button(button: Button, league: int) -> dict[str, Any]:
    return {
        "type": BUTTON,
        "custom_id": custom_id(button.action, league),
        "label": shorten(button.label, 80),
        "style": STYLES[button.style],
        "disabled": button.disabled,
    }


def _menu(menu: Menu, league: int) -> dict[str, Any]:
    return {
        "type": MENU,
        "custom_id": custom_id(menu.action, league),
        "placeholder": shorten(menu.placeholder, 150),
        "options": [
            {"label": shorten(label, 100), "value": value, "default": value in menu.chosen}
            for value, label in menu.options
        ],
    }


def modal_of(form: Form, league: int) -> discord.ui.Modal:
    modal = discord.ui.Modal(
        title=shorten(form.title, 45), custom_id=custom_id(form.action, league)
    )
    for number, field in enumerate(form.fields):
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=str(number),
            style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
            default=field.value or None,
            placeholder=shorten(field.hint, 100) or None,
            required=field.required,
        )
        modal.add_item(discord.ui.Label(text=shorten(field.label, 45), component=box))
    modal.stop()
    return modal
