"""What the next moderator to change something is told."""

from enum import StrEnum
from typing import NamedTuple

from bot.store.file.database import Database
from bot.store.query import select


class Trouble(StrEnum):
    board_gone = "board_gone"
    board_barred = "board_barred"
    board_barred_in_thread = "board_barred_in_thread"
    board_archived = "board_archived"
    board_locked = "board_locked"
    board_rejected = "board_rejected"
    board_left_up = "board_left_up"
    role_deleted = "role_deleted"
    role_has_powers = "role_has_powers"
    role_out_of_reach = "role_out_of_reach"
    role_left = "role_left"
    cannot_post = "cannot_post"
    reports_waiting = "reports_waiting"
    texts_waiting = "texts_waiting"


class Notice(NamedTuple):
    trouble: Trouble
    subject: int = 0  # a channel or a role


def add(db: Database, trouble: Trouble, subject: int = 0) -> None:
    db.execute("INSERT OR IGNORE INTO notice VALUES (?, ?)", (trouble, subject))


def every(db: Database) -> list[Notice]:
    rows = select(db, "trouble, subject", "notice")
    return [Notice(Trouble(trouble), subject) for trouble, subject in rows]


def take(db: Database) -> list[Notice]:
    if found := every(db):
        db.execute("DELETE FROM notice")
    return found
