"""A long list kept on disk, of which a page at a time is in memory."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Generic, TypeVar

T = TypeVar("T")

PAGE = 500


def batches(items: Iterable[T], size: int = PAGE) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


class Spool(Generic[T]):
    def __init__(self, path: Path, items: Iterable[T]) -> None:
        self.path, self._count = path, 0
        self._starts: list[int] = []
        with path.open("wb") as file:
            for page in batches(items):
                self._starts.append(file.tell())
                self._count += len(page)
                pickle.dump(page, file)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[T]:
        return chain.from_iterable(map(self._page, self._starts))

    def __reversed__(self) -> Iterator[T]:
        return chain.from_iterable(reversed(self._page(start)) for start in self._starts[::-1])

    def picker(self) -> Callable[[Iterable[int]], list[T]]:
        """Looks up by index. It is quick for one that is near the one before."""
        page = lru_cache(maxsize=3)(lambda number: self._page(self._starts[number]))
        return lambda indexes: [page(index // PAGE)[index % PAGE] for index in indexes]

    def _page(self, start: int) -> list[T]:
        with self.path.open("rb") as file:
            file.seek(start)
            page: list[T] = pickle.load(file)
        return page
