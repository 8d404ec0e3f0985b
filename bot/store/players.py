"""The people in a league."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import Any, NamedTuple

from bot.store.context import Context
from bot.store.query import LISTED, column, listed, select
from core.names import name_key
from core.words import _, language


class Retired(IntEnum):
    no = 0
    by_choice = 1
    by_moderator = 2  # and only a moderator can bring them back


class Player(NamedTuple):
    id: int
    name: str
    account: int | None
    start_rating: int
    retired: int = Retired.no
    erased: bool = False
    joined: int = 1  # a season


_COLUMNS = ", ".join(Player._fields)


def _where(ctx: Context, condition: str, *parameters: object) -> list[Player]:
    source = f"player WHERE league = ? AND {condition}"
    found = map(Player._make, select(ctx.db, _COLUMNS, source, ctx.league, *parameters))
    return [p._replace(name=shown_name(ctx, p.name, p.erased)) if p.erased else p for p in found]


def placeholder(number: str, code: str) -> str:
    """In the league's language, as a name is the same for every reader."""
    return language(code).run(lambda: _("Erased {number}")).format(number=number)


def shown_name(ctx: Context, stored: str, erased: bool) -> str:
    return placeholder(stored, ctx.settings.language) if erased else stored


def _one(ctx: Context, field: str, value: object) -> Player | None:
    found = _where(ctx, f"{field} = ?", value)
    return found[0] if found else None


def by_id(ctx: Context, player: int) -> Player | None:
    return _one(ctx, "id", player)


def by_name(ctx: Context, name: str) -> Player | None:
    key = name_key(name)
    if (player := _one(ctx, "key", key)) or key.isalpha():
        return player
    erased = _where(ctx, "key < '!' AND erased")  # their keys begin with a space
    return next((player for player in erased if name_key(player.name) == key), None)


def by_keys(ctx: Context, keys: Iterable[str]) -> dict[str, Player]:
    return {name_key(p.name): p for p in _where(ctx, f"key IN {LISTED}", listed(keys))}


def by_ids(ctx: Context, ids: Iterable[int]) -> list[Player]:
    return [player for identity in ids for player in _where(ctx, "id = ?", identity)]


def by_account(ctx: Context, account: int) -> Player | None:
    return _one(ctx, "account", account)


def has_account(ctx: Context, account: int) -> bool:
    """In any of the guild's leagues."""
    source = "player WHERE league IN (SELECT id FROM league) AND account = ? LIMIT 1"
    return bool(column(ctx.db, "1", source, account))


def everyone(ctx: Context) -> list[Player]:
    return _where(ctx, "true ORDER BY id")


def count(ctx: Context) -> int:
    return int(column(ctx.db, "count(*)", "player WHERE league = ?", ctx.league)[0])


_SUGGESTED = "(? OR NOT retired) AND key >= '!'"  # the erased have no name to type


def keys(ctx: Context, *, retired: bool) -> list[str]:
    """Every name as compared, in no set order, with or without the retired."""
    query = f"SELECT group_concat(key, char(10)) FROM player WHERE league = ? AND {_SUGGESTED}"
    (joined,) = ctx.db.execute(query, (ctx.league, retired)).fetchone()
    return joined.split("\n") if joined else []


def names_starting(ctx: Context, key: str, most: int, *, retired: bool) -> list[str]:
    source = (
        f"player WHERE league = ? AND key BETWEEN ? AND ? AND {_SUGGESTED} ORDER BY key LIMIT ?"
    )
    return column(ctx.db, "name", source, ctx.league, key, key + "\U0010ffff", retired, most)


def names_of_keys(ctx: Context, wanted: Iterable[str]) -> list[str]:
    source = "json_each(?) AS wanted CROSS JOIN player ON league = ? AND player.key = wanted.value"
    return column(ctx.db, "name", source, listed(wanted), ctx.league)


