"""Games of any number of sides, each of any size. One against one is the simplest case."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import isqrt
from typing import NamedTuple

from core import elo
from core.elo import DRAW, LOSS, WIN
from core.rules import Rules

MOST_SEATS = 64
Ratings = Sequence[int]  # of one side's players


class Seat(NamedTuple):
    """One player's part in a game that is not one against one."""

    player: int
    side: int  # from 0, in the order given
    place: int = 0  # with three or more sides; two have a result instead
    before: int = 0
    change: int = 0


def mean(side: Ratings) -> int:
    return elo.nearest(sum(side), len(side))


def lead(side: Ratings, other: Ratings) -> int:
    """The difference of the exact means, rounded."""
    return elo.nearest(sum(side) * len(other) - sum(other) * len(side), len(side) * len(other))


def change(sides: Sequence[Ratings], places: Sequence[int], own: int, moves: elo.Changes) -> int:
    """The sum of one side's changes against each other side, over the root of their number."""
    side, place, total = sides[own], places[own], 0
    for index, (other, theirs) in enumerate(zip(sides, places, strict=True)):
        if index != own:
            total += moves[lead(side, other)][DRAW + (place < theirs) - (place > theirs)]
    size = (isqrt(4 * total * total // (len(sides) - 1)) + 1) // 2
    return size if total >= 0 else -size


def places_of(outcomes: tuple[int, int]) -> list[int]:
    """For two sides. Those that both lose are both second."""
    return [2 if outcome == LOSS else 1 for outcome in outcomes]


def outcomes_of(places: Sequence[int]) -> list[int]:
    first = WIN if places.count(1) == 1 else DRAW
    return [first if place == 1 else LOSS for place in places]


def points_of(places: Sequence[int], rules: Rules) -> list[int]:
    if rules.places and len(places) > 2:
        return [rules.places[place - 1] if place <= len(rules.places) else 0 for place in places]
    return [rules.worth[outcome] for outcome in outcomes_of(places)]


def halves(count: int) -> Iterator[tuple[list[int], list[int]]]:
    """Each way to split some players, by index, into two teams as near in size as can be."""
    for team in combinations(range(count), (count + 1) // 2):
        if team[0] == 0 or count % 2:
            yield list(team), [index for index in range(count) if index not in team]
