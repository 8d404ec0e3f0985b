"""Matching a recorded game to a tournament's pairing."""

from typing import NamedTuple

from bot.league import rights
from bot.league.tournaments import status as looking
from bot.league.tournaments.status import TournamentStatus
from bot.store import audit, tournaments
from bot.store.context import Context
from bot.store.log import Entry
from bot.store.tournaments import StoredPairing
from core.refusal import Refusal

FRIENDLY = 0  # in place of a tournament's id


class TournamentGame(NamedTuple):
    """A game's part in a tournament."""

    pairing: StoredPairing
    status: TournamentStatus
    counts: bool = True


class WhichTournament(NamedTuple):
    filled: list[StoredPairing]


def candidates(ctx: Context, game: Entry, tournament: int | None = None) -> list[StoredPairing]:
    """The likeliest open pairing in each tournament that the game could belong to."""
    found: dict[int, StoredPairing] = {}
    for pairing in tournaments.open_pairings(ctx, *game.players) if tournament != FRIENDLY else ():
        if tournament in (None, pairing.tournament):
            found.setdefault(pairing.tournament, pairing)
    return list(found.values())


def fulfil(ctx: Context, pairing: StoredPairing, game: int) -> TournamentGame:
    tournaments.fulfil(ctx, pairing.id, game)
    return TournamentGame(pairing, looking.find_status(ctx, pairing.tournament))


def after_correction(ctx: Context, old: Entry, new: Entry) -> list[TournamentGame]:
    """A game that has changed players leaves its pairing, and fills theirs if they have one."""
    held = tournaments.pointing_at(ctx, new.number)
    same = {old.a, old.b} == {new.a, new.b}
    if not same:
        tournaments.release(ctx, new.number)
    parts = [
        TournamentGame(f, looking.find_status(ctx, f.tournament), same and not new.void)
        for f in held
    ]
    if not (same or new.void) and len(found := candidates(ctx, new)) == 1:
        parts.append(fulfil(ctx, found[0], new.number))
    return parts


def make_friendly(ctx: Context, game: int) -> None:
    rights.need_moderator(ctx, "mark a game as a friendly")
    if not tournaments.release(ctx, game):
        raise Refusal("Game {} is a friendly already.", game)
    audit.note(ctx, "friendly", number=game)
