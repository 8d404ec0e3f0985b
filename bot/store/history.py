"""Reading the log: the whole league's, one player's or one pair's."""

from bot.store.context import Context
from bot.store.log import COLUMNS, Entry
from bot.store.query import column, select

_ORDER = "season DESC, day DESC, sequence DESC"


def _sides(player: int | None, opponent: int | None) -> list[str]:
    """Conditions that between them match each wanted entry once, each through an index.

    Their parameters are the league, the player and the opponent.
    """
    if player is None:
        return ["league = ?1"]
    if opponent:
        return ["a = ?2 AND b = ?3", "b = ?2 AND a = ?3"]
    return ["a = ?2", "b = ?2 AND a != b"]  # a merge can leave one player on both sides


def count(ctx: Context, player: int | None, opponent: int | None) -> int:
    if player is None:
        return ctx.entries
    counts = (f"(SELECT count(*) FROM entry WHERE {side})" for side in _sides(player, opponent))
    values = ctx.league, player, opponent, 1
    return int(column(ctx.db, " + ".join(counts), "guild LIMIT ?4", *values)[0])


def latest(
    ctx: Context, player: int | None, opponent: int | None, skip: int, most: int
) -> list[Entry]:
    """In playing order, newest first, void entries included."""
    places = " UNION ALL ".join(
        f"SELECT league, season, day, sequence FROM entry WHERE {side}"
        for side in _sides(player, opponent)
    )
    source = f"""({places} ORDER BY {_ORDER} LIMIT ?4 OFFSET ?5)
                 CROSS JOIN entry USING (league, season, day, sequence) ORDER BY {_ORDER}"""
    rows = select(ctx.db, COLUMNS, source, ctx.league, player, opponent, most, skip)
    return [Entry(*row) for row in rows]


def same_day(ctx: Context, entry: Entry, since: int) -> list[Entry]:
    """The pair's other games on that day that were entered after a moment, newest first."""
    source = """entry INDEXED BY entry_by_a
                WHERE a IN (?1, ?2) AND season = ?3 AND day = ?4 AND b IN (?1, ?2)
                AND NOT void AND entered_at >= ?5 AND number != ?6
                ORDER BY sequence DESC LIMIT 20"""
    values = entry.a, entry.b, entry.season, entry.day, since, entry.number
    return [Entry(*row) for row in select(ctx.db, COLUMNS, source, *values)]
