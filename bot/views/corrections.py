"""Games put right."""

from bot.league.games.corrections import Corrected, WhoseScore
from bot.views import tournaments
from bot.views.games import (
    arithmetic,
    dated_text,
    note_text,
    offer_buttons,
    offers_text,
    outcome_text,
    title,
    toggle,
)
from bot.views.reply import Button, Preview, Reply, preview
from bot.views.text import fitted, lines, plain, shorten
from core.words import _


def _what_changed(done: Corrected) -> str:
    if len(done.games) > 1:
        return fitted([f"`#{game.entry.number}` {outcome_text(game)}" for game in done.games], 1200)
    [was], [game] = done.was, done.games
    if done.action != "edit" or was == game:
        return lines(f"{dated_text(game)}.", note_text(game))
    return lines(
        _("Was: {game}.").format(game=dated_text(was)),
        _("Now: {game}.").format(game=dated_text(game)),
        note_text(game),
        arithmetic(game) if game.entry.void else "",
    )


def _doubles(done: Corrected) -> str:
    text = _("**Game {number} counts already, and may be the same game:** {game}.")
    return fitted(
        [text.format(number=g.entry.number, game=dated_text(g)) for g in done.doubles], 600
    )


def _subject(done: Corrected) -> str:
    first, last = done.games[0].entry.number, done.games[-1].entry.number
    return (
        title(first)
        if first == last
        else _("Games {first} to {last}").format(first=first, last=last)
    )


def corrected(done: Corrected) -> Reply:
    heading = {
        "edit": _("{games} edited"),
        "void": _("{games} voided"),
        "restore": _("{games} restored"),
        "season": _("{games} moved"),
    }[done.action]
    toggles, counts = done.action in ("void", "restore"), not done.games[0].entry.void
    text = lines(
        _what_changed(done),
        offers_text(done.offers),
        _doubles(done),
        _("Reason: {reason}").format(reason=plain(done.reason)) if done.reason else "",
        fitted([tournaments.counted_text(part) for part in done.tournaments], 600),
    )
    controls = [toggle(done.games)] if toggles else []
    controls += offer_buttons(done.offers) if counts else []
    controls += tournaments.buttons_after(done.tournaments[-1]) if done.tournaments else []
    return Reply(text, heading.format(games=_subject(done)), controls=controls)


@preview.register
def _correcting(done: Corrected, _token: str) -> Preview:
    heading = {
        "edit": _("{games}: make this edit?"),
        "void": _("{games}: make this void?"),
        "restore": _("{games}: count this again?"),
        "season": _("{games}: move this to the other season?"),
    }[done.action]
    text = lines(_what_changed(done), offers_text(done.offers), _doubles(done))
    return Preview(Reply(text, heading.format(games=_subject(done))))


@preview.register
def _whose_score(asked: WhoseScore, token: str) -> Preview:
    text = _("It stands as: {game}. With A's score first, the winner would change. Which was it?")
    buttons = [
        Button(shorten(outcome_text(game, str), 80), ("answer", token, "first", side))
        for side, game in (("b", asked.b_first), ("a", asked.a_first))
    ]
    shown = Reply(
        text.format(game=outcome_text(asked.was)), title(asked.was.entry.number), controls=buttons
    )
    return Preview(shown, blocked=True)
