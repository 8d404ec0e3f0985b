"""Each entrant's chance of winning a round robin, by playing out the games that are left."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from core import tiebreaks
from core.elo import DRAW, LOSS, WIN
from core.tournaments.table import Crosstable, Mark, Measures, Pairing

# Trials are fewer when many games are left, to keep the answer quick.
MOST_TRIALS, FEWEST_TRIALS, MOST_GAMES_PLAYED = 2000, 400, 500_000
MOST_TIES = 100  # that the tie-breaks are applied to; past that, they stand for the rest

_IS = {outcome: bytes(byte == outcome for byte in range(256)) for outcome in (WIN, DRAW)}
_FOR_B = bytes.maketrans(bytes([LOSS, WIN]), bytes([WIN, LOSS]))


class Prospect(NamedTuple):
    player: int
    points: int
    chance: float
    proven: bool | None  # True or False only when the points left settle it


def best_first(prospects: list[Prospect]) -> list[Prospect]:
    return sorted(prospects, key=lambda p: (p.proven is False, -p.chance))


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
    outcomes = [_played(odds(game.a, game.b), trials, random) for game in left]
    titles = _titles(crosstable, points, left, outcomes)
    proven = _proven(crosstable, points, left)
    prospects = [Prospect(p, points[p], titles[p] / trials, proven[p]) for p in points]
    return best_first(prospects), trials


def _played(odds: tuple[float, ...], trials: int, random: Random) -> bytes:
    """One game's outcome in each trial. Any outcome that is possible stays so."""
    loss, draw, win = (max(round(256 * share), share > 0) for share in odds)
    draw = min(draw, 254)
    loss = min(loss, 256 - draw - bool(win))
    table = bytes([LOSS] * loss + [DRAW] * draw + [WIN] * (256 - loss - draw))
    return random.randbytes(trials).translate(table)


def _totals(columns: list[bytes], worth: Sequence[int], start: int, trials: int) -> list[int]:
    """A player's final points in each trial, from each game's outcomes for them.

    A long integer adds all the trials at once, a byte for each. Nobody has 256 games left.
    """
    wins, draws = (
        sum(int.from_bytes(column.translate(mask)) for column in columns).to_bytes(trials)
        for mask in (_IS[WIN], _IS[DRAW])
    )
    loss, draw, win = worth
    least, for_a_win, for_a_draw = start + loss * len(columns), win - loss, draw - loss
    return [least + w * for_a_win + d * for_a_draw for w, d in zip(wins, draws, strict=True)]


def _titles(
    crosstable: Crosstable, points: dict[int, int], left: list[Pairing], outcomes: list[bytes]
) -> dict[int, float]:
    """How many trials each player tops. Those still level after the tie-breaks share one."""
    games: dict[int, list[tuple[int, int, bytes]]] = {player: [] for player in points}
    for game, column in zip(left, outcomes, strict=True):
        games[game.a].append((game.round, game.b, column))
        games[game.b].append((game.round, game.a, column.translate(_FOR_B)))
    worth, cards, trials = crosstable.rules.worth, crosstable.cards(), len(outcomes[0])
    totals = (_totals([own[2] for own in games[p]], worth, points[p], trials) for p in points)
    finals, players = list(zip(*totals, strict=True)), list(points)

    def leaders(trial: int) -> list[int]:
        final = dict(zip(players, finals[trial], strict=True))
        top = [player for player in players if final[player] == bests[trial]]
        ends = {
            p: cards[p] | {n: Mark(other, own[trial], True) for n, other, own in games[p]}
            for p in top
        }
        return tiebreaks.part(top, crosstable.rules.tiebreaks, Measures(crosstable, ends, final))[
            0
        ].players

    titles, bests, level = dict.fromkeys(points, 0.0), list(map(max, finals)), []
    for trial, (final, best) in enumerate(zip(finals, bests, strict=True)):
        if final.count(best) == 1:
            titles[players[final.index(best)]] += 1
        else:
            level.append(trial)
    for trial, weight in _standing_for(level, outcomes):
        for player in (top := leaders(trial)):
            titles[player] += weight / len(top)
    return titles


def _standing_for(trials: list[int], outcomes: list[bytes]) -> list[tuple[int, float]]:
    """A few of the trials, each with how many it stands for."""
    alike: dict[bytes, list[int]] = {}
    for trial in trials:
        alike.setdefault(bytes(column[trial] for column in outcomes), []).append(trial)
        if len(alike) > MOST_TIES:
            return [(own, len(trials) / MOST_TIES) for own in trials[:MOST_TIES]]
    return [(same[0], len(same)) for same in alike.values()]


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
