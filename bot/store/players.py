"""The people in a league."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from bot.store.leagues import League
from core.names import name_key


class Player(NamedTuple):
    id: int
    name: str
    account: int | None
    start_rating: int


_SELECT = "SELECT id, name, account, start_rating FROM player"


def _one(league: League, column: str, value: object) -> Player | None:
    query = f"{_SELECT} WHERE league = ? AND {column} = ?"
    row = league.db.execute(query, (league.id, value)).fetchone()
    return Player(*row) if row else None


def by_id(league: League, player: int) -> Player | None:
    return _one(league, "id", player)


def by_name(league: League, name: str) -> Player | None:
    return _one(league, "key", name_key(name))


def by_account(league: League, account: int) -> Player | None:
    return _one(league, "account", account)


def count(league: League) -> int:
    query = "SELECT count(*) FROM player WHERE league = ?"
    return int(league.db.execute(query, (league.id,)).fetchone()[0])


def keys(league: League) -> list[str]:
    """Every name as compared, in alphabetical order."""
    # One row is several times quicker to fetch than thousands.
    (joined,) = league.db.execute(
        """SELECT group_concat(key, char(10))
           FROM (SELECT key FROM player WHERE league = ? ORDER BY key)""",
        (league.id,),
    ).fetchone()
    return joined.split("\n") if joined else []


def names_of_keys(league: League, wanted: Iterable[str]) -> list[str]:
    rows = league.db.execute(
        """SELECT name FROM json_each(?) AS wanted
           CROSS JOIN player ON league = ? AND player.key = wanted.value""",
        (json.dumps(list(wanted)), league.id),
    )
    return [name for (name,) in rows]


def add(league: League, name: str, account: int | None, rating: int) -> Player:
    added = league.db.execute(
        "INSERT INTO player (league, name, key, account, start_rating) VALUES (?, ?, ?, ?, ?)",
        (league.id, name, name_key(name), account, rating),
    )
    return Player(added.lastrowid or 0, name, account, rating)


def save(league: League, player: Player) -> None:
    league.db.execute(
        "UPDATE player SET name = ?, key = ?, account = ?, start_rating = ? WHERE id = ?",
        (player.name, name_key(player.name), player.account, player.start_rating, player.id),
    )
