"""One player's games, from their own side."""

from typing import NamedTuple

from bot.store.leagues import League
from bot.store.query import column, select

FORM = 5


class Turn(NamedTuple):
    """A game or, with no opponent, an adjustment."""

    season: int
    day: int
    sequence: int
    number: int
    opponent: int
    outcome: int
    forfeit: int
    before: int
    after: int
    opponent_rating: int


def _both_sides(what: str, where: str) -> str:
    """`what` and `where` may name {own}, {other} and {outcome}. The player is parameter 1."""
    sides = ("a", "b", "outcome"), ("b", "a", "2 - outcome")
    query = f"SELECT {what} FROM entry WHERE {{own}} = ?1 AND NOT void AND {where}"
    return " UNION ALL ".join(query.format(own=a, other=b, outcome=o) for a, b, o in sides)


_CAREER = _both_sides(
    """season, day, sequence, number, {other} AS opponent, {outcome} AS outcome, forfeit,
       before_{own} AS before, before_{own} + change_{own} AS after,
       before_{other} AS opponent_rating""",
    "true",
)
_GAMES = _both_sides("season, day, sequence, {outcome} AS outcome", "{other}")
_MEETINGS = _both_sides("{outcome} AS outcome", "{other} = ?2")


def career(league: League, player: int) -> list[Turn]:
    source = f"({_CAREER} ORDER BY season, day, sequence)"
    return [Turn(*row) for row in select(league.db, ", ".join(Turn._fields), source, player)]


def form(league: League, player: int) -> list[int]:
    """The latest outcomes, oldest first."""
    source = f"({_GAMES} ORDER BY season DESC, day DESC, sequence DESC LIMIT {FORM})"
    return column(league.db, "outcome", source, player)[::-1]


def head_to_head(league: League, player: int, opponent: int) -> list[int]:
    """The player's losses, draws and wins against the opponent."""
    what = ", ".join(f"count(*) FILTER (WHERE outcome = {outcome})" for outcome in range(3))
    return select(league.db, what, f"({_MEETINGS})", player, opponent)[0]
