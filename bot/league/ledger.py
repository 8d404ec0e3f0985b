"""Writing to the log, and bringing everything derived from it up to date."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from datetime import date
from typing import NamedTuple

from bot.store import log, players, standings
from bot.store.leagues import League
from bot.store.log import Entry, Place
from core.refusal import Refusal
from core.replay import Totals, replay, rewind

MOST_GAMES = 2_000_000
BEGINNING = Place(1)


class Move(NamedTuple):
    """What a change to the log did to one player in the open season."""

    player: int
    before: Totals
    after: Totals


class _StoredTotals(dict[int, Totals]):
    """The open season's totals, fetched only for the players that a replay meets."""

    def __init__(self, league: League) -> None:
        self.league = league
        self.stored: dict[int, Totals] = {}

    def __missing__(self, player: int) -> Totals:
        self.stored[player] = standings.totals_of(self.league, player)
        self[player] = copy(self.stored[player])
        return self[player]


def opening(league: League) -> dict[int, Totals]:
    """Everyone's totals before the first entry."""
    return {player.id: Totals(player.start_rating) for player in players.everyone(league)}


@contextmanager
def rewriting(league: League, since: Place) -> Iterator[list[Move]]:
    """Change the log from a place on, inside the block. On leaving it, the list is filled in.

    The totals at that place are reached from whichever end of the season is the cheaper.
    """
    moves: list[Move] = []
    far = league.entries // 3 + 1
    later = log.count_since(league, since, far) if since.day else far
    if later < far:
        totals = _StoredTotals(league)
        for batch in log.steps(league, since) if later else ():
            rewind(totals, batch, league.rules)
        yield moves
        moves += _derive(league, since, totals, totals.stored)
    else:
        stored = standings.everyone(league, league.season)
        yield moves
        moves += _derive(league, Place(league.season), opening(league), stored)


def replay_all(league: League, since: Place = BEGINNING) -> list[Move]:
    """After a change to what a season starts from or plays by."""
    with rewriting(league, since) as moves:
        pass
    return moves


def _derive(
    league: League, since: Place, totals: dict[int, Totals], stored: dict[int, Totals]
) -> list[Move]:
    for batch in log.steps(league, since):
        log.save_ratings(league, replay(totals, batch, league.rules))
    changed = {player: own for player, own in totals.items() if own != stored.get(player)}
    standings.save(league, since.season, changed)
    return [
        Move(player, stored[player], own) for player, own in changed.items() if player in stored
    ]


def draft(league: League, a: int, day: date | None = None) -> Entry:
    """An entry by the caller, with no number yet."""
    ordinal = (day or league.today).toordinal()
    by = league.caller.account
    return Entry(league.season, ordinal, 0, 0, a, entered_by=by, entered_at=league.moment)


def add(league: League, *drafts: Entry) -> tuple[list[Entry], list[Move]]:
    """Put drafted entries in the log, in the order given. Returns them with their numbers."""
    new_games = sum(bool(entry.b) for entry in drafts)
    games, adjustments = log.reserve(league, new_games, len(drafts) - new_games)
    if games + new_games > MOST_GAMES:
        raise Refusal(f"A league holds at most {MOST_GAMES:,} games.")
    entries = []
    for season, day, _, _, a, b, *rest in drafts:
        games, adjustments = games + bool(b), adjustments + (not b)
        number = games if b else -adjustments
        entries.append(Entry._make((season, day, games + adjustments, number, a, b, *rest)))
    with rewriting(league, min(entries).place) as moves:
        log.insert(league, entries)
    return entries, moves
