"""The chances of a win, a draw and a loss. They are estimates for display, so floats will do."""

from core import elo

# Before it has games, a league is taken to draw one even game in eight, on the word of ten games.
_GUESS, _GUESS_WEIGHT = 0.5, 10 / 4
_NEVER_DRAWS = 30 / 4  # thirty even games


def drawishness(draws: int, evenness: int) -> float:
    """c in P(draw) = c × E × (1 − E): the value that would have predicted the league's draws.

    `evenness` is the sum of E × (1 − E) over its games, in `elo.EVENNESS` units.
    """
    spread = evenness / elo.EVENNESS
    if not draws and spread >= _NEVER_DRAWS:
        return 0
    return min(2, (draws + _GUESS * _GUESS_WEIGHT) / (spread + _GUESS_WEIGHT))


def chances(lead: int, divisor: int, c: float) -> tuple[float, float, float]:
    """Of a loss, a draw and a win."""
    expected = elo.expected_permille(lead, divisor) / 1000
    draw = c * expected * (1 - expected)
    return 1 - expected - draw / 2, draw, expected - draw / 2


def percentages(shares: tuple[float, ...]) -> list[int]:
    """Whole numbers that add up to 100."""
    whole = [int(100 * share) for share in shares]
    most_cut = sorted(range(len(shares)), key=lambda n: whole[n] - 100 * shares[n])
    for n in most_cut[: 100 - sum(whole)]:
        whole[n] += 1
    return whole
