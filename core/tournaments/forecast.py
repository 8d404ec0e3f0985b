"""Each entrant's chance of winning a round robin, by playing out the games that are left."""

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from core import tiebreaks
from core.elo import DRAW, LOSS, WIN
from core.tournaments.table import Card, Crosstable, Mark, Measures, Pairing

# Trials are fewer when many games are left, to keep the answer quick.
MOST_TRIALS, FEWEST_TRIALS, MOST_GAMES_PLAYED = 5000, 400, 500_000


class Prospect(NamedTuple):
    player: int
    points: int
    chance: float
    proven: bool | None  # True or False only when the points left settle it


def forecast(
    crosstable: Crosstable, odds: Callable[[int, int], tuple[float, ...]], seed: int
) -> tuple[list[Prospect], int]:
    """Best chance first, and the number of trials. `odds` gives A's loss, draw and win."""
    left = [pairing for pairing in crosstable.pairings if pairing.is_open]
    table = crosstable.table()
    points = {placed.player: placed.points for placed in table}
    if not left:
        top = sum(placed.rank == 1 for placed in table)
        return [Prospect(p.player, p.points, (p.rank == 1) / top, p.rank == 1) for p in table], 0

    trials = max(FEWEST_TRIALS, min(MOST_TRIALS, MOST_GAMES_PLAYED // len(left)))
    random = Random(seed)
    outcomes = [random.choices((LOSS, DRAW, WIN), odds(game.a, game.b), k=trials) for game in left]
    titles = _titles(crosstable, points, left, outcomes)
    proven = _proven(crosstable, points, left)
    prospects = [Prospect(p, points[p], titles[p] / trials, proven[p]) for p in points]
    return sorted(prospects, key=lambda p: (p.proven is False, -p.chance)), trials


def _titles(
    crosstable: Crosstable, points: dict[int, int], left: list[Pairing], outcomes: list[list[int]]
) -> dict[int, float]:
    """How many trials each player tops. Those still level after the tie-breaks share one."""
    worth, cards = crosstable.rules.worth, crosstable.cards()
    gains = {player: [[total] * len(outcomes[0])] for player, total in points.items()}
    games: dict[int, list[tuple[Pairing, list[int]]]] = {player: [] for player in points}
    for game, column in zip(left, outcomes, strict=True):
        for side, values in (game.a, worth), (game.b, worth[::-1]):
            gains[side].append(list(map(values.__getitem__, column)))
            games[side].append((game, column))

    def card(player: int, trial: int) -> Card:
        return cards[player] | {
            game.round: Mark(game.b, column[trial], True)
            if game.a == player
            else Mark(game.a, WIN - column[trial], True)
            for game, column in games[player]
        }

    titles = dict.fromkeys(points, 0.0)
    finals = (map(sum, zip(*columns, strict=True)) for columns in gains.values())
    for trial, totals in enumerate(zip(*finals, strict=True)):
        best = max(totals)
        top = [player for player, total in zip(points, totals, strict=True) if total == best]
        if len(top) > 1:
            final = dict(zip(points, totals, strict=True))
            measure = Measures(crosstable, {player: card(player, trial) for player in top}, final)
            top = tiebreaks.part(top, crosstable.rules.tiebreaks, measure)[0].players
        for player in top:
            titles[player] += 1 / len(top)
    return titles


def _proven(
    crosstable: Crosstable, points: dict[int, int], left: list[Pairing]
) -> dict[int, bool | None]:
    to_play = Counter(side for game in left for side in (game.a, game.b))
    least = points  # since any game can be lost by forfeit, which scores nothing
    most = {p: total + to_play[p] * crosstable.rules.win for p, total in points.items()}
    proven: dict[int, bool | None] = {}
    for player in points:
        others = points.keys() - {player}
        certain = least[player] > max(most[other] for other in others)
        out = most[player] < max(least[other] for other in others)
        proven[player] = certain if certain or out else None
    return proven
