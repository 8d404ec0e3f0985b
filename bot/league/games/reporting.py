"""Making a report: it may be a game that is here already, an admitted loss, or one to wait."""

from datetime import date
from typing import NamedTuple

from bot.league import entries, finding, sides
from bot.league.entries import Game, Span
from bot.league.games import entering, reports, twins
from bot.league.games.entering import Plan, Recorded
from bot.league.games.reports import DAY, Counted, Differs, Pending, Twin
from bot.league.tournaments.pairings import FRIENDLY
from bot.store import due, players
from bot.store import reports as stored_reports
from bot.store.context import Context
from bot.store.due import Task
from bot.store.entry import Entry
from bot.store.reports import Report, State
from core.elo import LOSS
from core.names import check_note
from core.refusal import Refusal
from core.results import Result
from core.words import _

SAME_GAME_WITHIN = 3600
MOST_WAITING = 10  # from one member, since each pings somebody
MOST_ADMITTED = 10  # in a day, or a member could feed a friend's rating unchecked
MODERATORS_AFTER = 3 * DAY


class Matched(NamedTuple):
    """A report of a game that the other side had entered already."""

    game: Game
    typed: Result  # from the side of that game's A
    had_a_note: bool
    friendly: bool
    confirmed: Recorded | None  # if that was still waiting


Reported = Pending | Counted | Matched


def make(ctx: Context, plan: Plan, own: int) -> Reported:
    [game], recent = plan.drafts, ctx.moment - SAME_GAME_WITHIN
    waiting, tournament = waiting_twins(ctx, game), _tournament(plan)
    theirs = [r for r in waiting if _awaits(r, own)]
    for report in theirs:
        same_pairing = not tournament or report.tournament in (None, tournament)
        if report.entered_at > recent and report.forfeit == game.forfeit and same_pairing:
            return _agree_to(ctx, report, game)
    for other in plan.twins.get(0, [])[::-1]:
        if other.entered_by != ctx.caller.account and other.entered_at > recent:
            [counted] = entries.named(ctx, [other])
            return Matched(counted, game.result_as(other), bool(game.note), not tournament, None)
    rivals = [r for r in _unanswered(ctx, game) if r not in waiting]
    own_rivals = [r for r in rivals if r.entered_by == ctx.caller.account]
    if others := entering.lookalikes(ctx, game) + [reports.as_entry(ctx, r) for r in waiting]:
        report_game, other_game = entries.named(ctx, [game, others[-1]])
        ctx.ask_first(Twin(report_game, other_game, theirs[-1].id if theirs else None))
    elif differing := [r for r in rivals if r not in own_rivals]:
        ctx.ask_first(Differs(reports.pending(ctx, differing[-1])))
    filed = _file(ctx, plan, own)
    return _beside(ctx, filed, own_rivals[-1]) if own_rivals else filed


def _unanswered(ctx: Context, game: Entry) -> list[Report]:
    """These players' reports of that day, which this one may be meant to put right."""
    return [r for r in _between(ctx, game) if r.state == State.waiting and r.day == game.day]


def _beside(ctx: Context, filed: Pending | Counted, own: Report) -> Pending | Counted:
    [earlier] = entries.named(ctx, [reports.as_entry(ctx, own)])
    if isinstance(filed, Counted):
        return filed._replace(pending=filed.pending._replace(earlier=earlier))
    return filed._replace(earlier=earlier)


def _awaits(report: Report, player: int) -> bool:
    return report.state == State.waiting and player in reports.opponents_in(report)


def _between(ctx: Context, game: Entry) -> list[Report]:
    found = stored_reports.unsettled_with(ctx, game.players[0])
    return [r for r in found if set(reports.as_entry(ctx, r).players) == set(game.players)]


