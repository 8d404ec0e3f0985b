"""Closing a season, opening the next, and looking back on them."""

from typing import NamedTuple

from bot.league import ledger, rights, standings
from bot.league.asking import ask_first
from bot.league.games import reports
from bot.league.honours import Honours, honours
from bot.league.paging import Page, paged
from bot.league.standings import Table
from bot.store import audit, log, players, seasons, tournaments
from bot.store import standings as stored_standings
from bot.store.leagues import League
from bot.store.log import Kind, Place
from bot.store.standings import Order, Standing
from core.rankings import Ranking
from core.refusal import Refusal
from core.seasons import Carry, Season

ROWS = 8


class Closed(NamedTuple):
    final: Table
    honours: Honours
    next: Season
    retired: list[str]  # played, and are not in the table
    reports: int  # still waiting
    running: list[str]  # tournaments, which go on into the next season


class Summary(NamedTuple):
    season: Season
    last_day: int | None  # None while it is open
    games: int
    champions: list[Standing]


def close(league: League, carry: Carry) -> Closed:
    rights.need_moderator(league, "close the season")
    closing = league.season
    if not stored_standings.games_in(league, closing):
        raise Refusal(
            "Season {} has no games yet, so there is nothing to close. `/record` one.", closing
        )
    today = ledger.draft(league, Kind.game, 0).day
    following = Season(closing + 1, league.rules, today, carry, league.settings.default_rating)
    seasons.save(league, following)
    _reopen_table(league)
    audit.note(league, "close", detail={"season": [closing, following.number]})
    final = standings.table(league, Order.points, Ranking.competition, closing)
    totals = stored_standings.everyone(league, closing)
    retired = players.names(
        league, (p for p in stored_standings.retired_in(league, closing) if totals[p].games)
    )
    unfinished = tournaments.unfinished(league)
    running = [t.name for t in tournaments.every(league) if t.id in unfinished]
    waiting = reports.waiting(league)[1].total
    closed = Closed(
        final, honours(league, closing), following, list(retired.values()), waiting, running
    )
    ask_first(league, closed)
    return closed


def undo_close(league: League, opened: int | None) -> int:
    """`opened` is the season that the close opened, if known. Returns the one before it."""
    rights.need_moderator(league, "reopen a season")
    if league.season == 1 or opened not in (None, league.season):
        raise Refusal("There is no such close to undo. `/season list` shows the seasons.")
    if any(log.steps(league, Place(league.season))):
        raise Refusal(
            "Season {} has results already. To undo the close, void them first.", league.season
        )
    audit.note(league, "reopen", detail={"season": [league.season, league.season - 1]})
    seasons.remove_last(league, seasons.every(league)[-2])
    _reopen_table(league)
    return league.season


def _reopen_table(league: League) -> None:
    ledger.derive(league, league.season)
    stored_standings.copy_retirements(league)


def summaries(league: League, number: int = 1) -> tuple[list[Summary], Page]:
    """Newest first."""
    every = seasons.every(league)
    shown, page = paged(every[::-1], number, ROWS)

    def summary(season: Season) -> Summary:
        games = stored_standings.games_in(league, season.number)
        if season.number == league.season:
            return Summary(season, None, games, [])
        last_day = every[season.number].first_day
        return Summary(season, last_day, games, standings.champions(league, season.number))

    return [summary(season) for season in shown], page
