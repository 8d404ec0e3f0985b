"""The rules of the open season."""

from dataclasses import replace
from typing import Any, NamedTuple

from bot.league import entries, ledger, rights, standings
from bot.league.asking import ask_first
from bot.league.entries import Moved
from bot.league.standings import Table
from bot.store import audit, seasons
from bot.store.context import Context
from bot.store.log import Position
from bot.store.standings import Order
from core.rankings import Ranking
from core.refusal import Refusal
from core.rules import Rules

PREVIEW_ROWS = 10


class InForce(NamedTuple):
    rules: Rules
    season: int
    may_change: bool


class NewRules(NamedTuple):
    in_force: InForce
    before: Table
    after: Table
    moved: Moved


def rules(ctx: Context) -> InForce:
    return InForce(ctx.rules, ctx.season, rights.is_moderator(ctx))


def change_rules(ctx: Context, changes: dict[str, Any]) -> NewRules:
    rights.need_moderator(ctx, "change the rules")
    old, new = ctx.rules, ctx.rules.changed(**changes)
    if new == old:
        raise Refusal("Those are the rules already. Give what should differ.")
    before = _top(ctx)
    seasons.save(ctx, replace(seasons.every(ctx)[-1], rules=new))
    moved = entries.moved(ctx, ledger.replay_all(ctx, Position(ctx.season)))
    audit.note(ctx, "rules", detail=audit.differences(old.as_typed(), new.as_typed()))
    done = NewRules(rules(ctx), before, _top(ctx), moved)
    ask_first(ctx, done)
    return done


def _top(ctx: Context) -> Table:
    return standings.table(ctx, Order.points, Ranking.competition, size=PREVIEW_ROWS)
