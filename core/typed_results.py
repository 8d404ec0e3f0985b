"""Results as people type them, and the labels that suggest them."""

import re

from core.elo import DRAW, LOSS, WIN
from core.names import name_key
from core.refusal import Refusal
from core.results import ABSENT, MOST_SETS, Result, read_score
from core.words import _

UNNAMED = "player_a", "player_b"  # in a label, for a side whose name is not known yet
LONGEST = 200

_WORDS = {"a": WIN, "b": LOSS, "draw": DRAW, "both absent": ABSENT}
_LABEL = re.compile(r"(.+?): (?:a draw|(.+) wins)", re.IGNORECASE)
_PAIR = r"(\d{1,3}) ?[-–—−:x] ?(\d{1,3})"
_SPOKEN = re.compile(r"(\d{1,6})(?: ?[x×] ?| to | )(\d{1,6})")
_SET = re.compile(rf"{_PAIR}(?: ?\(\d+(?:-\d+)?\))?")  # with any tie-break's points
_SETS = re.compile(rf"{_SET.pattern}(?:(?:[,;/] ?| ){_SET.pattern}){{1,{MOST_SETS - 1}}}")
_PENALTIES = r"(?:on )?(?:pens?|penalties|pso)\.?"
_BRACKETS = re.compile(rf"(.+?) ?\({_PAIR}\)")
_SHOOT_OUT = re.compile(rf"(.+?),? \(?(?:{_PENALTIES} {_PAIR}|{_PAIR} {_PENALTIES})\)?")
_WON = re.compile(r"(?:won|wins)\b ?")


def read_result(typed: str) -> Result | None:
    """A, B, draw, both absent, or any kind of score with A's first."""
    text = " ".join(typed[:LONGEST].casefold().split())
    if text in _WORDS:
        return Result(_WORDS[text])
    return _plain_score(text) or _sets(text) or _with_shoot_out(text)


def _plain_score(text: str) -> Result | None:
    spoken = _SPOKEN.fullmatch(text)
    return read_score(f"{spoken[1]}-{spoken[2]}" if spoken else text)


def _sets(text: str) -> Result | None:
    if not _SETS.fullmatch(text):
        return None
    sets = [(int(a), int(b)) for a, b in _SET.findall(text)]
    won, lost = sum(a > b for a, b in sets), sum(a < b for a, b in sets)
    return Result.of_score(2 * won, 2 * lost, " ".join(f"{a}-{b}" for a, b in sets))


def _with_shoot_out(text: str) -> Result | None:
    """Brackets that could hold the half-time score decide nothing."""
    named = _SHOOT_OUT.fullmatch(text)
    found = named or _BRACKETS.fullmatch(text)
    if not (found and (score := _plain_score(found[1]))):
        return None
    a, b = map(int, filter(None, found.groups()[1:]))
    if not named and 2 * a <= (score.score_a or 0) and 2 * b <= (score.score_b or 0):
        return score
    return score._replace(detail=f"({a}-{b})") if score.outcome == DRAW and a != b else None


def result_text(result: Result) -> str:
    """The shortest way to type it."""
    if result.shoot_out:
        return f"{result.score_text()} pens {result.shoot_out}"
    words = {WIN: "A", LOSS: "B", DRAW: "draw", ABSENT: "both absent"}
    return result.sets or result.score_text() or words[result.outcome]


def result_label(result: Result, a: str, b: str) -> str:
    """For a suggestion. `check_result` reads it back, as Discord sends it when it is edited."""
    text = result_text(result)
    if result.outcome in (DRAW, ABSENT):
        return f"{text}: a draw" if result.score_text() else text
    return f"{text}: {a if result.outcome == WIN else b} wins"


def check_result(typed: str, a: str, b: str) -> Result:
    """What `read_result` takes, the winner's name, or a suggested label that fits the players."""
    label = _LABEL.fullmatch(typed.strip())
    result = read_result(label[1]) if label else read_result(typed) or _by_name(typed, a, b)
    if result is None or (label and (result.outcome == DRAW) != (label[2] is None)):
        raise Refusal(
            _("Type A, B or draw. The winner's name works too, or a score with A's first: 3-1.")
        )
    if label and label[2] and not _names_the_winner(label[2], result, a, b):
        raise Refusal(
            _("That result says that {name} wins, but A is {a} and B is {b}. Choose it again."),
            name=label[2],
            a=a,
            b=b,
        )
    return result


def members(side: str) -> list[str]:
    """What a side can be called: its whole name, or any one of its players'."""
    return list(dict.fromkeys([side, *filter(None, map(str.strip, re.split("[+&]", side)))]))


def _by_name(typed: str, a: str, b: str) -> Result | None:
    """The winner's name, and perhaps the score with theirs first."""
    text = name_key(typed[:LONGEST])
    called = [(name, is_a) for side, is_a in ((a, True), (b, False)) for name in members(side)]
    for name, is_a in sorted(called, key=lambda side: (-len(side[0]), side[0] not in (a, b))):
        if not re.match(rf"{re.escape(name_key(name))}(?:[ +&]|$)", text):
            continue
        others = "|".join(re.escape(name_key(other)) for other, own in called if own == is_a)
        rest = re.sub(
            rf"^(?: ?[+&] ?(?:{others})(?=[ +&]|$))*", "", text.removeprefix(name_key(name))
        )
        rest = _WON.sub("", rest.strip(), count=1)
        result = Result(WIN) if not rest else None if rest in _WORDS else read_result(rest)
        if result and WIN not in (result.outcome, result.shoot_out_outcome):
            raise Refusal(
                _("That says that {name} won, and the score does not. Put the winner's first."),
                name=name,
            )
        if result:
            return result if is_a else result.swapped()
    return None


def _names_the_winner(name: str, result: Result, a: str, b: str) -> bool:
    winner, loser, unnamed = (a, b, UNNAMED[0]) if result.outcome == WIN else (b, a, UNNAMED[1])
    return name_key(name) in {name_key(winner), unnamed} - {name_key(loser)}
