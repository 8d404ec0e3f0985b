"""Changes that reach every mention of a player: merging two, and erasing one."""

import re
from collections.abc import Callable
from functools import partial

from bot.store.leagues import League
from bot.store.query import column

# Every column that holds a player's id, except in `standing`.
_PLAYER_COLUMNS = {
    "entry": ["a", "b"],
    "change": ["a", "b"],
    "alias": ["player"],
    "merged": ["kept"],
    "entrant": ["player"],
    "pairing": ["a", "b"],
    "report": ["a", "b", "opponent"],
}
_ACCOUNT_COLUMNS = {"entry": "entered_by", "change": "by"}
_FREE_TEXT = {"entry": "note", "change": "reason", "report": "note"}


def absorb(league: League, gone: int, kept: int) -> None:
    """Make everything of one player's another's, and remove the first."""
    league.db.execute("DELETE FROM report WHERE ?1 IN (a, b) AND ?2 IN (a, b)", (gone, kept))
    for table, fields in _PLAYER_COLUMNS.items():
        for field in fields:
            league.db.execute(
                f"UPDATE OR REPLACE {table} SET {field} = ? WHERE {field} = ?", (kept, gone)
            )
    # Only who had retired is worth keeping from the standings, as a replay makes the rest afresh.
    for statement in (
        """UPDATE standing SET retired = false WHERE league = ?1 AND player = ?3 AND season IN
           (SELECT season FROM standing WHERE league = ?1 AND player = ?2 AND NOT retired)""",
        "UPDATE OR IGNORE standing SET player = ?3 WHERE league = ?1 AND player = ?2",
        "DELETE FROM standing WHERE league = ?1 AND player = ?2 AND player != ?3",
    ):
        league.db.execute(statement, (league.id, gone, kept))
    league.db.execute("DELETE FROM player WHERE id = ?", (gone,))
    league.db.execute("INSERT INTO merged VALUES (?, ?)", (gone, kept))


def leagues_of(league: League, account: int) -> list[int]:
    """Every league in the guild where the account has a player."""
    return column(league.db, "league", "player WHERE account = ?", account)


def erase_traces(league: League, player: int, placeholder: str) -> None:
    """Remove a player's old names, and any free text on their entries or that names them."""
    db = league.db
    names = [
        *column(db, "name", "player WHERE id = ?", player),
        *column(db, "name", "alias WHERE player = ?", player),
    ]
    db.execute("DELETE FROM report WHERE ? IN (a, b)", (player,))
    db.execute("DELETE FROM alias WHERE player = ?", (player,))
    numbers = "SELECT number FROM entry WHERE a = ?1 UNION SELECT number FROM entry WHERE b = ?1"
    db.execute("UPDATE entry SET note = NULL WHERE (a = ?1 OR b = ?1) AND note NOT NULL", (player,))
    db.execute(
        f"""UPDATE change SET reason = NULL,
                detail = json_remove(detail, '$.note', '$.name', '$.account')
            WHERE league = ?2 AND (?1 IN (a, b) OR number IN ({numbers}))""",
        (player, league.id),
    )
    # With no games, the "name" could be any word that a member wants out of other people's notes.
    if column(db, "1", "entry WHERE (a = ?1 OR b = ?1) AND b LIMIT 1", player):
        others = column(db, "name", "player WHERE league = ? AND id != ?", league.id, player)
        longer = [other for other in others if any(name in other for name in names)]
        either = "|".join(map(re.escape, sorted(names + longer, key=len, reverse=True)))
        named = re.compile(rf"(?<!\w)(?:{either})(?!\w)")
        rewrite = partial(named.sub, lambda found: found[0] if found[0] in longer else placeholder)
        _rewrite_free_text(league, rewrite, f"league = {league.id:d}")


def _rewrite_free_text(league: League, rewrite: Callable[[str], str], where: str) -> None:
    league.db.create_function("rewritten", 1, lambda text: text and rewrite(text))
    for table, field in _FREE_TEXT.items():
        league.db.execute(
            f"""UPDATE {table} SET {field} = rewritten({field})
                WHERE {where} AND {field} NOT NULL AND {field} != rewritten({field})"""
        )
    league.db.execute(
        f"""UPDATE change
            SET detail = json_set(detail, '$.note', rewritten(json_extract(detail, '$.note')))
            WHERE {where} AND json_type(detail, '$.note') = 'text'"""
    )


def last_account(league: League, player: int) -> int | None:
    """The account that a guest was unlinked from, unless it has another player now."""
    source = "change WHERE a = ? AND json_type(detail, '$.account[0]') = 'integer' ORDER BY id DESC"
    past = column(league.db, "json_extract(detail, '$.account[0]')", source, player)[:1]
    return next((account for account in past if not leagues_of(league, account)), None)


def erase_account(league: League, account: int) -> None:
    """From the whole file, as the account is the same in every league."""
    for table, field in _ACCOUNT_COLUMNS.items():
        league.db.execute(f"UPDATE {table} SET {field} = NULL WHERE {field} = ?", (account,))
    league.db.execute("DELETE FROM report WHERE entered_by = ?", (account,))
    league.db.execute(
        "UPDATE change SET detail = json_remove(detail, '$.account') WHERE instr(detail, ?)",
        (str(account),),
    )
    _rewrite_free_text(league, partial(re.sub, f"<@!?{account}>|{account}", "someone"), "true")
