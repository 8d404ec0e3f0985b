"""What a game is worth."""

import json
import re
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import Any

from core.numbers import check_halves, check_whole, halves_text
from core.refusal import Refusal
from core.results import read_side
from core.tiebreaks import TieBreak
from core.words import _


class Preset(StrEnum):
    classic = "classic"
    historic = "historic"
    chessmail = "chessmail"


PRESETS = {Preset.classic: (32, 400), Preset.historic: (10, 400), Preset.chessmail: (10, 250)}
USUAL_NEWCOMER_GAMES = 10
MOST_PLACES = 64
_POINTS = {"win", "draw", "loss"}


@dataclass(frozen=True, slots=True)
class Rules:
    """A season's rules. Points are in halves."""

    k: int = 32
    divisor: int = 400
    win: int = 6
    draw: int = 2
    loss: int = 0
    newcomer_k: int = 64
    newcomer_games: int = 0  # how many of a player's first rated games use newcomer_k
    min_games: int = 0  # to be ranked
    tiebreaks: tuple[TieBreak, ...] = ()
    places: tuple[int, ...] = ()  # points by place, in a game of three or more sides

    def __post_init__(self) -> None:
        check_whole(self.k, 1, 100, "k")
        check_whole(self.divisor, 100, 1000, "divisor")
        check_whole(self.newcomer_k, 1, 100, "newcomer_k")
        check_whole(self.newcomer_games, 0, 1000, "newcomer_games")
        check_whole(self.min_games, 0, 1000, "min_games")
        if max(map(abs, self.worth)) > 200 or len(set(self.tiebreaks)) < len(self.tiebreaks):
            raise Refusal(
                _("A game can give up to 100 points, and a tie-break can be used once. Give less.")
            )
        ordered = sorted((200, *self.places[:MOST_PLACES], 0), reverse=True)
        if ordered[1:-1] != list(self.places) or ordered[0] > 200 or ordered[-1] < 0:
            raise Refusal(
                _("List up to {most} places, from 100 points down to 0, with the most first."),
                most=MOST_PLACES,
            )
        if not (self.win >= self.draw >= self.loss and self.win > self.loss):
            raise Refusal(
                _("A win must be worth more than a loss, with a draw between them. Give all three.")
            )

    @property
    def worth(self) -> tuple[int, int, int]:
        """The points for each outcome."""
        return self.loss, self.draw, self.win

    def changed(self, preset: Preset | None = None, **typed: Any) -> "Rules":  # noqa: ANN401
        """These rules with the values that were typed. None leaves one as it is.

        A K or divisor given beside a preset wins over the preset's.
        """
        values = {name: value for name, value in typed.items() if value is not None}
        for name in _POINTS & values.keys():
            values[name] = check_halves(values[name], -100, 100, name)
        if "places" in values:
            values["places"] = _read_places(values["places"])
        if "newcomer_k" in values and not self.newcomer_games:
            values.setdefault("newcomer_games", USUAL_NEWCOMER_GAMES)
        if preset:
            values = dict(zip(("k", "divisor"), PRESETS[preset], strict=True)) | values
        return replace(self, **values)

    def as_typed(self) -> dict[str, Any]:
        """The reverse of `changed`."""
        values = asdict(self)
        values["places"] = list(map(halves_text, self.places))
        return values | {name: json.loads(halves_text(values[name])) for name in _POINTS}


def _read_places(typed: str) -> tuple[int, ...]:
    if typed.strip().casefold() in ("none", "-"):
        return ()
    points = [read_side(part) for part in re.split(r"[\s,;/]+|(?<=\d)-", typed.strip(" ,;"))]
    if None in points:
        raise Refusal(_("Type the points for each place, such as 10, 6, 3, or else none."))
    return tuple(halves or 0 for halves in points)
