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
from bot.store.context import Context
from bot.store.log import Entry, Kind, Position
from core.refusal import Refusal
from core.replay import Rated, Totals, replay, rewind
from core.seasons import Season

MOST_GAMES = 2_000_000
BEGINNING = Position(1)

Everyone = dict[int, Totals]


def draft(ctx: Context, kind: Kind, a: int, day: date | None = None) -> Entry:
    """An entry by the caller, with no number yet. With no day, it is today's."""
    season, ordinal = ctx.season, (day or ctx.today).toordinal()
    if ordinal < ctx.first_day:
        if day and day < ctx.today:
            season = max(s.number for s in seasons.every(ctx) if s.first_day <= ordinal)
        else:  # the time zone has moved west since the season opened
            ordinal = ctx.first_day
    by = ctx.caller.account
    return Entry(season, ordinal, 0, 0, kind, a, entered_by=by, entered_at=ctx.moment)


def add(ctx: Context, *drafts: Entry, rehearsal: bool = False) -> tuple[list[Entry], list[Move]]:
    """Put drafted entries in the log, in the order given. Returns them with their numbers.

    A `rehearsal`, which the caller will roll back, may store only the totals.
    """
    places = _numbered(ctx, drafts)
    first = Position(*min(places)[:3])
    in_order = first.season == ctx.season and places == sorted(places)
    if not in_order or log.count_since(ctx, first, 1):
        added = [Entry._make(place + e[4:]) for place, e in zip(places, drafts, strict=True)]
        with rewriting(ctx, first) as moves:
            log.insert(ctx, added)
        return added, moves

    # They all come last, as most do, so they can be rated first and written once.
    totals = _StoredTotals(ctx)
    rated = replay(totals, map(log.unrated_step, drafts), ctx.rules)
    moves = _save(ctx, ctx.season, totals, totals.stored)
    if rehearsal and not ctx.rules.tiebreaks:
        return [], moves
    each = zip(places, drafts, rated, strict=True)
    added = [Entry._make(place + entry[4:-4] + ratings[:4]) for place, entry, ratings in each]
    log.insert(ctx, added)
    return added, moves


def _numbered(ctx: Context, drafts: Sequence[Entry]) -> list[tuple[int, int, int, int]]:
    """Each draft's season, day, sequence and number: the first four fields of its entry."""
    new_games = sum(entry.is_game for entry in drafts)
    games, adjustments = log.reserve(ctx, new_games, len(drafts) - new_games)
    if ctx.entries > MOST_GAMES and _games_after(ctx, drafts) > MOST_GAMES:
        raise Refusal(
            f"A league holds at most {MOST_GAMES:,} games. `/league create` starts another."
        )
    places = []
    for entry in drafts:
        games, adjustments = (games + 1, adjustments) if entry.is_game else (games, adjustments + 1)
        number = games if entry.is_game else -adjustments
        places.append((entry.season, entry.day, games + adjustments, number))
    return places


def _games_after(ctx: Context, drafts: Sequence[Entry]) -> int:
    return log.count_games(ctx) - sum(not entry.is_game for entry in drafts)


@contextmanager
def rewriting(ctx: Context, since: Position) -> Iterator[list[Move]]:
    """Change the log from a place on, inside the block. On leaving it, the list is filled in.

    The totals at that place are reached from whichever end of the season is the cheaper.
    """
    moves: list[Move] = []
    far = ctx.entries // 3 + 1
    near_the_end = since.day and since.season == ctx.season
    later = log.count_since(ctx, since, far) if near_the_end else far
    if later < far:
        totals = _StoredTotals(ctx)
        for batch in log.steps(ctx, since) if later else ():
            rewind(totals, batch, ctx.rules)
        yield moves
        for batch in log.steps(ctx, since):
            log.save_ratings(ctx, replay(totals, batch, ctx.rules))
        moves += _save(ctx, ctx.season, totals, totals.stored)
    else:
        closed = {n: _champions(ctx, n) for n in range(since.season, ctx.season)}
        yield moves
        by_season = derive(ctx, since.season)
        moves += by_season[since.season if since.day else ctx.season]
        if closed:
            titles = [(n, was, _champions(ctx, n)) for n, was in closed.items()]
            ctx.reopened = Reopened(titles, entries.moved(ctx, by_season[ctx.season]))


def replay_all(ctx: Context, since: Position = BEGINNING) -> list[Move]:
    """After a change to what a season starts from or plays by."""
    with rewriting(ctx, since) as moves:
        pass
    return moves


def derive(ctx: Context, first: int) -> dict[int, list[Move]]:
    """Replay whole seasons from `first` on, and store what differs."""
    moves = {}
    for season, totals in replayed(ctx, first, partial(log.save_ratings, ctx)):
        stored = stored_standings.everyone(ctx, season)
        stored_standings.remove(ctx, season, stored.keys() - totals.keys())
        moves[season] = _save(ctx, season, totals, stored)
    stored_standings.sum_afresh(ctx)
    return moves


def replayed(
    ctx: Context, first: int, differing: Callable[[list[Rated]], object]
) -> Iterator[tuple[int, Everyone]]:
    """Each season's final totals. `differing` is told of entries whose stored ratings are wrong."""
    last = stored_standings.everyone(ctx, first - 1)
    for season in seasons.every(ctx)[first - 1 :]:
        totals, outsiders = opening(ctx, season, last)
        for batch in log.steps(ctx, Position(season.number)):
            differing(replay(totals, batch, season.rules))
        # Someone who joined later belongs to this season only if a game was dated back into it.
        last = {player: own for player, own in totals.items() if own != outsiders.get(player)}
        yield season.number, last


def opening(ctx: Context, season: Season, last: Everyone) -> tuple[Everyone, Everyone]:
    """Everyone's totals as a season opens, and a copy for those not yet in the league."""
    totals, outsiders = {}, {}
    for player in players.everyone(ctx):
        totals[player.id] = season.opening(player.start_rating, player.joined, last.get(player.id))
        if player.joined > season.number and player.id not in last:
            outsiders[player.id] = copy(totals[player.id])
    return totals, outsiders


def _save(ctx: Context, season: int, totals: Everyone, stored: Everyone) -> list[Move]:
    changed = {player: own for player, own in totals.items() if own != stored.get(player)}
    stored_standings.save(ctx, season, changed)
    moves = [
        Move(player, stored[player], own) for player, own in changed.items() if player in stored
    ]
    draws = sum(move.after.draws - move.before.draws for move in moves) // 2
    stored_standings.add_to_sums(
        ctx, draws, sum(m.after.evenness - m.before.evenness for m in moves)
    )
    return moves


def _champions(ctx: Context, season: int) -> list[str]:
    return [standing.name for standing in standings.champions(ctx, season)]


class _StoredTotals(Everyone):
    """The open season's totals, fetched only for the players that a replay meets."""

    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        self.stored: Everyone = {}

    def __missing__(self, player: int) -> Totals:
        self.stored[player] = stored_standings.totals_of(self.ctx, player)
        self[player] = copy(self.stored[player])
        return self[player]
