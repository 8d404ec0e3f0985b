"""Values put by for a while, which may be too many for memory."""

import pickle
import weakref
from collections.abc import Iterator
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import Generic, TypeVar

T = TypeVar("T")

IN_MEMORY = 1_000_000  # bytes


class Scratch(Generic[T]):
    """Its file has no name, and goes when it does. Add everything before reading any."""

    def __init__(self, folder: Path) -> None:
        self._file = SpooledTemporaryFile(IN_MEMORY, dir=str(folder))  # noqa: SIM115
        self._count = 0
        weakref.finalize(self, self._file.close)

    def add(self, value: T) -> None:
        pickle.dump(value, self._file)
        self._count += 1

    def __iter__(self) -> Iterator[T]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._count))
