"""Who won, from the cells of one row."""

import re
from collections.abc import Collection

from rapidfuzz import fuzz

from core.elo import DRAW, LOSS, WIN
from core.names import person_key
from core.refusal import Refusal
from core.results import ABSENT, Result, read_score, read_side
from core.words import _

_WORDS = {
    WIN: "a,w,win,won,white,home,h,player 1,player a,player1,p1,team 1,red,white wins",
    LOSS: "b,l,loss,lose,lost,black,away,player 2,player b,player2,p2,team 2,blue,black wins",
    DRAW: "draw,drawn,drew,d,t,tie,tied,x,=,½,1/2,0.5,.5,remis,unentschieden,empate,nul",
}
USUAL_WORDS = {word: outcome for outcome, words in _WORDS.items() for word in words.split(",")}
USUAL_WORDS |= {"0,5": DRAW, "1": WIN, "1.0": WIN, "0": LOSS, "0.0": LOSS}
USUAL_WORDS |= {"yes": WIN, "no": LOSS}  # under a heading such as "Won?"
# Chess clubs write a win by default like this.
FORFEITS = {"+/-": WIN, "+-": WIN, "+:-": WIN, "1-0f": WIN, "1f-0f": WIN}
FORFEITS |= {"-/+": LOSS, "-+": LOSS, "-:+": LOSS, "0-1f": LOSS, "0f-1f": LOSS}
FORFEITS |= {"both absent": ABSENT}
YES = {"1", "true", "yes", "y", "x", "draw", "tie", "forfeit"}
NEAR = 70


def word(cell: str) -> str:
    return " ".join(cell.casefold().split()).rstrip(".")


def words_for(cells: Collection[str], *, home_and_away: bool) -> dict[str, int]:
    """What each word means in a column, since "A" and "2" depend on the company they keep."""
    seen, words = set(map(word, cells)), USUAL_WORDS | FORFEITS
    if "h" in seen or (home_and_away and "b" not in seen):
        words["a"] = LOSS
    if "2" in seen:
        # 1, X, 2 names the winner. Beside a 0 it might be points instead, so nothing is assumed.
        words = {w: o for w, o in words.items() if w not in ("0", "1")}
        words |= {} if "0" in seen else {"1": WIN, "2": LOSS}
    return words


def is_result(cell: str) -> bool:
    return word(cell) in USUAL_WORDS or word(cell) in FORFEITS or score_in(cell) is not None


def score_in(cell: str) -> Result | None:
    """A score, less anything in brackets such as half time's. Of several sets, the sets won."""
    text = re.sub(r"\([^()]*\)", "", cell[:100]).strip(". ")
    if score := read_score(text):
        return score
    sets = [read_score(part) for part in re.split(r"[,; ]+", text)]
    if not all(sets):
        return None
    won, lost = (sum(s.outcome == side for s in sets if s) for side in (WIN, LOSS))
    return Result.of_score(2 * won, 2 * lost)


def of_cell(cell: str, a: str, b: str, words: dict[str, int], *, names_first: bool) -> Result:
    """A winner's name, a word or a score."""
    named = {person_key(b): LOSS, person_key(a): WIN}.get(person_key(cell))
    spoken = words.get(word(cell))
    for outcome in (named, spoken) if names_first else (spoken, named):
        if outcome is not None:
            return Result(outcome)
    if score := score_in(cell):
        return score
    if not cell.strip():
        raise _no_result()
    nearest = max(a, b, key=lambda name: fuzz.ratio(person_key(name), person_key(cell)))
    if fuzz.ratio(person_key(nearest), person_key(cell)) >= NEAR:
        raise Refusal(
            _("The winner {winner} is neither player. Is it {nearest}?"),
            winner=cell,
            nearest=nearest,
        )
    if any(map(str.isdigit, cell)):
        raise Refusal(
            _("I cannot read {cell} as a result. Was a score turned into a date?"), cell=cell
        )
    raise Refusal(_("{cell} is neither {a}, {b} nor a draw."), cell=cell, a=a, b=b)


def _no_result() -> Refusal:
    return Refusal(_("There is no result."))


def of_scores(cell_a: str, cell_b: str) -> Result | None:
    """None if both are blank."""
    if not (cell_a.strip() or cell_b.strip()):
        return None
    score_a, score_b = read_side(cell_a.strip()), read_side(cell_b.strip())
    if score_a is not None and score_b is not None:
        return Result.of_score(score_a, score_b)
    if not cell_a:
        raise Refusal(_("I cannot read a blank and {cell} as a score."), cell=cell_b)
    if not cell_b:
        raise Refusal(_("I cannot read {cell} and a blank as a score."), cell=cell_a)
    raise Refusal(_("I cannot read {first} and {second} as a score."), first=cell_a, second=cell_b)


def agreed(result: Result | None, score: Result | None) -> Result:
    """One result from a row that may give both a winner and a score."""
    if result is None or score is None:
        if either := result or score:
            return either
        raise _no_result()
    if result.outcome != score.outcome:
        raise Refusal(_("The result and the score {score} disagree."), score=score.score_text())
    return score
