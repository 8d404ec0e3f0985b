"""Writing to the log, and bringing everything derived from it up to date."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from datetime import date
from functools import partial
from itertools import count, islice, pairwise
from operator import attrgetter, countOf

from bot.store import leagues, log, players, seasons, standings
from bot.store.context import Context, Rehearsed
from bot.store.entry import Entry, Kind, Position
from bot.store.file.scratch import Scratch
from core.refusal import Refusal
from core.replay import Rated, Totals, replay, rewind
from core.rules import Rules
from core.seasons import Season
from core.words import _

MOST_GAMES = 2_000_000
BEGINNING = Position(1)
Everyone = dict[int, Totals]
Add = Callable[[Sequence[Entry]], list[Entry]]


def draft(ctx: Context, kind: Kind, a: int, day: date | None = None) -> Entry:
    """An entry by the caller, with no number yet. With no day, it is today's."""
    season, ordinal = ctx.season, (day or ctx.today).toordinal()
    if ordinal < ctx.first_day:
        if day and day < ctx.today:
            season = seasons_covering(ctx, ordinal)[-1]
        else:  # the time zone has moved west since the season opened
            ordinal = ctx.first_day
    by = ctx.caller.account
    return Entry(season, ordinal, 0, 0, kind, a, entered_by=by, entered_at=ctx.moment)


def redated(ctx: Context, game: Entry, day: int) -> Entry:
    """It keeps its season while that covers the day."""
    covering = seasons_covering(ctx, day)
    return game._replace(day=day, season=game.season if game.season in covering else covering[-1])


def seasons_covering(ctx: Context, day: int) -> list[int]:
    """The day of a close is in both the season that ended and the one that began."""
    if day > ctx.first_day:
        return [ctx.season]
    starts = [season.first_day for season in seasons.every(ctx)]
    spans = pairwise([*starts, day])
    return [number for number, (first, last) in enumerate(spans, 1) if first <= day <= last]


def add(ctx: Context, drafts: Sequence[Entry]) -> list[Entry]:
    """Put drafted entries in the log, in the order given. Returns them with their numbers."""
    days = [(entry.season, entry.day) for entry in drafts]
    if days == sorted(days) and comes_last(ctx, *days[0]):
        with appending(ctx) as append:
            return append(drafts)
    added = _numbered(ctx, drafts)
    with rewriting(ctx, Position(*min(days), added[0].sequence)):
        log.insert(ctx, added)
    return added


def comes_last(ctx: Context, season: int, day: int) -> bool:
    return season == ctx.season and not log.count_since(ctx, Position(season, day + 1), 1)


@contextmanager
def appending(ctx: Context, *, totals_only: bool = False) -> Iterator[Add]:
    """For entries that come last, as most do, and so can be rated first and written once.

    A rehearsal that needs `totals_only` gets its drafts back as they are.
    """
    totals, only_a_game = _StoredTotals(ctx), True
    logs = not totals_only or ctx.rules.tiebreaks or ctx.settings.inactive_days

    def append(drafts: Sequence[Entry]) -> list[Entry]:
        nonlocal only_a_game
        only_a_game = not totals and len(drafts) == 1 and drafts[0].is_game
        numbers = _numbers(ctx, drafts)
        if drafts[0].seats and not totals:
            totals.fetch(drafts[0].players)
        rated = replay(totals, map(log.unrated_step, drafts), ctx.rules)
        if not logs:
            return list(drafts)
        log.insert(ctx, added := list(map(Entry.logged, drafts, numbers, rated)))
        return added

    yield append
    _save(ctx, ctx.season, totals, totals.stored)
    if not only_a_game:  # whose own arithmetic says all that it did
        ctx.touched.season(ctx.season, totals)
    standings.note_activity(ctx, totals)


def insert(ctx: Context, drafts: Sequence[Entry]) -> list[Entry]:
    """For use inside `rewriting`."""
    log.insert(ctx, added := _numbered(ctx, drafts))
    return added


def _numbered(ctx: Context, drafts: Sequence[Entry]) -> list[Entry]:
    numbers = zip(drafts, _numbers(ctx, drafts), strict=True)
    return [entry._replace(sequence=sequence, number=n) for entry, (sequence, n) in numbers]


def _numbers(ctx: Context, drafts: Sequence[Entry]) -> list[tuple[int, int]]:
    """Each draft's sequence and number."""
    new_games = countOf(map(attrgetter("kind"), drafts), Kind.game)
    others = len(drafts) - new_games
    games, adjustments = log.reserve(ctx, new_games, others)
    if ctx.entries > MOST_GAMES and log.count_games(ctx) - others > MOST_GAMES:
        raise Refusal(
            _("A league holds at most {most:,} games. `/league create` starts another."),
            most=MOST_GAMES,
        )
    up, down = count(games + 1), count(-adjustments - 1, -1)
    numbers = (next(up if e.is_game else down) for e in drafts) if others else islice(up, new_games)
    return list(enumerate(numbers, games + adjustments + 1))


