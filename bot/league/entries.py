"""Entries of the log and their effects, with the names that views need."""

from collections.abc import Callable, Iterable
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from bot.league import standings
from bot.store import log, players
from bot.store.context import Context
from bot.store.log import Entry
from core import elo
from core.refusal import Refusal
from core.replay import Totals

P = ParamSpec("P")
T = TypeVar("T")

MOVES_SHOWN = 12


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


class Move(NamedTuple):
    """What a change to the log did to one player in one season."""

    player: int
    before: Totals
    after: Totals


class Moved(NamedTuple):
    """The players whose points or rating moved most, and how many more moved."""

    shown: list[tuple[str, Totals, Totals]]
    more: int


class Reopened(NamedTuple):
    """What a change did to closed seasons."""

    titles: list[tuple[int, list[str], list[str]]]  # a season, and its champions before and after
    carried: Moved  # in the open season


def named(ctx: Context, entries: Iterable[Entry]) -> list[Game]:
    entries = list(entries)
    names = players.names(ctx, {player for e in entries for player in e.players})
    divisors = {n: standings.rules_of(ctx, n).divisor for n in {e.season for e in entries}}
    return [Game(e, names[e.a], names[e.b] if e.b else "", divisors[e.season]) for e in entries]


def find_entry(ctx: Context, number: int) -> Entry:
    if entry := log.by_number(ctx, number):
        return entry
    raise Refusal("There is no game {}. `/history` shows the numbers.", number)


def if_same(
    operation: Callable[Concatenate[Context, int, P], T], entered_at: str
) -> Callable[Concatenate[Context, int, P], T]:
    """For a button, which carries the moment that its entry was made in case the number is
    another's by now."""

    def checked(league: Context, number: int, /, *args: P.args, **kwargs: P.kwargs) -> T:
        if str(find_entry(league, number).entered_at) == entered_at:
            return operation(league, number, *args, **kwargs)
        if number < 0:
            raise Refusal("That button is out of date. Open the adjustment from `/history`.")
        raise Refusal("That button is out of date. Use `/game show game:{}`.", number)

    return checked


def game(ctx: Context, number: int) -> Game:
    return named(ctx, [find_entry(ctx, number)])[0]


def moved(ctx: Context, moves: Iterable[Move]) -> Moved:
    def size(move: Move) -> tuple[int, int]:
        return abs(move.after.points - move.before.points), abs(
            move.after.rating - move.before.rating
        )

    visible = sorted((move for move in moves if any(size(move))), key=size, reverse=True)
    names = players.names(ctx, (move.player for move in visible[:MOVES_SHOWN]))
    shown = [(names[player], before, after) for player, before, after in visible[:MOVES_SHOWN]]
    return Moved(shown, len(visible) - len(shown))
