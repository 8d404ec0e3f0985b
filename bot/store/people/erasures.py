"""What each erasure did, by id and with no names, so that a restore can do it again.

The list is in the guild's file, and again in a small file beside it in case that one is lost.
"""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from bot.store.file.database import Database
from bot.store.query import select


class Action(StrEnum):
    erased = "erased"  # a player
    entered = "entered"  # by the account that was erased
    cleared = "cleared"  # a text
    spared = "spared"


class Step(NamedTuple):
    lineage: int
    person: int  # the id of the player who was named, for all the steps of one erasure
    action: Action
    subject: str  # such as "player 7", or a `texts.Text`'s
    cut: tuple[int, ...] = ()  # a cleared text's length, then each start and end of the name


def _steps(rows: Iterable[list[Any]]) -> list[Step]:
    return [
        Step(int(lineage), int(person), Action(action), str(subject), tuple(map(int, cut)))
        for lineage, person, action, subject, cut in rows
    ]


def lineage(db: Database) -> int:
    return int(db.execute("SELECT lineage FROM guild").fetchone()[0])


def done(db: Database) -> list[Step]:
    what = f"{lineage(db)}, person, action, subject, json(cut)"
    return _steps(select(db, what, "erasure ORDER BY id"))


def add(db: Database, person: int, action: Action, subject: str, cut: Iterable[int] = ()) -> None:
    query = "INSERT OR IGNORE INTO erasure (person, action, subject, cut) VALUES (?, ?, ?, ?)"
    db.execute(query, (person, action, subject, json.dumps(list(cut))))


def file_beside(file: Path) -> Path:
    return file.with_name(f"{file.name}-erased")


def listed_beside(file: Path) -> list[Step]:
    """A line that is damaged costs only itself."""
    steps = []
    if (path := file_beside(file)).exists():
        for line in path.read_bytes().splitlines():
            with suppress(ValueError, TypeError):
                steps += _steps([json.loads(line)])
    return steps


def keep_beside(file: Path, steps: Iterable[Step]) -> None:
    """The file only grows, so no failure here can lose an earlier erasure."""
    listed = set(listed_beside(file))
    if new := [step for step in steps if step not in listed]:
        file_beside(file).touch(0o600)
        with file_beside(file).open("a", encoding="utf-8") as out:
            out.writelines(f"\n{json.dumps(step)}" for step in new)
            out.flush()
            os.fsync(out.fileno())


def leftovers(db: Database) -> dict[int, list[str]]:
    """For each person, the words that a moderator has yet to look for."""
    return dict(select(db, "person, json(words)", "leftover"))


def set_leftover(db: Database, person: int, words: Iterable[str]) -> None:
    db.execute("DELETE FROM leftover WHERE person = ?", (person,))
    if words := sorted(words):
        db.execute("INSERT INTO leftover VALUES (?, ?)", (person, json.dumps(words)))
