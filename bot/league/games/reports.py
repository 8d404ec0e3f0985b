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
from bot.store.leagues import League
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


def record(league: League, typed: Typed) -> Recorded | Pending:
    if rights.is_moderator(league) or not league.settings.member_reports:
        rights.need_moderator(league, "record a game")
        entry = recording.check_game(league, typed)
        return recording.enter(league, entry, recording.choose_event(league, entry, typed))

    entry = recording.check_game(league, typed)
    own = finding.find_caller(league, " first")
    if own.id not in (entry.a, entry.b):
        rights.need_moderator(league, "record other people's games")
    reports.remove_until(league, league.moment - LIFETIME)
    live = _live(league)
    if sum(report.entered_by == own.account for report in live) >= MOST_EACH:
        raise Refusal(f"You have {MOST_EACH} reports waiting. Have those confirmed first.")
    [opponent] = (player for player in entry.players if player != own.id)
    fixture = recording.choose_event(league, entry, typed)
    shared = {field: getattr(entry, field) for field in _SHARED}
    report = Report(id=0, opponent=opponent, event=fixture.event if fixture else None, **shared)
    twin = any(recording.same_result(entry, _entry(league, other)) for other in live)
    return replace(_pending(league, reports.add(league, report)), twin=twin)


def confirm(league: League, identity: int) -> Recorded:
    pending = _for_opponent(league, identity, "confirm")
    report = pending.report
    finding.check_playing(*filter(None, (players.by_id(league, p) for p in (report.a, report.b))))
    reports.remove(league, identity)
    found = pairings.candidates(league, pending.game.entry, report.event or FRIENDLY)
    recorded = recording.enter(league, pending.game.entry, found[0] if found else None)
    audit.note(league, "confirm", number=recorded.game.entry.number)
    return recorded


def dispute(league: League, identity: int) -> Pending:
    report = _for_opponent(league, identity, "dispute").report
    reports.dispute(league, identity)
    return _pending(league, report._replace(disputed=True))


def withdraw(league: League, identity: int) -> Pending:
    pending = show(league, identity)
    if pending.report.entered_by != league.caller.account:
        rights.need_moderator(league, "withdraw somebody else's report")
    reports.remove(league, identity)
    return pending


def show(league: League, identity: int) -> Pending:
    for report in _live(league):
        if report.id == identity:
            return _pending(league, report)
    raise Refusal("That report has been settled or has expired. `/history` shows what counts.")


def waiting(league: League, number: int = 1) -> tuple[list[Pending], Page]:
    rights.need_moderator(league, "list the reports")
    shown, page = paged(_live(league), number, ROWS)
    return [_pending(league, report) for report in shown], page


def _live(league: League) -> list[Report]:
    return reports.since(league, league.moment - LIFETIME)


def _entry(league: League, report: Report) -> Entry:
    entry = ledger.draft(league, Kind.game, report.a, date.fromordinal(report.day))
    return entry._replace(**{field: getattr(report, field) for field in _SHARED})


def _pending(league: League, report: Report) -> Pending:
    opponent = players.by_id(league, report.opponent)
    [game] = entries.named(league, [_entry(league, report)])
    return Pending(report, game, opponent.account if opponent else None)


def _for_opponent(league: League, identity: int, deed: str) -> Pending:
    pending = show(league, identity)
    if league.caller.account == pending.report.entered_by:
        raise Refusal(f"You cannot {deed} your own report. Your opponent or a moderator can.")
    if league.caller.account != pending.opponent_account:
        rights.need_moderator(league, f"{deed} that in the opponent's place")
    return pending
