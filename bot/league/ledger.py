"""Writing to the log, and bringing everything derived from it up to date."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from datetime import date
from functools import partial

from bot.league import entries, standings
from bot.league.entries import Move, Reopened
from bot.store import log, players, seasons
from bot.store import standings as stored_standings
from bot.store.leagues import League
from bot.store.log import Entry, Kind, Place
from core.refusal import Refusal
from core.replay import Rated, Totals, replay, rewind
from core.seasons import Season

MOST_GAMES = 2_000_000
BEGINNING = Place(1)

Everyone = dict[int, Totals]


def draft(league: League, kind: Kind, a: int, day: date | None = None) -> Entry:
    """An entry by the caller, with no number yet. With no day, it is today's."""
    season, ordinal = league.season, (day or league.today).toordinal()
    if ordinal < league.first_day:
        if day and day < league.today:
            season = max(s.number for s in seasons.every(league) if s.first_day <= ordinal)
        else:  # the time zone has moved west since the season opened
            ordinal = league.first_day
    by = league.caller.account
    return Entry(season, ordinal, 0, 0, kind, a, entered_by=by, entered_at=league.moment)


def add(league: League, *drafts: Entry, rehearsal: bool = False) -> tuple[list[Entry], list[Move]]:
    """Put drafted entries in the log, in the order given. Returns them with their numbers.

    A `rehearsal`, which the caller will roll back, may store only the totals.
    """
    places = _numbered(league, drafts)
    first = Place(*min(places)[:3])
    in_order = first.season == league.season and places == sorted(places)
    if not in_order or log.count_since(league, first, 1):
        added = [Entry._make(place + e[4:]) for place, e in zip(places, drafts, strict=True)]
        with rewriting(league, first) as moves:
            log.insert(league, added)
        return added, moves

    # They all come last, as most do, so they can be rated first and written once.
    totals = _StoredTotals(league)
    rated = replay(totals, map(log.unrated_step, drafts), league.rules)
    moves = _save(league, league.season, totals, totals.stored)
    if rehearsal and not league.rules.tiebreaks:
        return [], moves
    each = zip(places, drafts, rated, strict=True)
    added = [Entry._make(place + entry[4:-4] + ratings[:4]) for place, entry, ratings in each]
    log.insert(league, added)
    return added, moves


def _numbered(league: League, drafts: Sequence[Entry]) -> list[tuple[int, int, int, int]]:
    """Each draft's season, day, sequence and number: the first four fields of its entry."""
    new_games = sum(entry.is_game for entry in drafts)
    games, adjustments = log.reserve(league, new_games, len(drafts) - new_games)
    if league.entries > MOST_GAMES and _games_after(league, drafts) > MOST_GAMES:
        raise Refusal(
            f"A league holds at most {MOST_GAMES:,} games. `/league create` starts another."
        )
    places = []
    for entry in drafts:
        games, adjustments = (games + 1, adjustments) if entry.is_game else (games, adjustments + 1)
        number = games if entry.is_game else -adjustments
        places.append((entry.season, entry.day, games + adjustments, number))
    return places


def _games_after(league: League, drafts: Sequence[Entry]) -> int:
    return log.count_games(league) - sum(not entry.is_game for entry in drafts)


@contextmanager
def rewriting(league: League, since: Place) -> Iterator[list[Move]]:
    """Change the log from a place on, inside the block. On leaving it, the list is filled in.

    The totals at that place are reached from whichever end of the season is the cheaper.
    """
    moves: list[Move] = []
    far = league.entries // 3 + 1
    near_the_end = since.day and since.season == league.season
    later = log.count_since(league, since, far) if near_the_end else far
    if later < far:
        totals = _StoredTotals(league)
        for batch in log.steps(league, since) if later else ():
            rewind(totals, batch, league.rules)
        yield moves
        for batch in log.steps(league, since):
            log.save_ratings(league, replay(totals, batch, league.rules))
        moves += _save(league, league.season, totals, totals.stored)
    else:
        closed = {n: _champions(league, n) for n in range(since.season, league.season)}
        yield moves
        by_season = derive(league, since.season)
        moves += by_season[since.season if since.day else league.season]
        if closed:
            titles = [(n, was, _champions(league, n)) for n, was in closed.items()]
            league.reopened = Reopened(titles, entries.moved(league, by_season[league.season]))


def replay_all(league: League, since: Place = BEGINNING) -> list[Move]:
    """After a change to what a season starts from or plays by."""
    with rewriting(league, since) as moves:
        pass
    return moves


def derive(league: League, first: int) -> dict[int, list[Move]]:
    """Replay whole seasons from `first` on, and store what differs."""
    moves = {}
    for season, totals in replayed(league, first, partial(log.save_ratings, league)):
        stored = stored_standings.everyone(league, season)
        stored_standings.remove(league, season, stored.keys() - totals.keys())
        moves[season] = _save(league, season, totals, stored)
    stored_standings.sum_afresh(league)
    return moves


def replayed(
    league: League, first: int, differing: Callable[[list[Rated]], object]
) -> Iterator[tuple[int, Everyone]]:
    """Each season's final totals. `differing` is told of entries whose stored ratings are wrong."""
    last = stored_standings.everyone(league, first - 1)
    for season in seasons.every(league)[first - 1 :]:
        totals, outsiders = opening(league, season, last)
        for batch in log.steps(league, Place(season.number)):
            differing(replay(totals, batch, season.rules))
        # Someone who joined later belongs to this season only if a game was dated back into it.
        last = {player: own for player, own in totals.items() if own != outsiders.get(player)}
        yield season.number, last


def opening(league: League, season: Season, last: Everyone) -> tuple[Everyone, Everyone]:
    """Everyone's totals as a season opens, and a copy for those not yet in the league."""
    totals, outsiders = {}, {}
    for player in players.everyone(league):
        totals[player.id] = season.opening(player.start_rating, player.joined, last.get(player.id))
        if player.joined > season.number and player.id not in last:
            outsiders[player.id] = copy(totals[player.id])
    return totals, outsiders


def _save(league: League, season: int, totals: Everyone, stored: Everyone) -> list[Move]:
    changed = {player: own for player, own in totals.items() if own != stored.get(player)}
    stored_standings.save(league, season, changed)
    moves = [
        Move(player, stored[player], own) for player, own in changed.items() if player in stored
    ]
    draws = sum(move.after.draws - move.before.draws for move in moves) // 2
    stored_standings.add_to_sums(
        league, draws, sum(m.after.evenness - m.before.evenness for m in moves)
    )
    return moves


def _champions(league: League, season: int) -> list[str]:
    return [standing.name for standing in standings.champions(league, season)]


class _StoredTotals(Everyone):
    """The open season's totals, fetched only for the players that a replay meets."""

    def __init__(self, league: League) -> None:
        self.league = league
        self.stored: Everyone = {}

    def __missing__(self, player: int) -> Totals:
        self.stored[player] = stored_standings.totals_of(self.league, player)
        self[player] = copy(self.stored[player])
        return self[player]
