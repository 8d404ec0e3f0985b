"""Writing to the log, and bringing everything derived from it up to date."""

from bot.store import log, players, standings
from bot.store.leagues import League
from bot.store.log import Entry
from core.refusal import Refusal
from core.replay import Totals, replay

MOST_GAMES = 2_000_000


class _StoredTotals(dict[int, Totals]):
    """The open season's totals, fetched only for the players that a replay meets."""

    def __init__(self, league: League) -> None:
        self.league = league

    def __missing__(self, player: int) -> Totals:
        self[player] = standings.totals_of(self.league, player)
        return self[player]


def opening(league: League) -> dict[int, Totals]:
    """Everyone's totals before the first entry."""
    return {player.id: Totals(player.start_rating) for player in players.everyone(league)}


def draft(league: League, a: int) -> Entry:
    """An entry of today's, by the caller, with no number yet."""
    day = max(league.today.toordinal(), log.last_day(league))
    when = int(league.now.timestamp())
    return Entry(league.season, day, 0, 0, a, entered_by=league.caller.account, entered_at=when)


def add(league: League, *drafts: Entry) -> list[Entry]:
    """Put drafted entries in the log, in the order given. Returns them with their numbers."""
    new_games = sum(bool(entry.b) for entry in drafts)
    games, adjustments = log.reserve(league, new_games, len(drafts) - new_games)
    if games + new_games > MOST_GAMES:
        raise Refusal(f"A league holds at most {MOST_GAMES:,} games.")
    entries = []
    for season, day, _, _, a, b, *rest in drafts:
        games, adjustments = games + bool(b), adjustments + (not b)
        number = games if b else -adjustments
        entries.append(Entry._make((season, day, games + adjustments, number, a, b, *rest)))
    log.insert(league, entries)
    totals = _StoredTotals(league)
    for batch in log.steps(league, entries[0].place):
        log.save_ratings(league, replay(totals, batch, league.rules))
    standings.save(league, league.season, totals)
    return entries
