"""What a game would be worth."""

from typing import NamedTuple

from bot.league import finding
from bot.store import careers, standings
from bot.store.leagues import League
from bot.store.standings import Listing, Order
from core import chances
from core.elo import WIN
from core.replay import Stakes, Totals, stakes


class Place(NamedTuple):
    rank: int
    shared: bool


class Odds(NamedTuple):
    """Lists of three are indexed by A's outcome, and pairs are A's and B's."""

    name_a: str
    name_b: str
    stakes: Stakes
    percentages: list[int]
    lately: careers.Lately
    places: list[tuple[Place | None, Place | None]]
    tiebreaks: bool  # would part those who share a place


def odds(league: League, player_a: str, player_b: str | None) -> Odds:
    """With one name, the caller against that player."""
    if player_b is None:
        b = finding.find(league, player_a)
        a, b = finding.check_opponents(finding.find_caller(league, ", or name two players"), b)
    else:
        a, b = finding.find_opponents(league, player_a, player_b)
    first, second = standings.totals_of(league, a.id), standings.totals_of(league, b.id)
    worth = stakes(first, second, league.rules)
    c = chances.drawishness(league.draws, league.evenness)
    shares = chances.chances(worth.permille, c)
    ranked = [
        not p.retired and t.games + 1 >= league.rules.min_games
        for p, t in ((a, first), (b, second))
    ]
    return Odds(
        a.name,
        b.name,
        worth,
        chances.percentages(*shares),
        careers.lately(league, a.id, b.id),
        _places(league, (a.id, b.id), _after(league, first, second, worth), ranked),
        bool(league.rules.tiebreaks) and league.settings.by == Order.points,
    )


def _after(league: League, a: Totals, b: Totals, worth: Stakes) -> list[tuple[int, int]]:
    """For each outcome, both players' values of what the table is ordered by."""
    if league.settings.by == Order.rating:
        return [(a.rating + worth.changes[n][0], b.rating + worth.changes[n][1]) for n in range(3)]
    points = league.rules.worth
    return [(a.points + points[n], b.points + points[WIN - n]) for n in range(3)]


def _places(
    league: League, pair: tuple[int, int], after: list[tuple[int, int]], ranked: list[bool]
) -> list[tuple[Place | None, Place | None]]:
    table = Listing(
        league, league.season, Order(league.settings.by), league.rules.min_games, ranked=True
    )
    tallies = table.tallies(
        pair, [(min(values), max(values)) for values in zip(*after, strict=True)]
    )

    def place(side: int, values: tuple[int, int]) -> Place | None:
        if not ranked[side]:
            return None
        own, rival, counts = values[side], values[1 - side], ranked[1 - side]
        ahead = sum(size for value, size in tallies.items() if value > own)
        return Place(
            1 + ahead + (counts and rival > own), own in tallies or (counts and rival == own)
        )

    return [(place(0, values), place(1, values)) for values in after]
