"""A tournament's table, crosstable, ratings and forecast."""

from collections import Counter
from itertools import pairwise

from bot.league.paging import paged
from bot.league.tournaments.status import Outlook, Ratings, TournamentStatus
from bot.store.tournaments import State
from bot.views import grid, tournaments
from bot.views.calc import decimal, held
from bot.views.phone_table import basic_headings
from bot.views.picture import table_picture
from bot.views.reply import Button, Reply, page_note, pager
from bot.views.text import and_more, fitted, lines, names_text, plain, quarters_text
from core.numbers import halves_text
from core.tiebreaks import TieBreak
from core.tournaments.forecast import Prospect
from core.tournaments.table import BYE, Card, Mark, Placed
from core.words import _, ngettext, pgettext

ROWS, TO_PLAY_SHOWN, NAME_ROOM = 20, 8, 10


def _heading(by: TieBreak) -> str:
    return {
        TieBreak.wins: pgettext("win", "W"),
        TieBreak.score_difference: "+/-",
        TieBreak.scored: pgettext("column", "For"),
        TieBreak.sonneborn_berger: "SB",
        TieBreak.buchholz: "BH",
        TieBreak.rating: pgettext("column", "Elo"),
        TieBreak.neustadtl: "NS",
    }[by]


def overview(status: TournamentStatus, number: int = 1) -> Reply:
    t = status.tournament
    if not status.crosstable.pairings:
        return (
            tournaments.entry_form(status)
            if t.state is State.entering
            else tournaments.cancelled(t)
        )
    placed, page = paged(status.table, number, ROWS)
    rows = _table(status, placed)
    block = grid.block(rows, grid.PHONE, name_at=1)
    text = lines(
        _("**Cancelled.**") if t.state is State.cancelled else tournaments.progress_text(status),
        block,
        _withdrawn(status, placed) if "…" in block else "",
        fitted(_head_to_head(status, placed), 300),
        _to_play(status),
    )
    key = ", ".join(
        _("{heading} is {tiebreak}").format(heading=_heading(by), tiebreak=by.label)
        for by in placed[0].values
        if _heading(by) in rows[0]
    )
    controls = [
        *tournaments.next_button(status),
        *tournaments.record_buttons(status),
        Button(_("Pairings"), ("pairings", t.id, 1, 1)),
        Button(_("Crosstable"), ("crosstable", t.id, page.number)),
        *pager(page, "tournament", t.id),
    ]
    return Reply(
        text, plain(t.name), lines(tournaments.rules_text(t), key, page_note(page)), controls
    )


def _withdrawn(status: TournamentStatus, placed: list[Placed]) -> str:
    """For a table whose names are cut too short to say so."""
    out = {entrant.player for entrant in status.crosstable.entrants if entrant.withdrawn}
    names = [status.names[row.player] for row in placed if row.player in out]
    return _("Withdrawn: {names}.").format(names=names_text(names)) if names else ""


def crosstable(status: TournamentStatus, number: int) -> Reply:
    """As text if it fits a phone, and else as a picture."""
    name = status.tournament.name
    placed, page = paged(status.table, number, ROWS)
    rows, title = _crosstable(status, placed), _("{name}: crosstable").format(name=plain(name))
    key = (
        _("3w1 is against number 3, as White (side A), scoring 1.")
        if status.crosstable.swiss
        else ""
    )
    footer, controls = lines(key, page_note(page)), pager(page, "crosstable", status.tournament.id)
    if grid.fits(rows, grid.PHONE):
        return Reply(grid.block(rows, grid.PHONE, name_at=1), title, footer, controls)
    alt = _("The crosstable of {name}. The Pairings button lists the same results.").format(
        name=name
    )
    return Reply(plain(alt), title, footer, controls, file=table_picture(name, rows, alt))


def _name(status: TournamentStatus, player: int) -> str:
    out = any(e.player == player and e.withdrawn for e in status.crosstable.entrants)
    return _("{name} (left)").format(name=status.names[player]) if out else status.names[player]


def _table(status: TournamentStatus, placed: list[Placed]) -> list[list[str]]:
    """With as many of the tie-breaks as leave room for the names."""
    sharing = Counter(row.rank for row in status.table)
    rows = [["#", *basic_headings()[:2], *map(_heading, placed[0].values)]]
    for row in placed:
        place = f"={row.rank}" if sharing[row.rank] > 1 else str(row.rank)
        values = map(quarters_text, row.values.values())
        rows.append([place, _name(status, row.player), halves_text(row.points), *values])
    while len(rows[0]) > 3 and not grid.fits(
        [[r[0], r[1][:NAME_ROOM], *r[2:]] for r in rows], grid.PHONE
    ):
        rows = [row[:-1] for row in rows]
    return rows


