"""A league's rules and settings."""

from dataclasses import asdict, replace
from functools import cache
from typing import Any, NamedTuple
from zoneinfo import available_timezones

from bot.league import entries, ledger, rights, tables
from bot.league.entries import Moved
from bot.league.tables import Table
from bot.league.visit import ask_first
from bot.store import audit, leagues, seasons
from bot.store.leagues import League
from bot.store.log import Place
from bot.store.standings import Order
from core.names import check_name, name_key
from core.numbers import check_rating
from core.rankings import Ranking
from core.refusal import Refusal
from core.rules import Rules
from core.settings import ALL_RANKINGS, Settings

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
    return tables.table(league, Order.points, Ranking.competition, size=PREVIEW_ROWS)


def settings(league: League) -> Settings:
    rights.need_moderator(league, "see or change the settings")
    return league.settings


def change_settings(league: League, changes: dict[str, Any]) -> Settings:
    old = settings(league)
    save_settings(league, replace(old, **changes))
    if differences := audit.differences(asdict(old), asdict(league.settings)):
        audit.note(league, "settings", detail=differences)
    return league.settings


def save_settings(league: League, new: Settings) -> None:
    if new.ranking not in (ALL_RANKINGS, *Ranking) or new.by not in list(Order):
        raise Refusal("There is no such view of the standings.")
    checked = replace(
        new,
        name=check_league_name(league, new.name, league.id),
        time_zone=check_zone(new.time_zone),
        default_rating=check_rating(new.default_rating),
    )
    leagues.save_settings(league, checked)


def check_league_name(league: League, typed: str, own: int | None) -> str:
    name = check_name(typed, full=True)
    for other in leagues.every(league.db):
        if other.id != own and name_key(other.name) == name_key(name):
            raise Refusal(
                "This server has a league called {} already. Choose another name.", other.name
            )
    return name


@cache
def _zones() -> dict[str, str]:
    return {_zone_key(zone): zone for zone in sorted(available_timezones() - {"localtime"})}


def _zone_key(text: str) -> str:
    return name_key(text.replace("_", " "))


def suggest_zones(typed: str) -> list[str]:
    wanted = _zone_key(typed)
    return [zone for key, zone in _zones().items() if wanted in key][:25]


def check_zone(typed: str) -> str:
    """A zone's full name, or a city that has one to itself."""
    wanted = _zone_key(typed)
    if wanted == "utc":
        return "UTC"
    cities = [zone for key, zone in _zones().items() if key.endswith(f"/{wanted}")]
    if zone := _zones().get(wanted) or (cities[0] if len(cities) == 1 else None):
        return zone
    raise Refusal("{} is not a time zone. Pick one from the list, such as Europe/Paris.", typed)
