"""The people in a league."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from bot.store.leagues import League
from bot.store.query import LISTED, column, listed, select
from core.names import name_key


class Player(NamedTuple):
    id: int
    name: str
    account: int | None
    start_rating: int
    retired: bool = False
    erased: bool = False
    joined: int = 1  # a season


def _where(league: League, condition: str, *parameters: object) -> list[Player]:
    source = f"player WHERE league = ? AND {condition}"
    rows = select(league.db, ", ".join(Player._fields), source, league.id, *parameters)
    return [Player(*row) for row in rows]


def _one(league: League, field: str, value: object) -> Player | None:
    return next(iter(_where(league, f"{field} = ?", value)), None)


def by_id(league: League, player: int) -> Player | None:
    return _one(league, "id", player)


def by_name(league: League, name: str) -> Player | None:
    return _one(league, "key", name_key(name))


def by_account(league: League, account: int) -> Player | None:
    return _one(league, "account", account)


def has_account(league: League, account: int) -> bool:
    """In any of the guild's leagues."""
    source = "player WHERE league IN (SELECT id FROM league) AND account = ? LIMIT 1"
    return bool(column(league.db, "1", source, account))


def everyone(league: League) -> list[Player]:
    return _where(league, "true ORDER BY id")


def count(league: League) -> int:
    return int(column(league.db, "count(*)", "player WHERE league = ?", league.id)[0])


def keys(league: League, *, retired: bool) -> list[str]:
    """Every name as compared, in no set order, with or without the retired."""
    query = "SELECT group_concat(key, char(10)) FROM player WHERE league = ? AND retired <= ?"
    (joined,) = league.db.execute(query, (league.id, retired)).fetchone()
    return joined.split("\n") if joined else []


def names_starting(league: League, key: str, most: int, *, retired: bool) -> list[str]:
    source = "player WHERE league = ? AND key BETWEEN ? AND ? AND retired <= ? ORDER BY key LIMIT ?"
    return column(league.db, "name", source, league.id, key, key + "\U0010ffff", retired, most)


def names_of_keys(league: League, wanted: Iterable[str]) -> list[str]:
    source = "json_each(?) AS wanted CROSS JOIN player ON league = ? AND player.key = wanted.value"
    return column(league.db, "name", source, listed(wanted), league.id)


def names(league: League, ids: Iterable[int | None]) -> dict[int, str]:
    return dict(select(league.db, "id, name", f"player WHERE id IN {LISTED}", listed(ids)))


def account_names(league: League, accounts: Iterable[int]) -> dict[int, str]:
    """Each account's name in this league, or else in another of the guild's."""
    source = f"""player WHERE league IN (SELECT id FROM league) AND account IN {LISTED}
                 ORDER BY league = ?, league DESC"""
    return dict(select(league.db, "account, name", source, listed(accounts), league.id))


def add(league: League, name: str, account: int | None, rating: int) -> Player:
    added = league.db.execute(
        "INSERT INTO player (league, name, key, account, start_rating, joined)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (league.id, name, name_key(name), account, rating, league.season),
    )
    return Player(added.lastrowid or 0, name, account, rating, joined=league.season)


def save(league: League, player: Player) -> None:
    league.db.execute(
        """UPDATE player SET (name, account, start_rating, retired, erased, joined, key)
           = (?, ?, ?, ?, ?, ?, ?) WHERE id = ?""",
        (*player[1:], name_key(player.name), player.id),
    )
    league.db.execute(
        "UPDATE standing SET retired = ? WHERE league = ? AND season = ? AND player = ?",
        (player.retired, league.id, league.season, player.id),
    )


def erase(league: League, player: int, placeholder: str) -> None:
    [old] = _where(league, "id = ?", player)
    save(league, old._replace(name=placeholder, account=None, retired=True, erased=True))


def wrongly_keyed(league: League) -> list[str]:
    rows = select(league.db, "name, key", "player WHERE league = ?", league.id)
    return [name for name, key in rows if key != name_key(name)]


def add_alias(league: League, player: int, name: str, *, in_a_file: bool = False) -> None:
    query = (
        "INSERT INTO alias VALUES (?, ?, ?3) ON CONFLICT DO UPDATE SET in_a_file = in_a_file OR ?3"
    )
    league.db.execute(query, (player, name, in_a_file))


def aliases(league: League) -> list[list[Any]]:
    """Each as the player, the name, and whether a file has used it."""
    source = "alias JOIN player ON id = player WHERE league = ?"
    return select(league.db, "player, alias.name, in_a_file", source, league.id)