def _head_to_head(status: TournamentStatus, placed: list[Placed]) -> list[str]:
    return [
        _("-# {above} is above {below} head-to-head.").format(
            above=plain(status.names[above.player]), below=plain(status.names[row.player])
        )
        for above, row in pairwise(placed)
        if row.reason and row.reason.by is TieBreak.head_to_head
    ]


def _to_play(status: TournamentStatus) -> str:
    waiting = status.to_play
    if not waiting:
        return ""
    shown = [
        _("Round {round}: {game}").format(round=p.round, game=tournaments.pairing_text(status, p))
        for p in waiting[:TO_PLAY_SHOWN]
    ]
    return lines(_("**Still to play**"), fitted(shown, 700), and_more(len(waiting) - len(shown)))


def _symbol(mark: Mark) -> str:
    return ("0½1" if mark.played else "-=+")[mark.outcome]


def _crosstable(status: TournamentStatus, placed: list[Placed]) -> list[list[str]]:
    """A round robin has a column for each opponent, and a Swiss one for each round."""
    places = {row.player: place for place, row in enumerate(status.table, 1)}
    cards, rounds = status.crosstable.cards(), range(1, status.crosstable.round + 1)

    def by_opponent(player: int, card: Card) -> list[str]:
        cells = dict.fromkeys(places, "") | {player: "x"}
        for mark in card.values():
            cells[mark.opponent] += _symbol(mark)
        return [cell or "." for cell in cells.values()]

    def by_round(_player: int, card: Card) -> list[str]:
        return [
            "." if mark is None else _("bye") if mark.opponent == BYE
            else f"{places[mark.opponent]}{'w' if mark.first else 'b'}{_symbol(mark)}"
            for mark in map(card.get, rounds)
        ]  # fmt: skip

    swiss = status.crosstable.swiss
    heading = (
        ["#", basic_headings()[0], *(pgettext("round", "R{round}").format(round=n) for n in rounds)]
        if swiss
        else ["#", basic_headings()[0], *map(str, places.values())]
    )
    cells = by_round if swiss else by_opponent
    return [
        heading,
        *([str(places[p]), status.names[p], *cells(p, cards[p])] for p, *_rest in placed),
    ]


def ratings(found: Ratings, number: int = 1) -> Reply:
    t = found.status.tournament
    shown, page = paged(found.rows, number, ROWS)
    rows = [
        [
            name,
            decimal(row.difference, "+", places=1),
            decimal(row.expected),
            decimal(row.score),
            str(row.new_rating),
        ]
        for name, row in shown
    ]
    title = (
        _("{name}: international ratings") if found.international else _("{name}: domestic ratings")
    )
    name, points, _elo = basic_headings()
    heading = [
        name,
        pgettext("column", "Diff"),
        pgettext("column", "Exp"),
        points,
        pgettext("column", "New"),
    ]
    method = _(
        "By the linear rule, from starting ratings that average {mean}."
        " The league's Elo is not affected."
    ).format(mean=decimal(found.mean))
    return Reply(
        grid.block([heading, *rows], grid.PHONE),
        title=title.format(name=plain(t.name)),
        footer=lines(
            method, held() if any(row.held for _name, row in shown) else "", page_note(page)
        ),
        controls=pager(page, "tournament_ratings", t.id, int(found.international)),
    )


def _chance(prospect: Prospect) -> str:
    if prospect.proven is not None:
        return _("certain") if prospect.proven else _("out")
    percent = round(100 * prospect.chance)
    return "<1%" if percent < 1 else ">99%" if percent > 99 else f"{percent}%"


def outlook(found: Outlook, number: int = 1) -> Reply:
    t = found.status.tournament
    shown, page = paged(found.prospects, number, ROWS)
    rows = [
        [_name(found.status, prospect.player), halves_text(prospect.points), _chance(prospect)]
        for prospect in shown
    ]
    left = len(found.status.to_play)
    method = ngettext(
        "From {trials:,} trials of the {count:,} game left, at today's ratings.",
        "From {trials:,} trials of the {count:,} games left, at today's ratings.",
        left,
    ).format(trials=found.trials, count=left)
    return Reply(
        grid.block([[*basic_headings()[:2], pgettext("column", "First")], *rows], grid.PHONE),
        title=_("{name}: who will win?").format(name=plain(t.name)),
        footer=lines(method if found.trials else "", page_note(page)),
        controls=pager(page, "tournament_odds", t.id),
    )
