"""Who records a game: a moderator outright, or a member once the opponent agrees."""

from dataclasses import dataclass, replace
from datetime import date

from bot.league import entries, finding, ledger, rights
from bot.league.entries import Game
from bot.league.games import recording
from bot.league.games.recording import Recorded, Typed
from bot.league.paging import Page, paged
from bot.league.tournaments import pairings
from bot.league.tournaments.pairings import FRIENDLY
from bot.store import audit, players, reports
from bot.store.context import Context
from bot.store.log import Entry, Kind
from bot.store.reports import Report
from core.refusal import Refusal

LIFETIME = 3 * 24 * 3600
MOST_EACH = 10  # waiting from one member, since each pings somebody
ROWS = 10

_SHARED = [field for field in Report._fields if field in Entry._fields]


@dataclass(frozen=True)
class Pending:
    report: Report
    game: Game
    opponent_account: int | None
    twin: bool = False  # the same result is waiting already

    @property
    def expires(self) -> int:
        return self.report.entered_at + LIFETIME


def record(ctx: Context, typed: Typed) -> Recorded | Pending:
    if rights.is_moderator(ctx) or not ctx.settings.member_reports:
        rights.need_moderator(ctx, "record a game")
        entry = recording.check_game(ctx, typed)
        return recording.enter(ctx, entry, recording.choose_pairing(ctx, entry, typed))

    entry = recording.check_game(ctx, typed)
    own = finding.find_caller(ctx, " first")
    if own.id not in (entry.a, entry.b):
        rights.need_moderator(ctx, "record other people's games")
    reports.remove_until(ctx, ctx.moment - LIFETIME)
    live = _live(ctx)
    if sum(report.entered_by == own.account for report in live) >= MOST_EACH:
        raise Refusal(f"You have {MOST_EACH} reports waiting. Have those confirmed first.")
    [opponent] = (player for player in entry.players if player != own.id)
    pairing = recording.choose_pairing(ctx, entry, typed)
    shared = {field: getattr(entry, field) for field in _SHARED}
    report = Report(
        id=0, opponent=opponent, tournament=pairing.tournament if pairing else None, **shared
    )
    twin = any(recording.same_result(entry, _entry(ctx, other)) for other in live)
    return replace(_pending(ctx, reports.add(ctx, report)), twin=twin)


def confirm(ctx: Context, identity: int) -> Recorded:
    pending = _for_opponent(ctx, identity, "confirm")
    report = pending.report
    finding.check_playing(*filter(None, (players.by_id(ctx, p) for p in (report.a, report.b))))
    reports.remove(ctx, identity)
    found = pairings.candidates(ctx, pending.game.entry, report.tournament or FRIENDLY)
    recorded = recording.enter(ctx, pending.game.entry, found[0] if found else None)
    audit.note(ctx, "confirm", number=recorded.game.entry.number)
    return recorded


def dispute(ctx: Context, identity: int) -> Pending:
    report = _for_opponent(ctx, identity, "dispute").report
    reports.dispute(ctx, identity)
    return _pending(ctx, report._replace(disputed=True))


def withdraw(ctx: Context, identity: int) -> Pending:
    pending = show(ctx, identity)
    if pending.report.entered_by != ctx.caller.account:
        rights.need_moderator(ctx, "withdraw somebody else's report")
    reports.remove(ctx, identity)
    return pending


def show(ctx: Context, identity: int) -> Pending:
    for report in _live(ctx):
        if report.id == identity:
            return _pending(ctx, report)
    raise Refusal("That report has been settled or has expired. `/history` shows what counts.")


def waiting(ctx: Context, number: int = 1) -> tuple[list[Pending], Page]:
    rights.need_moderator(ctx, "list the reports")
    shown, page = paged(_live(ctx), number, ROWS)
    return [_pending(ctx, report) for report in shown], page


def _live(ctx: Context) -> list[Report]:
    return reports.since(ctx, ctx.moment - LIFETIME)


def _entry(ctx: Context, report: Report) -> Entry:
    entry = ledger.draft(ctx, Kind.game, report.a, date.fromordinal(report.day))
    return entry._replace(**{field: getattr(report, field) for field in _SHARED})


def _pending(ctx: Context, report: Report) -> Pending:
    opponent = players.by_id(ctx, report.opponent)
    [game] = entries.named(ctx, [_entry(ctx, report)])
    return Pending(report, game, opponent.account if opponent else None)


def _for_opponent(ctx: Context, identity: int, deed: str) -> Pending:
    pending = show(ctx, identity)
    if ctx.caller.account == pending.report.entered_by:
        raise Refusal(f"You cannot {deed} your own report. Your opponent or a moderator can.")
    if ctx.caller.account != pending.opponent_account:
        rights.need_moderator(ctx, f"{deed} that in the opponent's place")
    return pending
