"""Messages that the bot keeps true: a report's, and a tournament's entry form."""

from typing import NamedTuple

from bot.store.file.database import Database
from bot.store.query import select

CURRENT = "current"  # what an entry form shows until something changes
STALE = f"""post LEFT JOIN report ON report.id = report
            LEFT JOIN tournament ON tournament.id = entries_of
            WHERE shown IS NOT iif(entries_of, '{CURRENT}', report.state)"""


class Post(NamedTuple):
    message: int
    channel: int
    league: int | None
    report: int | None  # with neither, it was a report's, which has been deleted
    entries_of: int | None


def note_report(db: Database, report: int, shown: str, message: int) -> None:
    query = """REPLACE INTO post SELECT ?, channel, id, ?, NULL FROM report
               WHERE id = ? AND channel NOT NULL"""
    db.execute(query, (message, shown, report))


def note_entry_form(db: Database, tournament: int, channel: int, message: int) -> None:
    query = "REPLACE INTO post SELECT ?, ?, NULL, '', id FROM tournament WHERE id = ?"
    db.execute(query, (message, channel, tournament))


def outdate_entry_forms(db: Database, tournament: int | None = None) -> None:
    query = "UPDATE post SET shown = '' WHERE entries_of = ifnull(?, entries_of)"
    db.execute(query, (tournament,))


def stale(db: Database) -> list[Post]:
    what = "message, post.channel, ifnull(report.league, tournament.league), report, entries_of"
    return [Post(*row) for row in select(db, what, STALE)]


def settle(db: Database, post: Post, shown: str | None) -> None:
    """With nothing `shown`, the message needs no more attention."""
    if shown:
        db.execute("UPDATE post SET shown = ? WHERE message = ?", (shown, post.message))
    else:
        db.execute("DELETE FROM post WHERE message = ?", (post.message,))
