"""Recording a game."""

from typing import NamedTuple

from bot.league import entries, finding, ledger
from bot.league.asking import Unconfirmed
from bot.league.days import check_day
from bot.league.entries import Game, Moved
from bot.league.tournaments import pairings
from bot.league.tournaments.pairings import FRIENDLY, TournamentGame, WhichTournament
from bot.store import history
from bot.store.context import Context
from bot.store.log import Entry, Kind
from bot.store.tournaments import StoredPairing
from core.names import check_note
from core.results import check_result

TWIN_SECONDS = 600


class Typed(NamedTuple):
    """A game as it was typed into `/record`."""

    player_a: str
    player_b: str
    result: str
    date: str | None = None
    note: str | None = None
    forfeit: bool = False
    friendly: bool = False


class Recorded(NamedTuple):
    game: Game
    twin: int | None  # the same result, entered a moment ago
    knock_on: Moved | None  # for a back-dated game that changed later ones
    counted: TournamentGame | None


def check_game(ctx: Context, typed: Typed) -> Entry:
    a, b = finding.find_opponents(ctx, typed.player_a, typed.player_b)
    result = check_result(typed.result, a.name, b.name)
    finding.check_playing(a, b)
    entry = ledger.draft(ctx, Kind.game, a.id, check_day(typed.date, ctx.today))
    note = check_note(typed.note)
    return entry._replace(b=b.id, forfeit=typed.forfeit, note=note, **result._asdict())


def choose_pairing(ctx: Context, draft: Entry, typed: Typed) -> StoredPairing | None:
    """The pairing that the game fills, if any. Asks when two tournaments could be meant."""
    found = pairings.candidates(ctx, draft, FRIENDLY if typed.friendly else ctx.choice)
    if len(found) > 1:
        raise Unconfirmed(WhichTournament(found), ctx)
    return found[0] if found else None


def enter(ctx: Context, draft: Entry, pairing: StoredPairing | None) -> Recorded:
    """Put a checked game in the log. The caller's right to is already settled."""
    [added], moves = ledger.add(ctx, draft)
    # Only a game that went in among earlier ones has to be read back for its ratings.
    game = entries.named(ctx, [added])[0] if added.before_a else entries.game(ctx, added.number)
    entry = game.entry
    alone = {entry.a: entry.before_a + entry.change_a, entry.b: entry.before_b + entry.change_b}
    knocked_on = any(move.after.rating != alone.get(move.player) for move in moves)
    knock_on = entries.moved(ctx, moves) if knocked_on else None
    counted = pairings.fulfil(ctx, pairing, entry.number) if pairing else None
    return Recorded(game, twin_of(ctx, entry), knock_on, counted)


def twin_of(ctx: Context, entry: Entry) -> int | None:
    for other in history.same_day(ctx, entry, entry.entered_at - TWIN_SECONDS):
        if same_result(entry, other):
            return other.number
    return None


def same_result(one: Entry, other: Entry) -> bool:
    result = other.result if other.a == one.a else other.result.swapped()
    alike = (result, other.forfeit, other.day) == (one.result, one.forfeit, one.day)
    return alike and {one.a, one.b} == {other.a, other.b}
