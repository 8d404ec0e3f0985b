"""Players, and the shape of what the log holds about them."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple


@dataclass(eq=False, repr=False)
class Player:
    name: str
    rating: int
    joined: int
    since: date  # when they joined or last came back
    person: object = None
    retired: str = ""  # "left", or "by a moderator"
    erased: bool = False

    def __repr__(self):
        return self.name


class Result(NamedTuple):
    outcome: float  # A's: 1, 0.5 or 0, or None if both were absent
    score: tuple = ()
    sets: tuple = ()

    def swapped(self):
        if self.outcome is None:
            return self
        return Result(1 - self.outcome, self.score[::-1], tuple(s[::-1] for s in self.sets))


BOTH_ABSENT = Result(None)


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
        pairs = (self.a, self.b), (self.b, self.a)
        if self.result == BOTH_ABSENT:
            return [Side(own, other, 0, forfeit=True) for own, other in pairs]
        return [Side(own, other, *self.result_for(own)[:2], self.forfeit) for own, other in pairs]

    def result_for(self, player):
        return self.result if player is self.a else self.result.swapped()

    def is_like(self, other):
        """The same players, day and outcome, and no score that contradicts."""
        own, theirs = self.result, other.result_for(self.a)
        details = zip(own[1:], theirs[1:], strict=True)
        agree = all(mine == other or not (mine and other) for mine, other in details)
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
