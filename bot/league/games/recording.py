"""`/record`: a moderator's game goes straight in, and a member's becomes a report."""

from typing import NamedTuple

from bot.league import finding, rights
from bot.league.asking import answer_to
from bot.league.days import check_day
from bot.league.games import entering, reports
from bot.league.games.entering import Plan, Recorded
from bot.league.games.reports import Matched, Pending
from bot.league.tournaments.pairings import FRIENDLY, WhichTournament
from bot.store.context import Context
from bot.store.log import Entry
from core.names import check_note
from core.results import check_result
from core.words import _


class Typed(NamedTuple):
    """A game as it was typed into `/record`."""

    player_a: str
    player_b: str
    result: str
    date: str | None = None
    note: str | None = None
    forfeit: bool = False
    friendly: bool = False


def record(ctx: Context, typed: Typed) -> Recorded | Pending | Matched:
    if not ctx.settings.member_reports:
        rights.need_moderator(ctx, _("Only a moderator can record a game."))
    game = _checked(ctx, typed)
    if rights.is_moderator(ctx):
        return entering.enter_one(ctx, _planned(ctx, game, friendly=typed.friendly))
    reporter = reports.reporter_of(ctx, game)
    return reports.make(ctx, _planned(ctx, game, friendly=typed.friendly), reporter)


def _checked(ctx: Context, typed: Typed) -> Entry:
    a, b = finding.find_opponents(ctx, typed.player_a, typed.player_b)
    result = check_result(typed.result, a.name, b.name)
    game = entering.draft(ctx, a, b, result, check_day(typed.date, ctx.today))
    return game._replace(forfeit=typed.forfeit, note=check_note(typed.note))


def _planned(ctx: Context, game: Entry, *, friendly: bool) -> Plan:
    if friendly:
        return entering.plan(ctx, [game], FRIENDLY)._replace(offers={})
    plan = entering.plan(ctx, [game])
    if plan.ambiguous:
        chosen = answer_to(ctx, "tournament", WhichTournament(list(plan.offers.values())))
        return entering.plan(ctx, [game], int(chosen))._replace(offers={})
    return plan
