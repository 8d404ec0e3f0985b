"""Putting a backup in the place of a guild's file."""

from datetime import datetime
from pathlib import Path

from bot.store import backups, schema
from bot.store.faults import Cause, FileFault, explained
from bot.store.folder import parts_of


def restore(backup: Path, file: Path, now: datetime) -> Path | None:
    """Safe while the bot runs. Returns where the file that was replaced is kept."""
    with explained(backup):
        schema.inspect(backup)
    with explained(file):
        kept = _keep(file, now) if file.exists() else None
        if file.exists():
            backups.copy(backup, file)
        else:
            file.parent.mkdir(0o700, parents=True, exist_ok=True)
            partial = file.with_suffix(".partial")
            partial.touch(0o600)
            backups.copy(backup, partial)
            for stale in parts_of(file):
                stale.unlink(missing_ok=True)
            partial.replace(file)
    return kept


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
