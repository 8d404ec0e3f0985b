"""What the bot keeps up to date in Discord: boards and roles."""

import json
import sqlite3
from contextlib import closing, suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from bot.store import posts, reports
from bot.store.file.database import Database, open_existing
from bot.store.file.faults import FileFault
from bot.store.query import select


class Board(NamedTuple):
    league: int
    channel: int
    message: int
    digest: str  # of the table that it shows
    ranks: list[list[int]]  # each player shown, and their rank
    season: int  # that those ranks are from
    told: bool = False  # moderators know that it cannot be edited


class Reward(NamedTuple):
    """A role for the reigning champion or, with bounds, for a band of ratings."""

    role: int
    league: int
    lowest: int | None
    highest: int | None
    told: bool = False

    @property
    def for_champion(self) -> bool:
        return self.lowest is None and self.highest is None


class Holding(StrEnum):
    pending = "pending"  # about to be given, so a crash cannot lose track of it
    ours = "ours"
    theirs = "theirs"  # they had it already, so it is not ours to take
    absent = "absent"  # not in the server


Grant = tuple[int, int]  # a role and an account


_LASTING = "SELECT " + " OR ".join(
    f"EXISTS (SELECT 1 FROM {table})" for table in ("board", "reward", "holding", "notice")
)
_ANYTHING = f"{_LASTING} OR EXISTS (SELECT 1 FROM {posts.STALE})"


def has_work(db: Database) -> bool:
    """Whether the guild has a board, roles, notices or posts to attend to."""
    return bool(db.execute(_ANYTHING).fetchone()[0])


def file_has_work(file: Path) -> bool:
    """A glance that leaves nothing open. A file in trouble is for its next user to report."""
    with suppress(sqlite3.Error, FileFault), closing(open_existing(file)) as db:
        # A file that is yet to be upgraded can answer only the first.
        return bool(db.execute(_LASTING).fetchone()[0]) or has_work(db)
    return False


def boards(db: Database) -> list[Board]:
    what = "league, channel, message, digest, json(ranks), season, told"
    return [Board(*row) for row in select(db, what, "board WHERE league NOT NULL")]


def abandoned_boards(db: Database) -> list[Board]:
    """Those of leagues that have been deleted."""
    return [
        Board(0, channel, message, "", [], 0)
        for channel, message in select(db, "channel, message", "board WHERE league IS NULL")
    ]


def save_board(db: Database, board: Board) -> None:
    values = board._replace(ranks=json.dumps(board.ranks))  # type: ignore[arg-type]
    db.execute("REPLACE INTO board VALUES (?, ?, ?, ?, ?, ?, ?)", values)


def remove_board(db: Database, board: Board) -> None:
    db.execute("DELETE FROM board WHERE message = ?", (board.message,))


def carry_over(live: Database, backup: Database) -> None:
    """A restore cannot wind Discord back, so which boards are up and roles held stays as it is."""
    reports.carry_over(live, backup)
    backup.execute("DELETE FROM board")
    backup.executemany(
        "REPLACE INTO board VALUES ((SELECT id FROM league WHERE id = ?), ?, ?, ?, ?, ?, ?)",
        live.execute("SELECT * FROM board"),
    )
    backup.execute("DELETE FROM holding")
    backup.executemany(
        "INSERT INTO holding VALUES (?, ?, ?)", live.execute("SELECT * FROM holding")
    )


def rewards(db: Database) -> list[Reward]:
    return [Reward(*row) for row in select(db, ", ".join(Reward._fields), "reward ORDER BY lowest")]


def save_reward(db: Database, reward: Reward) -> None:
    db.execute("REPLACE INTO reward VALUES (?, ?, ?, ?, ?)", reward)


def remove_reward(db: Database, role: int) -> None:
    db.execute("DELETE FROM reward WHERE role = ?", (role,))


def holdings(db: Database) -> dict[Grant, Holding]:
    rows = select(db, "role, account, state", "holding")
    return {(role, account): Holding(state) for role, account, state in rows}


def set_holding(db: Database, grant: Grant, state: Holding | None) -> None:
    if state:
        db.execute("REPLACE INTO holding VALUES (?, ?, ?)", (*grant, state))
    else:
        db.execute("DELETE FROM holding WHERE role = ? AND account = ?", grant)
