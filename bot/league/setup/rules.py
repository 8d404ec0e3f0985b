"""The rules of the open season."""

from dataclasses import replace
from typing import Any, NamedTuple

from bot.league import ledger, rights, standings
from bot.league.standings import Table
from bot.store import audit, log, seasons
from bot.store.context import Context
from core.rankings import Ranking
from core.refusal import Refusal
from core.rules import Rules
from core.words import _

PREVIEW_ROWS = 10


class InForce(NamedTuple):
    rules: Rules
    season: int
    may_change: bool


class NewRules(NamedTuple):
    in_force: InForce
    top: Table
    on_old_scale: int  # players with points that no game gave, if a game's points have changed


def check_right(ctx: Context) -> None:
    rights.need_moderator(ctx, _("Only a moderator can change the rules."))


def rules(ctx: Context) -> InForce:
    return InForce(ctx.rules, ctx.season, rights.is_moderator(ctx))


def change_rules(ctx: Context, changes: dict[str, Any]) -> NewRules:
    check_right(ctx)
    new = ctx.rules.changed(**changes)
    if new == ctx.rules:
        raise Refusal(_("Those are the rules already. Give what should differ."))
    done = use_rules(ctx, new)
    ctx.ask_first(done)
    return done


def use_rules(ctx: Context, new: Rules) -> NewRules:
    old = ctx.rules
    if new != old:
        seasons.save(ctx, replace(seasons.every(ctx)[-1], rules=new))
        ctx.touched.edited.add(ctx.season)
        ledger.follow_rules(ctx, new)
        audit.note(ctx, "rules", detail=audit.differences(old.as_typed(), new.as_typed()))
    top = standings.table(ctx, view=Ranking.competition, size=PREVIEW_ROWS)
    return NewRules(rules(ctx), top, log.given_points(ctx) if old.worth != new.worth else 0)
