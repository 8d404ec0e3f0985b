"""Trouble with a guild's file, in words for the guild and for the operator."""

import errno
import sqlite3
from enum import Enum
from pathlib import Path

from core.refusal import Refusal
from core.words import _


class Cause(Enum):
    """For the operator: what is wrong with the file, and what to do about it."""

    full = "cannot be written: the disk is full or failing", "Free some space."
    locked = "is locked by another program", "Close that program."
    read_only = "is read-only or cannot be opened", "Let the bot's user write it and its folder."
    descriptors = "cannot be opened: too many files are open", "Raise `ulimit -n` to 1024."
    damaged = "is damaged or missing", "Put a backup in its place with `leaderboard restore`."
    foreign = "belongs to some other program", "Move it out of the data folder."
    newer = "was written by a newer version of the bot", "Upgrade the bot."
    older = "was written by an older version of the bot", "Use it in Discord once to upgrade it."


def _for_the_guild(cause: Cause) -> str:
    return {
        Cause.full: _("This server's league file cannot be written: the disk is full or failing."),
        Cause.locked: _("This server's league file is locked by another program."),
        Cause.read_only: _("This server's league file is read-only or cannot be opened."),
        Cause.descriptors: _(
            "This server's league file cannot be opened: too many files are open."
        ),
        Cause.damaged: _("This server's league file is damaged or missing."),
        Cause.foreign: _("This server's league file belongs to some other program."),
        Cause.newer: _("This server's league file was written by a newer version of the bot."),
        Cause.older: _("This server's league file was written by an older version of the bot."),
    }[cause]


class FileFault(Refusal):
    def __init__(self, path: Path, cause: Cause, detail: object = None) -> None:
        what, remedy = cause.value
        advice = _("Nothing was changed. Tell whoever hosts the bot, then try again.")
        super().__init__(f"{_for_the_guild(cause)} {advice}")
        self.path = path
        self.cause = cause
        self.detail = detail
        self.for_operator = f"{path} {what}{f' ({detail})' if detail else ''}. {remedy}"


_CAUSES = {
    sqlite3.SQLITE_FULL: Cause.full,
    sqlite3.SQLITE_IOERR: Cause.full,
    sqlite3.SQLITE_BUSY: Cause.locked,
    sqlite3.SQLITE_READONLY: Cause.read_only,
    sqlite3.SQLITE_CANTOPEN: Cause.read_only,
    sqlite3.SQLITE_PERM: Cause.read_only,
    sqlite3.SQLITE_CORRUPT: Cause.damaged,
    sqlite3.SQLITE_NOTADB: Cause.damaged,
}
_SYSTEM_CAUSES: dict[int | None, Cause] = {
    errno.ENOSPC: Cause.full,
    errno.EDQUOT: Cause.full,
    errno.EIO: Cause.full,
    errno.EMFILE: Cause.descriptors,
    errno.ENOENT: Cause.damaged,
}


class explained:  # noqa: N801 (it reads as `contextlib`'s do, and costs each command less)
    """Turn errors that are the file's fault into a `FileFault`. Our own mistakes pass through."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, sqlite3.Error):
            if cause := _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
                raise FileFault(self.path, cause, error) from error
        elif isinstance(error, OSError):
            cause = _SYSTEM_CAUSES.get(error.errno, Cause.read_only)
            raise FileFault(self.path, cause, error) from error
