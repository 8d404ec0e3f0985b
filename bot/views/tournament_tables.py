"""A tournament's table, crosstable, ratings and forecast."""

from itertools import pairwise

from bot.league.paging import paged
from bot.league.tournaments.status import Outlook, Ratings, TournamentStatus
from bot.store.tournaments import State
from bot.views import grid, tournaments
from bot.views.calc import HELD, decimal
from bot.views.picture import table_picture
from bot.views.reply import Button, Reply, page_note, pager
from bot.views.text import counted, fitted, lines, plain, quarters_text
from core.numbers import halves_text
from core.tiebreaks import TieBreak
from core.tournaments.forecast import Prospect
from core.tournaments.table import BYE, Card, Mark, Placed

ROWS, TO_PLAY_SHOWN = 20, 8
HEADINGS = {
    TieBreak.wins: "W",
    TieBreak.score_difference: "+/-",
    TieBreak.scored: "For",
    TieBreak.sonneborn_berger: "SB",
    TieBreak.buchholz: "BH",
    TieBreak.rating: "Elo",
}


def overview(status: TournamentStatus, number: int = 1) -> Reply:
    t = status.tournament
    if not status.crosstable.pairings:
        return (
            tournaments.entry_form(status)
            if t.state is State.entering
            else tournaments.cancelled(t)
        )
    placed, page = paged(status.table, number, ROWS)
    cross = _crosstable(status, placed)
    as_text = grid.fits(cross, grid.PHONE)
    alt = f"The crosstable of {t.name}. The Pairings button lists the same results."
    text = lines(
        "**Cancelled.**" if t.state is State.cancelled else tournaments.progress_text(status),
        _table(status, placed),
        fitted(_head_to_head(status, placed), 300),
        _to_play(status),
        grid.block(cross, grid.PHONE, name_at=1) if as_text else "",
    )
    key = ", ".join(f"{HEADINGS[by]} is {by}" for by in placed[0].values)
    key = lines(
        key, "3w1 is against number 3, as White (side A), scoring 1." * status.crosstable.swiss
    )
    controls = [*tournaments.next_button(status), Button("Pairings", ("pairings", t.id, 1, 1))]
    return Reply(
        text,
        title=plain(t.name),
        footer=lines(tournaments.rules_text(t), key, page_note(page, "entrants")),
        controls=[*controls, *pager(page, "tournament", t.id)],
        file=None if as_text else table_picture(t.name, cross, alt),
    )


def _name(status: TournamentStatus, player: int) -> str:
    out = any(e.player == player and e.withdrawn for e in status.crosstable.entrants)
    return status.names[player] + " (left)" * out


def _table(status: TournamentStatus, placed: list[Placed]) -> str:
    rows = [["#", "Name", "Pts", *map(HEADINGS.__getitem__, placed[0].values)]]
    for row in placed:
        values = map(quarters_text, row.values.values())
        rows.append([str(row.rank), _name(status, row.player), halves_text(row.points), *values])
    return grid.block(rows, grid.PHONE if len(rows[0]) <= 5 else grid.DESKTOP, name_at=1)


def _head_to_head(status: TournamentStatus, placed: list[Placed]) -> list[str]:
    return [
        f"-# {plain(status.names[above.player])} is above {plain(status.names[row.player])}"
        " head-to-head."
        for above, row in pairwise(placed)
        if row.reason and row.reason.by is TieBreak.head_to_head
    ]


def _to_play(status: TournamentStatus) -> str:
    waiting = status.to_play
    if not waiting:
        return ""
    shown = [
        f"Round {p.round}: {tournaments.pairing_text(status, p)}" for p in waiting[:TO_PLAY_SHOWN]
    ]
    rest = len(waiting) - len(shown)
    return lines(
        "**Still to play**", fitted(shown, 700), f"…and {counted(rest, 'game')} more." * bool(rest)
    )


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
            "." if mark is None else "bye" if mark.opponent == BYE
            else f"{places[mark.opponent]}{'w' if mark.first else 'b'}{_symbol(mark)}"
            for mark in map(card.get, rounds)
        ]  # fmt: skip

    swiss = status.crosstable.swiss
    heading = (
        ["#", "Name", *(f"R{n}" for n in rounds)]
        if swiss
        else ["#", "Name", *map(str, places.values())]
    )
    cells = by_round if swiss else by_opponent
    return [
        heading,
        *([str(places[p]), status.names[p], *cells(p, cards[p])] for p, *_ in placed),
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
    kind = "international" if found.international else "domestic"
    return Reply(
        grid.block([["Name", "Diff", "Exp", "Pts", "New"], *rows], grid.PHONE),
        title=f"{plain(t.name)}: {kind} ratings",
        footer=lines(
            f"By the linear rule, from starting ratings that average {decimal(found.mean)}."
            " The league's Elo is not affected.",
            HELD * any(row.held for _, row in shown),
            page_note(page, "entrants"),
        ),
        controls=pager(page, "tournament_ratings", t.id, int(found.international)),
    )


def _chance(prospect: Prospect) -> str:
    if prospect.proven is not None:
        return "certain" if prospect.proven else "out"
    percent = round(100 * prospect.chance)
    return "<1%" if percent < 1 else ">99%" if percent > 99 else f"{percent}%"


def outlook(found: Outlook, number: int = 1) -> Reply:
    t = found.status.tournament
    shown, page = paged(found.prospects, number, ROWS)
    rows = [
        [_name(found.status, prospect.player), halves_text(prospect.points), _chance(prospect)]
        for prospect in shown
    ]
    left = counted(len(found.status.to_play), "game")
    method = f"From {found.trials:,} trials of the {left} left, at today's ratings."
    return Reply(
        grid.block([["Name", "Pts", "First"], *rows], grid.PHONE),
        title=f"{plain(t.name)}: who will win?",
        footer=lines(method * bool(found.trials), page_note(page, "entrants")),
        controls=pager(page, "tournament_odds", t.id),
    )
