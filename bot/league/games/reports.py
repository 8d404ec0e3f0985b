"""A member's own result, which counts once the other side agrees."""

from datetime import date
from typing import NamedTuple

from bot.league import entries, finding, ledger, rights
from bot.league.entries import Game, Span
from bot.league.games import entering, twins
from bot.league.games.entering import Plan, Recorded
from bot.league.paging import Page, paged
from bot.league.tournaments.pairings import FRIENDLY
from bot.store import audit, players, reports
from bot.store.context import Context
from bot.store.log import Entry, Kind
from bot.store.reports import Report
from core.refusal import Refusal
from core.results import Result
from core.words import _

LIFETIME = 3 * 24 * 3600
SAME_GAME_WITHIN = 3600
MOST_EACH = 10  # waiting from one member, since each pings somebody
ROWS = 10
_SHARED = [field for field in Report._fields if field in Entry._fields]


class Pending(NamedTuple):
    report: Report
    game: Game
    opponent_account: int | None

    @property
    def expires(self) -> int:
        return self.report.entered_at + LIFETIME


class Matched(NamedTuple):
    """A report of a game that the other side had entered already."""

    game: Game
    typed: Result  # from the side of that game's A
    confirmed: Recorded | None  # if that was still waiting


class Twin(NamedTuple):
    """The question whether a report is another game than one that looks the same."""

    report: Game
    other: Game  # with no number if it is waiting


def reporter_of(ctx: Context, game: Entry) -> int:
    own = finding.find_caller(ctx).id
    if own not in game.players:
        rights.need_moderator(ctx, _("Only a moderator can record other people's games."))
    return own


def make(ctx: Context, plan: Plan, own: int) -> Pending | Matched:
    [game], account = plan.drafts, ctx.caller.account
    recent = ctx.moment - SAME_GAME_WITHIN
    waiting, counted = _waiting_twins(ctx, plan), plan.twins.get(0, [])
    for report in waiting:
        if report.opponent == own and report.entered_at > recent and not report.disputed:
            return _agree_to(ctx, report, game)
    for other in counted[::-1]:
        if other.entered_by != account and other.entered_at > recent:
            return Matched(entries.named(ctx, [other])[0], _as_for(game, other), None)
    older = [_entry(ctx, r) for r in waiting if r.opponent == own or r.entered_at <= recent]
    if others := older + counted:
        ctx.ask_first(Twin(*entries.named(ctx, [game, others[-1]])))
    return _file(ctx, plan, own)


def another(ctx: Context, span: Span, typed: Result) -> Pending:
    """Report once more the game that a report was taken for."""
    [other], own = entries.find_span(ctx, span), finding.find_caller(ctx).id
    if own not in other.players or not ctx.settings.member_reports:
        raise Refusal(_("Only those who played can report it. A moderator can `/record` it."))
    a, b = players.by_ids(ctx, other.players)
    game = entering.draft(ctx, a, b, typed, date.fromordinal(other.day))
    plan = entering.plan(ctx, [game._replace(forfeit=other.forfeit)])
    if any(report.opponent != own for report in _waiting_twins(ctx, plan)):
        raise Refusal(_("You have reported that game already, and it is waiting."))
    return _file(ctx, plan, own)


def _as_for(game: Entry, other: Entry) -> Result:
    return game.result if game.a == other.a else game.result.swapped()


def _waiting_twins(ctx: Context, plan: Plan) -> list[Report]:
    [game], tournament = plan.drafts, plan.fills[0].tournament if plan.fills else None
    return [
        report
        for report in _live(ctx)
        if report.a in game.players
        and twins.are_twins(game, _entry(ctx, report))
        and not (tournament and report.tournament not in (None, tournament))
    ]


def _agree_to(ctx: Context, report: Report, game: Entry) -> Matched:
    """Both sides have said the same, so it counts, with whatever details either gave."""
    first = _entry(ctx, report)
    typed = _as_for(game, first)
    fuller = (first.result if typed.score_a is None else typed)._asdict()
    recorded = _count(ctx, report._replace(note=report.note or game.note, **fuller))
    return Matched(recorded.game, typed, recorded)


def _file(ctx: Context, plan: Plan, reporter: int) -> Pending:
    [game] = plan.drafts
    reports.remove_until(ctx, ctx.moment - LIFETIME)
    if sum(report.entered_by == game.entered_by for report in _live(ctx)) >= MOST_EACH:
        raise Refusal(
            _("You have {most} reports waiting. Have those confirmed first."), most=MOST_EACH
        )
    [opponent] = set(game.players) - {reporter}
    report = Report(
        id=0,
        opponent=opponent,
        tournament=plan.fills[0].tournament if plan.fills else None,
        twins=len(plan.twins.get(0, [])) + len(_waiting_twins(ctx, plan)),
        **{field: getattr(game, field) for field in _SHARED},
    )
    return _pending(ctx, reports.add(ctx, report))


def confirm(ctx: Context, identity: int) -> Recorded:
    return _count(ctx, _for_opponent(ctx, identity).report)


def _count(ctx: Context, report: Report) -> Recorded:
    game = _entry(ctx, report)
    finding.check_playing(*players.by_ids(ctx, game.players))
    reports.remove(ctx, report.id)
    plan = entering.plan(ctx, [game], report.tournament or FRIENDLY)
    if len(counted := plan.twins.get(0, [])) > report.twins:  # one that the reporter did not see
        ctx.ask_first(Twin(*entries.named(ctx, [game, counted[-1]])))
    recorded = entering.enter_one(ctx, plan._replace(twins={}))
    audit.note(ctx, "confirm", number=recorded.game.entry.number)
    return recorded


def dispute(ctx: Context, identity: int) -> Pending:
    report = _for_opponent(ctx, identity).report
    reports.dispute(ctx, identity)
    return _pending(ctx, report._replace(disputed=True))


def withdraw(ctx: Context, identity: int) -> Pending:
    pending = show(ctx, identity)
    if pending.report.entered_by != ctx.caller.account:
        rights.need_moderator(ctx, _("Only a moderator can withdraw somebody else's report."))
    reports.remove(ctx, identity)
    return pending


def show(ctx: Context, identity: int) -> Pending:
    for report in _live(ctx):
        if report.id == identity:
            return _pending(ctx, report)
    raise Refusal(_("That report has been settled or has expired. `/history` shows what counts."))


def waiting(ctx: Context, number: int = 1) -> tuple[list[Pending], Page]:
    rights.need_moderator(ctx, _("Only a moderator can list the reports."))
    shown, page = paged(_live(ctx), number, ROWS)
    return [_pending(ctx, report) for report in shown], page


def _live(ctx: Context) -> list[Report]:
    return reports.since(ctx, ctx.moment - LIFETIME)


def _entry(ctx: Context, report: Report) -> Entry:
    entry = ledger.draft(ctx, Kind.game, report.a, date.fromordinal(report.day))
    return entry._replace(**{field: getattr(report, field) for field in _SHARED})


def _pending(ctx: Context, report: Report) -> Pending:
    [opponent] = players.by_ids(ctx, [report.opponent])
    return Pending(report, entries.named(ctx, [_entry(ctx, report)])[0], opponent.account)


def _for_opponent(ctx: Context, identity: int) -> Pending:
    pending = show(ctx, identity)
    if ctx.caller.account == pending.report.entered_by:
        raise Refusal(_("You cannot answer your own report. Your opponent or a moderator can."))
    if ctx.caller.account != pending.opponent_account:
        rights.need_moderator(ctx, _("Only a moderator can answer that in the opponent's place."))
    return pending
