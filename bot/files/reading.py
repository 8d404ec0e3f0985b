"""The games or players in a sheet, and what is wrong with its other rows."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import pairwise
from operator import itemgetter

from bot.files import dates, layout, outcomes, unpacking
from bot.files.headings import Role, role_of
from bot.files.layout import Layout, is_rating
from bot.files.sheets import Sheet
from bot.files.writing import unguard
from core.elo import DRAW, WIN
from core.names import check_name, check_note, person_key
from core.numbers import check_rating
from core.refusal import Refusal
from core.results import ABSENT, Result, read_side
from core.words import _

MOST_PROBLEMS = 1000  # kept with their reasons; the rest are counted

# The row, A and B as places in `Reading.names`, the result, forfeit, note, and the date's cell.
Row = tuple[int, int, int, Result, bool, str | None, str]


@dataclass(frozen=True)
class Choices:
    """What a moderator has said about the file."""

    sheet: str = ""
    day_first: bool | None = None
    columns: dict[int, Role | None] = field(default_factory=dict)
    leave_out_bad_rows: bool = False


@dataclass
class Reading:
    layout: Layout
    trouble: Refusal | None = None  # with the file as a whole; a choice can put it right
    names: list[str] = field(default_factory=list)
    ratings: dict[int, int] = field(default_factory=dict)
    points: dict[int, int] = field(default_factory=dict)  # for everyone in a list of players
    # Oldest first: the day, whether the row itself gave it, and the row.
    games: list[tuple[int, bool, Row]] = field(default_factory=list)
    problems: list[tuple[int, Refusal]] = field(default_factory=list)
    bad_rows: int = 0
    unfinished: list[int] = field(default_factory=list)
    day_first: bool | None = None
    two_way_date: str = ""  # an example, if the order matters
    newest_first: bool = False

    def refuse(self, row: int, refusal: Refusal) -> None:
        self.bad_rows += 1
        if len(self.problems) < MOST_PROBLEMS:
            self.problems.append((row, refusal.with_traceback(None)))


def read(sheet: Sheet, choices: Choices, now: datetime, progress: Callable[[str], None]) -> Reading:
    """`now` is in the league's time zone."""
    reading = Reading(found := layout.guess(sheet, choices.columns))
    rows, roles = _rows(sheet, found, progress), found.roles
    if found.sides and (roles.keys() & {Role.result, Role.winner} or _has_scores(found)):
        games = _Games(reading, found.sides)
        _date(reading, games.read(rows), choices, now)
        games.find_ratings()
        if "opp" in found.headings[found.sides[1]].casefold() and _is_mirrored(reading):
            reading.trouble = Refusal(
                _("Every game is there from both sides. Keep one row of each.")
            )
    elif Role.name in roles and roles.keys() & {Role.rating, Role.points}:
        _read_players(reading, rows)
    elif found.sides:
        reading.trouble = Refusal(
            _(
                "I found two players in each row, but no column for who won, or several."
                " Head the right one Result or Winner."
            )
        )
    else:
        reading.trouble = Refusal(
            _(
                "I found neither two columns of players nor a list of ratings."
                " Head the columns Player 1, Player 2 and Result."
            )
        )
    reading.problems.sort(key=itemgetter(0))
    return reading


def _is_mirrored(reading: Reading) -> bool:
    rows = Counter(
        (day, a, b, result) for day, _dated, (_row, a, b, result, *_rest) in reading.games
    )
    turned = all(rows[day, b, a, r.swapped()] == n for (day, a, b, r), n in rows.items())
    return turned and len(rows) > 2


def _has_scores(found: Layout) -> bool:
    return found.roles.keys() >= {Role.score_a, Role.score_b}


def _rows(
    sheet: Sheet, found: Layout, progress: Callable[[str], None]
) -> Iterator[tuple[int, list[str]]]:
    """The rows below the heading, each long enough for every role and ending in a blank."""
    width, count = len(found.headings), 0
    for number, row in sheet.rows():
        if number >= found.first_row and any(row):
            count += 1
            if not count % 10_000 or count > unpacking.MOST_GAMES:
                unpacking.check_games(count)
                progress(_("Reading row {row:,}").format(row=number))
            row += [""] * (max(width - len(row), 0) + 1)  # noqa: PLW2901
            yield number, row


