"""What a game would be worth."""

from dataclasses import dataclass

from bot.league import finding
from bot.store import standings
from bot.store.leagues import League
from core.replay import Stakes, stakes


@dataclass(frozen=True)
class Odds:
    name_a: str
    name_b: str
    stakes: Stakes


def odds(league: League, player_a: str, player_b: str | None) -> Odds:
    """With one name, the caller against that player."""
    if player_b is None:
        b = finding.find(league, player_a)
        a, b = finding.check_opponents(finding.find_caller(league, ", or name two players"), b)
    else:
        a, b = finding.find_opponents(league, player_a, player_b)
    totals = standings.totals_of(league, a.id), standings.totals_of(league, b.id)
    return Odds(a.name, b.name, stakes(*totals, league.rules))
