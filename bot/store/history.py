"""Reading the log: the whole league's, one player's or one pair's."""

from collections.abc import Sequence

from bot.store.context import Context
from bot.store.log import COLUMNS, Entry
from bot.store.query import LISTED, column, listed, select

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


def on_the_days_of(ctx: Context, games: Sequence[Entry], *, imported: bool) -> list[Entry]:
    """Games that count and may be twins of these, in order of entry."""
    if len(games) == 1 and imported:
        [game] = games
        source = """entry INDEXED BY entry_by_a
                    WHERE a IN (?1, ?2) AND season IN (SELECT number FROM season WHERE league = ?3)
                    AND day = ?4 AND b IN (?1, ?2) AND NOT void ORDER BY sequence"""
        rows = select(ctx.db, COLUMNS, source, game.a, game.b, ctx.league, game.day)
    else:
        by_hand = """NOT EXISTS (SELECT 1 FROM import WHERE league = ?1 AND NOT whole_league
            AND number BETWEEN json_extract(games, '$[0]') AND json_extract(games, '$[1]'))"""
        source = f"""entry WHERE league = ?1
                     AND season IN (SELECT number FROM season WHERE league = ?1) AND day IN {LISTED}
                     AND kind = 'game' AND NOT void AND (? OR {by_hand}) ORDER BY sequence"""
        days = listed({game.day for game in games} if ctx.entries else ())
        rows = select(ctx.db, COLUMNS, source, ctx.league, days, imported)
    return [Entry(*row) for row in rows]
