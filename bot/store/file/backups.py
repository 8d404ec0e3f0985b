"""Copies of guilds' files, as backups/<guild>/<guild>-<time>-<reason>.sqlite3."""

import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.store import leagues
from bot.store.file import database, soundness
from bot.store.file.database import Database
from bot.store.file.faults import Cause, FileFault, explained
from bot.store.people import erasures
from bot.store.query import LISTED, listed
from core.names import name_key

DAILY = timedelta(days=1)
# Someone who is erased is told that backups are gone within 30 days.
KEPT = timedelta(days=29)
# An idle guild gets a new copy well before its last one expires.
RENEWED = timedelta(days=21)
_STAMP = "%Y%m%dT%H%M%S.%fZ"


def folder_of(file: Path) -> Path:
    return file.parent / "backups" / file.stem


def of(file: Path) -> list[Path]:
    """A guild's backups, oldest first."""
    return sorted(folder_of(file).glob(f"{file.stem}-????????T??????.??????Z-*.sqlite3"))


def taken_at(backup: Path) -> datetime:
    return datetime.strptime(backup.name.split("-")[1], _STAMP).replace(tzinfo=UTC)


def new_path(file: Path, now: datetime, reason: str) -> Path:
    folder = folder_of(file)
    folder.parent.mkdir(0o700, exist_ok=True)
    folder.mkdir(0o700, exist_ok=True)
    return folder / f"{file.stem}-{now.strftime(_STAMP)}-{reason}.sqlite3"


def take(file: Path, now: datetime, reason: str) -> Path:
    """Back up a guild's file. A copy that a restore would refuse is no backup, and is not kept."""
    with explained(file):
        target = new_path(file, now, reason)
        with closing(database.open_existing(file)) as live, database.new_file(target) as copy:
            database.copy(live, copy, file)
            try:
                with soundness.damage_explained(file):
                    copy.execute("PRAGMA journal_mode = DELETE")  # one file, whole by itself
                soundness.inspect(target.with_suffix(".partial"), int(file.stem))
            except FileFault as fault:
                raise FileFault(file, fault.cause, fault.detail) from fault
        return target


def take_before_upgrade(file: Path, now: datetime, version: int) -> None:
    """An upgrade that fails is tried at every command, and one copy is enough."""
    reason = f"version{version}"
    last = of(file)[-1:]
    if not (last and last[0].stem.endswith(reason) and not _has_changed(file, last[0])):
        take(file, now, reason)


def keep_fresh(file: Path, now: datetime) -> None:
    """Take today's backup if the guild has changed, then drop those that have expired."""
    with explained(file):
        newest = of(file)[-1:]
        age = now - taken_at(newest[0]) if newest else RENEWED
        due = age >= RENEWED or (age >= DAILY and _has_changed(file, newest[0]))
        every = folder_of(file).glob(f"{file.stem}-????????T??????.??????Z-*")
        expired = [old for old in every if now - taken_at(old) > KEPT]
        # Nothing goes unless a recent backup has just passed, so the last good one never does.
        if due or (expired and not passes(newest[0], file)):
            take(file, now, "daily")
        for old in expired:
            old.unlink()


def passes(backup: Path, file: Path) -> bool:
    try:
        soundness.inspect(backup, int(file.stem))
    except FileFault as fault:
        if fault.cause not in (Cause.damaged, Cause.foreign, Cause.newer):
            raise
        return False
    return True


def former_selves(db: Database, league: int, account: int | None, names: list[str]) -> set[int]:
    """Players of the backups who have since been deleted, and were the person being erased: they
    have the account, or are a guest of the same name in the same channel's league."""
    file, found = leagues.file_of(db), set[int]()
    (channel,) = db.execute("SELECT channel FROM league WHERE id = ?", (league,)).fetchone()
    query = f"""SELECT player.id FROM player JOIN league ON league.id = league
                WHERE account = ? OR account IS NULL AND channel IS ? AND key IN {LISTED}"""
    for backup in of(file):
        with glanced_at(), closing(database.open_existing(backup)) as old:
            (version,) = old.execute("PRAGMA user_version").fetchone()
            if (erasures.lineage(old) if version > 1 else int(file.stem)) == erasures.lineage(db):
                rows = old.execute(query, (account, channel, listed(map(name_key, names))))
                found.update(player for (player,) in rows)
    living = db.execute("SELECT id FROM player UNION SELECT gone FROM merged")
    return found - {player for (player,) in living}


def glanced_at() -> suppress:
    """For a file that may be damaged, and is worth a look only if it is not."""
    return suppress(sqlite3.Error, FileFault, UnicodeError)


def _has_changed(file: Path, backup: Path) -> bool:
    try:
        return _revisions(file) != _revisions(backup)
    except (sqlite3.Error, UnicodeError):
        return True  # a new backup either replaces the bad one, or reports the live file


def _revisions(path: Path) -> list[tuple[int, int]]:
    with closing(database.open_existing(path)) as db:
        return db.execute("SELECT id, revision FROM league ORDER BY id").fetchall()
