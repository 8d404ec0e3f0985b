"""Putting a backup in the place of a guild's file."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from filelock import FileLock

from bot.store import backups, schema
from bot.store.connection import restore_marker
from bot.store.faults import Cause, FileFault, explained
from bot.store.folder import parts_of


def restore(backup: Path, file: Path, now: datetime) -> Path | None:
    """Safe while the bot runs. Returns where the file that was replaced is kept."""
    with explained(backup):
        schema.inspect(backup)
    with explained(file), _writers_held_off(file):
        kept = _keep(file, now) if file.exists() else None
        if file.exists():
            backups.copy(backup, file)
        else:
            partial = file.with_suffix(".partial")
            partial.touch(0o600)
            backups.copy(backup, partial)
            for stale in parts_of(file):
                stale.unlink(missing_ok=True)
            partial.replace(file)
    return kept


@contextmanager
def _writers_held_off(file: Path) -> Iterator[None]:
    """Or a result saved between keeping the file and replacing it would be in neither."""
    marker = restore_marker(file)
    file.parent.mkdir(0o700, parents=True, exist_ok=True)
    with FileLock(marker):
        try:
            with (
                suppress(FileFault),
                explained(file),
                closing(backups.open_existing(file, 60)) as db,
            ):
                db.execute("BEGIN IMMEDIATE")  # waits for a write that began before the marker
            yield
        finally:
            Path(marker).unlink(missing_ok=True)


def _keep(file: Path, now: datetime) -> Path:
    try:
        return backups.take(file, now, "replaced")
    except FileFault as fault:
        if fault.cause is not Cause.damaged:
            raise
    # SQLite can neither copy nor overwrite it, so it is moved aside as it is.
    kept = backups.new_path(file, now, "replaced").with_suffix(".damaged")
    for part, place in zip(parts_of(file), parts_of(kept), strict=True):
        if part.exists():
            part.replace(place)
    return kept


def games_in(file: Path) -> int:
    with closing(backups.open_existing(file)) as db:
        return int(db.execute("SELECT count(*) FROM entry WHERE number > 0").fetchone()[0])
