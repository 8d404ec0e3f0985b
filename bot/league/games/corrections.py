"""Putting an entry right, however old. Nothing is destroyed: the audit trail keeps what stood."""

from typing import NamedTuple

from bot.league import entries, finding, ledger, rights
from bot.league.days import check_day
from bot.league.entries import Game, Moved
from bot.league.tournaments import pairings
from bot.store import audit, log
from bot.store.leagues import League
from bot.store.log import Entry, Kind
from core.names import check_note
from core.refusal import Refusal
from core.results import check_result

NO_NOTE = "-"


class Edits(NamedTuple):
    """What was typed into `/game edit`. None leaves a thing as it is."""

    player_a: str | None
    player_b: str | None
    result: str | None
    date: str | None
    note: str | None
    forfeit: bool | None


class Corrected(NamedTuple):
    action: str
    was: Game
    game: Game
    moved: Moved
    reason: str | None
    tournaments: list[pairings.Counted]


def edit(league: League, number: int, edits: Edits, reason: str | None) -> Corrected:
    rights.need_moderator(league, "edit a game")
    new = old = entries.find_entry(league, number)
    if edits.player_a is not None:
        new = new._replace(a=finding.find(league, edits.player_a).id)
    if edits.player_b is not None:
        new = new._replace(b=finding.find(league, edits.player_b).id)
    if edits.result is not None:
        [game] = entries.named(league, [new])
        new = new._replace(**check_result(edits.result, game.name_a, game.name_b)._asdict())
    if edits.date is not None:
        dated = ledger.draft(league, Kind.game, new.a, check_day(edits.date, league.today))
        new = new._replace(season=dated.season, day=dated.day) if dated.day != old.day else new
    if edits.note is not None:
        new = new._replace(note=None if edits.note.strip() == NO_NOTE else check_note(edits.note))
    if edits.forfeit is not None:
        new = new._replace(forfeit=edits.forfeit)
    if new.a == new.b:
        raise Refusal("A player cannot play themselves.")
    if new == old:
        raise Refusal("That would change nothing in game {}. Give what should differ.", number)
    return _correct(league, "edit", old, new, reason)


def set_void(league: League, number: int, void: bool, reason: str | None) -> Corrected:
    action = "void" if void else "restore"
    rights.need_moderator(league, f"{action} a result")
    old = entries.find_entry(league, number)
    if old.void == void:
        raise Refusal(
            "That is void already. `/game restore` makes it count again."
            if void
            else "That is not void, so it counts already."
        )
    if old.a == old.b:
        raise Refusal("Both sides were merged into one player. Change one with `/game edit` first.")
    return _correct(league, action, old, old._replace(void=void), reason)


def _correct(league: League, action: str, old: Entry, new: Entry, reason: str | None) -> Corrected:
    reason = check_note(reason, "reason")
    with ledger.rewriting(league, min(old.place, new.place)) as moves:
        overwrite(league, action, old, new, reason)
    was, now = entries.named(league, [old, entries.find_entry(league, old.number)])
    return Corrected(
        action,
        was,
        now,
        entries.moved(league, moves),
        reason,
        pairings.after_correction(league, old, new),
    )


def overwrite(league: League, action: str, old: Entry, new: Entry, reason: str | None) -> None:
    """For use inside `ledger.rewriting`."""
    log.overwrite(league, new)
    audit_entry(league, action, old, reason)


def audit_entry(league: League, action: str, old: Entry, reason: str | None) -> None:
    detail = audit.snapshot(old)
    audit.note(league, action, number=old.number, a=old.a, b=old.b, reason=reason, detail=detail)
