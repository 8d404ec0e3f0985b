"""What a game is worth."""

from dataclasses import dataclass, replace
from enum import StrEnum

from core.numbers import check_whole


class Preset(StrEnum):
    classic = "classic"
    historic = "historic"
    chessmail = "chessmail"


PRESETS = {Preset.classic: (32, 400), Preset.historic: (10, 400), Preset.chessmail: (10, 250)}


@dataclass(frozen=True, slots=True)
class Rules:
    """A season's rules. Points are in halves."""

    k: int = 32
    divisor: int = 400
    win: int = 6
    draw: int = 2
    loss: int = 0

    def __post_init__(self) -> None:
        check_whole(self.k, 1, 100, "K")
        check_whole(self.divisor, 100, 1000, "the divisor")

    def with_elo(self, preset: Preset | None, k: int | None, divisor: int | None) -> "Rules":
        """These rules under a preset. A K or divisor given as well wins over the preset's."""
        usual_k, usual_divisor = PRESETS[preset] if preset else (self.k, self.divisor)
        return replace(
            self,
            k=usual_k if k is None else k,
            divisor=usual_divisor if divisor is None else divisor,
        )