def names(ctx: Context, ids: Iterable[int | None]) -> dict[int, str]:
    rows = select(ctx.db, "id, name, erased", f"player WHERE id IN {LISTED}", listed(ids))
    return {player: shown_name(ctx, name, erased) for player, name, erased in rows}


def account_names(ctx: Context, accounts: Iterable[int]) -> dict[int, str]:
    """Each account's name in this league, or else in another of the guild's."""
    source = f"""player WHERE league IN (SELECT id FROM league) AND account IN {LISTED}
                 ORDER BY league = ?, league DESC"""
    return dict(select(ctx.db, "account, name", source, listed(accounts), ctx.league))


def add(
    ctx: Context, name: str, account: int | None, rating: int, since: int, was: int | None = None
) -> Player:
    """`was` is the id of one who is being put back."""
    added = ctx.db.execute(
        "INSERT INTO player (id, league, name, key, account, start_rating, joined, since)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (was, ctx.league, name, name_key(name), account, rating, ctx.season, since),
    )
    return Player(added.lastrowid or 0, name, account, rating, joined=ctx.season)


def save(ctx: Context, player: Player) -> None:
    ctx.db.execute(
        """UPDATE player SET (name, account, start_rating, retired, erased, joined, key)
           = (?, ?, ?, ?, ?, ?, ?) WHERE id = ?""",
        (*player[1:], name_key(player.name), player.id),
    )
    ctx.db.execute(
        "UPDATE standing SET retired = ? WHERE league = ? AND season = ? AND player = ?",
        (bool(player.retired), ctx.league, ctx.season, player.id),
    )


def erase(ctx: Context, player: int, placeholder: int) -> None:
    ctx.db.execute(
        """UPDATE player SET (name, key, account, retired, erased) = (?, ' ' || id, NULL, ?, true)
           WHERE id = ?""",
        (str(placeholder), Retired.by_moderator, player),
    )
    query = "UPDATE standing SET retired = true WHERE league = ? AND season = ? AND player = ?"
    ctx.db.execute(query, (ctx.league, ctx.season, player))


def placeholders(ctx: Context) -> dict[int, int]:
    source = "player WHERE league = ? AND erased"
    return dict(select(ctx.db, "id, CAST(name AS INTEGER)", source, ctx.league))


def note_comeback(ctx: Context, player: int, season: int) -> None:
    ctx.db.execute("INSERT OR IGNORE INTO comeback VALUES (?, ?)", (player, season))


def set_since(ctx: Context, days: Mapping[int, int]) -> None:
    ctx.db.executemany("UPDATE player SET since = ?2 WHERE id = ?1", days.items())


def since(ctx: Context) -> dict[int, int]:
    return dict(select(ctx.db, "id, since", "player WHERE league = ?", ctx.league))


def came_back_in(ctx: Context, season: int) -> set[int]:
    source = "comeback CROSS JOIN player ON id = player WHERE season = ? AND league = ?"
    return set(column(ctx.db, "player", source, season, ctx.league))


def wrongly_keyed(ctx: Context) -> list[str]:
    rows = select(ctx.db, "name, key", "player WHERE league = ? AND NOT erased", ctx.league)
    return [name for name, key in rows if key != name_key(name)]


def add_alias(ctx: Context, player: int, name: str, *, in_a_file: bool = False) -> None:
    query = (
        "INSERT INTO alias VALUES (?, ?, ?3) ON CONFLICT DO UPDATE SET in_a_file = in_a_file OR ?3"
    )
    ctx.db.execute(query, (player, name, in_a_file))


def remove_alias(ctx: Context, player: int, name: str) -> None:
    ctx.db.execute("DELETE FROM alias WHERE player = ? AND name = ?", (player, name))


def aliases(ctx: Context) -> list[list[Any]]:
    """Each as the player, the name, and whether a file has used it."""
    source = "alias JOIN player ON id = player WHERE league = ?"
    return select(ctx.db, "player, alias.name, in_a_file", source, ctx.league)
