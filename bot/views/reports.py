"""Results that wait for the opponent."""

from dataclasses import replace

from bot.league.entries import Span
from bot.league.games.reports import Matched, Pending, Twin
from bot.league.paging import Page
from bot.views import games
from bot.views.reply import Button, Menu, Preview, Reply, page_note, pager, preview
from bot.views.text import lines, shorten, who
from core.results import result_text
from core.words import _


def _claim(pending: Pending) -> str:
    return _("{who} reports: **{game}.**").format(
        who=who(pending.report.entered_by), game=games.dated_text(pending.game)
    )


def _state(pending: Pending) -> str:
    if pending.report.disputed:
        return _("It is disputed. A moderator can confirm it or withdraw it.")
    if pending.opponent_account:
        return _("It counts once {who} or a moderator confirms.").format(
            who=who(pending.opponent_account)
        )
    return _("It counts once a moderator confirms.")


def report(pending: Pending, *, ping: bool = False) -> Reply:
    identity = pending.report.id
    controls = [
        Button(_("Confirm"), ("agree", identity), "primary"),
        Button(_("Dispute"), ("dispute", identity), disabled=bool(pending.report.disputed)),
        Button(_("Withdraw"), ("withdraw", identity)),
    ]
    twin = _("The same result has been entered already, so confirm only if this was a rematch.")
    text = lines(
        _claim(pending),
        games.note_text(pending.game),
        _state(pending),
        twin if pending.report.twins else "",
        _("-# Expires <t:{moment}:R>.").format(moment=pending.expires),
    )
    return Reply(text, controls=controls, ping=pending.opponent_account if ping else None)


def matched(found: Matched) -> Reply:
    typed = result_text(found.typed)
    another = Button(_("It was another game"), ("another", Span.of([found.game.entry]), typed))
    if found.confirmed is None:
        text = _("That is game {number}, which counts already: {game}.").format(
            number=found.game.entry.number, game=games.dated_text(found.game)
        )
        return Reply(text, controls=[another], private=True)
    counted = games.recorded(found.confirmed)
    text = lines(_("Both of you have reported this game, so it counts, once."), counted.text)
    return replace(counted, text=text, controls=[another, *counted.controls])


@preview.register
def _twin(twin: Twin, _token: str) -> Preview:
    if twin.other.entry.number:
        text = _("Game {number} has the same result, and counts already: {game}.")
    else:
        text = _("The same result has been reported already: {game}.")
    other = text.format(number=twin.other.entry.number, game=games.dated_text(twin.other))
    return Preview(
        Reply(lines(other, _("Confirm only if this is another game.")), _("Is this a rematch?"))
    )


def withdrawn(pending: Pending) -> Reply:
    return Reply(
        _("Withdrawn: ~~{game}~~").format(game=games.dated_text(pending.game)), replaces=True
    )


def waiting(found: list[Pending], page: Page) -> Reply:
    if not found:
        return Reply(_("No reports are waiting."), private=True)
    options = tuple(
        (str(p.report.id), shorten(games.outcome_text(p.game, str), 100)) for p in found
    )
    listed = (f"{_claim(p)} {_('Disputed.')}" if p.report.disputed else _claim(p) for p in found)
    return Reply(
        lines(*listed),
        title=_("Reports waiting"),
        footer=page_note(page),
        controls=[Menu(_("Open a report"), ("report",), options), *pager(page, "pending")],
        private=True,
    )