@contextmanager
def rewriting(
    ctx: Context, since: Position, leaving: int = 0, *, totals_only: bool = False
) -> Iterator[None]:
    """Change the log from a position on, inside the block.

    The totals at that position are reached from whichever end of the season is the cheaper.
    `leaving` is a player whom the block removes, and who has no earlier entry.
    `totals_only` is as in `derive`.
    """
    if since.day:
        ctx.touched.edited.add(since.season)
    far = ctx.entries // 3 + 1
    near_the_end = since.day and since.season == ctx.season
    later = log.count_since(ctx, since, far) if near_the_end else far
    if later >= far:
        yield
        derive(ctx, since.season, totals_only=totals_only)
        return
    totals = _StoredTotals(ctx)
    for batch in log.steps(ctx, since) if later else ():
        rewind(totals, batch, ctx.rules)
    yield
    totals.pop(leaving, None)
    for batch in log.steps(ctx, since):
        rated = replay(totals, batch, ctx.rules)
        log.save_ratings(ctx, [] if totals_only else rated)
    ctx.touched.season(ctx.season, _save(ctx, ctx.season, totals, totals.stored))
    if leaving:
        standings.sum_afresh(ctx)
    standings.note_activity(ctx, totals)


def derive(ctx: Context, first: int, *, totals_only: bool = False) -> None:
    """Replay whole seasons from `first` on, and store what differs.

    `totals_only` is for a rehearsal that shows no game's own ratings.
    """
    _store(ctx, first, replayed(ctx, first, len if totals_only else partial(log.save_ratings, ctx)))


def follow_rules(ctx: Context, rules: Rules) -> None:
    """Derive the open season under its new rules, for an operation that asks first and has not
    written to the log. Nearly every game is rewritten, so it is spared a second replay."""
    kept, of = ctx.dialog.rehearsed, (ctx.league, ctx.revision, rules)
    if not (kept and kept.of == of):
        rated = Scratch[list[Rated]](leagues.file_of(ctx.db).parent)
        [(_season, totals)] = replayed(ctx, ctx.season, rated.add)
        kept = ctx.dialog.rehearsed = Rehearsed(of, totals, rated)
    for batch in kept.rated if ctx.confirming else ():
        log.save_ratings(ctx, batch)
    _store(ctx, ctx.season, [(ctx.season, kept.totals)])


def _store(ctx: Context, first: int, by_season: Iterable[tuple[int, Everyone]]) -> None:
    seasons.forget_honours(ctx, first)
    for season, totals in by_season:
        stored = standings.everyone(ctx, season)
        standings.remove(ctx, season, stored.keys() - totals.keys())
        ctx.touched.season(season, _save(ctx, season, totals, stored))
    standings.sum_afresh(ctx)
    standings.note_activity(ctx)


def replayed(
    ctx: Context, first: int, differing: Callable[[list[Rated]], object]
) -> Iterator[tuple[int, Everyone]]:
    """Each season's final totals. `differing` is told of entries whose stored ratings are wrong."""
    last = standings.everyone(ctx, first - 1)
    for season in seasons.every(ctx)[first - 1 :]:
        totals, outsiders = opening(ctx, season, last)
        for batch in log.steps(ctx, Position(season.number)):
            differing(replay(totals, batch, season.rules))
        # Someone who joined later belongs to this season only if a game was dated back into it.
        last = {player: own for player, own in totals.items() if own != outsiders.get(player)}
        yield season.number, last


def opening(ctx: Context, season: Season, last: Everyone) -> tuple[Everyone, Everyone]:
    """Everyone's totals as a season opens, and a copy for those not yet in the league."""
    totals, outsiders, back = {}, {}, players.came_back_in(ctx, season.number)
    for player in players.everyone(ctx):
        joins = player.joined == season.number or player.id in back
        totals[player.id] = season.opening(player.start_rating, last.get(player.id), joins=joins)
        if player.joined > season.number and player.id not in last:
            outsiders[player.id] = copy(totals[player.id])
    return totals, outsiders


def _save(ctx: Context, season: int, totals: Everyone, stored: Everyone) -> Everyone:
    """Returns those that differed."""
    changed = {player: own for player, own in totals.items() if own != stored.get(player)}
    standings.save(ctx, season, changed)
    steps = [(stored[player], own) for player, own in changed.items() if player in stored]
    draws = sum(new.draws - new.spare_draws - old.draws + old.spare_draws for old, new in steps)
    leagues.save_counts(ctx, draws // 2, sum(new.evenness - old.evenness for old, new in steps))
    return changed


class _StoredTotals(Everyone):
    """The open season's totals, fetched only for the players that a replay meets."""

    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        self.stored: Everyone = {}

    def fetch(self, players: Sequence[int]) -> None:
        self.stored |= standings.of_players(self.ctx, self.ctx.season, players)
        self.update((player, copy(self.stored[player])) for player in players)

    def __missing__(self, player: int) -> Totals:
        self.stored[player] = standings.totals_of(self.ctx, player)
        self[player] = copy(self.stored[player])
        return self[player]
