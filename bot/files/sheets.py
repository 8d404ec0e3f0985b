"""Any file of results as numbered rows of text."""

import csv
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field

import chardet

from bot.files import pgn, unpacking, workbook
from core.refusal import Refusal
from core.words import _, ngettext

WORKBOOK_SECONDS = 120
MOST_ROWS, LONGEST_LINE = 1_100_000, 100_000  # a little over what a spreadsheet can save


@dataclass(frozen=True)
class Sheet:
    text: str
    separator: str = ","
    is_pgn: bool = False
    name: str = ""
    others: list[str] = field(default_factory=list)  # every sheet of the workbook

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row with its number: a spreadsheet's, or the line that a PGN game starts on."""
        return pgn.rows(self.text) if self.is_pgn else self._csv_rows()

    def _csv_rows(self) -> Iterator[tuple[int, list[str]]]:
        number = 0
        lines = map(_checked, re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", self.text))
        try:
            # Without `strict`, one stray quotation mark would swallow the rows after it.
            reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True)
            for number, row in enumerate(reader, 1):
                if number > MOST_ROWS:
                    raise Refusal(
                        ngettext(
                            "A file can have up to {most:,} row, with the blank ones.",
                            "A file can have up to {most:,} rows, with the blank ones.",
                            MOST_ROWS,
                        ),
                        most=MOST_ROWS,
                    )
                yield number, row
        except csv.Error:
            raise Refusal(
                _("Row {row} has a stray quotation mark, or is far too long."), row=number + 1
            ) from None


def _checked(line: re.Match[str]) -> str:
    if line.end() - line.start() > LONGEST_LINE:
        raise csv.Error
    return line[0]


def open_sheet(content: bytes, name: str = "") -> Sheet:
    """`content` is unpacked already. `name` picks a workbook's sheet."""
    if unpacking.is_workbook(content):
        return _from_workbook(content, name)
    if not content.strip():
        raise Refusal(_("That file is empty."))
    era = chardet.EncodingEra.MODERN_WEB
    encoding = chardet.detect(content, encoding_era=era, max_bytes=len(content))["encoding"]
    if encoding is None:
        raise _not_results()
    try:
        text = content.decode(encoding)
    except UnicodeError:
        raise Refusal(
            _("That file's text encoding is mixed or damaged. Save it as UTF-8.")
        ) from None
    if pgn.is_pgn(text):
        return Sheet(text, is_pgn=True)
    return Sheet(text, _separator(text))


def _not_results() -> Refusal:
    return Refusal(_("That is not a CSV, TSV, xlsx, xls, ods or PGN file."))


def _separator(text: str) -> str:
    """The one on most lines. A comma loses a tie, as names and decimals have commas too.

    `csv.Sniffer` gives up on rows of unequal length.
    """
    lines = text[:20_000].splitlines()
    return max("\t;|,", key=lambda separator: sum(separator in line for line in lines))


def _from_workbook(content: bytes, name: str) -> Sheet:
    command = [sys.executable, "-I", "-X", "utf8", workbook.__file__, name.replace("\0", "")]
    too_big = _("That workbook is too large to open. Save the results alone as CSV.")
    try:
        done = subprocess.run(
            command, input=content, capture_output=True, timeout=WORKBOOK_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        raise Refusal(too_big) from None
    if done.returncode == workbook.UNREADABLE:
        raise _not_results().followed_by(_("If it is, it is damaged, locked or too large to open."))
    if done.returncode:
        raise Refusal(too_big)
    heading, _newline, text = done.stdout.decode().partition("\n")
    names, chosen = json.loads(heading)
    return Sheet(text, name=chosen, others=names)
