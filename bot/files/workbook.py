"""A workbook's sheet as CSV, run as a process of its own.

A tiny workbook with one far-flung cell can make the library ask for gigabytes and abort, which
must not take the bot with it. The workbook comes on standard input and the sheet's name, if any,
as the argument. The first line out is JSON: the sheets' names, and the one that follows.
"""

import csv
import json
import sys
from io import BytesIO, TextIOWrapper

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

MOST_MEMORY = 1 << 30
MOST_TEXT = 200_000_000
UNREADABLE = 3


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    book = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read()))
    names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    name = sys.argv[1] if sys.argv[1] in names else names[0]
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(newline="")  # or Windows puts a blank row after each row
    print(json.dumps([names, sheet.name]))
    writer, written = csv.writer(sys.stdout), 0
    margin = [""] * (sheet.start or (0, 0))[1]  # so that columns keep their letters
    for row in sheet.iter_rows() if sheet.height else ():
        if (written := written + writer.writerow([*margin, *map(_text, row)])) > MOST_TEXT:
            raise MemoryError


if __name__ == "__main__":
    try:
        main()
    except (CalamineError, IndexError):
        sys.exit(UNREADABLE)
