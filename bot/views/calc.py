"""The two calculators."""

from fractions import Fraction

from bot.views.odds import worth
from bot.views.reply import Reply
from bot.views.text import lines, signed
from core.elo import nearest
from core.replay import Stakes
from core.rules import Rules
from core.tournaments.linear import Performance

HELD = "The expected score is held between 0 and the number of games."


def decimal(value: Fraction, sign: str = "", places: int = 3) -> str:
    units = nearest(value.numerator * 10**places, value.denominator)
    whole, part = divmod(abs(units), 10**places)
    sign = "-" if units < 0 else sign if units else ""
    return sign + f"{whole}.{part:0{places}}".rstrip("0").rstrip(".")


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
