"""A column of dates. Day first or month first is settled once, for all of it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta, tzinfo

from dateutil import parser

from core.refusal import Refusal
from core.words import _

_TWO_WAYS = re.compile(r"(?:[^\W\d]+\.?,? )?(\d{1,2})[-./ ]+(\d{1,2})[-./ ]+\d{2,4}\b")
_SERIAL = re.compile(r"[2-7]\d{4}(?:\.\d+)?")
_LOOKS_LIKE = re.compile(
    r"\d{1,4}[-./]\d{1,2}[-./]\d{1,4}|\d.*[^\W\d]{3}.*\d{2}|[^\W\d]{3}.*\d.*\d{4}"
)
# Spreadsheets count days from here. Like every date in a file, it has no zone.
_SERIAL_ZERO = datetime.fromisoformat("1899-12-30")
_NO_YEAR = datetime.fromisoformat("0004-01-01")


def looks_like_date(cell: str) -> bool:
    if len(cell) > 60 or not _LOOKS_LIKE.search(cell):
        return False
    with suppress(Refusal):
        return bool(read(cell, None, day_first=True))
    return False


def settle_order(cells: Iterable[str]) -> tuple[bool | None, str]:
    """Whether the day comes first, None if nothing says; and a cell that depends on it, if any."""
    lead, example = 0, ""
    for cell in cells:
        if match := _TWO_WAYS.match(cell.strip()):
            first, second = int(match[1]), int(match[2])
            lead += (first > 12) - (second > 12)
            example = example or (cell.strip() if first != second else "")
    return (lead > 0 if lead else None), example


def read(cell: str, zone: tzinfo | None, *, day_first: bool) -> datetime | None:
    """None for no date. A partial date is its first day."""
    text = cell.strip()
    try:
        # ISO first, only because it is a hundred times quicker than the general parser.
        moment = datetime.fromisoformat(text)
    except ValueError:
        if not text.strip("?.-/"):
            return None
        moment = _spelt(text, day_first=day_first)
    if moment.year < 1800:
        raise Refusal(_("The date {date} has no year, or one before 1800."), date=text)
    if moment.tzinfo and moment.year < 9999:
        moment = moment.astimezone(zone)
    return moment.replace(tzinfo=None) if moment.tzinfo else moment


def _spelt(text: str, *, day_first: bool) -> datetime:
    if _SERIAL.fullmatch(text):
        return _SERIAL_ZERO + timedelta(float(text))
    two_ways = _TWO_WAYS.match(text)
    if two_ways and int(two_ways[2 if day_first else 1]) > 12:
        raise Refusal(
            _("The date {date} does not have the day first, as the others do.")
            if day_first
            else _("The date {date} does not have the month first, as the others do."),
            date=text,
        )
    try:
        known = text[:60].replace("??", "01")
        return parser.parse(
            known, default=_NO_YEAR, dayfirst=day_first and bool(two_ways), ignoretz=True
        )
    except (ValueError, ArithmeticError):
        raise Refusal(_("I cannot read {cell} as a date."), cell=text) from None
