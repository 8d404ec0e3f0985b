"""Entries of the log, with the names that views need."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.league import standings
from bot.store import log, players
from bot.store.context import Context
from bot.store.log import Entry
from core import elo
from core.refusal import Refusal
from core.words import _


class Game(NamedTuple):
    """A game or, with no second name, an adjustment."""

    entry: Entry
    name_a: str
    name_b: str
    divisor: int

    @property
    def permille(self) -> int:
        """A's expected score."""
        return elo.expected_permille(self.entry.before_a - self.entry.before_b, self.divisor)


class Span(NamedTuple):
    """The entries that a command names, or that were entered together."""

    first: int
    last: int
    # A button carries the moment that they were entered, in case the numbers are others' by now.
    entered_at: int | None = None

    @classmethod
    def of(cls, entries: list[Entry]) -> "Span":
        return cls(entries[0].number, entries[-1].number, entries[0].entered_at)

    @classmethod
    def read(cls, text: str) -> "Span":
        """The reverse of `str`. A bare number says too little to be any entry's."""
        first, last, entered_at = text.split("_") if "_" in text else (text, text, "-1")
        return cls(int(first), int(last), int(entered_at))

    def __str__(self) -> str:
        return f"{self.first}_{self.last}_{self.entered_at}"


def named(ctx: Context, entries: Iterable[Entry]) -> list[Game]:
    entries = list(entries)
    names = players.names(ctx, {player for e in entries for player in e.players})
    divisors = {n: standings.rules_of(ctx, n).divisor for n in {e.season for e in entries}}
    return [Game(e, names[e.a], names[e.b] if e.b else "", divisors[e.season]) for e in entries]


def find_entry(ctx: Context, number: int) -> Entry:
    if entry := log.by_number(ctx, number):
        return entry
    raise Refusal(_("There is no game {number}. `/history` shows the numbers."), number=number)


def find_span(ctx: Context, span: Span) -> list[Entry]:
    if span.entered_at in (None, find_entry(ctx, span.first).entered_at):
        return log.between(ctx, span.first, span.last)
    if span.first < 0:
        raise Refusal(_("That button is out of date. Open the adjustment from `/history`."))
    raise Refusal(
        _("That button is out of date. Use `/game show game:{number}`."), number=span.first
    )


def game(ctx: Context, number: int) -> Game:
    return named(ctx, [find_entry(ctx, number)])[0]
