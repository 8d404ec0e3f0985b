"""What comes of reading a sheet. It is small: the games themselves stay on disk."""

from collections.abc import Collection, Container, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, StrEnum, auto
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple

from bot.files.headings import Role
from bot.files.questions import Question
from bot.files.spool import Spool
from core.refusal import Refusal
from core.results import Result

# The row, the day or 0, the players as in a `scan.Draft`, the result, forfeit and note.
Row = tuple[int, int, Any, Any, Result, bool, str | None]


class Format(StrEnum):
    table = auto()
    pgn = auto()
    trf = auto()


class Aside(Enum):
    """Why a row is worth a remark."""

    unfinished = auto()
    unplayed = auto()
    total = auto()
    text = auto()  # such as a title
    bye = auto()
    level = auto()  # its winner's column decided a level score
    negative = auto()
    absent = auto()


class Known(NamedTuple):
    """What the reader is told of the league."""

    now: datetime  # in its time zone
    lessons: Mapping[str, Mapping[str, str]] = {}  # as in `Reading`
    names: Container[str] = ()  # as they are compared


class Column(NamedTuple):
    at: int
    example: str  # its heading, or else its first cell
    role: Role | None
    overlooked: bool  # it is not used, and looks like ratings, scores or players


@dataclass
class Reading:
    format: Format
    sheet: int
    sheets: list[str]
    trouble: Refusal | None = None  # with the sheet as a whole; a correction can put it right
    sentence: str = ""
    columns: list[Column] = field(default_factory=list)
    first_row: int = 0
    is_export: bool = False
    questions: list[Question] = field(default_factory=list)
    # By fingerprint, the answers that hold for next week's file too.
    lessons: dict[str, dict[str, str]] = field(default_factory=dict)
    names: list[str] = field(default_factory=list)
    ratings: dict[int, int] = field(default_factory=dict)
    points: dict[int, int] = field(default_factory=dict)  # for everyone in a list of players
    games: Spool[Row] | tuple[()] = ()  # in the sheet's order, from its older end
    order: Spool[int] | None = None  # their playing order, if that is another
    days: tuple[int, int] | None = None  # the first and last, if it has dates
    day_first: bool | None = None
    newest_first: bool = False
    problems: list[tuple[int, Refusal]] = field(default_factory=list)
    bad_rows: int = 0
    asides: dict[Aside, tuple[int, list[int]]] = field(default_factory=dict)  # how many, and a few

    @property
    def is_settled(self) -> bool:
        return not self.trouble and all(question.answer for question in self.questions)


def players_of(a: Any, b: Any) -> tuple[int, ...]:  # noqa: ANN401
    return (a, b) if isinstance(a, int) else tuple(player for team in a for player in team)


def players_in(rows: Collection[Row]) -> Iterable[int]:
    """Each once, in the order in which they first play."""
    cells = dict.fromkeys(chain.from_iterable(map(itemgetter(2, 3), rows)))
    if all(type(cell) is int for cell in cells):
        return cells
    return dict.fromkeys(player for row in rows for player in players_of(row[2], row[3]))
