"""Games and adjustments: recorded, corrected and looked back on."""

from collections.abc import Callable

from bot.league.days import day_text
from bot.league.entries import Game, Moved
from bot.league.games.corrections import Corrected
from bot.league.games.recording import Recorded
from bot.views import grid, tournaments
from bot.views.reply import Action, Button, Reply
from bot.views.text import lines, percent, plain, points_text, shorten, signed
from core.elo import DRAW, WIN
from core.numbers import halves_text


def title(number: int) -> str:
    return f"Game {number}" if number > 0 else f"Adjustment {-number}"


def outcome_text(game: Game, shown: Callable[[str], str] = plain) -> str:
    """Such as "Ana beat Ben 3-1", with the winner first, or "Ana +2 points"."""
    a, b, entry, result = shown(game.name_a), shown(game.name_b), game.entry, game.entry.result
    if not entry.is_game:
        points = f"{'+' * (entry.points > 0)}{points_text(entry.points)}" if entry.points else ""
        rating = f"{signed(entry.change_a)} rating" if entry.change_a else ""
        return f"{a} {', '.join(filter(None, [points, rating]))}"
    if result.outcome not in (DRAW, WIN):
        a, b, result = b, a, result.swapped()
    verb = "drew with" if result.outcome == DRAW else "beat"
    return " ".join(filter(None, [a, verb, b, result.score_text(), "by forfeit" * entry.forfeit]))


def dated_text(game: Game) -> str:
    return f"{outcome_text(game)}, {day_text(game.entry.day)}"


def label(game: Game) -> str:
    """For a menu or a suggestion, where nothing is read as formatting."""
    void = " (void)" * game.entry.void
    start = f"{abs(game.entry.number)}{void}, {day_text(game.entry.day)}"
    return shorten(f"{start}: {outcome_text(game, str)}", 100)


def note_text(game: Game) -> str:
    return f"> {plain(game.entry.note)}" if game.entry.note else ""


def arithmetic(game: Game) -> str:
    a, b, entry = plain(game.name_a), plain(game.name_b), game.entry
    if entry.void:
        return "It is void, and counts for nothing."
    if not entry.is_game:
        return ""
    if entry.forfeit:
        return "A forfeit gives points and moves no rating."
    return (
        f"Before the game {a} ({entry.before_a}) was expected to score {percent(game.permille)}"
        f" against {b} ({entry.before_b}).\n"
        f"{a} {signed(entry.change_a)} to {entry.before_a + entry.change_a},"
        f" {b} {signed(entry.change_b)} to {entry.before_b + entry.change_b}."
    )


def moves_text(moved: Moved, most: int | None = None) -> str:
    def step(before: str, after: str) -> str:
        return after if before == after else f"{before}→{after}"

    if not moved.shown:
        return "Nobody's points or rating moved."
    rows = [
        [
            name,
            step(halves_text(before.points), halves_text(after.points)),
            step(str(before.rating), str(after.rating)),
        ]
        for name, before, after in moved.shown[:most]
    ]
    rest = moved.more + len(moved.shown) - len(rows)
    more = f"…and {rest:,} more." if rest else ""
    return lines(grid.block([["Name", "Pts", "Elo"], *rows], grid.PHONE), more)


def acting_on(game: Game, handler: str) -> Action:
    return handler, game.entry.number, game.entry.entered_at


def toggle(game: Game, void_label: str = "Undo") -> Button:
    if game.entry.void:
        return Button("Restore", acting_on(game, "restore"))
    return Button(void_label, acting_on(game, "void"))


def recorded(new: Recorded, *, dated: bool = False) -> Reply:
    game = new.game
    twin = f"Game {new.twin} has the same result. Unless this was a rematch, it needs an Undo."
    text = lines(
        f"**{title(game.entry.number)}: {outcome_text(game)}.**",
        f"Played on {day_text(game.entry.day, weekday=True)}." if dated else "",
        arithmetic(game),
        note_text(game),
        tournaments.counted_text(new.counted) if new.counted else "",
        twin if new.twin else "",
        f"Later games were replayed:\n{moves_text(new.knock_on)}" if new.knock_on else "",
    )
    controls = [toggle(game)]
    if new.counted:
        friendly = Button("It was a friendly", acting_on(game, "friendly"))
        controls += [friendly, *tournaments.next_button(new.counted.status)]
    return Reply(text, controls=controls)


def adjusted(game: Game, moved: Moved) -> Reply:
    heading = f"**{title(game.entry.number)}: {outcome_text(game)}.**"
    return Reply(lines(heading, note_text(game), moves_text(moved)), controls=[toggle(game)])


def corrected(done: Corrected) -> Reply:
    game, edited = done.game, done.action == "edit"
    state = {"edit": "edited", "void": "voided", "restore": "restored"}[done.action]
    text = lines(
        f"Was: {dated_text(done.was)}." if edited else "",
        f"{'Now: ' * edited}{dated_text(game)}.",
        note_text(game),
        arithmetic(game) if edited and game.entry.void else "",
        f"Reason: {plain(done.reason)}" if done.reason else "",
        moves_text(done.moved),
        *map(tournaments.counted_text, done.tournaments),
    )
    controls = [] if edited else [toggle(game)]
    return Reply(text, title=f"{title(game.entry.number)} {state}", controls=controls)
