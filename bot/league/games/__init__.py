"""Recording games, putting them right and looking back on them."""

from bot.league.games.recording import Typed, record

__all__ = ["Typed", "record"]
