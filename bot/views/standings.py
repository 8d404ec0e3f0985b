"""The league table."""

from typing import cast

from bot.league.standings import Row, Table
from bot.views import grid
from bot.views.picture import table_picture
from bot.views.reply import Button, Menu, Reply, page_note, pager
from bot.views.text import counted, fitted, lines, plain, quarters_text
from core.numbers import halves_text
from core.rankings import Ranking, Ranks
from core.settings import ALL_RANKINGS
from core.tiebreaks import TieBreakReason

REASONS_SHOWN = 3
HEADINGS = dict(zip(Ranking, ("1224", "1334", "1223", "1234", "frac"), strict=True))
VIEWS = {
    ALL_RANKINGS: "All five rankings (wide)",
    Ranking.competition: "Competition, 1224",
    Ranking.modified: "Modified competition, 1334",
    Ranking.dense: "Dense, 1223",
    Ranking.ordinal: "Ordinal, 1234",
    Ranking.fractional: "Fractional, 1 2.5 2.5 4",
}
_MENU = tuple(VIEWS.items())
LEGEND = (
    "Level players are ranked five ways: 1224 competition, 1334 modified competition, 1223 dense,"
    " 1234 ordinal and frac, fractional."
)
EMPTY = (
    "Nobody is in the league yet. Enter with `/join`; a moderator can then `/record` the"
    " first game."
)


def rank_texts(ranks: Ranks | None) -> list[str]:
    return [*map(str, ranks[:4]), halves_text(ranks.fractional_halves)] if ranks else ["-"] * 5


def title(table: Table) -> str:
    season = f"Season {table.season}" if table.open_season > 1 else "Standings"
    return f"{season}{', final table' * (table.season < table.open_season)} by {table.order}"


def standings(table: Table) -> Reply:
    if not table.rows:
        return Reply(
            EMPTY if table.open_season == 1 else f"Nobody is on season {table.season}'s table."
        )
    wide, page = table.view == ALL_RANKINGS, table.page
    where = table.season, table.order
    controls: list[Button | Menu] = [
        Menu("Ranking", ("ranking", *where, page.number), _MENU, (table.view,)),
        *pager(page, "standings", *where, table.view),
        Button("Picture", ("picture", *where, table.view, page.number)),
    ]
    reasons = [f"-# {_parting(row)}" for row in table.rows if row.reason]
    if len(reasons) > REASONS_SHOWN:
        controls.append(Button("Tie-breaks", ("partings", table.season, page.number)))
    unranked = f"A player is ranked after {counted(table.rules.min_games, 'game')}."
    body = (
        grid.block(all_rankings(table), grid.DESKTOP)
        if wide
        else one_ranking(table, Ranking(table.view))
    )
    return Reply(
        lines(body, *reasons[:REASONS_SHOWN]),
        title=title(table),
        footer=lines(
            LEGEND * wide, unranked * (not table.rows[-1].ranks), page_note(page, "players")
        ),
        controls=controls,
    )


def partings(table: Table) -> Reply:
    text = fitted([_parting(row) for row in table.rows if row.reason], 3900)
    return Reply(text or "No tie-break parts anyone on that page now.", "Tie-breaks", private=True)


def _parting(row: Row) -> str:
    by, above, below = cast("TieBreakReason", row.reason)
    values = f"{quarters_text(above)} to {quarters_text(below)}"
    return f"{plain(row.above)} is above {plain(row.standing.name)} on {by}, {values}."


def basics(row: Row) -> list[str]:
    _, name, totals = row.standing
    return [name, halves_text(totals.points), str(totals.rating)]


def all_rankings(table: Table) -> list[list[str]]:
    rows = [[*basics(row), *rank_texts(row.ranks)] for row in table.rows]
    return [["Name", "Pts", "Elo", *HEADINGS.values()], *rows]


def _ranked_rows(table: Table, ranking: Ranking) -> list[list[str]]:
    which = list(Ranking).index(ranking)
    rows = [["#", "Name", "Pts", "Elo", "W", "D", "L"]]
    for row in table.rows:
        totals = row.standing.totals
        record = map(str, (totals.wins, totals.draws, totals.losses))
        rows.append([rank_texts(row.ranks)[which], *basics(row), *record])
    return rows


def _for_a_phone(table: Table, ranking: Ranking) -> list[list[str]]:
    """With wins, draws and losses if they fit."""
    rows = _ranked_rows(table, ranking)
    return rows if grid.fits(rows, grid.PHONE) else [row[:4] for row in rows]


def one_ranking(table: Table, ranking: Ranking) -> str:
    return grid.block(_for_a_phone(table, ranking), grid.PHONE, name_at=1)


def picture(table: Table) -> Reply:
    """The text stays with it, as no fact should be only in a picture."""
    ranking = Ranking.competition if table.view == ALL_RANKINGS else Ranking(table.view)
    rows = _for_a_phone(table, ranking)
    alt = f"{title(table)}: " + "; ".join(f"{r[0]} {r[1]}, {r[2]} points" for r in rows[1:])
    file = table_picture(title(table), rows, alt)
    return Reply(
        one_ranking(table, ranking), title(table), page_note(table.page, "players"), file=file
    )
