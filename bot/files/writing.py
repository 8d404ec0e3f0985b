"""CSV that a spreadsheet opens correctly, and in which users' text stays text."""

import csv
import io
import zipfile
from collections.abc import Iterable, Sequence
from typing import TextIO


def _is_risky(text: str) -> bool:
    """Whether a spreadsheet would take it for a formula, a number or a date."""
    bare = text.lstrip("'")
    return bare.startswith(("=", "+", "-", "@")) or (
        bare[:1].isdigit() and bare.upper() == bare.lower()
    )


def guard(text: str) -> str:
    return f"'{text}" if _is_risky(text) else text


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _is_risky(cell) else cell


def write_csv(out: TextIO, rows: Iterable[Sequence[object]], line_end: str = "\r\n") -> None:
    csv.writer(out, lineterminator=line_end).writerows(rows)


def csv_file(rows: Iterable[Sequence[object]]) -> bytes:
    """With the byte-order mark that tells Excel the text is UTF-8."""
    content = io.BytesIO()
    with io.TextIOWrapper(content, encoding="utf-8-sig", newline="") as out:
        write_csv(out, rows)
        out.flush()
        return content.getvalue()


def zipped(name: str, content: bytes) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as out:
        out.writestr(name, content)
    return packed.getvalue()
