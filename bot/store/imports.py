"""What each import brought, so that it can be undone and is never brought twice."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from bot.store import tournaments
from bot.store.context import Context
from bot.store.people import identity
from bot.store.query import column, listed, select

# Two players, the day in the file or 0, A's outcome and the score.
Key = tuple[int, int, int, int, int | None, int | None]


class Import(NamedTuple):
    id: int
    whole_league: bool
    games: tuple[int, int]  # the first number and the last
    adjustments: tuple[int, int]
    players: list[int]


def add(ctx: Context, new: Import, keys: list[Key]) -> int:
    added = ctx.db.execute(
        """INSERT INTO import (league, whole_league, games, adjustments, players, keys)
           VALUES (?, ?, ?, ?, ?, ?)""",
        (ctx.league, new.whole_league, *map(json.dumps, (*new[2:], keys))),
    )
    return added.lastrowid or 0


def every(ctx: Context) -> list[Import]:
    what = "id, whole_league, json(games), json(adjustments), json(players)"
    rows = select(ctx.db, what, "import WHERE league = ? ORDER BY id", ctx.league)
    return [Import(*row) for row in rows]


def keys(ctx: Context) -> Iterator[Key]:
    """Of every imported game, with players who have since been merged brought up to date."""
    now = dict(select(ctx.db, "gone, kept", "merged"))
    for (stored,) in ctx.db.execute("SELECT keys FROM import WHERE league = ?", (ctx.league,)):
        for a, b, day, outcome, score_a, score_b in json.loads(stored):
            yield now.get(a, a), now.get(b, b), day, outcome, score_a, score_b


def remove(ctx: Context, old: Import) -> tuple[int, int]:
    """Delete an import's entries and the players that it alone brought. Returns both counts."""
    db, entries = ctx.db, 0
    for first, last in old.games, (-old.adjustments[1], -old.adjustments[0]):
        span = ctx.league, first, last
        tournaments.release(ctx, first, last)
        query = "DELETE FROM entry WHERE league = ? AND number BETWEEN ? AND ?"
        entries += db.execute(query, span).rowcount
    db.execute("UPDATE league SET entries = entries - ? WHERE id = ?", (entries, ctx.league))
    db.execute("DELETE FROM import WHERE id = ?", (old.id,))
    removed = identity.remove_unused(ctx, old.players)
    for later in every(ctx):
        _hand_over(ctx, old.players, later)
    return entries, removed


def _hand_over(ctx: Context, players: list[int], heir: Import) -> None:
    """Those who stay for another import's sake go with that one."""
    source = """json_each(?) WHERE EXISTS (SELECT 1 FROM entry WHERE (a = value OR b = value)
                                            AND number + 0 BETWEEN ? AND ?)"""
    if inherited := column(ctx.db, "value", source, listed(players), *heir.games):
        merged = [own for player in inherited for own in identity.ids_of(ctx.db, player)]
        query = "UPDATE import SET players = ? WHERE id = ?"
        ctx.db.execute(query, (listed([*heir.players, *set(merged) & set(players)]), heir.id))


def has_grown(ctx: Context, old: Import) -> bool:
    """Whether the league has an entry that came after an import."""
    source = "entry WHERE league = ? AND number NOT BETWEEN ? AND ? LIMIT 1"
    return bool(column(ctx.db, "1", source, ctx.league, -old.adjustments[1], old.games[1]))
