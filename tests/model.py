"""A naive league that recomputes everything from nothing. It shares no code with the bot."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from scipy.stats import rankdata

from tests import reference

OUTCOMES = {1: "win", 0.5: "draw", 0: "loss"}
RULES = {"k": 32, "divisor": 400, "win": 3, "draw": 1, "loss": 0, "min_games": 0, "tiebreaks": []}
RULES |= {"newcomer_k": 64, "newcomer_games": 0}


@dataclass(eq=False)
class Player:
    name: str
    rating: int
    person: object = None
    retired: bool = False
    erased: bool = False
    joined: int = 0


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
    season: int = 0
    message: object = None  # an adjustment's reply, which has its button


@dataclass
class Season:
    first_day: date = date.min
    carry: str = "keep"
    rules: dict = field(default_factory=lambda: dict(RULES))
    retired: set = field(default_factory=set)  # as it closed


class Model:
    def __init__(self):
        self.players, self.entries, self.seasons = [], [], [Season()]

    @property
    def games(self):
        return [entry for entry in self.entries if entry.b]

    def season_of(self, day):
        return max(n for n, season in enumerate(self.seasons) if season.first_day <= day)

    def counting(self, number):
        entries = [entry for entry in self.entries if entry.season == number and not entry.void]
        return sorted(entries, key=lambda entry: entry.day)

    def play(self, last):
        """Points, ratings, each player's (opponent, score) list, and who was active before."""
        ratings, rated, points, played = {}, Counter(), Counter(), defaultdict(list)
        for number, season in enumerate(self.seasons[: last + 1]):
            rules, active = season.rules, {p for p in self.players if points[p] or played[p]}
            share = {"keep": 1, "halfway": Decimal("0.5"), "reset": 0}[season.carry]
            ratings = {
                p: 1500 + reference.rounded(Decimal(r - 1500) * share) for p, r in ratings.items()
            }
            entered = {side for e in self.counting(number) for side in (e.a, e.b)}
            for player in self.players:
                if player.joined <= number or player in entered:
                    ratings.setdefault(player, player.rating)
            points, played = Counter(), defaultdict(list)
            for e in self.counting(number):
                if not e.b:
                    points[e.a] += e.points
                    ratings[e.a] += e.rating
                    continue
                before = dict(ratings)
                for own, other, score in (e.a, e.b, e.score), (e.b, e.a, 1 - e.score):
                    points[own] += rules[OUTCOMES[score]]
                    played[own].append((other, score))
                    if not e.forfeit:
                        k = rules["newcomer_k" if rated[own] < rules["newcomer_games"] else "k"]
                        lead = before[own] - before[other]
                        ratings[own] += reference.change(lead, score, k, rules["divisor"])
                        rated[own] += 1
        return points, ratings, played, active

    def table(self, number):
        """The rows of `/standings` for a season, as text."""
        season, is_open = self.seasons[number], number == len(self.seasons) - 1
        points, ratings, played, active = self.play(number)
        listed = [
            p
            for p in self.players
            if not (p.retired if is_open else p in season.retired)
            and (points[p] or played[p] or (is_open and (p.joined == number or p in active)))
        ]
        ranked = [p for p in listed if len(played[p]) >= season.rules["min_games"]]

        def value(by, player, level):
            games = played[player]
            return {
                "head-to-head": sum(season.rules[OUTCOMES[s]] for o, s in games if o in level),
                "wins": sum(score == 1 for _, score in games),
                "Buchholz": sum(points[other] for other, _ in games),
                "Neustadtl": sum(points[other] * score for other, score in games),
                "Sonneborn-Berger": sum(points[o] * season.rules[OUTCOMES[s]] for o, s in games),
                "rating": ratings[player],
            }[by]

        def key(player):
            level, order = [p for p in ranked if points[p] == points[player]], [points[player]]
            for by in season.rules["tiebreaks"]:
                while True:
                    order.append(value(by, player, level))
                    before, level = level, [p for p in level if value(by, p, level) == order[-1]]
                    if by != "head-to-head" or level == before:
                        break
            return order

        behind = [sum(key(other) > key(player) for other in ranked) for player in ranked]
        ways = ("min", "max", "dense", "ordinal", "average")
        rows = sorted(
            zip(ranked, *(rankdata(behind, way) for way in ways), strict=True),
            key=lambda row: row[4],
        )
        rest = sorted((p for p in listed if p not in ranked), key=lambda p: -points[p])
        return [
            " ".join(
                [p.name, f"{points[p]:g}", str(ratings[p]), *([f"{n:g}" for n in ranks] or "-----")]
            )
            for p, *ranks in [*rows, *zip(rest)]
        ]
