"""Results that members have reported, and the messages that show them."""

from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from bot.store import due
from bot.store.context import Context
from bot.store.file.database import Database
from bot.store.query import column, select
from core.sides import Seat


class State(StrEnum):
    waiting = "waiting"
    disputed = "disputed"
    lapsed = "lapsed"  # and a moderator can still count it
    admitted = "admitted"  # a loss, which counts unless the winner disputes it
    counted = "counted"
    withdrawn = "withdrawn"


UNSETTLED = State.waiting, State.disputed, State.lapsed


class Report(NamedTuple):
    id: int
    day: int
    a: int
    b: int
    outcome: int
    score_a: int | None
    score_b: int | None
    detail: str | None
    forfeit: int
    note: str | None
    entered_by: int
    entered_at: int
    opponent: int
    tournament: int | None
    twins: int
    state: str = State.waiting
    game: int | None = None
    channel: int | None = None
    pinged: bool = False
    disputer: int | None = None  # of a game with sides, if that was an opponent
    seats: tuple[Seat, ...] = ()


_STORED = [field for field in Report._fields if field != "seats"]
_FIELDS, _MARKS = ", ".join(_STORED), ", ".join("?" * len(_STORED))
_values = attrgetter(*_STORED)
_SEATS = """json((SELECT json_group_array(json_array(player, side, place)) FROM report_seat
                  WHERE report = report.id))"""
# Those that a player is in, with the player's parameter to fill in.
HAVING = """id IN (SELECT id FROM report WHERE a = {0} UNION ALL SELECT id FROM report WHERE b = {0}
                   UNION ALL SELECT report FROM report_seat WHERE player = {0})"""


def add(ctx: Context, report: Report) -> Report:
    query = f"INSERT INTO report (league, {_FIELDS}) VALUES (?, {_MARKS})"
    _no_id_yet, *values = _values(report)
    added = ctx.db.execute(query, (ctx.league, None, *values))
    seats = [(added.lastrowid, n, *seat[:3]) for n, seat in enumerate(report.seats)]
    ctx.db.executemany("INSERT INTO report_seat VALUES (?, ?, ?, ?, ?)", seats)
    return report._replace(id=added.lastrowid or 0)


def save(ctx: Context, report: Report) -> Report:
    """The message whose button was pressed is brought up to date by the reply."""
    query = f"UPDATE report SET ({_FIELDS}) = ({_MARKS}) WHERE id = ?"
    ctx.db.execute(query, (*_values(report), report.id))
    query = "UPDATE post SET shown = ? WHERE report = ? AND message = ?"
    ctx.db.execute(query, (report.state, report.id, ctx.dialog.message))
    return report


def _where(ctx: Context, condition: str, *values: object) -> list[Report]:
    source = f"report WHERE league = ? AND {condition}"
    rows = select(ctx.db, f"{_FIELDS}, {_SEATS}", source, ctx.league, *values)
    return [
        Report(*row)._replace(seats=tuple(Seat(*seat) for seat in seats)) for *row, seats in rows
    ]


def by_id(ctx: Context, report: int) -> Report | None:
    return next(iter(_where(ctx, "id = ?", report)), None)


def unsettled(ctx: Context) -> list[Report]:
    """Oldest first, but those that have lapsed last."""
    return _where(ctx, "state IN (?, ?, ?) ORDER BY state = 'lapsed', id", *UNSETTLED)


def unsettled_with(ctx: Context, player: int) -> list[Report]:
    condition = f"{HAVING.format('?2')} AND state IN ('waiting', 'disputed') ORDER BY id"
    return _where(ctx, condition, player)


def count_waiting(ctx: Context, account: int) -> int:
    source = "report WHERE league = ? AND entered_by = ? AND state IN ('waiting', 'disputed')"
    return int(column(ctx.db, "count(*)", source, ctx.league, account)[0])


def count_losses(ctx: Context, account: int, since: int) -> int:
    """That a member has reported since a moment."""
    source = """report WHERE league = ? AND entered_by = ? AND entered_at >= ?
                AND outcome = iif(opponent = a, 2, 0)
                AND id NOT IN (SELECT report FROM report_seat)"""
    return int(column(ctx.db, "count(*)", source, ctx.league, account, since)[0])


def settle_with(ctx: Context, game: int, *, disputable: bool) -> None:
    """A moderator has changed the game that a report became. A dispute goes on only while the
    game is void and between the same players."""
    ctx.db.execute(
        """UPDATE report SET state = 'counted'
           WHERE league = ? AND game = ? AND (state = 'admitted' OR NOT ?)""",
        (ctx.league, game, disputable),
    )


def remove(ctx: Context, report: int) -> None:
    """One that is settled, and whose message shows that."""
    ctx.db.execute("DELETE FROM post WHERE report = ?", (report,))
    ctx.db.execute("DELETE FROM report WHERE id = ?", (report,))


def note_ping(db: Database, report: int, *, reached: bool) -> None:
    """Silence is no consent from someone who was not told."""
    db.execute("UPDATE report SET pinged = ? WHERE id = ?", (reached, report))
    query = "DELETE FROM due WHERE report = ? AND task = 'auto_confirm'"
    if not reached and db.execute(query, (report,)).rowcount:
        db.execute("UPDATE post SET shown = '' WHERE report = ?", (report,))


def close_season(ctx: Context) -> None:
    """From now on it takes a person to count a report, and a moderator to take one back."""
    due.cancel(ctx, due.Task.auto_confirm)
    query = "UPDATE report SET state = 'counted' WHERE league = ? AND state = 'admitted'"
    ctx.db.execute(query, (ctx.league,))


def carry_over(live: Database, backup: Database) -> None:
    """For a restore: messages show what they show, and no answer since may pass for silence."""
    backup.executemany(
        "REPLACE INTO post VALUES (?, ?, (SELECT id FROM report WHERE id = ?), ?, NULL)",
        live.execute("SELECT message, channel, report, shown FROM post WHERE entries_of IS NULL"),
    )
    backup.executemany(
        "DELETE FROM due WHERE report = ? AND task = 'auto_confirm'",
        live.execute("SELECT id FROM report WHERE state != 'waiting'"),
    )


def outdate_posts(ctx: Context, player: int | None = None) -> None:
    """What a waiting report needs has changed: for one of this player's, or for any."""
    ctx.db.execute(
        f"""UPDATE post SET shown = '' WHERE report IN (
               SELECT id FROM report
               WHERE league = ? AND state = 'waiting' AND (?2 IS NULL OR {HAVING.format("?2")}))""",
        (ctx.league, player),
    )
