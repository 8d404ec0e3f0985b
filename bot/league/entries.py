"""Entries of the log, with the names that views need."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.league import sides, standings
from bot.store import log, players
from bot.store.context import Context
from bot.store.entry import Entry
from core import elo
from core.refusal import Refusal
from core.rules import Rules
from core.sides import lead
from core.words import _


class Game(NamedTuple):
    """A game or an adjustment."""

    entry: Entry
    names: Mapping[int, str]  # of its players, and perhaps of others
    rules: Rules

    @property
    def side_names(self) -> list[str]:
        return [sides.name_of([self.names[p] for p in side]) for side in self.entry.lineup]

    @property
    def name_a(self) -> str:
        return self.side_names[0] if self.entry.seats else self.names[self.entry.a]

    @property
    def name_b(self) -> str:
        return self.side_names[1] if self.entry.seats else self.names.get(self.entry.b or 0, "")

    @property
    def ratings(self) -> list[list[int]]:
        """Each side's players' ratings before it."""
        seated = [[seat.before for seat in team] for team in self.entry.teams]
        return seated or [[self.entry.before_a], [self.entry.before_b]]

    @property
    def permille(self) -> int:
        """A's expected score, in a game of two sides."""
        return elo.expected_permille(lead(*self.ratings), self.rules.divisor)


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
    rules = {n: standings.rules_of(ctx, n) for n in {e.season for e in entries}}
    return [Game(entry, names, rules[entry.season]) for entry in entries]


def laid_out(game: Entry, texts: Sequence[str]) -> str:
    """A text for each seat, as an order is typed, or with "v" between two sides."""
    out = list(texts[:1])
    for (last, seat), text in zip(pairwise(game.seats), texts[1:], strict=True):
        between = " v " if not seat.place else " = " if seat.place == last.place else ", "
        out += [" + " if seat.side == last.side else between, text]
    return "".join(out)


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
