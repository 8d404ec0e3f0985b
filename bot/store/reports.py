"""Results that members have reported, and that do not count yet."""

from typing import NamedTuple

from bot.store.context import Context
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
    tournament: int | None
    twins: int
    disputed: int = 0


_FIELDS = Report._fields


def add(ctx: Context, report: Report) -> Report:
    marks = ", ?" * len(report[1:])
    query = f"INSERT INTO report (league, {', '.join(_FIELDS[1:])}) VALUES (?{marks})"
    added = ctx.db.execute(query, (ctx.league, *report[1:]))
    return report._replace(id=added.lastrowid or 0)


def since(ctx: Context, moment: int) -> list[Report]:
    source = "report WHERE league = ? AND entered_at > ? ORDER BY id"
    return [Report(*row) for row in select(ctx.db, ", ".join(_FIELDS), source, ctx.league, moment)]


def dispute(ctx: Context, report: int) -> None:
    ctx.db.execute("UPDATE report SET disputed = true WHERE id = ?", (report,))


def remove(ctx: Context, report: int) -> None:
    ctx.db.execute("DELETE FROM report WHERE id = ?", (report,))


def remove_until(ctx: Context, moment: int) -> None:
    ctx.db.execute("DELETE FROM report WHERE entered_at <= ?", (moment,))
