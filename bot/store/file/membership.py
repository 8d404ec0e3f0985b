"""Which bot was last seen in each guild, and when it was found to have left.

A folder can be started with another token, whose bot is in none of these guilds. So a guild's
absence counts only for the bot that was seen in it.
"""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

from bot.store.file.faults import explained

KEPT = timedelta(days=30)


def update(data: Path, bot: int, present: Iterable[int], now: datetime) -> list[int]:
    """Note that the bot is in these guilds and no others. Returns those that it left long ago."""
    values = {
        "bot": bot,
        "present": json.dumps(list(present)),
        "now": now.timestamp(),
        "long_ago": (now - KEPT).timestamp(),
    }
    with explained(data / "membership.db"), closing(_connect(data)) as db, db:
        db.execute("REPLACE INTO guild SELECT value, :bot, NULL FROM json_each(:present)", values)
        db.execute(
            """UPDATE guild SET left_at = :now WHERE bot = :bot AND left_at IS NULL
               AND id NOT IN (SELECT value FROM json_each(:present))""",
            values,
        )
        gone = db.execute("SELECT id FROM guild WHERE bot = :bot AND left_at <= :long_ago", values)
        return [guild for (guild,) in gone]


def forget(data: Path, guild: int) -> None:
    with explained(data / "membership.db"), closing(_connect(data)) as db, db:
        db.execute("DELETE FROM guild WHERE id = ?", (guild,))


def _connect(data: Path) -> sqlite3.Connection:
    data.mkdir(0o700, parents=True, exist_ok=True)
    db = sqlite3.connect(data / "membership.db")
    db.execute("CREATE TABLE IF NOT EXISTS guild (id INTEGER PRIMARY KEY, bot, left_at)")
    return db
