"""The operations behind `/import`, `/export` and `leaderboard table`."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from bot.files import archive, unpacking, writing
from bot.files.archive import Archive
from bot.files.reading import Reading
from bot.files.upload import Upload
from bot.files.writing import guard
from bot.league import entries, rights, standings
from bot.league.asking import Unanswered
from bot.league.players import joining
from bot.league.standings import Table
from bot.league.transfers import archiving, importing
from bot.league.transfers.importing import ImportSummary
from bot.store import log, players
from bot.store.context import Context
from bot.store.entry import Entry
from core.numbers import halves_text
from core.rankings import Ranking
from core.refusal import Refusal
from core.results import Result
from core.settings import ALL_RANKINGS
from core.typed_results import result_text
from core.words import _

COMPRESSED_FROM = 2_000_000


def use_backup() -> str:
    return _("Whoever hosts the bot can copy everything with `leaderboard backup`.")


class ImportPreview(NamedTuple):
    """A file, how it was read, and what it does to the league."""

    upload: Upload
    reading: Reading | None  # None for a whole league
    summary: ImportSummary

    @property
    def bad_rows(self) -> int:
        return len(self.summary.problems) + (self.reading.bad_rows if self.reading else 0)

    @property
    def problems(self) -> list[tuple[int, Refusal]]:
        own = self.reading.problems if self.reading else []
        return sorted(own + self.summary.problems, key=lambda problem: problem[0])

    @property
    def ready(self) -> bool:
        settled = not self.bad_rows or self.upload.choices.leave_out_bad_rows
        return settled and bool(self.summary.games or self.summary.players or not self.reading)


def try_out(ctx: Context, upload: Upload, read: Archive | Reading) -> ImportPreview:
    if isinstance(read, Archive):
        return ImportPreview(upload, None, archiving.unpack(ctx, read))
    if read.trouble:
        return ImportPreview(upload, read, ImportSummary())
    return ImportPreview(upload, read, importing.bring(ctx, read, rehearsal=not ctx.confirming))


def import_file(ctx: Context, upload: Upload, read: Archive | Reading) -> ImportPreview:
    rights.need_moderator(ctx, _("Only a moderator can import a file."))
    imported_file = try_out(ctx, upload, read)
    if not imported_file.ready:
        raise Unanswered(imported_file)
    ctx.ask_first(imported_file)
    return imported_file


class Export(NamedTuple):
    filename: str
    content: bytes
    importable: bool
    season: int | None  # of the standings, where the league has had several


def export(ctx: Context, what: str, season: int | None, most_bytes: int) -> Export:
    rights.need_moderator(ctx, _("Only a moderator can export."))
    if season is not None and what == "league":
        raise Refusal(_("The league file has every season, so give no `season`."))
    if season is not None:
        standings.rules_of(ctx, season)
    too_many = what != "standings" and ctx.entries > unpacking.MOST_GAMES
    if what == "league":
        if too_many:
            raise Refusal(
                _("A league file can hold {most:,} games."), most=unpacking.MOST_GAMES
            ).followed_by(use_backup())
        name, content = "league.json", archive.encode(archiving.pack(ctx))
    elif what == "games":
        name, content = "games.csv", writing.csv_file(_game_rows(ctx, season))
    else:
        name, content = (
            "standings.csv",
            writing.csv_file(standings_rows(whole_table(ctx, season))),
        )
    name, size = f"{ctx.today}-{name}", len(content)
    if size > min(COMPRESSED_FROM, most_bytes):
        name, content = f"{name}.zip", writing.zipped(name, content)
    if len(content) > most_bytes:
        raise Refusal(
            _("Even compressed, that is too large for Discord to take here.")
        ).followed_by(use_backup())
    too_big = size > unpacking.MOST_UNPACKED or len(content) > unpacking.MOST_BYTES
    shown = (season or ctx.season) if what == "standings" and ctx.season > 1 else None
    return Export(name, content, not (too_big or (too_many and season is None)), shown)


def whole_table(ctx: Context, season: int | None = None) -> Table:
    return standings.table(ctx, None, ALL_RANKINGS, season, size=joining.MOST_PLAYERS)


def standings_rows(table: Table) -> Iterator[list[object]]:
    yield ["player", "points", "rating", *Ranking]
    for (_player, name, totals), ranks, *_reason in table.rows:
        numbers = [*ranks[:4], halves_text(ranks.fractional_halves)] if ranks else [""] * 5
        yield [guard(name), halves_text(totals.points), totals.rating, *numbers]


def _game_rows(ctx: Context, season: int | None) -> Iterator[list[object]]:
    """The score has two columns, since a spreadsheet would turn 3-1 into a date."""
    raw = {player.id: player.name for player in players.everyone(ctx)}
    names = {player: guard(name) for player, name in raw.items()}
    mixed = log.has_seats(ctx)
    yield [
        *("game", "season", "date", "player_a", "player_b", "result", "score_a", "score_b"),
        *("forfeit", "note", "before_a", "before_b", "change_a", "change_b", "detail"),
        *(("sides", "before", "change") if mixed else ()),
    ]
    for e in log.every(ctx):
        if e.is_game and not e.void and season in (None, e.season):
            score = ("" if side is None else halves_text(side) for side in (e.score_a, e.score_b))
            rated = e.before_a, e.before_b, e.change_a, e.change_b
            yield [
                *(e.number, e.season, date.fromordinal(e.day)),
                *((names[e.a], names[e.b]) if e.b else ("", "")),
                "" if e.is_race else result_text(Result(e.outcome)),
                *(*score, "yes" if e.forfeit else "", guard(e.note or "")),
                *(rated if e.b else [""] * len(rated)),
                guard(e.detail or ""),
                *(_seat_cells(e, raw) if mixed else ()),
            ]


def _seat_cells(game: Entry, names: dict[int, str]) -> list[str]:
    """The players, their ratings and their changes, each laid out as the game is."""
    cells = [
        entries.laid_out(game, [names[seat.player] for seat in game.seats]),
        entries.laid_out(game, [str(seat.before) for seat in game.seats]),
        entries.laid_out(game, [str(seat.change) for seat in game.seats]),
    ]
    return list(map(guard, cells))
