"""A new rating after a round robin, by program 30 of the MK-52 calculator's BRP-4 module."""

from fractions import Fraction
from math import floor, trunc
from typing import NamedTuple


class Performance(NamedTuple):
    rating: int
    difference: Fraction
    expected: Fraction  # as shown: cut down to a half in an international event
    score: Fraction
    new_rating: int
    held: bool  # the formula expected less than nothing, or more than every game


def linear_rating(
    players: int, mean: Fraction, rating: int, games: int, score: Fraction, *, international: bool
) -> Performance:
    """`mean` is the whole field's, this player included."""
    difference = rating - mean
    formula = games * (Fraction(1, 2) + players * difference / (800 * (players - 1)))
    expected = min(max(formula, Fraction(0)), Fraction(games))
    held = expected != formula
    new_rating = rating + trunc(10 * (score - expected))
    if international:
        new_rating += -new_rating % 5
        expected = Fraction(floor(2 * expected), 2)
    return Performance(rating, difference, expected, score, new_rating, held)
