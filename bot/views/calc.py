"""The two calculators."""

from fractions import Fraction

from bot.views.odds import worth
from bot.views.reply import Reply
from bot.views.text import lines, signed
from core.elo import nearest
from core.replay import Stakes
from core.rules import Rules
from core.tournaments.linear import Performance
from core.words import _


def held() -> str:
    return _("The expected score is held between 0 and the number of games.")


def decimal(value: Fraction, sign: str = "", places: int = 3) -> str:
    units = nearest(value.numerator * 10**places, value.denominator)
    whole, part = divmod(abs(units), 10**places)
    sign = "-" if units < 0 else sign if units else ""
    return sign + f"{whole}.{part:0{places}}".rstrip("0").rstrip(".")


def game(stakes: Stakes, rules: Rules) -> Reply:
    used = _("-# K {k}, divisor {divisor}").format(k=rules.k, divisor=rules.divisor)
    return Reply(lines(worth("A", "B", stakes), used))


def tournament(result: Performance, games: int, *, international: bool) -> Reply:
    text = _(
        "Difference from the average: {difference}\nExpected score: {expected} of {games}\n"
        "Score: {score}\n**New rating: {rating} ({change})**"
    ).format(
        difference=decimal(result.difference, "+"),
        expected=decimal(result.expected),
        games=games,
        score=decimal(result.score),
        rating=result.new_rating,
        change=signed(result.new_rating - result.rating),
    )
    rounding = _("-# International: the rating is rounded up to a multiple of 5.")
    return Reply(lines(text, held() if result.held else "", rounding if international else ""))
