"""Matching a recorded game to a tournament's pairing."""

from typing import NamedTuple

from bot.league import rights
from bot.league.tournaments import status as looking
from bot.league.tournaments.status import Scene
from bot.store import audit, tournaments
from bot.store.leagues import League
from bot.store.log import Entry
from bot.store.tournaments import Fixture
from core.refusal import Refusal

FRIENDLY = 0  # in place of a tournament's id


class Counted(NamedTuple):
    """A game's part in a tournament."""

    fixture: Fixture
    scene: Scene
    counts: bool = True


class WhichEvent(NamedTuple):
    fixtures: list[Fixture]


def candidates(league: League, game: Entry, event: int | None = None) -> list[Fixture]:
    """The likeliest open pairing in each tournament that the game could belong to."""
    found: dict[int, Fixture] = {}
    for fixture in tournaments.fixtures(league, *game.players) if event != FRIENDLY else ():
        if event in (None, fixture.event):
            found.setdefault(fixture.event, fixture)
    return list(found.values())


def fulfil(league: League, fixture: Fixture, game: int) -> Counted:
    tournaments.fulfil(league, fixture.id, game)
    return Counted(fixture, looking.scene(league, fixture.event))


def after_correction(league: League, old: Entry, new: Entry) -> list[Counted]:
    """A game that has changed players leaves its pairing, and fills theirs if they have one."""
    held = tournaments.pointing_at(league, new.number)
    same = {old.a, old.b} == {new.a, new.b}
    if not same:
        tournaments.release(league, new.number)
    parts = [Counted(f, looking.scene(league, f.event), same and not new.void) for f in held]
    if not (same or new.void) and len(found := candidates(league, new)) == 1:
        parts.append(fulfil(league, found[0], new.number))
    return parts


def make_friendly(league: League, game: int) -> None:
    rights.need_moderator(league, "mark a game as a friendly")
    if not tournaments.release(league, game):
        raise Refusal("Game {} is a friendly already.", game)
    audit.note(league, "friendly", number=game)
