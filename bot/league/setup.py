"""A league's settings."""

from dataclasses import asdict, replace
from typing import Any

from bot.league import rights
from bot.store import audit, leagues
from bot.store.leagues import League
from core.settings import Settings


def settings(league: League) -> Settings:
    rights.need_moderator(league, "see or change the settings")
    return league.settings


def change_settings(league: League, changes: dict[str, Any]) -> Settings:
    new = replace(settings(league), **changes)
    if differences := audit.differences(asdict(league.settings), asdict(new)):
        audit.note(league, "settings", detail=differences)
    leagues.save_settings(league, new)
    return new
