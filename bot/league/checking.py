"""Proof that what a file stores is what its log gives."""

from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.league import ledger
from bot.store import backups, leagues, log, players, schema, standings
from bot.store.connection import Database, transact
from bot.store.faults import explained
from bot.store.leagues import Caller, League
from bot.store.log import Place
from core.replay import replay


def check_file(file: Path) -> list[str]:
    """What is wrong with a guild's file. It changes nothing, and the bot may be running."""
    with explained(file):
        schema.inspect(file)
        with closing(backups.open_existing(file)) as db:
            return transact(db, file, _check_leagues, writes=False)


def _check_leagues(db: Database) -> list[str]:
    return check_league(leagues.load(db, Caller(0), datetime.now(UTC)))


def check_league(league: League) -> list[str]:
    totals = ledger.opening(league)
    batches = log.steps(league, Place(league.season))
    try:
        misrated = sum(len(replay(totals, batch, league.rules)) for batch in batches)
    except LookupError:
        return ["an entry names a player or a result that does not exist"]
    problems = [f"{misrated} entries store ratings that a replay does not give"] if misrated else []
    stored = standings.everyone(league, league.season)
    names = players.names(league, totals.keys() | stored.keys())
    return problems + [
        f"{name} is stored as {stored.get(player)}, and a replay gives {totals.get(player)}"
        for player, name in names.items()
        if stored.get(player) != totals.get(player)
    ]
