"""Players, and the shape of what the log holds about them."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple


@dataclass(eq=False, repr=False)
class Player:
    name: str
    rating: int
    joined: int
    person: object = None
    retired: str = ""  # "left", or "by a moderator"
    erased: bool = False

    def __repr__(self):
        return self.name


class Result(NamedTuple):
    outcome: float  # A's: 1, 0.5 or 0
    score: tuple = ()

    def swapped(self):
        return Result(1 - self.outcome, self.score[::-1])


class Side(NamedTuple):
    """A game as one of its players saw it."""

    player: Player
    opponent: Player
    outcome: float
    score: tuple = ()
    forfeit: bool = False


@dataclass(eq=False)
class Game:
    day: date
    a: Player
    b: Player
    result: Result
    forfeit: bool = False
    void: bool = False
    number: int = 0
    season: int = 0
    entered_at: datetime = None
    reporter: Player = None

    @property
    def players(self):
        return {self.a, self.b}

    def sides(self):
        return [
            Side(self.a, self.b, *self.result, self.forfeit),
            Side(self.b, self.a, *self.result.swapped(), self.forfeit),
        ]

    def result_for(self, player):
        return self.result if player is self.a else self.result.swapped()

    def is_like(self, other):
        """The same players, day and outcome, and no score that contradicts."""
        own, theirs = self.result, other.result_for(self.a)
        agree = own.score == theirs.score or not (own.score and theirs.score)
        same = (self.players, self.day, own.outcome) == (other.players, other.day, theirs.outcome)
        return same and agree

    def hand_over(self, gone, kept):
        self.a, self.b = (kept if side is gone else side for side in (self.a, self.b))
        self.reporter = kept if self.reporter is gone else self.reporter
        self.void |= self.a is self.b


@dataclass(eq=False)
class Adjustment:
    day: date
    player: Player
    points: float = 0
    rating: int = 0
    void: bool = False
    season: int = 0

    @property
    def players(self):
        return {self.player}

    def hand_over(self, gone, kept):
        self.player = kept if self.player is gone else self.player
