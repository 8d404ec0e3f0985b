"""Doing what has fallen due, and saying who needs to hear of it."""

from typing import NamedTuple

from bot.league.games import reports
from bot.league.games.reports import Pending
from bot.league.setup.settings import plan_new_day
from bot.store import audit, due, leagues, notices, players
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
            shown = reports.pending(there, after)
            latest[report.id] = Announcement(
                item.task, shown, there.league, _name(there), moderators
            )
    return list(latest.values())


def _name(ctx: Context) -> str:
    return ctx.settings.title if ctx.several else ""


def _act_on(ctx: Context, item: Due, report: Report) -> Report | None:
    """Returns the report if there is something to say about it."""
    match item.task, report.state:
        case (Task.remind | Task.tell_moderators, State.waiting) | (
            Task.tell_of_dispute,
            State.disputed,
        ):
            return report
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


def _confirm(ctx: Context, report: Report) -> Report | None:
    """Whatever a person would have been asked about stays waiting for one."""
    at = report.entered_at + ctx.settings.auto_confirm * 3600
    if at > ctx.moment:  # the wait has been lengthened since
        due.add(ctx, at, Task.auto_confirm, report.id)
        return None
    game = reports.as_entry(ctx, report)
    left = any(player.retired for player in players.by_ids(ctx, game.players))
    if not report.pinged or left or game.season < ctx.season or reports.unseen_twins(ctx, report):
        return None
    leagues.raise_revision(ctx)
    return reports.count(ctx, report, "auto_confirm").pending.report


def next_moment(ctx: Context) -> int | None:
    return due.note_beside(ctx.db, exactly=True)


def could_not_post(ctx: Context, channel: int | None) -> None:
    notices.add(ctx.db, Trouble.cannot_post if channel else Trouble.reports_waiting, channel or 0)


def note_post(ctx: Context, report: Report, message: int, *, pinged: bool) -> bool:
    """Returns whether the report has moved on while it was being posted."""
    stored_reports.note_post(ctx.db, report, message, pinged=pinged)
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