def another(ctx: Context, span: Span, typed: Result, note: str, *, friendly: bool) -> Reported:
    """Report once more the game that a report was taken for."""
    [other], own = entries.find_span(ctx, span), finding.find_caller(ctx).id
    if own not in other.players or not ctx.settings.member_reports:
        raise Refusal(_("Only those who played can report it. A moderator can `/record` it."))
    teams = [sides.find(ctx, side) for side in other.lineup]
    day, forfeit = date.fromordinal(other.day), bool(other.forfeit)
    if other.is_race:
        game = entering.draft_order(ctx, sides.Order(teams, other.places), day, forfeit=forfeit)
    else:
        game = entering.draft(ctx, teams, typed, day, forfeit=forfeit)
    game = game._replace(note=check_note(note)) if note else game
    if any(own not in reports.opponents_in(report) for report in waiting_twins(ctx, game)):
        raise Refusal(_("You have reported that game already. Your opponent can confirm it."))
    return _file(ctx, entering.plan(ctx, [game], FRIENDLY if friendly else None), own)


def waiting_twins(ctx: Context, game: Entry) -> list[Report]:
    return [r for r in _between(ctx, game) if twins.are_twins(game, reports.as_entry(ctx, r))]


def _tournament(plan: Plan) -> int | None:
    return plan.fills[0].tournament if plan.fills else None


def _agree_to(ctx: Context, report: Report, game: Entry) -> Matched:
    """Both sides have said the same, so it counts, with whatever details either gave."""
    first = reports.as_entry(ctx, report)
    typed = game.result_as(first)
    fuller = max(
        first.result, typed, key=lambda result: (result.score_a is not None, bool(result.detail))
    )
    done = reports.count(ctx, report._replace(note=report.note or game.note, **fuller._asdict()))
    return Matched(done.pending.game, typed, bool(game.note), not report.tournament, done.recorded)


def _file(ctx: Context, plan: Plan, reporter: int) -> Pending | Counted:
    [game] = plan.drafts
    opponents = players.by_ids(ctx, game.opponents_of(reporter))
    opponent = max(opponents, key=lambda player: bool(player.account))
    report = Report(
        id=0,
        opponent=opponent.id,
        tournament=_tournament(plan),
        twins=len(entering.lookalikes(ctx, game)) + len(waiting_twins(ctx, game)),
        channel=ctx.dialog.channel,
        **{field: getattr(game, field) for field in reports.SHARED},
    )
    if game.seats:
        report = report._replace(a=reporter, b=opponent.id)
    elif _is_believed(ctx, game, reporter) and not report.twins:
        recorded = entering.enter_one(ctx, plan)
        report = report._replace(state=State.admitted, game=recorded.game.entry.number)
        return Counted(reports.pending(ctx, _store(ctx, report)), recorded)
    if stored_reports.count_waiting(ctx, report.entered_by) >= MOST_WAITING:
        raise Refusal(
            _("You have {most} reports waiting. Have those confirmed first."), most=MOST_WAITING
        )
    report = _store(ctx, report)
    _schedule(ctx, report, can_be_pinged=bool(opponent.account))
    return reports.pending(ctx, report)


def _is_believed(ctx: Context, game: Entry, reporter: int) -> bool:
    """An admitted loss, which its reporter has little reason to make up."""
    midnight = ctx.local_now.replace(hour=0, minute=0, second=0, microsecond=0)
    return (
        game.result.outcomes[game.players.index(reporter)] == LOSS
        and not game.forfeit
        and game.season == ctx.season
        and game.day >= ctx.today.toordinal() - 1
        and stored_reports.count_losses(ctx, ctx.caller.account, int(midnight.timestamp()))
        < MOST_ADMITTED
    )


def _store(ctx: Context, report: Report) -> Report:
    report = stored_reports.add(ctx, report)
    due.add(ctx, ctx.moment + reports.LIFETIME, Task.lapse, report.id)
    return report


def _schedule(ctx: Context, report: Report, *, can_be_pinged: bool) -> None:
    due.add(ctx, ctx.moment + MODERATORS_AFTER, Task.tell_moderators, report.id)
    if not can_be_pinged:
        return
    wait = 0 if report.twins else ctx.settings.auto_confirm * 3600
    due.add(ctx, ctx.moment + min(DAY, wait // 2 or DAY), Task.remind, report.id)
    if wait:
        due.add(ctx, ctx.moment + wait, Task.auto_confirm, report.id)
