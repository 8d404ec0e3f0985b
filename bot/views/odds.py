"""What a game is worth."""

from bot.league.games.odds import Odds, TableRank
from bot.views import grid
from bot.views.reply import Reply
from bot.views.text import form_text, in_line, lines, ordinal, percent, plain, record_text, signed
from core.elo import DRAW, LOSS, WIN
from core.replay import Stakes

ROWS = ("Win", WIN), ("Draw", DRAW), ("Loss", LOSS)


def worth(name_a: str, name_b: str, stakes: Stakes) -> str:
    return lines(_sentences(name_a, name_b, stakes), grid.fenced(_ratings(name_a, name_b, stakes)))


def _sentences(name_a: str, name_b: str, stakes: Stakes) -> str:
    a, b = plain(name_a), plain(name_b)
    win, draw, loss = (signed(stakes.changes[outcome][0]) for _, outcome in ROWS)
    return (
        f"{a} ({stakes.rating_a}) is expected to score {percent(stakes.permille)}"
        f" against {b} ({stakes.rating_b}).\nFor {a}: a win {win}, a draw {draw}, a loss {loss}."
    )


def _ratings(name_a: str, name_b: str, stakes: Stakes) -> str:
    # The names stand in full just above, so here they may be cut.
    heading = " " * 4
    for name in grid.clipped(name_a, 10), grid.clipped(f"v {name_b}", 10):
        heading += " " * (11 - grid.width(name)) + in_line(name)
    rows = [heading]
    for label, outcome in ROWS:
        by_a, by_b = stakes.changes[outcome]
        a, b = (
            f"{stakes.rating_a + by_a} ({signed(by_a)})",
            f"{stakes.rating_b + by_b} ({signed(by_b)})",
        )
        rows.append(f"{label:4} {a:>10} {b:>10}")
    return "\n".join(rows)


def _place(place: TableRank | None) -> str:
    return "=" * place.shared + ordinal(place.rank) if place else "-"


def odds(found: Odds) -> Reply:
    a, b = plain(found.name_a), plain(found.name_b)
    loss, draw, win = found.percentages
    record, *form = found.head_to_head
    places = [
        f"{label:4} {_place(found.places[n][0]):>10} {_place(found.places[n][1]):>10}"
        for label, n in ROWS
    ]
    level = found.tiebreaks and any(p and p.shared for pair in found.places for p in pair)
    return Reply(
        lines(
            _sentences(found.name_a, found.name_b, found.stakes),
            f"**Chances:** win {win}%, {f'draw {draw}%, ' * bool(draw)}loss {loss}%.",
            grid.fenced(
                lines(
                    _ratings(found.name_a, found.name_b, found.stakes),
                    "Place in the table",
                    *places,
                )
            ),
            "-# = is level on points, before tie-breaks." * level,
            f"**Against {b}:** {record_text(record)}." if any(record) else "They have not met yet.",
            f"**Form:** {a} {form_text(form[0])}, {b} {form_text(form[1])}" * any(form),
        )
    )
