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


def chances(permille: int, c: float) -> tuple[float, float, float]:
    """Of a loss, a draw and a win, for a player with this expected score."""
    expected = permille / 1000
    draw = c * expected * (1 - expected)
    return 1 - expected - draw / 2, draw, expected - draw / 2


def percentages(loss: float, draw: float, win: float) -> list[int]:
    """Whole numbers that add up to 100, and are equal for equals. 0 is under one, not never."""
    lost = round(100 * loss)
    won = min(round(100 * win), 100 - lost) if draw else 100 - lost
    return [lost, 100 - lost - won, won]
