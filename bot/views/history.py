"""Past games."""

from bot.league.days import day_text
from bot.league.entries import Game
from bot.league.games.history import History, Trail
from bot.views import games
from bot.views.audit import change_text
from bot.views.reply import Button, Menu, Reply, page_note, pager
from bot.views.text import fitted, lines, plain, signed, when, who
from core.elo import LOSS


def history(found: History) -> Reply:
    whose = " v ".join(plain(player.name) for player in found.players)
    if not found.games:
        return Reply(f"There are no games yet{f' for {whose}' if whose else ''}.")
    text, day = [], None
    for game in found.games:
        if game.entry.day != day:
            text.append(f"**{day_text(day := game.entry.day)}**")
        text.append(_line(game))
    ids = "-".join(str(player.id) for player in found.players)
    controls: list[Button | Menu] = [*pager(found.page, "history", ids)]
    # An adjustment has no game number to type, so this is the way to it.
    adjustments = tuple(
        (str(g.entry.number), games.label(g)) for g in found.games if not g.entry.is_game
    )
    if adjustments:
        controls.append(Menu("Open an adjustment", ("story",), adjustments))
    return Reply(
        lines(*text),
        title=f"History: {whose}" if whose else "History",
        footer=page_note(found.page, "entries"),
        controls=controls,
    )


def _line(game: Game) -> str:
    entry, text = game.entry, games.outcome_text(game)
    if entry.void:
        text = f"~~{text}~~ void"
    elif entry.is_game and not entry.forfeit:
        changes = (entry.change_a, entry.change_b)[:: -1 if entry.outcome == LOSS else 1]
        text += f" ({', '.join(map(signed, changes))})"
    note = f" · {plain(entry.note, most=40)}" if entry.note else ""
    return f"`{f'#{entry.number}' if entry.is_game else 'adj'}` {text}{note}"


def story(game: Game, trail: Trail) -> Reply:
    entry = game.entry
    sides = f"A is {game.name_a} and B is {game.name_b}." if entry.is_game else ""
    text = lines(
        f"**{games.dated_text(game)}.**",
        games.note_text(game),
        games.arithmetic(game),
        f"{who(entry.entered_by)} recorded it on {when(entry.entered_at)}.",
        fitted([change_text(change) for change in trail.changes], 3000),
    )
    return Reply(
        text,
        title=games.title(entry.number),
        footer=lines(sides, page_note(trail.page, "changes")),
        controls=[games.toggle(game, "Void"), *pager(trail.page, "story", entry.number)],
    )
