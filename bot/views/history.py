"""Past games."""

import re

from bot.league.days import day_text
from bot.league.entries import Game
from bot.league.games.history import History, Trail
from bot.store.entry import Entry
from bot.views import games, sides
from bot.views.audit import change_text
from bot.views.reply import Button, Menu, Reply, page_note, pager
from bot.views.text import fitted, lines, plain, shorten, signed, when, who
from core.elo import LOSS
from core.words import _, pgettext

_IN_A_SCORE = re.compile(r"(?<=[\d½])-(?=[\d½])")


def history(found: History) -> Reply:
    names = [plain(side.name, 55) for side in found.sides]
    whose = _("{a} v {b}").format(a=names[0], b=names[1]) if names[1:] else "".join(names)
    if not found.games:
        empty = (
            _("There are no games yet for {players}.") if whose else _("There are no games yet.")
        )
        return Reply(empty.format(players=whose))
    text, day = [], None
    for game in found.games:
        if game.entry.day != day:
            text.append(f"**{day_text(day := game.entry.day)}**")
        text.append(_line(game))
    ids = "-".join(side.key for side in found.sides)
    controls: list[Button | Menu] = [*pager(found.page, "history", ids)]
    # An adjustment has no game number to type, so this is the way to it.
    if others := [game for game in found.games if not game.entry.is_game]:
        options = tuple((str(game.entry.number), games.label(game)) for game in others)
        controls.append(Menu(_("Open an adjustment"), ("story",), options))
    title = _("History: {players}").format(players=whose) if whose else _("History")
    return Reply(fitted(text, 3900), title, page_note(found.page), controls)


def _outcome(game: Game) -> str:
    if game.entry.is_race:
        return sides.listed_race_text(game)
    text = games.outcome_text(game)
    # With sides, a phone's line tends to end at the score. A word joiner keeps that in one piece.
    return _IN_A_SCORE.sub("-\u2060", text) if game.entry.seats else text


def _moves(entry: Entry) -> list[str]:
    if not entry.seats:
        return [signed(entry.change_a), signed(entry.change_b)]
    return ["/".join(dict.fromkeys(signed(seat.change) for seat in team)) for team in entry.teams]


def _line(game: Game) -> str:
    entry, text = game.entry, _outcome(game)
    if entry.void:
        text = _("~~{game}~~ void").format(game=text)
    elif entry.is_game and not (entry.forfeit or entry.is_race):
        moves = _moves(entry)
        text += f" ({', '.join(moves[:: -1 if entry.outcome == LOSS else 1])})"
    note = games.note_of(game, most=40)
    mark = f"#{entry.number}" if entry.is_game else pgettext("short for adjustment", "adj")
    return f"`{mark}` {text} · {note}" if note else f"`{mark}` {text}"


def story(game: Game, trail: Trail) -> Reply:
    entry = game.entry
    which = _("A is {a} and B is {b}.").format(
        a=shorten(game.name_a, 200), b=shorten(game.name_b, 200)
    )
    text = lines(
        f"**{games.dated_text(game)}.**",
        games.note_text(game),
        games.arithmetic(game),
        _("{who} recorded it on {when}.").format(
            who=who(entry.entered_by), when=when(entry.entered_at)
        ),
    )
    text = lines(text, fitted([change_text(change) for change in trail.changes], 3850 - len(text)))
    return Reply(
        text,
        title=games.title(entry.number),
        footer=lines(which if entry.is_game and not entry.is_race else "", page_note(trail.page)),
        controls=[games.toggle([game], _("Void")), *pager(trail.page, "story", entry.number)],
    )
