"""The operations behind `/import`, `/export` and `leaderboard table`."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from bot.files import archive, unpacking, writing
from bot.files.archive import Archive
from bot.files.reading import Reading
from bot.files.upload import Upload
from bot.files.writing import guard
from bot.league import rights, standings
from bot.league.asking import Unconfirmed, ask_first
from bot.league.players import joining
from bot.league.standings import Table
from bot.league.transfers import archiving, importing
from bot.league.transfers.importing import Brought
from bot.store import log, players
from bot.store.leagues import League
from bot.store.standings import Order
from core.numbers import halves_text
from core.rankings import Ranking
from core.refusal import Refusal
from core.settings import ALL_RANKINGS

COMPRESSED_FROM = 2_000_000
USE_BACKUP = "Whoever hosts the bot can copy everything with `leaderboard backup`."


class Arrival(NamedTuple):
    """A file, how it was read, and what it does to the league."""

    upload: Upload
    reading: Reading | None  # None for a whole league
    brought: Brought

    @property
    def bad_rows(self) -> int:
        return len(self.brought.problems) + (self.reading.bad_rows if self.reading else 0)

    @property
    def problems(self) -> list[tuple[int, Refusal]]:
        own = self.reading.problems if self.reading else []
        return sorted(own + self.brought.problems, key=lambda problem: problem[0])

    @property
    def ready(self) -> bool:
        settled = not self.bad_rows or self.upload.choices.leave_out_bad_rows
        return settled and bool(self.brought.games or self.brought.players or not self.reading)


def arrive(league: League, upload: Upload, read: Archive | Reading) -> Arrival:
    if isinstance(read, Archive):
        return Arrival(upload, None, archiving.unpack(league, read))
    if read.trouble:
        return Arrival(upload, read, Brought())
    rehearsal = league.agreed_revision != league.revision
    return Arrival(upload, read, importing.bring(league, read, rehearsal=rehearsal))


def import_file(league: League, upload: Upload, read: Archive | Reading) -> Arrival:
    rights.need_moderator(league, "import a file")
    arrival = arrive(league, upload, read)
    if not arrival.ready:
        raise Unconfirmed(arrival, league)
    ask_first(league, arrival)
    return arrival


class Export(NamedTuple):
    filename: str
    content: bytes
    importable: bool
    season: int | None  # of the standings, where the league has had several


def export(league: League, what: str, season: int | None, most_bytes: int) -> Export:
    rights.need_moderator(league, "export")
    if season is not None:
        standings.rules_of(league, season)
    too_many = what != "standings" and league.entries > unpacking.MOST_GAMES
    if what == "league":
        if too_many:
            raise Refusal(f"A league file can hold {unpacking.MOST_GAMES:,} games. {USE_BACKUP}")
        name, content = "league.json", archive.encode(archiving.pack(league))
    elif what == "games":
        name, content = "games.csv", writing.csv_file(_game_rows(league, season))
    else:
        name, content = (
            "standings.csv",
            writing.csv_file(standings_rows(whole_table(league, season))),
        )
    name, size = f"{league.today}-{name}", len(content)
    if size > min(COMPRESSED_FROM, most_bytes):
        name, content = f"{name}.zip", writing.zipped(name, content)
    if len(content) > most_bytes:
        raise Refusal(f"Even compressed, that is too large for Discord to take here. {USE_BACKUP}")
    too_big = size > unpacking.MOST_UNPACKED or len(content) > unpacking.MOST_BYTES
    shown = (season or league.season) if what == "standings" and league.season > 1 else None
    return Export(name, content, not (too_big or (too_many and season is None)), shown)


def whole_table(league: League, season: int | None = None) -> Table:
    return standings.table(league, Order.points, ALL_RANKINGS, season, size=joining.MOST_PLAYERS)


def standings_rows(table: Table) -> Iterator[list[object]]:
    yield ["player", "points", "rating", *Ranking]
    for (_, name, totals), ranks, *_ in table.rows:
        numbers = [*ranks[:4], halves_text(ranks.fractional_halves)] if ranks else [""] * 5
        yield [guard(name), halves_text(totals.points), totals.rating, *numbers]


def _game_rows(league: League, season: int | None) -> Iterator[list[object]]:
    """The score has two columns, since a spreadsheet would turn 3-1 into a date."""
    names = {player.id: guard(player.name) for player in players.everyone(league)}
    yield [
        *("game", "season", "date", "player_a", "player_b", "result", "score_a", "score_b"),
        *("forfeit", "note", "before_a", "before_b", "change_a", "change_b"),
    ]
    for e in log.every(league):
        if e.b and not e.void and season in (None, e.season):
            score = ("" if side is None else halves_text(side) for side in (e.score_a, e.score_b))
            yield [
                *(e.number, e.season, date.fromordinal(e.day), names[e.a], names[e.b]),
                *(("B", "draw", "A")[e.outcome], *score, "yes" * e.forfeit, guard(e.note or "")),
                *(e.before_a, e.before_b, e.change_a, e.change_b),
            ]