def _has_content(row: list[str]) -> bool:
    """Not so for blanks, or a rule of dashes."""
    return any(map(str.isalnum, "".join(row)))


class _Names(dict[str, int]):
    """A cell's place in `Reading.names`. The first spelling of each person is the one kept."""

    def __init__(self, reading: Reading) -> None:
        self.names = reading.names
        self.by_key: dict[str, int] = {}

    def __missing__(self, cell: str) -> int:
        if not cell.strip(" ?"):
            raise Refusal(_("A player's name is missing."))
        if cell.strip(" -()").casefold() in ("bye", "spielfrei"):
            raise Refusal(_("A bye is not a game."))
        try:
            name = check_name(unguard(cell.strip()), full=True)
        except Refusal:
            raise Refusal(
                _("{name} is not a name of up to 40 printable characters."), name=cell
            ) from None
        self[cell] = place = self.by_key.setdefault(person_key(name), len(self.names))
        if place == len(self.names):
            self.names.append(name)
        return place


class _Games:
    def __init__(self, reading: Reading, sides: tuple[int, int]) -> None:
        self.reading, self.sides, self.names = reading, sides, _Names(reading)
        self.roles = roles = reading.layout.roles
        self.winner_first = sides[0] == roles.get(Role.winner)
        # Where there is both a winner's column and a result's, the second may hold the score.
        self.named = Role.winner in roles and not self.winner_first
        self.verdict = self.at(Role.winner if self.named else Role.result)
        self.score = self.at(Role.result if self.named and Role.score not in roles else Role.score)
        cells = reading.layout.columns[self.verdict] if self.verdict >= 0 else []
        at_home = "home" in reading.layout.headings[sides[0]].casefold()
        self.rating_cells: dict[int, tuple[str, str]] = {}
        self.words = outcomes.words_for(cells, home_and_away=at_home)

    def at(self, role: Role) -> int:
        """A role that no column has reads the blank at the end of the row."""
        return self.roles.get(role, -1)

    def read(self, rows: Iterator[tuple[int, list[str]]]) -> list[Row]:
        reading, names, (side_a, side_b) = self.reading, self.names, self.sides
        deciding = map(self.at, (Role.score_a, Role.score_b, Role.drawn, Role.forfeit))
        decisive = itemgetter(self.verdict, self.score, *deciding)
        date, note = self.at(Role.date), self.at(Role.note)
        rated = self.roles.keys() & {Role.rating_a, Role.rating_b}
        known: dict[tuple[str, ...], tuple[Result, bool]] = {}
        games = []
        for number, row in rows:
            try:
                cells = decisive(row)
                decided = known.get(cells)
                if decided is None and self._is_no_game(number, row):
                    continue
                a, b = names[row[side_a]], names[row[side_b]]
                if a == b:
                    raise Refusal(_("A player cannot play themselves."))
                if decided is None:
                    decided = self._decide(reading.names[a], reading.names[b], *cells)
                    if not self.named and (not cells[0] or outcomes.is_result(cells[0])):
                        known[cells] = decided  # it does not depend on who played
                text = check_note(unguard(row[note])) if row[note] else None
                games.append((number, a, b, decided[0], decided[1], text, row[date]))
                if rated:
                    self.rating_cells[number] = (
                        row[self.at(Role.rating_a)],
                        row[self.at(Role.rating_b)],
                    )
            except Refusal as refusal:
                if _has_content(row):
                    reading.refuse(number, refusal)
        return games

    def _is_no_game(self, number: int, row: list[str]) -> bool:
        """An unfinished game, or the heading again where two sheets were pasted together."""
        if row[self.verdict].strip() == "*":
            self.reading.unfinished.append(number)
            return True
        titles = self.reading.layout.headings
        return all(row[s].strip() == titles[s] and role_of(titles[s]) for s in self.sides)

    def _decide(self, a: str, b: str, *cells: str) -> tuple[Result, bool]:
        verdict, score_cell, score_a, score_b, drawn, forfeit = cells
        score = outcomes.of_scores(score_a, score_b) or outcomes.score_in(score_cell)
        result = None
        if outcomes.word(drawn) in outcomes.YES:
            result = Result(DRAW)
        elif self.winner_first:
            # Such a sheet's result column is often how it was won, or set scores.
            score = score or outcomes.score_in(verdict)
            score = score.swapped() if score and score.outcome < DRAW else score
            said = self.words.get(outcomes.word(verdict))
            result = Result(said if said in (DRAW, ABSENT) else WIN)
        elif verdict.strip() or not score:
            cell = unguard(verdict.strip())
            result = outcomes.of_cell(cell, a, b, self.words, names_first=self.named)
            if self.named and score and score.outcome == WIN - result.outcome:
                score = score.swapped()  # written with the winner's first
        by_default = outcomes.word(verdict) in outcomes.FORFEITS
        return outcomes.agreed(result, score), by_default or outcomes.word(forfeit) in outcomes.YES

    def find_ratings(self) -> None:
        """A player starts on the rating beside their earliest game that gives one."""
        for _day, _dated, (number, a, b, *_rest) in self.reading.games if self.rating_cells else ():
            for player, cell in zip((a, b), self.rating_cells[number], strict=True):
                if is_rating(cell.strip()):
                    self.reading.ratings.setdefault(player, int(cell))


