"""`leaderboard backup`, `restore` and `check`. Each is safe while the bot runs."""

import sys
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from bot.league.checking import check_file
from bot.store import backups, restoring
from bot.store.faults import FileFault
from bot.store.folder import file_of, guilds_in
from core.refusal import Refusal


def _for_each_guild(data: Path, work: Callable[[Path], list[str]]) -> None:
    """Carry on past a guild with problems, and fail at the end."""
    guilds = guilds_in(data)
    if not guilds:
        raise Refusal("There are no leagues in {}. Is LEADERBOARD_DATA right?", data)
    failed = 0
    for guild in guilds:
        file = file_of(data, guild)
        try:
            problems = [f"{file}: {problem}" for problem in work(file)]
        except FileFault as fault:
            problems = [fault.for_operator]
        for problem in problems:
            print(problem, file=sys.stderr)
        failed += bool(problems)
    if failed:
        raise Refusal("{} of {} files had problems.", failed, len(guilds))


def backup(data: Path) -> None:
    def take(file: Path) -> list[str]:
        print(backups.take(file, datetime.now(UTC), "manual"))
        return []

    _for_each_guild(data, take)


def check(data: Path) -> None:
    def report(file: Path) -> list[str]:
        problems = check_file(file)
        if not problems:
            print(f"{file}: ok")
        return problems

    _for_each_guild(data, report)


def restore(data: Path, source: Path, guild: int | None) -> None:
    if not source.is_file():
        raise Refusal("There is no file {}. Backups are under {}.", source, data / "backups")
    named = source.stem.partition("-")[0]
    if guild is None and not named.isdecimal():
        raise Refusal("The file's name does not start with a server's id. Give one with --guild.")
    file = file_of(data, int(named) if guild is None else guild)
    if file.exists() and file.samefile(source):
        raise Refusal("That is the live file. Backups are under {}.", data / "backups")
    try:
        kept = restoring.restore(source, file, datetime.now(UTC))
    except FileFault as fault:
        raise Refusal("Nothing was restored. {}", fault.for_operator) from None
    print(f"Restored {file}." + (f" The file that it replaced is kept as {kept}." if kept else ""))
