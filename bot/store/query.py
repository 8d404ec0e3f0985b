"""Fetching rows cheaply.

Python's sqlite3 lets go of the interpreter lock for every column of every row, and under load
each time costs a thread switch. So rows are fetched as one JSON value.
"""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from bot.store.file.database import Database

# Follows IN, with a list made by `listed` as its parameter.
LISTED = "(SELECT value FROM json_each(?))"


_decode = json.JSONDecoder().raw_decode


def listed(values: Iterable[object]) -> str:
    return json.dumps(list(values))


@lru_cache(maxsize=512)
def _as_one_value(what: str, source: str) -> str:
    return f"SELECT group_concat(item) FROM (SELECT json_quote({what}) AS item FROM {source})"


def column(db: Database, what: str, source: str, *parameters: object) -> list[Any]:
    """`SELECT what FROM source`, as a list of values."""
    (joined,) = db.execute(_as_one_value(what, source), parameters).fetchone()
    values: list[Any] = _decode(f"[{joined or ''}]")[0]
    return values


def select(db: Database, what: str, source: str, *parameters: object) -> list[list[Any]]:
    """`SELECT what FROM source`, as a list of rows."""
    return column(db, f"json_array({what})", source, *parameters)
