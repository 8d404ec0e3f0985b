"""Where each of a file's rows goes: which game it is, its day, and its place in the sheet."""

from array import array
from collections.abc import Iterable, Iterator, Mapping
from itertools import filterfalse, groupby, pairwise

from bot.files.reading import Row
from bot.league.transfers.comparing import NONE, Comparison
from bot.league.transfers.rows import FileGames
from bot.store import log
from bot.store.context import Context
from bot.store.entry import Entry, Position

LAST = (1 << 31) - 1  # the sequence of a game that is not in the log yet


class Placing:
    """By line. With no comparison, every row is a new game of a new sheet."""

    def __init__(self, games: FileGames, sheet: int, found: Comparison | None) -> None:
        count = games.count
        self.games, self.found = games, found
        self.numbers, self.sequences = array("i", [0]) * count, array("i", [LAST]) * count
        self.sheets, self.lines = array("i", [sheet]) * count, array("d", range(count))
        # Where these are not 0, they stand in for the row's own.
        self.days, self.seasons = array("i", [0]) * count, array("i", [0]) * count
        if found:
            self._follow(found)
            self._fit_between(found)

    def _follow(self, found: Comparison) -> None:
        """A new row goes on the day of the next known one, if it has none, and in its season."""
        old, dated, day, season = found.old, bool(self.games.reading.days), 0, 0
        for line in reversed(range(self.games.count)):
            if (index := found.match[line]) != NONE:
                self.numbers[line], self.sequences[line] = old.numbers[index], old.sequences[index]
                day, season = old.days[index], old.seasons[index]
                season = (
                    season if season in self.games.seasons_of(day) else self.games.season_of(day)
                )
            elif found.sorted:
                continue
            if not dated or day == found.new.days[line]:
                self.days[line], self.seasons[line] = day, season

    def _fit_between(self, found: Comparison) -> None:
        old, count = found.old, self.games.count
        for stays, run in groupby(range(count), found.in_place.__getitem__):
            if stays:
                for line in run:
                    self.sheets[line], self.lines[line] = (
                        old.sheets[found.match[line]],
                        old.lines[found.match[line]],
                    )
            elif len(lines := list(run)) < count:
                self._spread(found, lines)

    def _spread(self, found: Comparison, lines: list[int]) -> None:
        """Evenly, between the row above them and whichever stood below that."""
        old = found.old
        index = found.match[lines[0] - 1 if lines[0] else lines[-1] + 1]
        sheet, own = old.sheets[index], old.part(old.sheets[index])
        if lines[0]:
            top = old.lines[index]
            bottom = old.lines[index + 1] if index + 1 in own else top + len(lines) + 1
        else:
            bottom = old.lines[index]
            top = old.lines[index - 1] if index - 1 in own else bottom - len(lines) - 1
        for n, line in enumerate(lines, 1):
            self.sheets[line], self.lines[line] = sheet, top + (bottom - top) * n / (len(lines) + 1)

    def placed(self, line: int, game: Entry) -> Entry:
        return (
            game._replace(day=self.days[line], season=self.seasons[line])
            if self.days[line]
            else game
        )

    def in_the_sheet(self, line: int) -> tuple[int, float]:
        return self.sheets[line], self.lines[line]

    def drafts(self, batch: Mapping[int, Row]) -> list[Entry]:
        games = map(self.games.game, batch.values())
        return list(map(self.placed, batch, games) if self.found else games)

    def is_known(self, line: int, number: int, position: Position) -> None:
        """The row is a game that was recorded by hand."""
        self.numbers[line] = number
        self.seasons[line], self.days[line], self.sequences[line] = position

    def fresh(self) -> Iterator[int]:
        """In playing order."""
        return filterfalse(self.numbers.__getitem__, self.games.playing_order())

    def out_of_order(self) -> dict[tuple[int, int], "array[int]"]:
        """The lines of each season's day whose games would not be in the sheet's order."""
        if not any(self.numbers) or (self.found and self.found.sorted):
            return {}
        days: dict[tuple[int, int], array[int]] = {}
        for batch in self.games.fetch(self.games.playing_order()):
            for line, row in batch.items():
                day = self.days[line] or row[1] or self.games.blank.day
                season = self.seasons[line] or self.games.season_of(day)
                days.setdefault((season, day), array("i")).append(line)
        return {
            day: lines
            for day, lines in days.items()
            if not _rise(map(self.sequences.__getitem__, lines))
        }


def _rise(values: Iterable[int]) -> bool:
    return all(one <= other for one, other in pairwise(values))


def new_order(
    ctx: Context, season: int, day: int, wanted: Iterable[int], first_new: int
) -> dict[int, tuple[int, int]]:
    """For each entry of the day that must move, its sequence before and after.

    The sheet's earlier games swap among their own places, so one recorded by hand keeps its own.
    A new game goes just before the next earlier one.
    """
    now = {number: sequence for sequence, number in log.order_of(ctx, season, day)}
    ours = [number for number in wanted if number in now]
    places = sorted(now[number] for number in ours if number < first_new)
    keys, place = {}, 0
    for index in reversed(range(len(ours))):
        place = places.pop() if ours[index] < first_new else place
        keys[ours[index]] = (place or LAST) * len(ours) + index
    order = sorted(now, key=lambda number: keys.get(number) or now[number] * len(ours))
    moves = zip(order, list(now.values()), strict=True)
    return {
        number: (now[number], sequence) for number, sequence in moves if sequence != now[number]
    }
