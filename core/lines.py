"""A game typed on one line, as in "Ana beat Ben", "Ana 3-1 Ben" or "Ana Ben draw"."""

import re
from collections.abc import Iterator

from core.elo import DRAW, LOSS, WIN
from core.results import Result, read_score
from core.typed_results import read_result

# Two names and the result, which is None where the words and the score disagree.
Reading = tuple[str, str, Result | None]

_SIDE = r"(?:1/2|\d+(?:[.,][05]|½)?|½)"
_SCORE = rf"{_SIDE} ?[-–—−:] ?{_SIDE}"
# With any further sets, or a shoot-out.
_SCORES = rf"{_SCORE}(?:,? {_SCORE})*(?: \({_SCORE}\)| pens {_SCORE})?"
_VERBS = {
    WIN: r"beats?|defeat(?:s|ed)|def\.?|(?:won|wins) (?:against|over|vs?\.?)|>",
    LOSS: r"(?:lost|loses) (?:to|against)|<",
    DRAW: r"(?:drew|draws?|tied|ties)(?: with| against)?|=",
}
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)]) ")
_SPOKEN = {
    outcome: re.compile(rf"(.+?) (?:{verbs}) (.+?)(?:,? \(?({_SCORES})\)?)?", re.IGNORECASE)
    for outcome, verbs in _VERBS.items()
}
_SCORE_BETWEEN = re.compile(rf"(.+?) ({_SCORES}) (.+)")
_SCORE_EACH = re.compile(rf"(.+?) ({_SIDE}),? (.+?) ({_SIDE})")
_RESULT_LAST = re.compile(
    rf"(.+?)[,;:]? \(?({_SCORES}|both absent|a|b|dr[ae]w|tied?)\)?", re.IGNORECASE
)
_VERSUS = re.compile(r" (?:vs?\.?|versus|and|[-–—]) |[,;] ?", re.IGNORECASE)


def without_forfeit(line: str) -> tuple[str, bool]:
    rest, found = re.subn(
        r",? \(?(?:by )?(?:forfeit|walkover)\)?\.?$", "", line.strip(), flags=re.IGNORECASE
    )
    return rest, bool(found)


def as_order(line: str) -> str | None:
    """The line without any bullet, if it looks like an order of teams, or of three or more."""
    text = _BULLET.sub("", line.strip())
    signs = re.findall(r"[,=>;]", re.sub(r"<@!?\d+>", "", text))
    return text if len(signs) > ("+" not in text) and not re.search(_SCORE, text) else None


def readings(line: str) -> Iterator[Reading]:
    """Each way to read the line, likeliest first. Names may have spaces, so only a roster can
    tell which is meant."""
    line = " ".join(line.split())
    for text in dict.fromkeys([_BULLET.sub("", line).rstrip(".!"), line]):
        yield from _spoken(text)
        if (match := _SCORE_BETWEEN.fullmatch(text)) and (score := read_result(match[2])):
            yield match[1], match[3], score
        yield from _result_last(text)
        if (match := _SCORE_EACH.fullmatch(text)) and (
            score := read_score(f"{match[2]}-{match[4]}")
        ):
            yield match[1], match[3], score


def _spoken(text: str) -> Iterator[Reading]:
    for outcome, pattern in _SPOKEN.items():
        if match := pattern.fullmatch(text):
            result = read_result(match[3]) if match[3] else Result(outcome)
            if result and outcome == LOSS and result.outcome == WIN:
                result = result.swapped()  # "lost to Ben 3-1" gives the winner's score first
            yield match[1], match[2], result if result and result.outcome == outcome else None


def _result_last(text: str) -> Iterator[Reading]:
    if match := _RESULT_LAST.fullmatch(text):
        names, word = match[1], match[2].casefold()
        if result := Result(DRAW) if word[0] in "dt" else read_result(word):
            for gap in [*_VERSUS.finditer(names), *re.finditer("[ -]", names)]:
                yield names[: gap.start()], names[gap.end() :], result
