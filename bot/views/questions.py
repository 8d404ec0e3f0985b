"""The one confirm dialog."""

from bot.league.visit import Unconfirmed
from bot.views.effects import with_effects
from bot.views.reply import Button, Reply, preview
from core.words import _


def question(asked: Unconfirmed, token: str) -> Reply:
    shown = preview(asked.question, token)
    confirm = Button(_("Confirm"), ("confirm", token), "danger" if shown.danger else "primary")
    buttons = [] if shown.blocked else [confirm]
    return with_effects(shown.reply, asked.effects)._replace(
        controls=[*buttons, *shown.reply.controls, Button(_("Cancel"), ("cancel", token))],
        private=True,
        replaces=True,
    )
