"""Putting an entry right, however old. Nothing is destroyed: the audit trail keeps what stood."""

from typing import NamedTuple

from bot.league import entries, finding, ledger, rights
from bot.league.days import check_day
from bot.league.entries import Game, Moved
from bot.league.tournaments import pairings
from bot.store import audit, log
from bot.store.context import Context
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
    tournaments: list[pairings.TournamentGame]


def edit(ctx: Context, number: int, edits: Edits, reason: str | None) -> Corrected:
    rights.need_moderator(ctx, "edit a game")
    new = old = entries.find_entry(ctx, number)
    if edits.player_a is not None:
        new = new._replace(a=finding.find(ctx, edits.player_a).id)
    if edits.player_b is not None:
        new = new._replace(b=finding.find(ctx, edits.player_b).id)
    if edits.result is not None:
        [game] = entries.named(ctx, [new])
        new = new._replace(**check_result(edits.result, game.name_a, game.name_b)._asdict())
    if edits.date is not None:
        dated = ledger.draft(ctx, Kind.game, new.a, check_day(edits.date, ctx.today))
        new = new._replace(season=dated.season, day=dated.day) if dated.day != old.day else new
    if edits.note is not None:
        new = new._replace(note=None if edits.note.strip() == NO_NOTE else check_note(edits.note))
    if edits.forfeit is not None:
        new = new._replace(forfeit=edits.forfeit)
    if new.a == new.b:
        raise Refusal("A player cannot play themselves.")
    if new == old:
        raise Refusal("That would change nothing in game {}. Give what should differ.", number)
    return _correct(ctx, "edit", old, new, reason)


def set_void(ctx: Context, number: int, void: bool, reason: str | None) -> Corrected:
    action = "void" if void else "restore"
    rights.need_moderator(ctx, f"{action} a result")
    old = entries.find_entry(ctx, number)
    if old.void == void:
        raise Refusal(
            "That is void already. `/game restore` makes it count again."
            if void
            else "That is not void, so it counts already."
        )
    if old.a == old.b:
        raise Refusal("Both sides were merged into one player. Change one with `/game edit` first.")
    return _correct(ctx, action, old, old._replace(void=void), reason)


def _correct(ctx: Context, action: str, old: Entry, new: Entry, reason: str | None) -> Corrected:
    reason = check_note(reason, "reason")
    with ledger.rewriting(ctx, min(old.position, new.position)) as moves:
        overwrite(ctx, action, old, new, reason)
    was, now = entries.named(ctx, [old, entries.find_entry(ctx, old.number)])
    return Corrected(
        action,
        was,
        now,
        entries.moved(ctx, moves),
        reason,
        pairings.after_correction(ctx, old, new),
    )


def overwrite(ctx: Context, action: str, old: Entry, new: Entry, reason: str | None) -> None:
    """For use inside `ledger.rewriting`."""
    log.overwrite(ctx, new)
    audit_entry(ctx, action, old, reason)


def audit_entry(ctx: Context, action: str, old: Entry, reason: str | None) -> None:
    detail = audit.snapshot(old)
    audit.note(ctx, action, number=old.number, a=old.a, b=old.b, reason=reason, detail=detail)
