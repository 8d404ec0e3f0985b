"""Putting a backup in the place of a guild's file, less what must not come back with it."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from bot.store import due, publishing
from bot.store.file import backups, counters, database, opening, scrubbing, soundness
from bot.store.file.connection import restore_lock, restore_marker
from bot.store.file.database import Database, parts_of
from bot.store.file.faults import Cause, FileFault, explained
from bot.store.people import erasures
from bot.store.people.erasures import Action, Step

# Does the steps of erasures that a backup lacks, and returns how many people it erased.
Repeat = Callable[[Database, list[Step]], int]


class Restored(NamedTuple):
    kept: Path | None  # the file that was replaced
    games: int
    games_before: int | None  # None if that file could not be read
    erased: int
    leftovers: int  # people whom texts may still name


def restore(backup: Path, file: Path, now: datetime, repeat: Repeat) -> Restored:
    """Safe while the bot runs. The backup is made ready in a scratch copy, and stays as it is."""
    origin = soundness.guild_of(backup) or int(file.stem)
    with (
        soundness.opened(backup, origin, copied=True) as (db, _),
        explained(file),
        _writers_held_off(file),
    ):
        kept = _keep(file, now)
        db.execute("PRAGMA foreign_keys = ON")
        with database.transaction(db, writes=True):
            steps, games_before = _catch_up(db, file, kept)
            steps += erasures.listed_beside(file.with_stem(str(origin)))
            erased = repeat(db, _not_done(db, steps))
        if scrubbing.what_is_due(db):
            db.execute("VACUUM")  # so that no erased name ever reaches the live file
        _put_in_place(db, file, now)
        if games_before is None:
            backups.take(file, now, "restored")  # or the next such restore would reuse the gap
        return Restored(kept, _games(db), games_before, erased, len(erasures.leftovers(db)))


def _catch_up(db: Database, file: Path, kept: Path | None) -> tuple[list[Step], int | None]:
    """Move the counters past the live file's. Returns the erasures known, and its games."""
    readable = kept is not None and kept.suffix == file.suffix
    newest_first = backups.of(file)[::-1]
    latest = kept if readable else next((b for b in newest_first if backups.passes(b, file)), None)
    steps, games = [], None
    if latest:
        with soundness.opened(latest, int(file.stem)) as (live, _):
            counters.move_past(db, counters.of(live))
            steps, games = erasures.done(live), _games(live)
            publishing.carry_over(live, db)
            for person, words in erasures.leftovers(live).items():
                erasures.set_leftover(db, person, words)
    # A league that the live file lacks was last seen in one of these.
    for last_seen in (b for b in newest_first if b.stem.endswith(("deleted", "replaced"))):
        with backups.glanced_at(), closing(database.open_existing(last_seen)) as old:
            counters.move_past(db, counters.of(old))
    if not readable:
        counters.leave_gap(db)
        steps += _salvaged(kept, int(file.stem)) if kept else []
    return erasures.listed_beside(file) + steps, games if readable else None


def _salvaged(damaged: Path, guild: int) -> list[Step]:
    """A file of version 1 has no list beside it, so whatever it still shows is worth having."""
    query = "SELECT id FROM player WHERE erased AND name LIKE 'Erased ' || id || '%'"
    with backups.glanced_at(), closing(database.open_existing(damaged)) as db:
        if db.execute("PRAGMA user_version").fetchone() == (1,):
            return [Step(guild, n, Action.erased, f"player {n}") for (n,) in db.execute(query)]
    return []


def _not_done(db: Database, steps: list[Step]) -> list[Step]:
    done, lineage = set(erasures.done(db)), erasures.lineage(db)
    return [step for step in dict.fromkeys(steps) if step.lineage == lineage and step not in done]


def _put_in_place(db: Database, file: Path, now: datetime) -> None:
    if not file.exists():
        for stale in parts_of(file):
            stale.unlink(missing_ok=True)
    with closing(database.open_existing(file)) if file.exists() else database.new_file(file) as to:
        database.copy(db, to, file)
    erasures.keep_beside(file, erasures.done(db))
    with closing(opening.connect(file, now)) as live:
        due.note_beside(live)
        scrubbing.scrub(live, file)


@contextmanager
def _writers_held_off(file: Path) -> Iterator[None]:
    """Or a result saved between keeping the file and replacing it would be in neither."""
    file.parent.mkdir(0o700, parents=True, exist_ok=True)
    marker = Path(restore_marker(file))
    with FileLock(restore_lock(file), mode=0o600):
        marker.touch(0o600)
        try:
            with backups.glanced_at(), closing(database.open_existing(file, 60)) as db:
                db.execute("BEGIN IMMEDIATE")  # waits for a write that began before the marker
            yield
        finally:
            marker.unlink()


def _keep(file: Path, now: datetime) -> Path | None:
    if not file.exists():
        return None
    try:
        return backups.take(file, now, "replaced")
    except FileFault as fault:
        if fault.cause not in (Cause.damaged, Cause.foreign, Cause.newer):
            raise
    # It gives no backup, and SQLite may be unable to overwrite it, so it is moved aside as it is.
    kept = backups.new_path(file, now, "replaced").with_suffix(".damaged")
    for part, place in zip(parts_of(file), parts_of(kept), strict=True):
        if part.exists():
            part.replace(place)
    return kept


def _games(db: Database) -> int:
    return int(db.execute("SELECT count(*) FROM entry WHERE kind = 'game'").fetchone()[0])
