"""Questions wait in memory for their answers. After a restart the command is run again."""

import asyncio
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Generic, NamedTuple, TypeVar

from bot.league.visit import Unconfirmed
from bot.store.context import Dialog, Rehearsed
from bot.views.questions import question
from bot.views.reply import Reply
from core.refusal import Refusal
from core.words import _

H = TypeVar("H")

LIFETIME = 30 * 60
MOST_EACH = 3  # for one person


class Waiting(NamedTuple, Generic[H]):
    """A question, with all that it takes to run its handler again to the same end."""

    asked: Unconfirmed
    handler: H
    began: datetime
    answers: Mapping[str, str]
    rehearsed: Rehearsed | None
    token: str
    shown: Reply

    def shows(self, again: Unconfirmed) -> bool:
        return question(again, self.token) == self.shown


class Questions(Generic[H]):
    def __init__(self) -> None:
        self._waiting: dict[str, Waiting[H]] = {}

    def ask(self, asked: Unconfirmed, handler: H, account: int, dialog: Dialog) -> Reply:
        token = f"{account}-{secrets.token_hex(8)}"
        own = [held for held in self._waiting if held.startswith(f"{account}-")]
        for old in own[: 1 - MOST_EACH]:
            self.drop(old)
        shown = question(asked.with_traceback(None), token)
        self._hold(
            Waiting(asked, handler, dialog.began, dialog.answers, dialog.rehearsed, token, shown)
        )
        return shown

    def _hold(self, waiting: Waiting[H]) -> None:
        self._waiting[waiting.token] = waiting
        asyncio.get_running_loop().call_later(LIFETIME, self.drop, waiting.token)

    def drop(self, token: str) -> None:
        """Forget a question that will not be answered, and close whatever it holds open."""
        waiting = self._waiting.pop(token, None)
        if waiting and (close := getattr(waiting.asked.question, "close", None)):
            close()

    def peek(self, token: str, account: int) -> Waiting[H]:
        if token not in self._waiting or not token.startswith(f"{account}-"):
            raise Refusal(
                _("That has been answered already, or has expired. Run the command again.")
            )
        return self._waiting[token]

    @contextmanager
    def taken(self, token: str, account: int) -> Iterator[Waiting[H]]:
        """A second click finds nothing, unless the first one failed."""
        waiting = self.peek(token, account)
        del self._waiting[token]
        try:
            yield waiting
        except Refusal:
            self._hold(waiting)
            raise