def _date(reading: Reading, rows: list[Row], choices: Choices, now: datetime) -> None:
    """Give each game its day, and put them in playing order."""
    cells = dict.fromkeys(row[-1] for row in rows)
    settled, reading.two_way_date = dates.settle_order(cells)
    reading.day_first = settled if choices.day_first is None else choices.day_first
    if reading.two_way_date and reading.day_first is None:
        reading.trouble = Refusal(
            _("Nothing says whether a date like {date} has the day or the month first."),
            date=reading.two_way_date,
        )
        return

    moments: dict[str, datetime | Refusal | None] = {}
    today = now.date()
    for cell in cells:
        try:
            moments[cell] = moment = dates.read(cell, now.tzinfo, day_first=bool(reading.day_first))
            if moment and moment.date() > today:
                raise Refusal(_("The date {date} is in the future."), date=cell)
        except Refusal as refusal:
            moments[cell] = refusal

    given = [moment for moment in moments.values() if isinstance(moment, datetime)]
    last = given[0] if given else now
    timed = []
    for row in rows:
        found = moments[row[-1]]
        if isinstance(found, Refusal):
            reading.refuse(row[0], found)
        else:
            last = found or last
            timed.append((last, found is not None, row))
    reading.newest_first = 2 * sum(a > b for a, b in pairwise(given)) > len(given) - 1 > 0
    if reading.newest_first:
        timed.reverse()
    timed.sort(key=itemgetter(0))
    reading.games = [(moment.toordinal(), own, row) for moment, own, row in timed]


def _read_players(reading: Reading, rows: Iterator[tuple[int, list[str]]]) -> None:
    names, roles = _Names(reading), reading.layout.roles
    for number, row in rows:
        name, rating, points = (
            row[roles.get(r, -1)].strip() for r in (Role.name, Role.rating, Role.points)
        )
        try:
            halves = read_side(points.removeprefix("-") or "0")
            if halves is None:
                raise Refusal(_("I cannot read {cell} as points."), cell=points)
            if rating and not (rating.isdecimal() and len(rating) < 9):
                raise Refusal(_("I cannot read {cell} as a rating."), cell=rating)
            start = check_rating(int(rating)) if rating else None
            if (player := names[name]) in reading.points:
                raise Refusal(_("{name} is listed twice."), name=name)
            reading.points[player] = -halves if points.startswith("-") else halves
            reading.ratings |= {player: start} if start else {}
        except Refusal as refusal:
            if _has_content(row):
                reading.refuse(number, refusal)
