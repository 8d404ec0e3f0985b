"""The result of a game, and scores as they are written."""

import re
from typing import NamedTuple

from core.elo import DRAW, LOSS, WIN

ABSENT = 3  # an outcome beside WIN, DRAW and LOSS: neither came, so both lose and score nothing
MOST_SETS = 9

_SIDE = re.compile(r"(?=.)(\d{1,6})??(?:[.,]0|( ?½| ?(?<!\d)1/2|[.,]5))?")
_BETWEEN = re.compile(r"\s*[-–—−:]\s*")
_PAIR = re.compile(r"(\d+)-(\d+)")


class Result(NamedTuple):
    """A's outcome and, if one was given, the score in halves."""

    outcome: int
    score_a: int | None = None
    score_b: int | None = None
    detail: str | None = None  # the sets, as "6-4 3-6 7-5", or a shoot-out, as "(5-4)"

    @classmethod
    def of_score(cls, score_a: int, score_b: int, detail: str | None = None) -> "Result":
        return cls(DRAW + (score_a > score_b) - (score_a < score_b), score_a, score_b, detail)

    @property
    def outcomes(self) -> tuple[int, int]:
        """What it is for A and for B."""
        return (LOSS, LOSS) if self.outcome == ABSENT else (self.outcome, WIN - self.outcome)

    @property
    def shoot_out(self) -> str:
        return self.detail[1:-1] if self.detail and self.detail[0] == "(" else ""

    @property
    def shoot_out_outcome(self) -> int | None:
        return (read_score(self.shoot_out) or (None,))[0]

    @property
    def sets(self) -> str:
        return "" if self.shoot_out else self.detail or ""

    def swapped(self) -> "Result":
        """The same result from B's side."""
        outcome = ABSENT if self.outcome == ABSENT else WIN - self.outcome
        detail = self.detail and _PAIR.sub(r"\2-\1", self.detail)
        return Result(outcome, self.score_b, self.score_a, detail)

    def score_text(self) -> str:
        if self.score_a is None or self.score_b is None:
            return ""
        return f"{_side_text(self.score_a)}-{_side_text(self.score_b)}"


def _side_text(halves: int) -> str:
    return f"{halves // 2 or ''}½" if halves % 2 else str(halves // 2)


def read_side(text: str) -> int | None:
    """One player's score in halves, from "3", "2.5", "2½" or "1/2"."""
    match = _SIDE.fullmatch(text)
    return 2 * int(match[1] or 0) + bool(match[2]) if match else None


def read_score(text: str) -> Result | None:
    match [read_side(side) for side in _BETWEEN.split(text.strip(), maxsplit=2)]:
        case [int(score_a), int(score_b)]:
            return Result.of_score(score_a, score_b)
    return None
