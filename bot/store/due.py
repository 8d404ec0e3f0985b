"""Things that fall due.

A small file beside the guild's holds a moment no later than the earliest of them, so that the
timer opens no guild's file before it must.
"""

import os
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from bot.store import leagues
from bot.store.context import Context
from bot.store.file.database import Database
from bot.store.query import column, select


class Task(StrEnum):
    remind = "remind"
    tell_moderators = "tell_moderators"
    tell_of_dispute = "tell_of_dispute"
    auto_confirm = "auto_confirm"
    lapse = "lapse"
    chase = "chase"  # a tournament's players, about their games
    new_day = "new_day"  # which can take a player off the board


class Due(NamedTuple):
    id: int
    league: int
    task: Task
    report: int | None
    tournament: int | None


def add(
    ctx: Context, at: int, task: Task, report: int | None = None, tournament: int | None = None
) -> None:
    query = "INSERT INTO due (league, at, task, report, tournament) VALUES (?, ?, ?, ?, ?)"
    ctx.db.execute(query, (ctx.league, at, task, report, tournament))
    ctx.dialog.due = min(at, ctx.dialog.due or at)


def chase(ctx: Context, tournament: int, at: int) -> None:
    """One is enough, since each plans the next."""
    ctx.db.execute("DELETE FROM due WHERE tournament = ?", (tournament,))
    add(ctx, at, Task.chase, tournament=tournament)


def cancel(ctx: Context, task: Task) -> None:
    ctx.db.execute("DELETE FROM due WHERE league = ? AND task = ?", (ctx.league, task))


def when(db: Database, task: Task, report: int) -> int | None:
    return next(iter(column(db, "at", "due WHERE report = ? AND task = ?", report, task)), None)


def take(db: Database, now: int) -> list[Due]:
    """Those whose time has come, oldest first. They are gone once the transaction commits."""
    rows = select(
        db, "id, league, task, report, tournament", "due WHERE at <= ? ORDER BY at, id", now
    )
    db.execute("DELETE FROM due WHERE at <= ?", (now,))
    return [Due(identity, league, Task(task), *about) for identity, league, task, *about in rows]


def file_beside(file: Path) -> Path:
    return file.with_name(f"{file.name}-due")


def noted_beside(file: Path) -> int | None:
    """A note that cannot be read means now."""
    with suppress(FileNotFoundError):
        text = file_beside(file).read_bytes()
        return int(text) if text.isdigit() else 0
    return None


def note_beside(db: Database, *, exactly: bool = False) -> int | None:
    """For before a commit, as too early a note does no harm. Returns the earliest moment.

    `exactly` can also move the note later, so it is for a transaction that has taken nothing.
    """
    file = leagues.file_of(db)
    earliest: int | None = db.execute("SELECT min(at) FROM due").fetchone()[0]
    noted = noted_beside(file)
    if earliest is None:
        if exactly:
            file_beside(file).unlink(missing_ok=True)
    elif noted is None or earliest < noted or (exactly and earliest != noted):
        file_beside(file).touch(0o600)
        with file_beside(file).open("w", encoding="ascii") as out:
            out.write(str(earliest))
            out.flush()
            os.fsync(out.fileno())
    return earliest
