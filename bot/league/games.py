"""Recording a game, and what one would be worth."""

from dataclasses import dataclass

from bot.league import finding, ledger, rights
from bot.store import log, standings
from bot.store.leagues import League
from bot.store.log import Entry
from core import elo
from core.replay import Stakes, stakes
from core.results import check_result


@dataclass(frozen=True)
class Game:
    entry: Entry
    name_a: str
    name_b: str
    permille: int  # A's expected score


@dataclass(frozen=True)
class Odds:
    name_a: str
    name_b: str
    stakes: Stakes


def record(league: League, player_a: str, player_b: str, result: str) -> Game:
    rights.need_moderator(league, "record a game")
    a, b = finding.find_opponents(league, player_a, player_b)
    entry = ledger.draft(league, a.id)._replace(b=b.id, **check_result(result)._asdict())
    entry = log.by_number(league, ledger.add(league, entry)[0].number) or entry
    permille = elo.expected_permille(entry.before_a - entry.before_b, league.rules.divisor)
    return Game(entry, a.name, b.name, permille)


def odds(league: League, player_a: str, player_b: str | None) -> Odds:
    """With one name, the caller against that player."""
    if player_b is None:
        b = finding.find(league, player_a)
        a, b = finding.check_opponents(finding.find_caller(league, ", or name two players"), b)
    else:
        a, b = finding.find_opponents(league, player_a, player_b)
    totals = standings.totals_of(league, a.id), standings.totals_of(league, b.id)
    return Odds(a.name, b.name, stakes(*totals, league.rules))
