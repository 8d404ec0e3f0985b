"""A file's rows as games, and when two games are the same."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, partial

from bot.files.reading import Reading, Row
from bot.files.spool import batches
from bot.league import ledger
from bot.store.context import Context
from bot.store.entry import Entry, Kind, of_fields
from core.results import Result

BATCH = 500
SLICE = 25_000  # rows fetched in one pass over a sheet that is out of order


class FileGames:
    """By line, which counts the sheet's games from its older end."""

    def __init__(self, ctx: Context, reading: Reading, ids: list[int]) -> None:
        self.reading, self.ids, self.count = reading, ids, len(reading.games)
        self.blank = ledger.draft(ctx, Kind.game, 0)
        self.seasons_of = cache(partial(_seasons_of, ctx))
        self._ctx = ctx
        self._pick = reading.games.picker() if reading.games else lambda _lines: []

    def row(self, line: int) -> Row:
        return self._pick([line])[0]

    def season_of(self, day: int) -> int:
        return self._ctx.season if day > self._ctx.first_day else self.seasons_of(day)[-1]

    def game(self, row: Row) -> Entry:
        """With no date it is today's."""
        _number, day, a, b, result, forfeit, note = row
        ids, blank = self.ids, self.blank
        season, day = (self.season_of(day), day) if day else blank[:2]
        if type(a) is int:
            outcome, score_a, score_b, detail = result
            return of_fields((
                season, day, 0, 0, "game", ids[a], ids[b], outcome, score_a, score_b, detail,
                1 if forfeit else 0, 0, 0, note, blank.entered_by, blank.entered_at, 0, 0, 0, 0, (),
            ))  # fmt: skip
        game = blank._replace(
            season=season, day=day, forfeit=int(forfeit), note=note, **result._asdict()
        )
        return game.between([[ids[player] for player in team] for team in a], b)

    def __iter__(self) -> Iterator[Entry]:
        return map(self.game, self.reading.games)

    def __getitem__(self, line: int) -> Entry:
        return self.game(self.row(line))

    def playing_order(self) -> Iterable[int]:
        return self.reading.order or range(self.count)

    def fetch(self, lines: Iterable[int]) -> Iterator[dict[int, Row]]:
        """By line, in batches, in the order given."""
        if not self.reading.order:
            yield from map(self._find, batches(lines, BATCH))
            return
        for part in batches(lines, SLICE):
            rows = self._find(sorted(part))
            yield from ({line: rows[line] for line in batch} for batch in batches(part, BATCH))

    def _find(self, lines: list[int]) -> dict[int, Row]:
        return dict(zip(lines, self._pick(lines), strict=True))


def _seasons_of(ctx: Context, day: int) -> list[int]:
    return [1] if ctx.season == 1 else ledger.seasons_covering(ctx, day)


def checksum(note: str | None) -> int:
    """Enough to tell that a note has changed, and too little to tell what it said."""
    return zlib.crc32(note.encode()) % 65535 + 1 if note else 0


def renamed(game: Entry, ids: Mapping[int, int]) -> Entry:
    if ids.keys().isdisjoint(game.players):
        return game
    return game.between([[ids.get(p, p) for p in side] for side in game.lineup], game.places)


def standard(game: Entry) -> tuple[tuple[object, ...], Result]:
    """Its sides and its result, whichever way round they were given."""
    result = game.result
    if game.is_race:
        return tuple(sorted(zip(game.places, map(_sorted, game.lineup), strict=True))), result
    a, b = map(_sorted, game.lineup) if game.seats else ((game.a,), (game.b or 0,))
    if a < b or (a == b and result.outcome > 0):
        return (a, b), result
    return (b, a), result.swapped()


def _sorted(side: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(side))


def keys(game: Entry) -> tuple[int, int]:
    """One for who played and how it ended, and one for the lesser things that a row says."""
    sides, result = standard(game)
    return hash((sides, result[:3])), hash((result.detail, bool(game.forfeit)))


def are_same(one: Entry, other: Entry) -> bool:
    return one.day == other.day and keys(one) == keys(other)


def likeness(old: Entry, new: Entry, *, dated: bool) -> int:
    """2 if only the day or the result differs, 1 if only a player does, and otherwise 0."""
    same_day = not dated or old.day == new.day
    were, are = set(old.players), set(new.players)
    if were == are:
        return 2 if same_day or keys(old)[0] == keys(new)[0] else 0
    left, came = were - are, are - were
    if not same_day or len(left) > 1 or len(came) > 1:
        return 0
    if left and came:
        return int(keys(renamed(old, {left.pop(): came.pop()}))[0] == keys(new)[0])
    return int(len(were & are) > 1)  # one more or one fewer, in a game of several
