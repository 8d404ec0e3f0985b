"""Looking back: past games, one game's story, and the audit trail."""

import re
from typing import NamedTuple

from bot.league import entries, finding, rights
from bot.league.entries import Game
from bot.league.paging import Page
from bot.store import audit, history, log, players
from bot.store.audit import Change
from bot.store.context import Context
from bot.store.log import Entry
from bot.store.players import Player
from core.refusal import Refusal
from core.words import _

ROWS = 10
CHANGE_ROWS = 4  # each can hold a reason, a note and four long names

_NUMBER = re.compile(r"(\d{1,9})(?:(?: \(void\))?, .*)?")  # alone, or as a suggestion's label


class History(NamedTuple):
    games: list[Game]
    players: list[Player]  # nobody, one player or a pair
    page: Page


class Audited(NamedTuple):
    change: Change
    name: str  # of the player that it is about
    was: Game | None  # the entry that it is about, as it stood
    became: Game | None


class Trail(NamedTuple):
    changes: list[Audited]
    page: Page


def of_names(ctx: Context, player: str | None, opponent: str | None) -> History:
    if player is not None and opponent is not None:
        return _page(ctx, list(finding.find_opponents(ctx, player, opponent)), 1)
    return _page(ctx, [finding.find(ctx, name) for name in (player, opponent) if name], 1)


def of_ids(ctx: Context, ids: list[int], number: int) -> History:
    found = [player for identity in ids if (player := players.by_id(ctx, identity))]
    if len(found) < len(ids):
        raise Refusal(_("That player is no longer in the league. Run `/history` again."))
    return _page(ctx, found, number)


def _page(ctx: Context, found: list[Player], number: int) -> History:
    player, opponent, *_ = [*(player.id for player in found), None, None]
    page = Page.of(number, history.count(ctx, player, opponent), ROWS)
    latest = history.latest(ctx, player, opponent, page.skip, ROWS)
    return History(entries.named(ctx, latest), found, page)


def suggest_games(ctx: Context, typed: str) -> list[Game]:
    """The game with that number, or else the latest."""
    number = int(given[1]) if (given := _NUMBER.fullmatch(typed)) else 0
    exact = log.by_number(ctx, number)
    found = [exact] if exact else [] if number else history.latest(ctx, None, None, 0, 25)
    return entries.named(ctx, (entry for entry in found if entry.is_game))


def story(ctx: Context, number: int, page: int = 1) -> tuple[Game, Trail]:
    return entries.game(ctx, number), _trail(ctx, number, page)


def trail(ctx: Context, page: int = 1) -> Trail:
    rights.need_moderator(ctx, _("Only a moderator can read the league's log."))
    return _trail(ctx, None, page)


def account_names(ctx: Context, accounts: set[int]) -> dict[int, str]:
    """Of those who play in any of the guild's leagues."""
    return players.account_names(ctx, accounts)


def _trail(ctx: Context, number: int | None, page_number: int) -> Trail:
    page = Page.of(page_number, audit.count(ctx, number), CHANGE_ROWS)
    return Trail(
        [_audited(ctx, c) for c in audit.latest(ctx, number, page.skip, CHANGE_ROWS)], page
    )


def _audited(ctx: Context, change: Change) -> Audited:
    was = change.entry
    became = _after(ctx, change.id, was.number) if was and change.action == "edit" else None
    ids = [change.player, *(player for e in (was, became) if e for player in e.players)]
    names, removed = players.names(ctx, ids), _("a removed player")

    def named(entry: Entry | None) -> Game | None:
        if entry is None:
            return None
        return Game(entry, names.get(entry.a, removed), names.get(entry.b or 0, removed), 0)

    return Audited(change, names.get(change.player or 0, ""), named(was), named(became))


def _after(ctx: Context, change: int, number: int) -> Entry | None:
    """What a change made of an entry is what the next one found."""
    later = (c.entry for c in audit.latest(ctx, number, 0, -1)[::-1] if c.id > change)
    return next(filter(None, later), None) or log.by_number(ctx, number)
