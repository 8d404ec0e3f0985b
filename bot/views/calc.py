"""The two calculators."""

from fractions import Fraction

from bot.views.odds import worth
from bot.views.reply import Reply
from bot.views.text import lines, signed
from core.elo import nearest
from core.linear import Performance
from core.replay import Stakes
from core.rules import Rules

HELD = "The expected score is held between 0 and the number of games."


def decimal(value: Fraction, sign: str = "") -> str:
    """To three places at most."""
    thousandths = nearest(value.numerator * 1000, value.denominator)
    whole, part = divmod(abs(thousandths), 1000)
    sign = "-" if thousandths < 0 else sign if thousandths else ""
    return sign + f"{whole}.{part:03}".rstrip("0").rstrip(".")


def game(stakes: Stakes, rules: Rules) -> Reply:
    return Reply(lines(worth("A", "B", stakes), f"-# K {rules.k}, divisor {rules.divisor}"))


def tournament(result: Performance, games: int, *, international: bool) -> Reply:
    rounding = "International: the rating is rounded up to a multiple of 5."
    return Reply(
        lines(
            f"Difference from the average: {decimal(result.difference, '+')}",
            f"Expected score: {decimal(result.expected)} of {games}",
            f"Score: {decimal(result.score)}",
            f"**New rating: {result.new_rating} ({signed(result.new_rating - result.rating)})**",
            HELD if result.held else "",
            f"-# {rounding}" if international else "",
        )
    )
