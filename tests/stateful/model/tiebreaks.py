"""Who is ahead of whom, in a league or a tournament."""

from dataclasses import dataclass, field

OUTCOMES = {1: "win", 0.5: "draw", 0: "loss"}
TIEBREAKS = ["head-to-head", "wins", "score difference", "scored"]
TIEBREAKS += ["Sonneborn-Berger", "Neustadtl", "Buchholz", "rating"]


@dataclass
class Tally:
    points: dict
    ratings: dict
    played: dict  # each player's sides
    worth: object  # the points that a side earns
    moves: dict = field(default_factory=dict)  # by game and player: the change, and to what

    def value(self, by, player, level=()):
        sides, points = self.played[player], self.points
        match by:
            case "head-to-head":
                return sum(self.worth(s) for s in sides if s.opponent in level)
            case "wins":
                return sum(s.outcome == 1 for s in sides)
            case "score difference":
                return sum(s.score[0] - s.score[1] for s in sides if s.score)
            case "scored":
                return sum(s.score[0] for s in sides if s.score)
            case "Sonneborn-Berger":
                return sum(points[s.opponent] * self.worth(s) for s in sides)
            case "Neustadtl":
                return sum(points[s.opponent] * s.outcome for s in sides)
            case "Buchholz":
                return sum(points[s.opponent] for s in sides)
            case "rating":
                return self.ratings[player]

    def ahead(self, players, tiebreaks):
        """How many of them are ahead of each."""
        keys = {player: self._key(player, players, tiebreaks) for player in players}
        return {p: sum(other > key for other in keys.values()) for p, key in keys.items()}

    def _key(self, player, players, tiebreaks):
        key = [self.points[player]]
        level = [p for p in players if self.points[p] == key[0]]
        for by in tiebreaks:
            while True:
                key.append(self.value(by, player, level))
                before, level = level, [p for p in level if self.value(by, p, level) == key[-1]]
                if by != "head-to-head" or level == before:
                    break
        return key
