"""Elo in whole numbers. Scores are in halves: 2 for a win, 1 for a draw, 0 for a loss."""

from functools import lru_cache

WIN, DRAW, LOSS = 2, 1, 0

EVEN = 3
EVENNESS = 10_000  # the unit of E × (1 − E), which says how likely a draw is

_DIGITS = 12
_ONE: int = 10**_DIGITS


@lru_cache(maxsize=4096)
def _root(remainder: int, divisor: int) -> int:
    """The whole part of 10^(remainder/divisor) × 10^12."""
    guess: float = _ONE * 10 ** (remainder / divisor)  # out by less than 0.01
    if abs(guess - (whole := round(guess))) > 0.03:
        return int(guess)
    # Too near to tell which side of it the answer is, so whole numbers decide.
    return whole if whole**divisor <= 10 ** (_DIGITS * divisor + remainder) else whole - 1


def expected(lead: int, divisor: int) -> tuple[int, int]:
    """The expected score of a player rated `lead` above the opponent, as a share of a whole."""
    tens, remainder = divmod(abs(lead), divisor)
    odds = _root(remainder, divisor) * 10**tens
    return odds if lead >= 0 else _ONE, odds + _ONE


def nearest(numerator: int, denominator: int) -> int:
    """The quotient as a whole number, halves away from zero."""
    size = (2 * abs(numerator) + denominator) // (2 * denominator)
    return size if numerator >= 0 else -size


@lru_cache(maxsize=4096)
def expected_permille(lead: int, divisor: int) -> int:
    """The expected score in tenths of a percent."""
    share, whole = expected(lead, divisor)
    return nearest(1000 * share, whole)


class Changes(dict[int, tuple[int, ...]]):
    """`changes[lead][score]` is how far a rating moves, and `changes[lead][EVEN]` is the game's
    evenness. Each lead is worked out once."""

    def __init__(self, k: int, divisor: int) -> None:
        self.k = k
        self.divisor = divisor

    def __missing__(self, lead: int) -> tuple[int, ...]:
        share, whole = expected(lead, self.divisor)
        moves = [nearest(self.k * (score * whole - 2 * share), 2 * whole) for score in range(3)]
        self[lead] = (*moves, nearest(EVENNESS * share * (whole - share), whole * whole))
        return self[lead]


@lru_cache(maxsize=32)
def changes(k: int, divisor: int) -> Changes:
    return Changes(k, divisor)
