"""The live board: one message that always shows the table."""

from hashlib import blake2b
from typing import NamedTuple

from bot.league import rights, standings
from bot.league.standings import Table
from bot.store import audit, publishing
from bot.store.leagues import League
from bot.store.publishing import Board
from core.rankings import Ranking


class Update(NamedTuple):
    board: Board  # to be saved once Discord has the table
    table: Table
    was: dict[int, int]  # each player's rank on the board before
    name: str


def _own(league: League) -> Board | None:
    return next(
        (board for board in publishing.boards(league.db) if board.league == league.id), None
    )


def _update(league: League, board: Board) -> Update:
    table = standings.table(league, view=Ranking.competition)
    name = league.settings.name * league.several
    shown = [(row.standing, row.ranks and row.ranks.competition) for row in table.rows]
    digest = blake2b(
        repr((name, table.season, table.order, table.page, shown)).encode(), digest_size=16
    )
    ranks = [[standing.player, rank] for standing, rank in shown if rank]
    new = board._replace(digest=digest.hexdigest(), ranks=ranks, told=False)
    return Update(new, table, dict(board.ranks), name)  # type: ignore[arg-type]


def first(league: League, channel: int) -> Update:
    return _update(league, Board(league.id, channel, 0, "", []))


def place(league: League, board: Board | None) -> Board | None:
    """Make this the league's board, or have none. Returns the one before."""
    rights.need_moderator(league, "set up the board")
    old = _own(league)
    if old:
        publishing.remove_board(league.db, old)
    if board:
        publishing.save_board(league.db, board)
    audit.note(league, "board", detail={"channel": [old and old.channel, board and board.channel]})
    return old


def due(league: League, *, afresh: bool) -> list[Update]:
    """Every board in the guild that is behind its league."""
    updates = [(b, _update(league.switch_to(b.league), b)) for b in publishing.boards(league.db)]
    return [update for old, update in updates if afresh or update.board.digest != old.digest]


def settle(league: League, board: Board, trouble: str = "", *, gone: bool = False) -> None:
    """Note how an edit went, unless the board has been replaced meanwhile."""
    for stored in publishing.boards(league.db):
        if stored.message == board.message:
            if trouble and (gone or not stored.told):
                publishing.add_notice(league.db, trouble)
            publishing.save_board(league.db, stored._replace(told=True) if trouble else board)
            if gone:
                publishing.remove_board(league.db, board)


def abandoned(league: League) -> list[Board]:
    return publishing.abandoned_boards(league.db)


def forget(league: League, board: Board, trouble: str) -> None:
    """Once an abandoned board has been taken down, or cannot be."""
    publishing.remove_board(league.db, board)
    if trouble:
        publishing.add_notice(league.db, trouble)
