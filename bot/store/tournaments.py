"""Tournaments. A pairing points at a game of the log, and is open again whenever that game is
void or between other players, so corrections need to know nothing of tournaments."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from enum import StrEnum
from typing import NamedTuple

from bot.store.context import Context
from bot.store.entry import Entry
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
    id: int
    tournament: int
    name: str  # the tournament's
    round: int
    a: int
    b: int
    published: int | None


class NewPairing(NamedTuple):
    round: int
    a: int
    b: int  # or BYE
    published: int | None
    a_out: bool = False
    b_out: bool = False
    game: int | None = None


_PAIRING = "pairing.id, tournament, name, round, pairing.a, pairing.b, published"
_WITH_GAME = """pairing LEFT JOIN entry
    ON entry.league = pairing.league AND number = game AND NOT void
    AND min(entry.a, entry.b) = min(pairing.a, pairing.b)
    AND max(entry.a, entry.b) = max(pairing.a, pairing.b)"""
_PLAYED = f"id IN (SELECT pairing.id FROM {_WITH_GAME} WHERE tournament = ?1 AND number)"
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
    what += ", detail"
    pairings = []
    for row in select(ctx.db, what, f"{_WITH_GAME} WHERE tournament = ? ORDER BY pairing.id", t.id):
        number, a, b, a_out, b_out, first, forfeit, *played = row
        result = first and (Result(*played) if first == a else Result(*played).swapped())
        pairings.append(Pairing(number, a, b or BYE, a_out, b_out, result, bool(forfeit)))
    return Crosstable(t.format, t.rules, entrants, pairings)


def as_stored(ctx: Context, tournament: int) -> list[NewPairing]:
    what = f"round, a, ifnull(b, {BYE}), published, a_out, b_out, game"
    rows = select(ctx.db, what, "pairing WHERE tournament = ? ORDER BY id", tournament)
    return [NewPairing(*row) for row in rows]


def save_entrants(ctx: Context, tournament: int, entrants: Iterable[Entrant]) -> None:
    query = """INSERT INTO entrant (tournament, player, rating, withdrawn) VALUES (?, ?, ?, ?)
               ON CONFLICT DO UPDATE SET (rating, withdrawn) = (?3, ?4)"""
    ctx.db.executemany(query, [(tournament, *entrant) for entrant in entrants])


def remove_entrant(ctx: Context, tournament: int, player: int) -> None:
    """Their opponents, if any, get byes."""
    for statement in (
        "DELETE FROM pairing WHERE tournament = ?1 AND a = ?2 AND b IS NULL",
        "UPDATE pairing SET a = b, b = a WHERE tournament = ?1 AND a = ?2",
        """UPDATE pairing SET (b, a_out, b_out, game) = (NULL, false, false, NULL)
           WHERE tournament = ?1 AND b = ?2""",
        "DELETE FROM entrant WHERE tournament = ?1 AND player = ?2",
    ):
        ctx.db.execute(statement, (tournament, player))


def add_pairings(ctx: Context, tournament: int, pairings: Iterable[NewPairing]) -> None:
    query = f"""INSERT INTO pairing (league, tournament, {", ".join(NewPairing._fields)})
                VALUES (?, ?, ?, ?, nullif(?, {BYE}), ?, ?, ?, ?)"""
    ctx.db.executemany(query, [(ctx.league, tournament, *pairing) for pairing in pairings])


def set_out(ctx: Context, tournament: int, player: int) -> None:
    """Give the opponents whatever a withdrawn player has no result for, now or later."""
    ctx.touched.tournaments.add(tournament)
    for side, other in "ab", "ba":
        query = f"""UPDATE pairing SET {side}_out = true
                    WHERE tournament = ?1 AND {side} = ?2 AND (NOT {other}_out OR {_PLAYED})"""
        ctx.db.execute(query, (tournament, player))


def set_back(ctx: Context, tournament: int, player: int, first_round: int) -> None:
    """Take that back. An opponent who has withdrawn since is then the one who forfeits."""
    ctx.touched.tournaments.add(tournament)
    for side, other in "ab", "ba":
        query = f"""UPDATE pairing SET {side}_out = false, {other}_out = {other}_out OR EXISTS (
                        SELECT 1 FROM entrant
                        WHERE tournament = ?1 AND player = pairing.{other} AND withdrawn)
                    WHERE tournament = ?1 AND {side} = ?2 AND (round >= ?3 OR {_PLAYED})"""
        ctx.db.execute(query, (tournament, player, first_round))


def open_pairings(ctx: Context, pair: tuple[int, ...]) -> list[StoredPairing]:
    """Between two players or, with none given, in the whole league."""
    whose = "pairing.a IN (?1, ?2) AND pairing.b IN (?1, ?2)" if pair else "pairing.league = ?"
    source = f"""{_WITH_GAME} CROSS JOIN tournament ON tournament.id = tournament
                 WHERE {whose} AND {_OPEN} AND state = 'started' ORDER BY pairing.id"""
    return [StoredPairing(*row) for row in select(ctx.db, _PAIRING, source, *pair or [ctx.league])]


def fulfil(ctx: Context, pairing: int, game: int) -> None:
    query = """UPDATE pairing SET game = ?,
                   former = iif(game, json_insert(former, '$[#]', game), former)
               WHERE id = ?"""
    ctx.db.execute(query, (game, pairing))


def pointing_at(ctx: Context, game: int) -> list[StoredPairing]:
    source = """pairing JOIN tournament ON tournament.id = tournament
                WHERE pairing.league = ? AND game = ?"""
    return [StoredPairing(*row) for row in select(ctx.db, _PAIRING, source, ctx.league, game)]


def replacements(ctx: Context, game: Entry) -> list[int]:
    """The games that count in a pairing which this one filled before it was voided."""
    source = f"""{_WITH_GAME} WHERE pairing.a IN (?1, ?2) AND pairing.b IN (?1, ?2)
                 AND number NOT NULL AND ?3 IN (SELECT value FROM json_each(former))"""
    return column(ctx.db, "number", source, game.a, game.b, game.number)


def release(ctx: Context, first: int, last: int | None = None) -> bool:
    """Open the pairings that a game fills, or a range of games."""
    query = """UPDATE pairing SET game = NULL WHERE league = ? AND game BETWEEN ? AND ?
               RETURNING tournament"""
    released = ctx.db.execute(
        query, (ctx.league, first, first if last is None else last)
    ).fetchall()
    ctx.touched.tournaments.update(tournament for (tournament,) in released)
    return bool(released)


def entered_by(ctx: Context, player: int) -> set[int]:
    return set(column(ctx.db, "tournament", "entrant WHERE player = ?", player))
