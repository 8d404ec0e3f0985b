"""Copies of guilds' files, as backups/<guild>/<guild>-<time>-<reason>.sqlite3."""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.store.faults import Cause, FileFault, explained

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


def open_existing(path: Path, timeout: float = 5) -> sqlite3.Connection:
    if not os.access(path, os.W_OK):
        # SQLite would open it and leave read-only -wal and -shm files, which outlast the cause.
        raise FileFault(path, Cause.read_only if path.exists() else Cause.damaged)
    address = f"{path.resolve().as_uri()}?mode=rw"
    return sqlite3.connect(address, timeout, uri=True, isolation_level=None)


def copy(source: Path, target: Path) -> None:
    """Copy one moment of a database, even one in use. The target changes whole or not at all."""

    def give_up_if_locked(status: int, _left: int, _pages: int) -> None:
        if status == sqlite3.SQLITE_BUSY:  # Python would otherwise try again for ever
            raise FileFault(source, Cause.locked, f"or {target} is")

    with closing(open_existing(source)) as old, closing(open_existing(target)) as new:
        old.backup(new, progress=give_up_if_locked)


def take(file: Path, now: datetime, reason: str) -> Path:
    """Back up a guild's file. A damaged file gives no backup, so it cannot displace good ones."""
    with explained(file):
        target = new_path(file, now, reason)
        partial = target.with_suffix(".partial")
        partial.touch(0o600)
        try:
            copy(file, partial)
            with closing(open_existing(partial)) as db:
                db.execute("PRAGMA journal_mode = DELETE")  # one file, whole by itself
                sound = db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
                if not (sound and db.execute("SELECT 1 FROM sqlite_schema").fetchall()):
                    raise FileFault(file, Cause.damaged)
            return partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def take_before_upgrade(file: Path, now: datetime, version: int) -> None:
    """A migration that fails is tried at every command, and one copy is enough."""
    reason = f"version{version}"
    last = of(file)[-1:]
    if not (last and last[0].stem.endswith(reason) and not _has_changed(file, last[0])):
        take(file, now, reason)


def keep_fresh(file: Path, now: datetime) -> None:
    """Take today's backup if the guild has changed, then drop those that have expired."""
    with explained(file):
        existing = of(file)
        age = now - taken_at(existing[-1]) if existing else RENEWED
        if age >= RENEWED or (age >= DAILY and _has_changed(file, existing[-1])):
            take(file, now, "daily")
        # Reached only with a recent backup in hand, so the last good one never goes.
        for old in folder_of(file).glob(f"{file.stem}-????????T??????.??????Z-*"):
            if now - taken_at(old) > KEPT:
                old.unlink()


def _has_changed(file: Path, backup: Path) -> bool:
    # A restore winds the revisions back, so the same numbers can then mean other games.
    return backup.stem.endswith("replaced") or _revisions(file) != _revisions(backup)


def _revisions(path: Path) -> list[tuple[int, int]]:
    with closing(open_existing(path)) as db:
        return db.execute("SELECT id, revision FROM league ORDER BY id").fetchall()
