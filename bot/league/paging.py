"""Which part of a long list to show."""

from typing import NamedTuple, TypeVar

T = TypeVar("T")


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


def paged(items: list[T], number: int, size: int) -> tuple[list[T], Page]:
    """One page of a list that is in memory already."""
    page = Page.of(number, len(items), size)
    return items[page.skip : page.skip + size], page
