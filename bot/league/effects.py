"""What an operation changed, found by comparing the league before it with the league after.

The league before is read on a second connection, which cannot see the open transaction.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.league import standings
from bot.league.tournaments.status import TournamentStatus, status_of
from bot.store import leagues, players, tournaments
from bot.store import standings as stored_standings
from bot.store.context import Context, Touched
from bot.store.standings import Order
from core.rankings import Ranking
from core.replay import Totals
from core.tournaments.table import Pairing, Placed

MOVES_NAMED = 12
ROWS_COMPARED = 60  # for tie-breaks, which are costly to apply to the whole of a large table


class Move(NamedTuple):
    name: str
    before: Totals
    after: Totals


class Shift(NamedTuple):
    """A change of place that comes from the tie-breaks alone."""

    name: str
    before: int
    after: int


class Title(NamedTuple):
    before: list[str]
    after: list[str]
    changed: bool  # a new name for the same person is no change


class SeasonEffects(NamedTuple):
    number: int
    moves: list[Move]  # the largest
    moved: int
    shifts: list[Shift]
    closed: Title | None


class TournamentEffects(NamedTuple):
    status: TournamentStatus
    forfeited: list[Pairing]
    reopened: list[Pairing]  # that had been forfeited
    moves: list[tuple[Placed, Placed]]
    title: Title  # nobody has it while it runs
    left: list[str]  # entrants who are gone from it
    released: list[Pairing]  # of a bracket: played between others than now stand in the slot
    opened: list[Pairing]  # of a bracket


class Effects(NamedTuple):
    league: str  # its name, if it is not the one that the caller is in
    open_season: int
    seasons: list[SeasonEffects]
    tournaments: list[TournamentEffects]

    @property
    def go_beyond(self) -> bool:
        """Whether they reach further than a caller can have meant without being shown."""
        return any(s.closed or (s.shifts and not s.moved) for s in self.seasons) or any(
            t.forfeited or t.reopened or t.released or (t.title.before and t.title.changed)
            for t in self.tournaments
        )


def worked_out(ctx: Context) -> list[Effects]:
    found = []
    for league, touched in ctx.dialog.touched.items():
        after = leagues.within(ctx, league)
        with leagues.as_committed(after) as before:
            numbers = [n for n in sorted(touched.players) if n <= min(before.season, after.season)]
            seasons = [_of_season(before, after, number, touched) for number in numbers]
            cups = _of_tournaments(before, after, touched)
        name = "" if league == ctx.league else after.settings.title
        found.append(Effects(name, after.season, list(filter(None, seasons)), cups))
    return found


def _of_season(before: Context, after: Context, n: int, touched: Touched) -> SeasonEffects | None:
    ids = touched.players[n] | touched.merged.keys()
    old, new = (stored_standings.of_players(ctx, n, ids) for ctx in (before, after))
    old |= {kept: old[was] for was, kept in touched.merged.items() if was in old}
    sizes = {p: _size(old[p], new[p]) for p in sorted(old.keys() & new.keys())}
    moved = sorted((p for p in sizes if any(sizes[p])), key=sizes.__getitem__, reverse=True)
    shifts = _shifts(before, after, n)
    title = _champions(before, after, n, touched) if n < min(before.season, after.season) else None
    if not (moved or shifts or n in touched.edited or (title and title.changed)):
        return None
    names = players.names(after, moved[:MOVES_NAMED])
    moves = [Move(names[p], old[p], new[p]) for p in moved[:MOVES_NAMED]]
    return SeasonEffects(n, moves, len(moved), shifts, title)


def _size(before: Totals, after: Totals) -> tuple[int, int]:
    return abs(after.points - before.points), abs(after.rating - before.rating)


def _shifts(before: Context, after: Context, season: int) -> list[Shift]:
    if not any(standings.rules_of(ctx, season).tiebreaks for ctx in (before, after)):
        return []
    if standings.usual_order(after, season) is Order.rating:
        return []
    old, new = (_top(ctx, season) for ctx in (before, after))
    steady = [p for p in new if p in old and old[p].points == new[p].points]

    def ahead(table: Mapping[int, _Row], player: int) -> set[int]:
        own = table[player]
        return {p for p in steady if table[p].points == own.points and table[p].rank < own.rank}

    shifted = {
        p for own in steady if (passed := ahead(old, own) ^ ahead(new, own)) for p in {own} | passed
    }
    return [Shift(new[p].name, old[p].rank, new[p].rank) for p in steady if p in shifted]


class _Row(NamedTuple):
    name: str
    points: int
    rank: int


def _top(ctx: Context, season: int) -> dict[int, _Row]:
    table = standings.table(ctx, Order.points, Ranking.competition, season, size=ROWS_COMPARED)
    return {
        row.standing.player: _Row(
            row.standing.name, row.standing.totals.points, row.ranks.competition
        )
        for row in table.rows
        if row.ranks
    }


def _champions(before: Context, after: Context, season: int, touched: Touched) -> Title:
    old, new = (
        {s.player: s.name for s in standings.champions(ctx, season)} for ctx in (before, after)
    )
    return _title(old, new, touched)


def _title(old: Mapping[int, str], new: Mapping[int, str], touched: Touched) -> Title:
    same = {touched.merged.get(player, player) for player in old} == new.keys()
    return Title(list(old.values()), list(new.values()), not same)


def _of_tournaments(before: Context, after: Context, touched: Touched) -> list[TournamentEffects]:
    if not touched.tournaments:
        return []
    old, new = (
        {t.id: status_of(ctx, t) for t in tournaments.every(ctx) if t.id in touched.tournaments}
        for ctx in (before, after)
    )
    found = [_of_tournament(old[t], new[t], touched) for t in new if t in old]
    return [
        t
        for t in found
        if any((t.forfeited, t.reopened, t.moves, t.left, t.released, t.opened)) or t.title.changed
    ]


def _of_tournament(
    old: TournamentStatus, new: TournamentStatus, touched: Touched
) -> TournamentEffects:
    def now(player: int) -> int:
        return touched.merged.get(player, player)

    def by_place(pairings: Iterable[Pairing]) -> dict[tuple[int, int, int], Pairing]:
        return {(p.round, now(p.a), now(p.b)): p for p in pairings}

    dropped = touched.dropped.get(new.tournament.id)
    were = by_place(old.crosstable.pairings)
    are, were_open = by_place(new.crosstable.pairings), by_place(old.to_play)
    both = [(were[at], p) for at, p in are.items() if at in were]
    placed = {now(row.player): row for row in old.table if old.crosstable.pairings}
    rows = [(placed[row.player], row) for row in new.table if row.player in placed]
    return TournamentEffects(
        new,
        [p for at, p in are.items() if p.is_walkover and not (at in were and were[at].is_walkover)],
        [p for was, p in both if was.is_walkover and p.is_open],
        [
            (was, row)
            for was, row in rows
            if (was.points, was.rank) != (row.points, row.rank) and not new.ties
        ],
        _title(old.winners if old.finished else {}, new.winners if new.finished else {}, touched),
        [name for p, name in old.names.items() if p == dropped or now(p) not in new.names],
        [
            was._replace(a=now(was.a), b=now(was.b))
            for at, was in were.items()
            if new.ties and was.game and at not in are
        ],
        [p for at, p in by_place(new.to_play).items() if new.ties and at not in were_open],
    )
