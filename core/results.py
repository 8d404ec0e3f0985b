"""The result of a game, as people type it."""

import re
from typing import NamedTuple

from core.elo import DRAW, LOSS, WIN
from core.names import name_key
from core.refusal import Refusal
from core.words import _

_WORDS = {"a": WIN, "b": LOSS, "draw": DRAW}
_SIDE = re.compile(r"(?=.)(\d{1,6})??(?:[.,]0|( ?½| ?(?<!\d)1/2|[.,]5))?")
_BETWEEN = re.compile(r"\s*[-–—−:]\s*")
_LABEL = re.compile(r"(.+?): (?:a draw|(.+) wins)", re.IGNORECASE)

UNNAMED = "player_a", "player_b"  # in a label, for a side whose name is not known yet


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


def read_result(typed: str) -> Result | None:
    """A, B, draw, or a score with A's first."""
    word = typed.strip().casefold()
    return Result(_WORDS[word]) if word in _WORDS else read_score(word)


def result_text(result: Result) -> str:
    """The shortest way to type it."""
    return result.score_text() or {WIN: "A", LOSS: "B", DRAW: "draw"}[result.outcome]


def result_label(result: Result, a: str, b: str) -> str:
    """For a suggestion. `check_result` reads it back, as Discord sends it when it is edited."""
    text = result_text(result)
    if result.outcome == DRAW:
        return f"{text}: a draw" if result.score_text() else text
    return f"{text}: {a if result.outcome == WIN else b} wins"


def check_result(typed: str, a: str, b: str) -> Result:
    """A, B, draw, a score with A's first, or the label of any of them that fits these players."""
    label = _LABEL.fullmatch(typed.strip())
    result = read_result(label[1] if label else typed)
    if result is None or (label and (result.outcome == DRAW) != (label[2] is None)):
        raise Refusal(_("Type A, B or draw. A score works too, with A's first: 3-1."))
    if label and label[2] and not _names_the_winner(label[2], result, a, b):
        raise Refusal(
            _("That result says that {name} wins, but A is {a} and B is {b}. Choose it again."),
            name=label[2],
            a=a,
            b=b,
        )
    return result


def _names_the_winner(name: str, result: Result, a: str, b: str) -> bool:
    winner, loser, unnamed = (a, b, UNNAMED[0]) if result.outcome == WIN else (b, a, UNNAMED[1])
    return name_key(name) in {name_key(winner), unnamed} - {name_key(loser)}
