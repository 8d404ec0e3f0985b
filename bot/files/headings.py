"""What a column can be, and the headings that clubs give each."""

import re
import unicodedata
from enum import StrEnum, auto

from core.words import pgettext


class Role(StrEnum):
    player_a = auto()
    player_b = auto()
    result = auto()
    winner = auto()
    loser = auto()
    score_a = auto()
    score_b = auto()
    score = auto()
    drawn = auto()
    date = auto()
    forfeit = auto()
    note = auto()
    rating_a = auto()
    rating_b = auto()
    name = "name"  # with auto(), mypy takes it for Enum's own `name`
    rating = auto()
    points = auto()


def role_label(role: Role) -> str:
    return {
        Role.player_a: pgettext("what a column holds", "player A"),
        Role.player_b: pgettext("what a column holds", "player B"),
        Role.result: pgettext("what a column holds", "result"),
        Role.winner: pgettext("what a column holds", "winner"),
        Role.loser: pgettext("what a column holds", "loser"),
        Role.score_a: pgettext("what a column holds", "A's score"),
        Role.score_b: pgettext("what a column holds", "B's score"),
        Role.score: pgettext("what a column holds", "score"),
        Role.drawn: pgettext("what a column holds", "drawn or not"),
        Role.date: pgettext("what a column holds", "date"),
        Role.forfeit: pgettext("what a column holds", "forfeit or not"),
        Role.note: pgettext("what a column holds", "note"),
        Role.rating_a: pgettext("what a column holds", "A's starting rating"),
        Role.rating_b: pgettext("what a column holds", "B's starting rating"),
        Role.name: pgettext("what a column holds", "name, in a list of players"),
        Role.rating: pgettext("what a column holds", "rating, in a list of players"),
        Role.points: pgettext("what a column holds", "points, in a list of players"),
    }[role]


_FIRST = (
    "(?:1|a|one|first|your|my|home|white|red|left|host|challenger|heim|weiss|blancs?|blancas|local)"
)
_SECOND = (
    "(?:2|b|two|second|away|black|blue|right|guest|visitors?|visiting|opponent|opp|defender|vs"
    "|against|gast|schwarz|noirs?|negras|visitante)"
)
_WHO = "(?:players?|p|team|side|club|name|playername|teamname|spieler|joueur|jugador|speler)"
_TALLY = "(?:score|goals|points|pts|sets|legs|frames|games|runs|racks|wins|result|tore|punkte)"
_WINNER, _LOSER = (
    "(?:winner|winning|won|wonby|victor|sieger|gagnant|ganador)",
    "(?:loser|losing|lost|verlierer|perdant|perdedor)",
)


def _either_order(side: str, kind: str) -> str:
    return f"{_WHO}?{side}s?{_WHO}?s?{kind}|{kind}{_WHO}?{side}{_WHO}?"


_PATTERNS = {
    Role.winner: f"{_WINNER}{_WHO}?|whowon",
    Role.loser: f"{_LOSER}{_WHO}?",
    Role.player_a: _either_order(_FIRST, ""),
    Role.player_b: _either_order(_SECOND, ""),
    Role.score_a: _either_order(f"(?:{_FIRST}|{_WINNER}|for|w)", _TALLY) + "|fthg|hg|gf",
    Role.score_b: _either_order(f"(?:{_SECOND}|{_LOSER}|l)", _TALLY) + "|ftag|ag|ga",
    Role.result: "(?:game|match|final)?(?:results?|outcome)|res|ftr|w[ld]+|ergebnis|resultat",
    Role.score: "(?:final|fulltime|ft)?scores?|ft|fulltime|goals|sets|legs|frames|endstand",
    Role.drawn: "(?:is)?(?:draw|drawn|tie|tied)",
    Role.date: "(?:game|match)?(?:date|datum|fecha)(?:time|played)?|played(?:on|at)|timestamp|day",
    Role.forfeit: "forfeit(?:ed)?|walkover",
    Role.note: "notes?|comments?",
    Role.name: f"{_WHO}|member|fullname",
    Role.rating: "(?:starting|current)?(?:rating|elo|elorating|grade)",
    Role.points: "(?:total)?(?:points|pts|punkte)",
}
_COMPILED = {role: re.compile(pattern) for role, pattern in _PATTERNS.items()}
_DOUBLES = re.compile(
    f"{_WHO}[34]|.*(?:partner|teammate).*|{_WHO}?(?:{_FIRST}|{_SECOND}|{_WINNER}|{_LOSER}){_WHO}?2"
)


def _squashed(heading: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", heading[:60]).casefold()))


def role_of(heading: str) -> Role | None:
    text = _squashed(heading)
    return next((role for role, pattern in _COMPILED.items() if pattern.fullmatch(text)), None)


def means_doubles(heading: str) -> bool:
    return bool(_DOUBLES.fullmatch(_squashed(heading)))


def letter(column: int) -> str:
    """A spreadsheet's name for a column counted from 0."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
