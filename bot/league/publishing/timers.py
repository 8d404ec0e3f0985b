"""Doing what has fallen due, and saying who needs to hear of it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.league import effects
from bot.league.effects import Effects
from bot.league.games import reports
from bot.league.games.reports import Counted, Pending
from bot.league.setup.settings import plan_new_day
from bot.league.tournaments.pairings import TournamentGame
from bot.store import audit, due, leagues, notices
from bot.store import reports as stored_reports
from bot.store.context import Context
from bot.store.due import Due, Task
from bot.store.notices import Trouble
from bot.store.reports import Post, Report, State


class Moderators(NamedTuple):
    """Whom to ping when a moderator is needed."""

    role: int | None
    account: int | None  # whoever last changed the settings


class Announcement(NamedTuple):
    task: Task
    pending: Pending
    league: int
    name: str  # of the league, if the guild has several
    moderators: Moderators
    counted: TournamentGame | None  # the pairing that `auto_confirm` filled
    effects: Sequence[Effects] = ()


class PostUpdate(NamedTuple):
    post: Post
    pending: Pending | None
    name: str


def act(ctx: Context) -> list[Announcement]:
    """After a long absence a report gets only its latest announcement."""
    latest: dict[int, Announcement] = {}
    for item in due.take(ctx.db, ctx.moment):
        there = leagues.within(ctx, item.league)
        if item.task is Task.new_day:
            plan_new_day(there)
        elif (report := stored_reports.by_id(there, item.report or 0)) and (
            after := _act_on(there, item, report)
        ):
            moderators = Moderators(there.moderator_role, audit.last_to_set_up(there))
            counted = after.recorded.counted if after.recorded else None
            latest[report.id] = Announcement(
                item.task, after.pending, there.league, _name(there), moderators, counted
            )
    # What the games moved can only be worked out for all of them, so the last one shows it.
    if games := [key for key, news in latest.items() if news.task is Task.auto_confirm]:
        last = latest[games[-1]]
        reach = effects.worked_out(leagues.within(ctx, last.league))
        latest[games[-1]] = last._replace(effects=reach)
    return list(latest.values())


def _name(ctx: Context) -> str:
    return ctx.settings.title if ctx.several else ""


def _act_on(ctx: Context, item: Due, report: Report) -> Counted | None:
    """Returns the report if there is something to say about it."""
    now = Counted(reports.pending(ctx, report), None)
    match item.task, report.state:
        case Task.remind, State.waiting:
            return now if now.pending.is_for_opponent else None
        case (Task.tell_moderators, State.waiting) | (Task.tell_of_dispute, State.disputed):
            return now
        case Task.auto_confirm, State.waiting:
            return _confirm(ctx, report)
        case Task.lapse, State.waiting | State.disputed:
            reports.log_report(ctx, "lapse", report)
            leagues.raise_revision(ctx)
            stored_reports.save(ctx, report._replace(state=State.lapsed))
        case Task.lapse, State.admitted:  # it is too late to dispute it now
            stored_reports.save(ctx, report._replace(state=State.counted))
            due.add(ctx, ctx.moment + reports.DAY, Task.lapse, report.id)
        case Task.lapse, State.counted | State.withdrawn:
            stored_reports.remove(ctx, report.id)
    return None


def _confirm(ctx: Context, report: Report) -> Counted | None:
    at = report.entered_at + ctx.settings.auto_confirm * 3600
    if at > ctx.moment:  # the wait has been lengthened since
        due.add(ctx, at, Task.auto_confirm, report.id)
        return None
    if not report.pinged or reports.pending(ctx, report).needs_a_person:
        stored_reports.outdate_posts(ctx, report.a)
        return None
    leagues.raise_revision(ctx)
    return reports.count(ctx, report, "auto_confirm")


def next_moment(ctx: Context) -> int | None:
    return due.note_beside(ctx.db, exactly=True)


def could_not_post(ctx: Context, channel: int | None) -> None:
    notices.add(ctx.db, Trouble.cannot_post if channel else Trouble.reports_waiting, channel or 0)


def note_post(ctx: Context, report: Report, message: int, *, pinged: bool | None = None) -> bool:
    """Returns whether the message is out of date already. `pinged` is for a report's first."""
    stored_reports.note_post(ctx.db, report, message)
    if pinged is not None:
        stored_reports.note_ping(ctx.db, report.id, reached=pinged)
    return bool(stored_reports.stale_posts(ctx.db))


def stale_posts(ctx: Context) -> list[PostUpdate]:
    updates = []
    for post in stored_reports.stale_posts(ctx.db):
        there = leagues.within(ctx, post.league) if post.league else ctx
        pending = reports.show(there, post.report) if post.report else None
        updates.append(PostUpdate(post, pending, _name(there) if pending else ""))
    return updates


def settle_post(ctx: Context, update: PostUpdate, *, edited: bool) -> None:
    shown = update.pending.report.state if update.pending and edited else None
    stored_reports.settle_post(ctx.db, update.post, shown)
