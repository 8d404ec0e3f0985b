"""What a game is worth."""

from collections.abc import Sequence

from bot.league.games.odds import Odds, TableRank
from bot.league.games.teams import TeamOdds
from bot.league.sides import Side
from bot.store.players import Player
from bot.views import grid
from bot.views.choosing import record_button
from bot.views.reply import Button, Reply
from bot.views.text import (
    fitted,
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
from core.sides import mean
from core.words import _, once_a_language, pgettext

LONGEST_KEY = 75  # of the ids in a button, whose own id has 100 characters in all


@once_a_language
def _rows() -> list[tuple[str, int]]:
    labels = (
        pgettext("a row, in up to 4 letters", "Win"),
        pgettext("a row, in up to 4 letters", "Draw"),
        pgettext("a row, in up to 4 letters", "Loss"),
    )
    return [(grid.clipped(text, 4), n) for text, n in zip(labels, (WIN, DRAW, LOSS), strict=True)]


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


@once_a_language
def _place(place: TableRank | None) -> str:
    return place_text(*place) if place else "-"


def _chances(found: Odds | TeamOdds) -> str:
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


def _teams(found: TeamOdds) -> Reply:
    a, b, everyone = found.a, found.b, Side(found.a.players + found.b.players)
    rating_a, rating_b = map(mean, found.ratings)
    expected = _(
        "{a} ({rating_a}) has an expected score of {share} against {b} ({rating_b})."
    ).format(
        a=plain(a.name),
        b=plain(b.name),
        rating_a=rating_a,
        rating_b=rating_b,
        share=percent(found.permille),
    )
    rows = [["", *(label for label, _outcome in _rows())]]
    for seat, player in enumerate(everyone.players):
        own = (n if player in a.players else WIN - n for _label, n in _rows())
        rows.append([player.name, *(signed(found.changes[n][seat]) for n in own)])
    left, controls = _left(everyone.players), []
    if not left and len(everyone.key) <= LONGEST_KEY:
        controls.append(
            record_button("match", f"{a.key}_{b.key}_", members_report=found.members_report)
        )
    if found.can_split and not found.chosen and len(everyone.key) <= LONGEST_KEY:
        controls.append(Button(_("Fairest teams"), ("fairest", everyone.key)))
    fairest = _("**These are the fairest teams.**") if found.chosen else ""
    text = lines(
        fairest, expected, _chances(found), grid.block(rows, grid.PHONE), fitted(left, 600)
    )
    return Reply(text, controls=controls)


def _left(players: Sequence[Player]) -> list[str]:
    return [
        _("{name} has left the table.").format(name=plain(p.name)) for p in players if p.retired
    ]


def odds(found: Odds | TeamOdds) -> Reply:
    if isinstance(found, TeamOdds):
        return _teams(found)
    places = [
        f"{label:4} {_place(found.places[n][0]):>10.10} {_place(found.places[n][1]):>10.10}"
        for label, n in _rows()
    ]
    ratings = _ratings(found.name_a, found.name_b, found.stakes)
    ranked = any(map(any, found.places))
    level = found.tiebreaks and any(p and p.shared for pair in found.places for p in pair)
    a, b = found.players
    left = _left(found.players)
    record = record_button("match", f"{a.id}_{b.id}_", members_report=found.members_report)
    return Reply(
        lines(
            _sentences(found.name_a, found.name_b, found.stakes),
            _chances(found),
            grid.fenced(
                lines(ratings, grid.clipped(_("Place in the table"), grid.PHONE), *places)
                if ranked
                else ratings
            ),
            _("-# = is level on points, before tie-breaks.") if level else "",
            _past(found),
            *left,
        ),
        controls=[] if left else [record],
    )
