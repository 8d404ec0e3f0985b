"""How one season leads into the next."""

from dataclasses import dataclass
from enum import StrEnum

from core.elo import nearest
from core.numbers import DEFAULT_RATING
from core.replay import Totals
from core.rules import Rules


class Carry(StrEnum):
    keep = "keep"
    halfway = "halfway"
    reset = "reset"


@dataclass(frozen=True, slots=True)
class Season:
    number: int
    rules: Rules
    first_day: int = 0  # the first season takes every earlier day
    carry: Carry = Carry.keep
    toward: int = DEFAULT_RATING  # the default rating when the season opened
    ordered_by: str | None = None  # as it closed

    def opening(self, start_rating: int, last: Totals | None, *, joins: bool) -> Totals:
        """A player's totals as the season opens, from the season before if they were in it."""
        if last is None:
            return Totals(start_rating, listed=joins)
        rating = {
            Carry.keep: last.rating,
            Carry.halfway: self.toward + nearest(last.rating - self.toward, 2),
            Carry.reset: self.toward,
        }[self.carry]
        listed = joins or bool(last.games or last.points)
        return Totals(rating, rated=last.rated, listed=listed)
