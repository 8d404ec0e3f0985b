"""Writing to the log, and bringing everything derived from it up to date."""

from bot.store import log, standings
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


def draft(league: League, a: int) -> Entry:
    """An entry of today's, by the caller, with no number yet."""
    day = max(league.today.toordinal(), log.last_day(league))
    when = int(league.now.timestamp())
    return Entry(league.season, day, 0, 0, a, entered_by=league.caller.account, entered_at=when)


def add(league: League, entry: Entry) -> int:
    """Put a drafted entry in the log. Returns its number."""
    games, adjustments = log.reserve(league, bool(entry.b), not entry.b)
    if entry.b and games >= MOST_GAMES:
        raise Refusal(f"A league holds at most {MOST_GAMES:,} games.")
    number = games + 1 if entry.b else -adjustments - 1
    entry = entry._replace(sequence=games + adjustments + 1, number=number)
    log.insert(league, [entry])
    totals = _StoredTotals(league)
    for batch in log.steps(league, entry.place):
        log.save_ratings(league, replay(totals, batch, league.rules))
    standings.save(league, league.season, totals)
    return number
