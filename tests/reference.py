"""Elo by the textbook formula in 60-digit decimals. It shares no code with `core`."""

from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import cache


@cache
def expected(lead, divisor=400):
    with localcontext(prec=60):
        return 1 / (1 + Decimal(10) ** (Decimal(-lead) / divisor))


def rounded(value):
    # An exact half such as 33 × 9/22 comes out a hair short in any finite number of digits.
    with localcontext(prec=60):
        return int(value.quantize(Decimal("1e-50")).to_integral_value(ROUND_HALF_UP))


@cache
def change(lead, score, k=32, divisor=400):
    """`score` is 1, 0.5 or 0."""
    with localcontext(prec=60):
        return rounded(k * (Decimal(score) - expected(lead, divisor)))
