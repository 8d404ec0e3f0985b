"""A recorded game."""

from bot.league.games import Game
from bot.views.reply import Reply
from bot.views.text import lines, percent, plain, signed
from core.elo import DRAW, WIN


def outcome_text(game: Game) -> str:
    """Such as "Ana beat Ben 3-1", with the winner first."""
    a, b, result = plain(game.name_a), plain(game.name_b), game.entry.result
    if result.outcome == DRAW:
        return f"{a} drew with {b} {result.score_text()}".rstrip()
    if result.outcome != WIN:
        a, b, result = b, a, result.swapped()
    return f"{a} beat {b} {result.score_text()}".rstrip()


def arithmetic(game: Game) -> str:
    a, b, entry = plain(game.name_a), plain(game.name_b), game.entry
    return (
        f"Before the game {a} ({entry.before_a}) was expected to score {percent(game.permille)}"
        f" against {b} ({entry.before_b}).\n"
        f"{a} {signed(entry.change_a)} to {entry.before_a + entry.change_a},"
        f" {b} {signed(entry.change_b)} to {entry.before_b + entry.change_b}."
    )


def recorded(game: Game) -> Reply:
    return Reply(lines(f"**Game {game.entry.number}: {outcome_text(game)}.**", arithmetic(game)))
