"""`leaderboard table`: a file's standings, through the same reader and a league held in memory."""

import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.files import unpacking, writing
from bot.files.reading import Choices
from bot.files.upload import Upload
from bot.league.transfers import files
from bot.store import leagues
from bot.store.context import Caller
from bot.store.file import schema
from bot.views import grid, standings
from core.refusal import Refusal


def table(path: Path, *, as_csv: bool, sheet: str, day_first: bool | None) -> None:
    try:
        with path.open("rb") as file:
            upload = Upload(file.read(unpacking.MOST_BYTES + 1), Choices(sheet, day_first))
    except OSError as error:
        raise Refusal("Cannot read {path}: {reason}.", path=path, reason=error.strerror) from None
    now = datetime.now(UTC).astimezone()
    read = upload.read(now, lambda _: None)

    with closing(schema.in_memory()) as db:
        ctx = leagues.load(db, Caller(0), now)
        imported_file = files.try_out(ctx, upload, read)
        whole = files.whole_table(ctx)
    if imported_file.reading and (trouble := imported_file.reading.trouble):
        if imported_file.reading.two_way_date:
            raise trouble.followed_by("Give --day-first or --month-first.")
        raise trouble

    if as_csv:
        writing.write_csv(sys.stdout, files.standings_rows(whole), line_end="\n")
    elif whole.rows:
        print(grid.grid(standings.all_rankings(whole), most=100))
    _report(imported_file)


def _report(imported_file: files.ImportPreview) -> None:
    sheet = imported_file.upload.sheet
    word = "Line" if sheet and sheet.is_pgn else "Row"
    notes = [f"{word} {row}: {why}" for row, why in imported_file.problems]
    if imported_file.reading:
        notes += [
            f"{word} {row}: left out, as it is unfinished."
            for row in imported_file.reading.unfinished
        ]
    notes += [f"{a} and {b} are counted as two players." for a, b in imported_file.summary.alike]
    if sheet and len(sheet.others) > 1:
        notes.append(f"This is the sheet {sheet.name}. --sheet chooses another.")
    for note in notes:
        print("".join(c if c.isprintable() else "?" for c in note), file=sys.stderr)
    if imported_file.bad_rows == 1:
        raise Refusal("The table leaves out 1 bad row.")
    if imported_file.bad_rows:
        raise Refusal("The table leaves out {count:,} bad rows.", count=imported_file.bad_rows)
