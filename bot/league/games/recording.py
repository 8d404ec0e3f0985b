"""`/record`: a moderator's game goes straight in, and a member's becomes a report."""

from typing import NamedTuple

from bot.league import finding, rights
from bot.league.asking import answer_to
from bot.league.days import check_day
from bot.league.games import choosing, entering, reporting
from bot.league.games.entering import Plan, Recorded
from bot.league.games.reporting import Reported
from bot.league.tournaments.pairings import FRIENDLY, WhichTournament
from bot.store.context import Context
from bot.store.log import Entry
from bot.store.reports import outdate_posts
from core.names import check_note


class Typed(NamedTuple):
    """A game as it was typed into `/record`. A button gives its players by id."""

    player_a: str | int
    player_b: str | int
    result: str
    date: str | None = None
    note: str | None = None
    forfeit: bool = False
    tournament: int | None = None  # or FRIENDLY, if the caller has said


def record(ctx: Context, typed: Typed) -> Recorded | Reported:
    choosing.check_may_record(ctx)
    game = _checked(ctx, typed)
    if not rights.is_moderator(ctx):
        reporter = choosing.reporter_of(ctx, game.players)
        return reporting.make(ctx, _planned(ctx, game, typed.tournament), reporter)
    recorded = entering.enter_one(ctx, _planned(ctx, game, typed.tournament))
    if ctx.settings.member_reports and reporting.waiting_twins(ctx, game):
        outdate_posts(ctx, game.a)
        return recorded._replace(reported=True)
    return recorded


def _checked(ctx: Context, typed: Typed) -> Entry:
    a, b = finding.find_opponents(ctx, typed.player_a, typed.player_b)
    result = entering.check_typed_result(ctx, typed.result, a.name, b.name)
    game = entering.draft(
        ctx, a, b, result, check_day(typed.date, ctx.today), forfeit=typed.forfeit
    )
    return game._replace(note=check_note(typed.note)) if typed.note else game


def _planned(ctx: Context, game: Entry, tournament: int | None) -> Plan:
    plan = entering.plan(ctx, [game], tournament)
    if plan.ambiguous:
        tournament = int(answer_to(ctx, "tournament", WhichTournament(list(plan.offers.values()))))
        plan = entering.plan(ctx, [game], tournament)
    return plan._replace(offers={}) if tournament == FRIENDLY else plan
