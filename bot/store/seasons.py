"""A league's seasons."""

import json
from dataclasses import asdict

from bot.store.leagues import League, read_rules
from bot.store.query import select
from core.seasons import Carry, Season


def every(league: League) -> list[Season]:
    source = "season WHERE league = ? ORDER BY number"
    rows = select(league.db, "number, rules, first_day, carry, toward", source, league.id)
    return [
        Season(n, read_rules(rules), day, Carry(carry), to) for n, rules, day, carry, to in rows
    ]


def save(league: League, season: Season) -> None:
    """Save the open season, or open the next."""
    rules = json.dumps(asdict(season.rules))
    league.db.execute(
        """INSERT INTO season (league, number, rules, first_day, carry, toward)
           VALUES (?, ?, ?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET (rules, first_day, carry, toward) = (?3, ?4, ?5, ?6)""",
        (league.id, season.number, rules, season.first_day, season.carry, season.toward),
    )
    _make_open(league, season)


def remove_last(league: League, previous: Season) -> None:
    """Fold the open season, whose entries must all be void, back into the one before."""
    values = {"league": league.id, "last": league.season}
    for statement in (
        "UPDATE entry SET season = season - 1 WHERE league = :league AND season = :last",
        "UPDATE player SET joined = joined - 1 WHERE league = :league AND joined = :last",
        "DELETE FROM season WHERE league = :league AND number = :last",
    ):
        league.db.execute(statement, values)
    _make_open(league, previous)


def _make_open(league: League, season: Season) -> None:
    league.db.execute("UPDATE league SET season = ? WHERE id = ?", (season.number, league.id))
    league.season, league.rules, league.first_day = season.number, season.rules, season.first_day
