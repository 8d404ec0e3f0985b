"""The result of a game, as people type it."""

import re
from typing import NamedTuple

from core.elo import DRAW, LOSS, WIN
from core.refusal import Refusal

_WORDS = {"a": WIN, "b": LOSS, "draw": DRAW}
_SIDE = re.compile(r"(?=.)(\d{1,6})??(?:[.,]0|( ?½| ?(?<!\d)1/2|[.,]5))?")
_BETWEEN = re.compile(r"\s*[-–—−:]\s*")


class Result(NamedTuple):
    """A's outcome (WIN, DRAW or LOSS) and, if one was given, the score in halves."""

    outcome: int
    score_a: int | None = None
    score_b: int | None = None

    @classmethod
    def of_score(cls, score_a: int, score_b: int) -> "Result":
        return cls(DRAW + (score_a > score_b) - (score_a < score_b), score_a, score_b)

    def swapped(self) -> "Result":
        """The same result from B's side."""
        return Result(WIN - self.outcome, self.score_b, self.score_a)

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


def check_result(typed: str) -> Result:
    """A, B, draw, or a score with A's first."""
    word = typed.strip().casefold()
    result = Result(_WORDS[word]) if word in _WORDS else read_score(word)
    if result is None:
        raise Refusal("Type A, B or draw. A score works too, with A's first: 3-1.")
    return result
