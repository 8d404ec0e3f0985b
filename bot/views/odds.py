"""What a game is worth."""

from bot.league.games.odds import Odds, TableRank
from bot.views import grid
from bot.views.choosing import record_button
from bot.views.reply import Reply
from bot.views.text import (
    form_text,
    in_line,
    lines,
    percent,
    place_text,
    plain,
    record_text,
    signed,
)
from core.elo import DRAW, LOSS, WIN
from core.replay import Stakes
from core.words import _, pgettext


def _rows() -> list[tuple[str, int]]:
    return [
        (pgettext("row", "Win"), WIN),
        (pgettext("row", "Draw"), DRAW),
        (pgettext("row", "Loss"), LOSS),
    ]


def worth(name_a: str, name_b: str, stakes: Stakes) -> str:
    return lines(_sentences(name_a, name_b, stakes), grid.fenced(_ratings(name_a, name_b, stakes)))


def _sentences(name_a: str, name_b: str, stakes: Stakes) -> str:
    loss, draw, win = (signed(change) for change, _other in stakes.changes)
    return _(
        "{a} ({rating_a}) is expected to score {share} against {b} ({rating_b}).\n"
        "For {a}: a win {win}, a draw {draw}, a loss {loss}."
    ).format(
        a=plain(name_a),
        b=plain(name_b),
        rating_a=stakes.rating_a,
        rating_b=stakes.rating_b,
        share=percent(stakes.permille),
        win=win,
        draw=draw,
        loss=loss,
    )


def _ratings(name_a: str, name_b: str, stakes: Stakes) -> str:
    # The names stand in full just above, so here they may be cut.
    heading = " " * 4
    short_a, short_b = grid.shortened([name_a, name_b], 10)
    against = _("v {name}").format(name=short_b)
    for name in short_a, against if grid.width(against) <= 10 else short_b:
        heading += " " * (11 - grid.width(name)) + in_line(name)
    rows = [heading]
    for label, outcome in _rows():
        by_a, by_b = stakes.changes[outcome]
        a, b = (
            f"{stakes.rating_a + by_a} ({signed(by_a)})",
            f"{stakes.rating_b + by_b} ({signed(by_b)})",
        )
        rows.append(f"{label:4} {a:>10} {b:>10}")
    return "\n".join(rows)


def _place(place: TableRank | None) -> str:
    return place_text(*place) if place else "-"


def _chances(found: Odds) -> str:
    # Any result can happen, however unlikely.
    loss, draw, win = ("<1" if n < 1 else ">99" if n > 99 else n for n in found.percentages)
    if found.draws:
        text = _("**Chances:** win {win}%, draw {draw}%, loss {loss}%.")
    else:
        text = _("**Chances:** win {win}%, loss {loss}%.")
    return text.format(win=win, draw=draw, loss=loss)


def _past(found: Odds) -> str:
    a, b, (record, form_a, form_b) = plain(found.name_a), plain(found.name_b), found.head_to_head
    met = _("**Against {name}:** {record}.").format(name=b, record=record_text(record))
    form = _("**Form:** {a} {form_a}, {b} {form_b}").format(
        a=a, b=b, form_a=form_text(form_a), form_b=form_text(form_b)
    )
    return lines(
        met if any(record) else _("They have not met yet."), form if form_a or form_b else ""
    )


def odds(found: Odds) -> Reply:
    places = [
        f"{label:4} {_place(found.places[n][0]):>10} {_place(found.places[n][1]):>10}"
        for label, n in _rows()
    ]
    ratings = _ratings(found.name_a, found.name_b, found.stakes)
    ranked = any(map(any, found.places))
    level = found.tiebreaks and any(p and p.shared for pair in found.places for p in pair)
    a, b = found.players
    left = [_("{name} has left the table.").format(name=plain(p.name)) for p in (a, b) if p.retired]
    record = record_button("match", f"{a.id}_{b.id}_", members_report=found.members_report)
    return Reply(
        lines(
            _sentences(found.name_a, found.name_b, found.stakes),
            _chances(found),
            grid.fenced(lines(ratings, _("Place in the table"), *places) if ranked else ratings),
            _("-# = is level on points, before tie-breaks.") if level else "",
            _past(found),
            *left,
        ),
        controls=[] if left else [record],
    )
