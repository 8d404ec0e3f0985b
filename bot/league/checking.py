"""Proof that what a file stores is what its log gives."""

from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.league import ledger
from bot.store import backups, leagues, players, schema, standings
from bot.store.connection import Database, transact
from bot.store.faults import explained
from bot.store.leagues import Caller, League


def check_file(file: Path) -> list[str]:
    """What is wrong with a guild's file. It changes nothing, and the bot may be running."""
    with explained(file):
        schema.inspect(file)
        with closing(backups.open_existing(file)) as db:
            return transact(db, file, _check_leagues, writes=False)


def _check_leagues(db: Database) -> list[str]:
    problems = []
    for home in leagues.every(db):
        league = leagues.load(db, Caller(0), datetime.now(UTC), home.id)
        try:
            problems += [f"{home.name}: {problem}" for problem in _check_league(league)]
        except LookupError:
            problems.append(f"{home.name}: an entry names a player or result that does not exist")
    return problems


def _check_league(league: League) -> Iterator[str]:
    misrated: list[int] = []
    for season, totals in ledger.replayed(league, 1, lambda rated: misrated.append(len(rated))):
        stored = standings.everyone(league, season)
        for player, name in players.names(league, totals.keys() | stored.keys()).items():
            if (was := stored.get(player)) != (due := totals.get(player)):
                yield f"in season {season} {name} is stored as {was}, and a replay gives {due}"
    if sum(misrated):
        yield f"{sum(misrated)} entries store ratings that a replay does not give"
