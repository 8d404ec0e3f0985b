"""A naive league that recomputes everything from nothing. It shares no code with the bot."""

from dataclasses import dataclass
from datetime import date

from scipy.stats import rankdata

from tests import reference


@dataclass(eq=False)
class Player:
    name: str
    rating: int
    person: object = None
    retired: bool = False
    erased: bool = False


@dataclass(eq=False)
class Entry:
    day: date
    a: Player
    b: Player = None
    score: float = 0  # A's: 1, 0.5 or 0
    forfeit: bool = False
    points: float = 0
    rating: int = 0
    void: bool = False
    message: object = None  # an adjustment's reply, which has its button


class Model:
    def __init__(self):
        self.players, self.entries = [], []

    @property
    def games(self):
        return [entry for entry in self.entries if entry.b]

    def totals(self):
        points = dict.fromkeys(self.players, 0)
        ratings = {player: player.rating for player in self.players}
        for e in sorted(self.entries, key=lambda entry: entry.day):
            if e.void:
                continue
            if not e.b:
                points[e.a] += e.points
                ratings[e.a] += e.rating
                continue
            before = dict(ratings)
            for own, other, score in (e.a, e.b, e.score), (e.b, e.a, 1 - e.score):
                points[own] += {1: 3, 0.5: 1, 0: 0}[score]
                if not e.forfeit:
                    ratings[own] += reference.change(before[own] - before[other], score)
        return points, ratings

    def table(self):
        """The rows of `/standings`, as text."""
        points, ratings = self.totals()
        listed = [player for player in self.players if not player.retired]
        behind = [-points[player] for player in listed]
        ranks = [rankdata(behind, way) for way in ("min", "max", "dense", "ordinal", "average")]
        rows = [
            [p.name, points[p], ratings[p], *own] for p, *own in zip(listed, *ranks, strict=True)
        ]
        rows.sort(key=lambda row: row[6])
        return [" ".join([name, *(f"{n:g}" for n in numbers)]) for name, *numbers in rows]
