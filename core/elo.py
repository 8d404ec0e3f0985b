"""Elo in whole numbers. Scores are in halves: 2 for a win, 1 for a draw, 0 for a loss."""

from decimal import Context
from fractions import Fraction
from functools import lru_cache

WIN, DRAW, LOSS = 2, 1, 0

EVEN = 3
EVENNESS = 10_000  # the unit of E × (1 − E), which says how likely a draw is

_DIGITS = 12
_ONE: int = 10**_DIGITS


@lru_cache(maxsize=4096)
def _root(remainder: int, divisor: int) -> int:
    """The whole part of 10^(remainder/divisor) × 10^12."""
    decimals = Context(prec=_DIGITS + 4)
    root = int(decimals.power(10, decimals.divide(_DIGITS * divisor + remainder, divisor)))
    # The guess is only a start. These two loops prove the answer in whole numbers.
    power = 10 ** (_DIGITS * divisor + remainder)
    while root**divisor > power:
        root -= 1
    while (root + 1) ** divisor <= power:
        root += 1
    return root


def expected(lead: int, divisor: int) -> Fraction:
    """The expected score, from 0 to 1, of a player rated `lead` above the opponent."""
    tens, remainder = divmod(abs(lead), divisor)
    odds = _root(remainder, divisor) * 10**tens
    return Fraction(odds if lead >= 0 else _ONE, odds + _ONE)


def nearest(numerator: int, denominator: int) -> int:
    """The quotient as a whole number, halves away from zero."""
    size = (2 * abs(numerator) + denominator) // (2 * denominator)
    return size if numerator >= 0 else -size


@lru_cache(maxsize=4096)
def expected_permille(lead: int, divisor: int) -> int:
    """The expected score in tenths of a percent."""
    share, whole = expected(lead, divisor).as_integer_ratio()
    return nearest(1000 * share, whole)


class Changes(dict[int, tuple[int, ...]]):
    """`changes[lead][score]` is how far a rating moves, and `changes[lead][EVEN]` is the game's
    evenness. Each lead is worked out once."""

    def __init__(self, k: int, divisor: int) -> None:
        self.k = k
        self.divisor = divisor

    def __missing__(self, lead: int) -> tuple[int, ...]:
        share, whole = expected(lead, self.divisor).as_integer_ratio()
        moves = [nearest(self.k * (score * whole - 2 * share), 2 * whole) for score in range(3)]
        self[lead] = (*moves, nearest(EVENNESS * share * (whole - share), whole * whole))
        return self[lead]


@lru_cache(maxsize=32)
def changes(k: int, divisor: int) -> Changes:
    return Changes(k, divisor)
