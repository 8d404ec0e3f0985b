"""`leaderboard backup`, `restore` and `check`. Each is safe while the bot runs."""

import sys
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from bot.league.checking import check_file
from bot.league.players.erasing import repeat
from bot.store.file import backups, counters, restoring
from bot.store.file.faults import Cause, FileFault
from bot.store.file.folder import file_of, guilds_in
from bot.store.file.restoring import Restored
from core.refusal import Refusal


def _for_each_guild(data: Path, work: Callable[[Path], list[str]]) -> None:
    """Carry on past a guild with problems, and fail at the end."""
    guilds = guilds_in(data)
    if not guilds:
        raise Refusal("There are no leagues in {data}. Is LEADERBOARD_DATA right?", data=data)
    failed = 0
    for guild in guilds:
        file = file_of(data, guild)
        try:
            problems = [f"{file}: {problem}" for problem in work(file)]
        except FileFault as fault:
            problems = [fault.for_operator]
        except Exception as error:  # noqa: BLE001 (one file's surprise must not hide the others)
            problems = [f"{file} could not be read through: {error!r}"]
        for problem in problems:
            print(problem, file=sys.stderr)
        failed += bool(problems)
    if failed:
        raise Refusal("{failed} of {total} files had problems.", failed=failed, total=len(guilds))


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
    named = source.stem.partition("-")[0]
    places = [source, data / source, data / "backups" / named / source]
    found = next(filter(Path.is_file, places), None)
    if found is None:
        raise Refusal(
            "There is no file {source}. Backups are under {folder}.",
            source=source,
            folder=data / "backups",
        )
    if guild is None:
        if not named.isdecimal() or int(named) not in guilds_in(data):
            raise Refusal(
                "{data} has no server called {name}."
                " To restore there anyway, give --guild and its id.",
                data=data,
                name=named,
            )
        guild = int(named)
    file = file_of(data, guild)
    if guild < 1 or (file.exists() and file.samefile(found)):
        raise Refusal("Name a backup from {folder}, and a server's id.", folder=data / "backups")
    try:
        done = restoring.restore(found, file, datetime.now(UTC), repeat)
    except FileFault as fault:
        bad = fault.path == found and fault.cause in (Cause.damaged, Cause.foreign)
        why = (
            f"{found} is not a sound backup of a league. Try an older one."
            if bad
            else fault.for_operator
        )
        raise Refusal("Nothing was restored. {why}", why=why) from None
    print(*_account_of(done, file), sep="\n")


def _account_of(done: Restored, file: Path) -> Iterator[str]:
    yield f"Restored {file}. Games in it now: {done.games:,}."
    if done.games_before is None:
        yield f"The live file could not be read, so new numbers skip {counters.GAP:,}."
    else:
        yield f"Games in it before: {done.games_before:,}. No number will be used again."
    if done.erased:
        yield f"People erased again: {done.erased:,}."
    if done.leftovers:
        yield "Some texts may name someone who is erased. A moderator finds them in /game pending."
    if done.kept:
        yield f"The file that it replaced is kept as {done.kept}."
