"""The league table."""

from bot.league.tables import Table
from bot.store.standings import Standing
from bot.views import grid
from bot.views.reply import Menu, Reply, page_note, pager
from bot.views.text import lines
from core.numbers import halves_text
from core.rankings import Ranking, Ranks

ALL = "all"
HEADINGS = dict(zip(Ranking, ("1224", "1334", "1223", "1234", "frac"), strict=True))
VIEWS = {
    ALL: "All five rankings (wide)",
    Ranking.competition: "Competition, 1224",
    Ranking.modified: "Modified competition, 1334",
    Ranking.dense: "Dense, 1223",
    Ranking.ordinal: "Ordinal, 1234",
    Ranking.fractional: "Fractional, 1 2.5 2.5 4",
}
LEGEND = (
    "Level players share the best place (1224), the worst (1334), the next number (1223) or"
    " their mean place (frac), or stand in joining order (1234)."
)
EMPTY = (
    "Nobody is in the league yet. Enter with `/join`; a moderator can then `/record` the"
    " first game."
)


def rank_texts(ranks: Ranks) -> list[str]:
    return [*map(str, ranks[:4]), halves_text(ranks.fractional_halves)]


def standings(table: Table) -> Reply:
    view = table.view
    if not table.rows:
        return Reply(EMPTY)
    wide = view == ALL
    return Reply(
        _all_rankings(table) if wide else one_ranking(table, Ranking(view)),
        title=f"Standings by {table.order}",
        footer=lines(LEGEND if wide else "", page_note(table.page, "players")),
        controls=[
            Menu(
                "Ranking",
                ("ranking", table.order, table.page.number),
                tuple(VIEWS.items()),
                (view,),
            ),
            *pager(table.page, "standings", table.order, view),
        ],
    )


def _basics(row: Standing) -> list[str]:
    return [row.name, halves_text(row.totals.points), str(row.totals.rating)]


def _all_rankings(table: Table) -> str:
    rows = [[*_basics(row), *rank_texts(ranks)] for row, ranks in table.rows]
    return grid.block([["Name", "Pts", "Elo", *HEADINGS.values()], *rows], grid.DESKTOP)


def one_ranking(table: Table, ranking: Ranking) -> str:
    """A table for a phone, with wins, draws and losses if they fit."""
    which = list(Ranking).index(ranking)
    rows = [["#", "Name", "Pts", "Elo", "W", "D", "L"]]
    for row, ranks in table.rows:
        record = row.totals.wins, row.totals.draws, row.totals.losses
        rows.append([rank_texts(ranks)[which], *_basics(row), *map(str, record)])
    if not grid.fits(rows, grid.PHONE):
        rows = [row[:4] for row in rows]
    return grid.block(rows, grid.PHONE, name_at=1)
