"""Tournaments. A pairing points at a game of the log, and is open again whenever that game is
void or between other players, so corrections need to know nothing of tournaments."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from enum import StrEnum
from typing import NamedTuple

from bot.store.context import Context
from bot.store.leagues import read_rules
from bot.store.query import column, select
from core.results import Result
from core.rules import Rules
from core.tournaments.table import BYE, Crosstable, Entrant, Format, Pairing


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


class StoredPairing(NamedTuple):
    """A pairing."""

    id: int
    tournament: int
    name: str
    round: int
    a: int


_WITH_GAME = """pairing LEFT JOIN entry
    ON entry.league = pairing.league AND number = game AND NOT void
    AND min(entry.a, entry.b) = min(pairing.a, pairing.b)
    AND max(entry.a, entry.b) = max(pairing.a, pairing.b)"""
_OPEN = "number IS NULL AND pairing.b NOT NULL AND NOT a_out AND NOT b_out"


def every(ctx: Context) -> list[Tournament]:
    """Newest first."""
    source = "tournament WHERE league = ? ORDER BY id DESC"
    rows = select(ctx.db, ", ".join(Tournament._fields), source, ctx.league)
    return [
        Tournament(identity, name, Format(form), read_rules(rules), rounds, State(state))
        for identity, name, form, rules, rounds, state in rows
    ]


def save(ctx: Context, t: Tournament) -> Tournament:
    """With an id of 0, a new one."""
    [(identity,)] = ctx.db.execute(
        f"""INSERT INTO tournament (league, {", ".join(t._fields)}) VALUES (?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET (name, format, rules, rounds, state) = (?3, ?4, ?5, ?6, ?7)
            RETURNING id""",
        (
            ctx.league,
            t.id or None,
            t.name,
            t.format,
            json.dumps(asdict(t.rules)),
            t.rounds,
            t.state,
        ),
    )
    return t._replace(id=identity)


def unfinished(ctx: Context) -> set[int]:
    paired = "SELECT max(round) FROM pairing WHERE tournament = tournament.id"
    waiting = f"SELECT 1 FROM {_WITH_GAME} WHERE tournament = tournament.id AND {_OPEN}"
    source = f"""tournament WHERE league = ? AND (state = 'entering'
                 OR state = 'started' AND (rounds > ({paired}) OR EXISTS ({waiting})))"""
    return set(column(ctx.db, "id", source, ctx.league))


def load(ctx: Context, t: Tournament) -> Crosstable:
    source = "entrant WHERE tournament = ? ORDER BY rating DESC, player"
    entrants = [Entrant(*row) for row in select(ctx.db, "player, rating, withdrawn", source, t.id)]
    what = "round, pairing.a, pairing.b, a_out, b_out, entry.a, forfeit, outcome, score_a, score_b"
    pairings = []
    for row in select(ctx.db, what, f"{_WITH_GAME} WHERE tournament = ? ORDER BY pairing.id", t.id):
        number, a, b, a_out, b_out, first, forfeit, *played = row
        result = first and (Result(*played) if first == a else Result(*played).swapped())
        pairings.append(Pairing(number, a, b or BYE, a_out, b_out, result, bool(forfeit)))
    return Crosstable(t.format, t.rules, entrants, pairings)


def games(ctx: Context, tournament: int) -> list[int | None]:
    """The game that each pairing points at, in the order of `load`."""
    return column(ctx.db, "game", "pairing WHERE tournament = ? ORDER BY id", tournament)


def save_entrants(ctx: Context, tournament: int, entrants: Iterable[Entrant]) -> None:
    query = """INSERT INTO entrant (tournament, player, rating, withdrawn) VALUES (?, ?, ?, ?)
               ON CONFLICT DO UPDATE SET (rating, withdrawn) = (?3, ?4)"""
    ctx.db.executemany(query, [(tournament, *entrant) for entrant in entrants])


def remove_entrant(ctx: Context, tournament: int, player: int) -> None:
    ctx.db.execute("DELETE FROM entrant WHERE tournament = ? AND player = ?", (tournament, player))


def add_pairings(
    ctx: Context, tournament: int, pairings: Iterable[tuple[int, int, int, bool, bool, int | None]]
) -> None:
    query = f"""INSERT INTO pairing (league, tournament, round, a, b, a_out, b_out, game)
               VALUES (?, ?, ?, ?, nullif(?, {BYE}), ?, ?, ?)"""
    ctx.db.executemany(query, [(ctx.league, tournament, *pairing) for pairing in pairings])


def set_out(ctx: Context, tournament: int, player: int, first_round: int, *, out: bool) -> None:
    """Give the opponents whatever a withdrawn player has no result for, or take that back."""
    for side in "ab":
        query = (
            f"UPDATE pairing SET {side}_out = ? WHERE tournament = ? AND {side} = ? AND round >= ?"
        )
        ctx.db.execute(query, (out, tournament, player, first_round))


def open_pairings(ctx: Context, a: int, b: int) -> list[StoredPairing]:
    """Open pairings between two players, those with the sides as given first."""
    source = f"""{_WITH_GAME} CROSS JOIN tournament ON tournament.id = tournament
                 WHERE pairing.a IN (?1, ?2) AND pairing.b IN (?1, ?2) AND {_OPEN}
                 AND state = 'started' ORDER BY pairing.a != ?1, round"""
    what = "pairing.id, tournament, name, round, pairing.a"
    return [StoredPairing(*row) for row in select(ctx.db, what, source, a, b)]


def fulfil(ctx: Context, pairing: int, game: int) -> None:
    ctx.db.execute("UPDATE pairing SET game = ? WHERE id = ?", (game, pairing))


def pointing_at(ctx: Context, game: int) -> list[StoredPairing]:
    source = """pairing JOIN tournament ON tournament.id = tournament
                WHERE pairing.league = ? AND game = ?"""
    what = "pairing.id, tournament, name, round, a"
    return [StoredPairing(*row) for row in select(ctx.db, what, source, ctx.league, game)]


def release(ctx: Context, game: int) -> bool:
    query = "UPDATE pairing SET game = NULL WHERE league = ? AND game = ?"
    return bool(ctx.db.execute(query, (ctx.league, game)).rowcount)


def shared_by(ctx: Context, one: int, other: int) -> list[str]:
    """The names of tournaments that both players have entered."""
    source = """tournament WHERE league = ? AND 2 = (
                    SELECT count(*) FROM entrant
                    WHERE tournament = tournament.id AND player IN (?, ?))"""
    return column(ctx.db, "name", source, ctx.league, one, other)


def entered_by(ctx: Context, player: int) -> set[int]:
    return set(column(ctx.db, "tournament", "entrant WHERE player = ?", player))
