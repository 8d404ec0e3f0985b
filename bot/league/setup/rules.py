"""The rules of the open season."""

from dataclasses import replace
from typing import Any, NamedTuple

from bot.league import entries, ledger, rights, standings
from bot.league.asking import ask_first
from bot.league.entries import Moved
from bot.league.standings import Table
from bot.store import audit, seasons
from bot.store.leagues import League
from bot.store.log import Place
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


def rules(league: League) -> InForce:
    return InForce(league.rules, league.season, rights.is_moderator(league))


def change_rules(league: League, changes: dict[str, Any]) -> NewRules:
    rights.need_moderator(league, "change the rules")
    old, new = league.rules, league.rules.changed(**changes)
    if new == old:
        raise Refusal("Those are the rules already. Give what should differ.")
    before = _top(league)
    seasons.save(league, replace(seasons.every(league)[-1], rules=new))
    moved = entries.moved(league, ledger.replay_all(league, Place(league.season)))
    audit.note(league, "rules", detail=audit.differences(old.as_typed(), new.as_typed()))
    done = NewRules(rules(league), before, _top(league), moved)
    ask_first(league, done)
    return done


def _top(league: League) -> Table:
    return standings.table(league, Order.points, Ranking.competition, size=PREVIEW_ROWS)
