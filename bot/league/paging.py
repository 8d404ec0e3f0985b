"""Which part of a long list to show."""

from typing import NamedTuple


class Page(NamedTuple):
    number: int
    last: int
    skip: int
    total: int

    @classmethod
    def of(cls, number: int, total: int, size: int) -> "Page":
        """The nearest page that exists: the list may have shrunk since the button was made."""
        last = max(1, -(-total // size))
        number = min(max(number, 1), last)
        return cls(number, last, (number - 1) * size, total)
