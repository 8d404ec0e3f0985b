"""The standings, a page at a time."""

from dataclasses import dataclass

from bot.league.paging import Page
from bot.store import standings
from bot.store.leagues import League
from bot.store.standings import Order, Standing
from core.rankings import Ranks, ranks

ROWS = 20


@dataclass(frozen=True)
class Table:
    rows: list[tuple[Standing, Ranks]]
    order: Order
    view: str  # one ranking, or all five
    page: Page


def table(league: League, order: Order, view: str, number: int = 1) -> Table:
    sizes = standings.group_sizes(league, league.season, order)
    page = Page.of(number, sum(sizes), ROWS)
    rows = standings.rows(league, league.season, order, page.skip, ROWS)
    return Table(list(zip(rows, ranks(sizes, page.skip), strict=False)), order, view, page)
