"""One player's games, from their own side."""

from typing import NamedTuple

from bot.store.context import Context
from bot.store.query import select

FORM = 5


class CareerEntry(NamedTuple):
    """A game or an adjustment."""

    season: int
    day: int
    sequence: int
    number: int
    opponent: int  # 0 unless it was one against one
    outcome: int
    forfeit: int
    before: int
    after: int
    opponent_rating: int
    place: int  # 0 unless it had three or more sides


class HeadToHead(NamedTuple):
    record: list[int]  # A's losses, draws and wins against B
    form_a: list[int]  # the latest outcomes, oldest first
    form_b: list[int]


def _both_sides(what: str, where: str, player: str = "?1") -> str:
    """`what` and `where` may name {own}, {other} and {outcome}."""
    sides = ("a", "b", "outcome % 3"), ("b", "a", "max(2 - outcome, 0)")  # both absent: both lose
    query = f"SELECT {what} FROM entry WHERE {{own}} = {player} AND NOT void AND {where}"
    return " UNION ALL ".join(query.format(own=a, other=b, outcome=o) for a, b, o in sides)


def _seats(what: str, player: str = "?1") -> str:
    return f"""SELECT {what} FROM seat CROSS JOIN entry USING (league, season, day, sequence)
               WHERE player = {player} AND NOT void"""


def _form(player: str) -> str:
    games = _both_sides("season, day, sequence, {outcome} AS outcome", "{other}", player)
    seats = _seats("season, day, sequence, result", player)
    latest = f"{games} UNION ALL {seats} ORDER BY season DESC, day DESC, sequence DESC LIMIT {FORM}"
    return f"json((SELECT json_group_array(outcome) FROM ({latest})))"


_CAREER = _both_sides(
    """season, day, sequence, number, ifnull({other}, 0) AS opponent, {outcome} AS outcome,
       forfeit, before_{own} AS before, before_{own} + change_{own} AS after,
       before_{other} AS opponent_rating, 0 AS place""",
    "true",
)
_SEATED = _seats(
    "season, day, sequence, number, 0, result, forfeit, before, before + change, 0, place"
)
_MEETINGS = _both_sides("{outcome} AS outcome", "{other} = ?2")
_COUNTS = ", ".join(f"count(*) FILTER (WHERE outcome = {outcome})" for outcome in range(3))
_LATELY = f"{_COUNTS}, {_form('?1')}, {_form('?2')}", f"({_MEETINGS})"


def career(ctx: Context, player: int) -> list[CareerEntry]:
    source = f"({_CAREER} UNION ALL {_SEATED} ORDER BY season, day, sequence)"
    return [
        CareerEntry(*row) for row in select(ctx.db, ", ".join(CareerEntry._fields), source, player)
    ]


def head_to_head(ctx: Context, a: int, b: int) -> HeadToHead:
    [[*record, form_a, form_b]] = select(ctx.db, *_LATELY, a, b)
    return HeadToHead(record, form_a[::-1], form_b[::-1])


def best_partner(ctx: Context, player: int) -> tuple[int, list[int]] | None:
    """Whom they have won most with, in the fewest games, and their losses, draws and wins."""
    counts = ", ".join(f"count(*) FILTER (WHERE own.result = {outcome})" for outcome in range(3))
    source = """seat AS own CROSS JOIN entry USING (league, season, day, sequence)
                CROSS JOIN seat AS mate USING (league, season, day, sequence, side)
                WHERE own.player = ?1 AND mate.player != ?1 AND NOT void GROUP BY mate.player"""
    rows = select(ctx.db, f"mate.player, {counts}", source, player)
    best = max(rows, key=lambda row: (row[3], -row[1] - row[2]), default=None)
    return (best[0], best[1:]) if best and best[3] else None
