"""The league's usual table: 26 columns, and one line a player."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.league.standings import Row, Table
from bot.views import grid
from bot.views.text import names_text, outcome_letters, plain, rank_text
from core.numbers import halves_text
from core.rankings import Ranks
from core.words import _, pgettext

GROUPS_EXPLAINED = 2
NAMES_LISTED = 4


def basic_headings() -> list[str]:
    return [pgettext("column", "Name"), pgettext("column", "Pts"), pgettext("column", "Elo")]


def place_text(ranks: Ranks | None) -> str:
    if ranks is None:
        return "-"
    return rank_text(ranks.competition, ranks.shared)


def cells(table: Table) -> list[list[str]]:
    """The place, name, games played, points and rating, under their headings."""
    name, points, rating = basic_headings()
    rows = [["#", name, pgettext("played", "P"), points, rating]]
    for (_player, name, totals), ranks, *_reason in table.rows:
        rows.append(
            [
                place_text(ranks),
                name,
                str(totals.games),
                halves_text(totals.points),
                str(totals.rating),
            ]
        )
    return rows


def _records(table: Table) -> list[str]:
    rows = [outcome_letters()[::-1]]
    for row in table.rows:
        totals = row.standing.totals
        rows.append((str(totals.wins), str(totals.draws), str(totals.losses)))
    size = max(len(cell) for row in rows for cell in row)
    return [" ".join(cell.rjust(size) for cell in row) for row in rows]


def block(table: Table, marks: Sequence[str] = ()) -> str:
    """As roomy as fits. `marks` go at the end of the rows."""
    usual = cells(table)
    fuller = [[*row, record] for row, record in zip(usual, _records(table), strict=True)]
    barer = [[place, name, points, rating] for place, name, _played, points, rating in usual]
    for layout, gap in (fuller, 2), (usual, 2), (usual, 1), (barer, 1):
        rows = (
            [[*row, mark] for row, mark in zip(layout, ["", *marks], strict=True)]
            if any(marks)
            else layout
        )
        if grid.fits(rows, grid.PHONE, gap):
            break
    return grid.fenced(grid.narrow(rows, name_at=1, gap=gap))


def level_players(table: Table) -> Iterator[str]:
    """All five rankings, for the page's first groups. They agree for everyone else above them."""
    level = [(row.ranks, row) for row in table.rows if row.ranks and row.ranks.shared]
    groups = [list(group) for _rank, group in groupby(level, lambda pair: pair[0].competition)]
    for group in groups[:GROUPS_EXPLAINED]:
        yield _five_rankings(group[0][0], [row for _ranks, row in group])


def _five_rankings(first: Ranks, rows: list[Row]) -> str:
    names, last = [row.standing.name for row in rows], first.ordinal + len(rows) - 1
    if len(rows) > 2:
        ordinal = _("{first} to {last}")
    else:
        ordinal = _("{first} and {last}") if len(rows) == 2 else "{first}"
    return _(
        "{names}: competition {competition}, modified {modified}, dense {dense}, ordinal {ordinal},"
        " fractional {fractional}."
    ).format(
        names=", ".join(map(plain, names)) if len(names) <= NAMES_LISTED else names_text(names),
        competition=first.competition,
        modified=first.modified,
        dense=first.dense,
        ordinal=ordinal.format(first=first.ordinal, last=last),
        fractional=halves_text(first.fractional_halves),
    )
