"""What a game is worth."""

from bot.league.odds import Odds
from bot.views import grid
from bot.views.reply import Reply
from bot.views.text import in_line, lines, percent, plain, signed
from core.elo import DRAW, LOSS, WIN
from core.replay import Stakes


def worth(name_a: str, name_b: str, stakes: Stakes) -> str:
    a, b = plain(name_a), plain(name_b)
    win, draw, loss = (signed(stakes.changes[outcome][0]) for outcome in (WIN, DRAW, LOSS))
    return lines(
        f"{a} ({stakes.rating_a}) is expected to score {percent(stakes.permille)}"
        f" against {b} ({stakes.rating_b}).",
        f"For {a}: a win {win}, a draw {draw}, a loss {loss}.",
        _new_ratings(name_a, name_b, stakes),
    )


def _new_ratings(name_a: str, name_b: str, stakes: Stakes) -> str:
    rows = []
    for label, outcome in ("Win", WIN), ("Draw", DRAW), ("Loss", LOSS):
        moves = zip((stakes.rating_a, stakes.rating_b), stakes.changes[outcome], strict=True)
        rows.append([label, *(f"{rating + by} ({signed(by)})" for rating, by in moves)])
    # These names head columns of numbers, and stand in full just above, so they may be cut.
    heading = " " * 4
    for column, name in (1, name_a), (2, f"v {name_b}"):
        size = max(len(row[column]) for row in rows)
        cut = grid.clipped(name, size)
        heading += " " * (size + 1 - grid.width(cut)) + in_line(cut)
    return grid.fenced(f"{heading}\n{grid.grid(rows, grid.DESKTOP)}")


def odds(found: Odds) -> Reply:
    return Reply(worth(found.name_a, found.name_b, found.stakes))
