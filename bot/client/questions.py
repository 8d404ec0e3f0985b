"""The one confirm dialog. Questions wait in memory; after a restart the command is run again."""

import asyncio
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Generic, TypeVar, cast

from bot.league.asking import Unconfirmed
from bot.league.entries import Reopened
from bot.views.reply import Button, Reply, preview
from bot.views.seasons import reopened_text
from bot.views.text import lines
from core.refusal import Refusal

H = TypeVar("H")

LIFETIME = 30 * 60
MOST_EACH = 3  # for one person, since a question can hold a whole file


def closed_seasons(asked: Unconfirmed) -> str:
    return reopened_text(cast("Reopened", asked.reopened)) if asked.reopened else ""


class Questions(Generic[H]):
    """Each question, with the handler to run again once the caller agrees."""

    def __init__(self) -> None:
        self._waiting: dict[str, tuple[Unconfirmed, H]] = {}

    def ask(self, asked: Unconfirmed, handler: H, account: int, note: str = "") -> Reply:
        token = f"{account}-{secrets.token_hex(8)}"
        own = [held for held in self._waiting if held.startswith(f"{account}-")]
        for old in own[: 1 - MOST_EACH]:
            del self._waiting[old]
        self._hold(token, (asked.with_traceback(None), handler))
        shown = preview(asked.question, token)
        confirm = Button("Confirm", ("confirm", token), "danger" if shown.danger else "primary")
        buttons = [] if shown.blocked else [confirm]
        return replace(
            shown.reply,
            text=lines(note, shown.reply.text, closed_seasons(asked)),
            controls=[*buttons, *shown.reply.controls, Button("Cancel", ("cancel", token))],
            private=True,
            replaces=True,
        )

    def _hold(self, token: str, held: tuple[Unconfirmed, H]) -> None:
        self._waiting[token] = held
        asyncio.get_running_loop().call_later(LIFETIME, self._waiting.pop, token, None)

    def peek(self, token: str, account: int) -> tuple[Unconfirmed, H]:
        if token not in self._waiting or not token.startswith(f"{account}-"):
            raise Refusal("That has been answered already, or has expired. Run the command again.")
        return self._waiting[token]

    @contextmanager
    def taken(self, token: str, account: int) -> Iterator[tuple[Unconfirmed, H]]:
        """A second click finds nothing, unless the first one failed."""
        held = self.peek(token, account)
        del self._waiting[token]
        try:
            yield held
        except Refusal:
            self._hold(token, held)
            raise
