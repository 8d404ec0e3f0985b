"""The live board: one message that always shows the table."""

from hashlib import blake2b
from typing import NamedTuple

from bot.league import rights, standings
from bot.league.standings import Table
from bot.store import audit, leagues, publishing
from bot.store.context import Context
from bot.store.publishing import Board
from core.rankings import Ranking


class Update(NamedTuple):
    board: Board  # to be saved once Discord has the table
    table: Table
    was: dict[int, int]  # each player's rank on the board before
    name: str


def _own(ctx: Context) -> Board | None:
    return next((board for board in publishing.boards(ctx.db) if board.league == ctx.league), None)


def _update(ctx: Context, board: Board) -> Update:
    table = standings.table(ctx, view=Ranking.competition)
    name = ctx.settings.name * ctx.several
    shown = [(row.standing, row.ranks and row.ranks.competition) for row in table.rows]
    digest = blake2b(
        repr((name, table.season, table.order, table.page, shown)).encode(), digest_size=16
    )
    ranks = [[standing.player, rank] for standing, rank in shown if rank]
    new = board._replace(digest=digest.hexdigest(), ranks=ranks, told=False)
    return Update(new, table, dict(board.ranks), name)  # type: ignore[arg-type]


def first(ctx: Context, channel: int) -> Update:
    return _update(ctx, Board(ctx.league, channel, 0, "", []))


def place(ctx: Context, board: Board | None) -> Board | None:
    """Make this the league's board, or have none. Returns the one before."""
    rights.need_moderator(ctx, "set up the board")
    old = _own(ctx)
    if old:
        publishing.remove_board(ctx.db, old)
    if board:
        publishing.save_board(ctx.db, board)
    audit.note(ctx, "board", detail={"channel": [old and old.channel, board and board.channel]})
    return old


def due(ctx: Context, *, afresh: bool) -> list[Update]:
    """Every board in the guild that is behind its league."""
    updates = [(b, _update(leagues.switch(ctx, b.league), b)) for b in publishing.boards(ctx.db)]
    return [update for old, update in updates if afresh or update.board.digest != old.digest]


def settle(ctx: Context, board: Board, trouble: str = "", *, gone: bool = False) -> None:
    """Note how an edit went, unless the board has been replaced meanwhile."""
    for stored in publishing.boards(ctx.db):
        if stored.message == board.message:
            if trouble and (gone or not stored.told):
                publishing.add_notice(ctx.db, trouble)
            publishing.save_board(ctx.db, stored._replace(told=True) if trouble else board)
            if gone:
                publishing.remove_board(ctx.db, board)


def abandoned(ctx: Context) -> list[Board]:
    return publishing.abandoned_boards(ctx.db)


def forget(ctx: Context, board: Board, trouble: str) -> None:
    """Once an abandoned board has been taken down, or cannot be."""
    publishing.remove_board(ctx.db, board)
    if trouble:
        publishing.add_notice(ctx.db, trouble)
