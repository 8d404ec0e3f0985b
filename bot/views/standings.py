"""The league table."""

from collections.abc import Iterator

from bot.league.standings import Row, Table
from bot.store.standings import Order
from bot.views import grid, phone_table
from bot.views.phone_table import basic_headings
from bot.views.picture import table_picture
from bot.views.reply import Button, Menu, Reply, page_note, pager
from bot.views.text import fitted, lines, outcome_letters, plain, quarters_text
from core.numbers import halves_text
from core.rankings import Ranking, Ranks
from core.settings import ALL_RANKINGS, USUAL_TABLE
from core.tiebreaks import TieBreakReason
from core.words import _, ngettext

REASONS_SHOWN = 3
HEADINGS = dict(zip(Ranking, ("1224", "1334", "1223", "1234", "frac"), strict=True))


def view_labels() -> dict[str, str]:
    return {
        USUAL_TABLE: _("The usual table"),
        ALL_RANKINGS: _("All five rankings (wide)"),
        Ranking.competition: _("Competition, 1224"),
        Ranking.modified: _("Modified competition, 1334"),
        Ranking.dense: _("Dense, 1223"),
        Ranking.ordinal: _("Ordinal, 1234"),
        Ranking.fractional: _("Fractional, 1 2.5 2.5 4"),
    }


def empty() -> str:
    return _(
        "Nobody is in the league yet. Enter with `/join`;"
        " a moderator can then `/record` the first game."
    )


def ranked_after(games: int) -> str:
    return ngettext(
        "A player is ranked after {count:,} game.",
        "A player is ranked after {count:,} games.",
        games,
    ).format(count=games)


def rank_texts(ranks: Ranks | None) -> list[str]:
    return [*map(str, ranks[:4]), halves_text(ranks.fractional_halves)] if ranks else ["-"] * 5


def title(table: Table) -> str:
    if table.open_season == 1:
        points, rating = _("Standings by points"), _("Standings by rating")
    elif table.season == table.open_season:
        points, rating = _("Season {season} by points"), _("Season {season} by rating")
    else:
        points = _("Season {season}, final table by points")
        rating = _("Season {season}, final table by rating")
    return (rating if table.order is Order.rating else points).format(season=table.season)


def standings(table: Table) -> Reply:
    if not table.rows:
        nobody = _("Nobody is on season {season}'s table.").format(season=table.season)
        if table.inactive_days:
            return Reply(lines(nobody, _inactivity(table)))
        return Reply(empty() if table.open_season == 1 else nobody)
    reasons = [f"-# {_reason(row, row.reason)}" for row in table.rows if row.reason]
    legend = _(
        "Level players are ranked five ways: 1224 competition, 1334 modified competition,"
        " 1223 dense, 1234 ordinal and frac, fractional."
    )
    footer = lines(
        legend if table.view == ALL_RANKINGS else "",
        "" if table.rows[-1].ranks else ranked_after(table.rules.min_games),
        _inactivity(table) if table.inactive_days else "",
        page_note(table.page),
    )
    controls = list(_controls(table, more_reasons=len(reasons) > REASONS_SHOWN))
    return Reply(lines(_body(table), *reasons[:REASONS_SHOWN]), title(table), footer, controls)


def _inactivity(table: Table) -> str:
    return ngettext(
        "Players drop off after {count:,} day without a game.",
        "Players drop off after {count:,} days without a game.",
        table.inactive_days,
    ).format(count=table.inactive_days)


def _body(table: Table) -> str:
    if table.view == ALL_RANKINGS:
        return grid.block(all_rankings(table), grid.DESKTOP)
    if table.view != USUAL_TABLE:
        return one_ranking(table, Ranking(table.view))
    marks = ["<" if row.standing.player == table.marked else "" for row in table.rows]
    return lines(phone_table.block(table, marks), *phone_table.level_players(table))


def _controls(table: Table, *, more_reasons: bool) -> Iterator[Button | Menu]:
    where, number = (table.season, table.order), table.page.number
    if table.view == USUAL_TABLE:
        yield Button(_("Five rankings"), ("standings", *where, ALL_RANKINGS, number))
    else:
        yield Menu(
            _("Ranking"), ("ranking", *where, number), tuple(view_labels().items()), (table.view,)
        )
    yield Button(_("Me"), ("me", *where))
    yield Button(_("Picture"), ("picture", *where, table.view, number))
    yield from pager(table.page, "standings", *where, table.view)
    if more_reasons:
        yield Button(_("Tie-breaks"), ("partings", table.season, number))


def partings(table: Table) -> Reply:
    text = fitted([_reason(row, row.reason) for row in table.rows if row.reason], 3900)
    return Reply(
        text or _("No tie-break parts anyone on that page now."), _("Tie-breaks"), private=True
    )


def _reason(row: Row, reason: TieBreakReason) -> str:
    return _("{above} is above {below} on {tiebreak}, {more} to {less}.").format(
        above=plain(row.above),
        below=plain(row.standing.name),
        tiebreak=reason.by.label,
        more=quarters_text(reason.above),
        less=quarters_text(reason.below),
    )


def basics(row: Row) -> list[str]:
    _player, name, totals = row.standing
    return [name, halves_text(totals.points), str(totals.rating)]


def all_rankings(table: Table) -> list[list[str]]:
    rows = [[*basics(row), *rank_texts(row.ranks)] for row in table.rows]
    return [[*basic_headings(), *HEADINGS.values()], *rows]


def _ranked_rows(table: Table, ranking: Ranking) -> list[list[str]]:
    which = list(Ranking).index(ranking)
    rows = [["#", *basic_headings(), *outcome_letters()[::-1]]]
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
    if table.view in (ALL_RANKINGS, USUAL_TABLE):
        rows, text = phone_table.cells(table), phone_table.block(table)
    else:
        rows, text = (
            _for_a_phone(table, Ranking(table.view)),
            one_ranking(table, Ranking(table.view)),
        )
    listed = (
        _("{rank} {name}, {points} points").format(
            rank=cells[0], name=row.standing.name, points=halves_text(row.standing.totals.points)
        )
        for cells, row in zip(rows[1:], table.rows, strict=True)
    )
    file = table_picture(title(table), rows, f"{title(table)}: {'; '.join(listed)}")
    return Reply(text, title(table), page_note(table.page), file=file)
