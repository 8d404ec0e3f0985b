"""Every text that somebody typed, in all of a guild's leagues, except players' own names."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.store.file.database import Database


class Source(NamedTuple):
    """Where one kind of text is kept."""

    kind: str  # "note", "reason", "tournament" or "league"
    table: str
    column: str
    subject: str  # SQL for what the text belongs to, which is the same in every backup
    path: str = ""  # within a JSON column
    only: str = "true"

    @property
    def value(self) -> str:
        return f"json_extract({self.column}, '{self.path}')" if self.path else self.column

    @property
    def key(self) -> str:
        return "league, number" if self.table == "entry" else "id, id"


class Text(NamedTuple):
    source: Source
    subject: str
    key: tuple[int, int]
    value: str


_ENTRY, _CHANGE = "printf('entry %d %d', league, number)", "'change ' || id"
SOURCES = [
    Source("note", "entry", "note", _ENTRY),
    Source("note", "change", "detail", _ENTRY, "$.note"),
    Source("note", "report", "note", "'report ' || id"),
    Source("reason", "change", "reason", _CHANGE),
    Source("tournament", "tournament", "name", "'tournament ' || id"),
    Source("tournament", "change", "detail", _CHANGE, "$.tournament[1]"),
    Source("league", "league", "settings", "'league ' || id", "$.name"),
    Source("league", "change", "detail", _CHANGE, "$.league[0]"),
    Source("league", "change", "detail", _CHANGE, "$.name[0]", "action = 'settings'"),
    Source("league", "change", "detail", _CHANGE, "$.name[1]", "action = 'settings'"),
]


def every(db: Database) -> Iterator[Text]:
    for source in SOURCES:
        yield from of(db, source)


def of(db: Database, source: Source) -> Iterator[Text]:
    query = f"""SELECT {source.subject}, {source.key}, {source.value} FROM {source.table}
                WHERE {source.only} AND typeof({source.value}) = 'text'"""
    for subject, first, second, value in db.execute(query):
        yield Text(source, subject, (first, second), value)


def rewrite(db: Database, text: Text, value: str) -> None:
    source = text.source
    new = f"json_set({source.column}, '{source.path}', ?)" if source.path else "?"
    query = f"UPDATE {source.table} SET {source.column} = {new} WHERE ({source.key}) = (?, ?)"
    db.execute(query, (value, *text.key))
