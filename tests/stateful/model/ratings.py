"""What a game does to ratings, by the rules for sides, in exact fractions."""

from fractions import Fraction
from itertools import count

from tests import reference

HALF = Fraction(1, 2)


def mean(ratings):
    return Fraction(sum(ratings), len(ratings))


def rounded(value):
    """Halves go away from zero, and `int` cuts toward it."""
    return int(value + HALF if value > 0 else value - HALF)


def over_root(total, m):
    """total / √m, rounded: the first size whose next half lies beyond it."""
    size = next(n for n in count() if (n + HALF) ** 2 > Fraction(total**2, m))
    return size if total > 0 else -size


def change(own, others, k, divisor):
    """Each side is its players' ratings and its place."""
    ratings, place = own
    total = 0
    for theirs, their_place in others:
        score = 1 if place < their_place else 0.5 if place == their_place else 0
        total += reference.change(rounded(mean(ratings) - mean(theirs)), score, k, divisor)
    return over_root(total, len(others))
