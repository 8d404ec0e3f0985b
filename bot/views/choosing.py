"""The way from a Record button to a result."""

from bot.league.games.choosing import Match
from bot.views.reply import Button, Field, Form, Menu, Reply
from bot.views.text import plain, shorten
from core.words import _


def record_button(*action: object, members_report: bool) -> Button:
    return Button(
        _("Record"),
        action,
        "primary",
        for_moderators=not members_report,
        for_players=members_report,
    )


def _ids(match: Match) -> str:
    return f"{match.a.key}_{match.b.key}_{match.tournament or ''}"


def results(match: Match) -> Reply:
    def won(name: str) -> str:
        return _("{name} won").format(name=shorten(name, 60))

    ids = _ids(match)
    buttons = [
        Button(won(match.a.name), ("result", ids, "A"), "primary"),
        Button(_("Draw"), ("result", ids, "draw")),
        Button(won(match.b.name), ("result", ids, "B"), "primary"),
        Button(_("Score…"), ("score", ids)),
    ]
    text = _("How did {a} v {b} end?").format(a=plain(match.a.name), b=plain(match.b.name))
    return Reply(text, controls=buttons, private=True, replaces=True)


def score_form(match: Match) -> Form:
    label = shorten(_("Score, {name} first").format(name=match.a.name), 45)
    field = Field(label, hint=_("3-1, or 6-4 3-6 7-5"), required=True)
    return Form(_("Record a game"), ("result", _ids(match)), [field])


def players_form() -> Form:
    fields = [
        Field(_("One player"), required=True),
        Field(_("Their opponent"), required=True),
        Field(_("Result"), hint=_("The winner's name, draw, or 3-1"), required=True),
    ]
    return Form(_("Record a game"), ("typed_game",), fields)


def opponents(matches: list[Match]) -> Reply:
    menu = Menu(_("Opponent"), ("match",), tuple((_ids(match), match.b.name) for match in matches))
    others = Button(_("Other players…"), ("players_form",))
    return Reply(_("Whom did you play?"), controls=[menu, others], private=True)


def pairings(matches: list[Match]) -> Reply:
    label = _("Round {round}: {a} v {b}")
    options = {
        _ids(m): shorten(label.format(round=m.round, a=m.a.name, b=m.b.name), 100) for m in matches
    }
    menu = Menu(_("Game"), ("match",), tuple(options.items()))
    return Reply(_("Which game was it?"), controls=[menu], private=True)
