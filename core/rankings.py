"""The five usual ways to number players who are level."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple


class Ranking(StrEnum):
    competition = "competition"
    modified = "modified"
    dense = "dense"
    ordinal = "ordinal"
    fractional = "fractional"


class Ranks(NamedTuple):
    competition: int
    modified: int
    dense: int
    ordinal: int
    fractional_halves: int

    @property
    def shared(self) -> bool:
        return self.competition != self.modified


def ranks(group_sizes: Iterable[int], skip: int = 0) -> Iterator[Ranks]:
    """The ranks of each place in a sorted table, less the first `skip` places."""
    ahead = 0
    for dense, size in enumerate(group_sizes, 1):
        first, last = ahead + 1, ahead + size
        if last > skip:
            for place in range(max(ahead, skip) + 1, last + 1):
                yield Ranks(first, last, dense, place, first + last)
        ahead = last
