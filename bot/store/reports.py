"""Results that members have reported, and that do not count yet."""

from typing import NamedTuple

from bot.store.leagues import League
from bot.store.query import select


class Report(NamedTuple):
    id: int
    day: int
    a: int
    b: int
    outcome: int
    score_a: int | None
    score_b: int | None
    forfeit: int
    note: str | None
    entered_by: int
    entered_at: int
    opponent: int
    event: int | None
    disputed: int = 0


_FIELDS = Report._fields


def add(league: League, report: Report) -> Report:
    marks = ", ?" * len(report[1:])
    query = f"INSERT INTO report (league, {', '.join(_FIELDS[1:])}) VALUES (?{marks})"
    added = league.db.execute(query, (league.id, *report[1:]))
    return report._replace(id=added.lastrowid or 0)


def since(league: League, moment: int) -> list[Report]:
    source = "report WHERE league = ? AND entered_at > ? ORDER BY id"
    return [
        Report(*row) for row in select(league.db, ", ".join(_FIELDS), source, league.id, moment)
    ]


def dispute(league: League, report: int) -> None:
    league.db.execute("UPDATE report SET disputed = true WHERE id = ?", (report,))


def remove(league: League, report: int) -> None:
    league.db.execute("DELETE FROM report WHERE id = ?", (report,))


def remove_until(league: League, moment: int) -> None:
    league.db.execute("DELETE FROM report WHERE entered_at <= ?", (moment,))
