"""What the log holds: games of every shape, and adjustments."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from core import sides
from core.replay import Rated
from core.results import Result
from core.sides import Seat

Lineup = Sequence[Sequence[int]]  # each side's players
_player = attrgetter("player")


class Position(NamedTuple):
    """A position in a league's playing order."""

    season: int
    day: int = 0
    sequence: int = 0


class Kind(StrEnum):
    game = "game"
    adjustment = "adjustment"
    carried = "carried"  # points brought in on joining


class Entry(NamedTuple):
    """A row of the `entry` table, which schema.sql describes."""

    season: int
    day: int
    sequence: int
    number: int
    kind: str
    a: int  # 0 in a game that has seats
    b: int | None = None
    outcome: int = 0
    score_a: int | None = None
    score_b: int | None = None
    detail: str | None = None
    forfeit: int = 0
    points: int = 0
    void: int = 0
    note: str | None = None
    entered_by: int | None = None
    entered_at: int = 0
    before_a: int = 0
    before_b: int = 0
    change_a: int = 0
    change_b: int = 0
    seats: tuple[Seat, ...] = ()

    def logged(self, numbers: tuple[int, int], rated: Rated) -> "Entry":
        """A draft with its sequence and number, and its ratings. Imports need this to be quick."""
        sequence, number = numbers
        before_a, before_b, change_a, change_b, _number = rated
        if self.seats:
            rated_seats = zip(self.seats, before_a, change_a, strict=True)
            seats = tuple(Seat(*seat[:3], before, change) for seat, before, change in rated_seats)
            return self._replace(sequence=sequence, number=number, seats=seats)
        return of_fields((
            self.season, self.day, sequence, number, self.kind, self.a, self.b, self.outcome,
            self.score_a, self.score_b, self.detail, self.forfeit, self.points, self.void,
            self.note, self.entered_by, self.entered_at, before_a, before_b, change_a, change_b, (),
        ))  # fmt: skip

    @property
    def is_game(self) -> bool:
        return self.kind == Kind.game

    @property
    def players(self) -> tuple[int, ...]:
        if self.seats:
            return tuple(map(_player, self.seats))
        return (self.a,) if self.b is None else (self.a, self.b)

    @property
    def teams(self) -> list[list[Seat]]:
        if not self.seats:
            return []
        return [list(team) for _side, team in groupby(self.seats, attrgetter("side"))]

    @property
    def lineup(self) -> list[tuple[int, ...]]:
        if self.seats:
            lineup: list[tuple[int, ...]] = [()] * (self.seats[-1].side + 1)
            for seat in self.seats:
                lineup[seat.side] += (seat.player,)
            return lineup
        return [(player,) for player in self.players]

    @property
    def is_race(self) -> bool:
        """Whether it has three or more sides, and so places and no result."""
        return bool(self.seats and self.seats[0].place)

    @property
    def places(self) -> list[int]:
        """Each side's."""
        if self.is_race:
            return [team[0].place for team in self.teams]
        return sides.places_of(self.result.outcomes)

    def between(self, lineup: Lineup, places: Sequence[int] = ()) -> "Entry":
        """With other sides. Three or more need `places`, and two keep the result."""
        if sum(map(len, lineup)) == len(lineup) == 2:
            return self._replace(a=lineup[0][0], b=lineup[1][0], seats=())
        race = len(lineup) > 2
        seats = tuple(
            Seat(player, side, places[side] if race else 0)
            for side, team in enumerate(lineup)
            for player in team
        )
        bare = self._replace(**Result(0)._asdict()) if race else self
        return bare._replace(
            a=0, b=None, before_a=0, before_b=0, change_a=0, change_b=0, seats=seats
        )

    def opponents_of(self, player: int) -> list[int]:
        return [other for team in self.lineup if player not in team for other in team]

    def result_as(self, other: "Entry") -> Result:
        """From the side that is A in another game between the same two."""
        same = self.is_race or other.players[0] in self.lineup[0]
        return self.result if same else self.result.swapped()

    @property
    def position(self) -> Position:
        return Position(self.season, self.day, self.sequence)

    @property
    def result(self) -> Result:
        return Result(self.outcome, self.score_a, self.score_b, self.detail)


# From a tuple of all its fields, in half the time that a call of `Entry` takes.
of_fields: Callable[[Iterable[object]], Entry] = partial(tuple.__new__, Entry)
