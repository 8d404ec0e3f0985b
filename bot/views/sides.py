"""Games that are not one against one."""

from collections.abc import Callable

from bot.league.entries import Game, laid_out
from bot.views import grid
from bot.views.phone_table import basic_headings
from bot.views.text import fitted, plain, shorten, signed
from core.numbers import halves_text
from core.sides import points_of
from core.words import _, ngettext, pgettext

SHORT_ORDER = 120  # characters


def _places(game: Game) -> list[str]:
    places = game.entry.places
    return [f"={place}" if places.count(place) > 1 else str(place) for place in places]


def _order(game: Game) -> str:
    return laid_out(game.entry, [game.names[player] for player in game.entry.players])


def race_text(game: Game, shown: Callable[[str], str]) -> str:
    count = len(game.entry.places)
    if game.entry.forfeit:
        text = ngettext(
            "{count} side placed {order} by forfeit",
            "{count} sides placed {order} by forfeit",
            count,
        )
    else:
        text = ngettext("{count} side placed {order}", "{count} sides placed {order}", count)
    return text.format(count=count, order=shown(shorten(_order(game), SHORT_ORDER)))


def in_full(game: Game) -> str:
    """Everyone, for a game whose sentence cannot name them all."""
    if len(_order(game)) <= SHORT_ORDER:
        return ""
    named = zip(_places(game), game.side_names, strict=True)
    return fitted([f"`{place}` {plain(name, 500)}" for place, name in named], 700)


def race_table(game: Game) -> str:
    name, points, rating = basic_headings()
    places, worth = _places(game), points_of(game.entry.places, game.rules)
    rows = [["#", name, points, pgettext("column", "+/-"), rating]]
    rows += [
        [places[side], game.names[player], halves_text(worth[side]), signed(by), str(before + by)]
        for player, side, _place, before, by in game.entry.seats
    ]
    return grid.block(rows, grid.PHONE, name_at=1)


def moves_text(game: Game) -> str:
    moves = [
        _("{name} {change} to {after}").format(
            name=plain(game.names[player]), change=signed(by), after=before + by
        )
        for player, _side, _place, before, by in game.entry.seats
    ]
    return f"{', '.join(moves)}." if len(moves) <= 8 else fitted(moves, 2000)
