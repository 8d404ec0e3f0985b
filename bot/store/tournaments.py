"""Tournaments. A pairing points at a game of the log, and is open again whenever that game is
void or between other players, so corrections need to know nothing of tournaments."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from enum import StrEnum
from typing import NamedTuple

from bot.store.leagues import League, read_rules
from bot.store.query import column, select
from core.results import Result
from core.rules import Rules
from core.tournaments.table import BYE, Entrant, Event, Format, Pairing


class State(StrEnum):
    entering = "entering"
    started = "started"  # and finished, once every round is paired and played
    cancelled = "cancelled"


class Tournament(NamedTuple):
    id: int
    name: str
    format: Format
    rules: Rules
    rounds: int  # 0 until it is settled
    state: State


class Fixture(NamedTuple):
    """A pairing."""

    id: int
    event: int
    name: str
    round: int
    a: int


_WITH_GAME = """pairing LEFT JOIN entry
    ON entry.league = pairing.league AND number = game AND NOT void
    AND min(entry.a, entry.b) = min(pairing.a, pairing.b)
    AND max(entry.a, entry.b) = max(pairing.a, pairing.b)"""
_OPEN = "number IS NULL AND pairing.b NOT NULL AND NOT a_out AND NOT b_out"


def every(league: League) -> list[Tournament]:
    """Newest first."""
    source = "event WHERE league = ? ORDER BY id DESC"
    rows = select(league.db, ", ".join(Tournament._fields), source, league.id)
    return [
        Tournament(identity, name, Format(form), read_rules(rules), rounds, State(state))
        for identity, name, form, rules, rounds, state in rows
    ]


def save(league: League, t: Tournament) -> Tournament:
    """With an id of 0, a new one."""
    [(identity,)] = league.db.execute(
        f"""INSERT INTO event (league, {", ".join(t._fields)}) VALUES (?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET (name, format, rules, rounds, state) = (?3, ?4, ?5, ?6, ?7)
            RETURNING id""",
        (league.id, t.id or None, t.name, t.format, json.dumps(asdict(t.rules)), t.rounds, t.state),
    )
    return t._replace(id=identity)


def unfinished(league: League) -> set[int]:
    paired = "SELECT max(round) FROM pairing WHERE event = event.id"
    waiting = f"SELECT 1 FROM {_WITH_GAME} WHERE event = event.id AND {_OPEN}"
    source = f"""event WHERE league = ? AND (state = 'entering'
                 OR state = 'started' AND (rounds > ({paired}) OR EXISTS ({waiting})))"""
    return set(column(league.db, "id", source, league.id))


def load(league: League, t: Tournament) -> Event:
    source = "entrant WHERE event = ? ORDER BY rating DESC, player"
    entrants = [
        Entrant(*row) for row in select(league.db, "player, rating, withdrawn", source, t.id)
    ]
    what = "round, pairing.a, pairing.b, a_out, b_out, entry.a, forfeit, outcome, score_a, score_b"
    pairings = []
    for row in select(league.db, what, f"{_WITH_GAME} WHERE event = ? ORDER BY pairing.id", t.id):
        number, a, b, a_out, b_out, first, forfeit, *played = row
        result = first and (Result(*played) if first == a else Result(*played).swapped())
        pairings.append(Pairing(number, a, b or BYE, a_out, b_out, result, bool(forfeit)))
    return Event(t.format, t.rules, entrants, pairings)


def games(league: League, event: int) -> list[int | None]:
    """The game that each pairing points at, in the order of `load`."""
    return column(league.db, "game", "pairing WHERE event = ? ORDER BY id", event)


def save_entrants(league: League, event: int, entrants: Iterable[Entrant]) -> None:
    query = """INSERT INTO entrant (event, player, rating, withdrawn) VALUES (?, ?, ?, ?)
               ON CONFLICT DO UPDATE SET (rating, withdrawn) = (?3, ?4)"""
    league.db.executemany(query, [(event, *entrant) for entrant in entrants])


def remove_entrant(league: League, event: int, player: int) -> None:
    league.db.execute("DELETE FROM entrant WHERE event = ? AND player = ?", (event, player))


def add_pairings(
    league: League, event: int, pairings: Iterable[tuple[int, int, int, bool, bool, int | None]]
) -> None:
    query = f"""INSERT INTO pairing (league, event, round, a, b, a_out, b_out, game)
               VALUES (?, ?, ?, ?, nullif(?, {BYE}), ?, ?, ?)"""
    league.db.executemany(query, [(league.id, event, *pairing) for pairing in pairings])


def set_out(league: League, event: int, player: int, first_round: int, *, out: bool) -> None:
    """Give the opponents whatever a withdrawn player has no result for, or take that back."""
    for side in "ab":
        query = f"UPDATE pairing SET {side}_out = ? WHERE event = ? AND {side} = ? AND round >= ?"
        league.db.execute(query, (out, event, player, first_round))


def fixtures(league: League, a: int, b: int) -> list[Fixture]:
    """Open pairings between two players, those with the sides as given first."""
    source = f"""{_WITH_GAME} CROSS JOIN event ON event.id = event
                 WHERE pairing.a IN (?1, ?2) AND pairing.b IN (?1, ?2) AND {_OPEN}
                 AND state = 'started' ORDER BY pairing.a != ?1, round"""
    what = "pairing.id, event, name, round, pairing.a"
    return [Fixture(*row) for row in select(league.db, what, source, a, b)]


def fulfil(league: League, fixture: int, game: int) -> None:
    league.db.execute("UPDATE pairing SET game = ? WHERE id = ?", (game, fixture))


def pointing_at(league: League, game: int) -> list[Fixture]:
    source = "pairing JOIN event ON event.id = event WHERE pairing.league = ? AND game = ?"
    what = "pairing.id, event, name, round, a"
    return [Fixture(*row) for row in select(league.db, what, source, league.id, game)]


def release(league: League, game: int) -> bool:
    query = "UPDATE pairing SET game = NULL WHERE league = ? AND game = ?"
    return bool(league.db.execute(query, (league.id, game)).rowcount)


def shared_by(league: League, one: int, other: int) -> list[str]:
    """The names of tournaments that both players have entered."""
    source = """event WHERE league = ? AND 2 = (
                    SELECT count(*) FROM entrant WHERE event = event.id AND player IN (?, ?))"""
    return column(league.db, "name", source, league.id, one, other)


def entered_by(league: League, player: int) -> set[int]:
    return set(column(league.db, "event", "entrant WHERE player = ?", player))
