"""One player's story."""

from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from bot.league import finding, standings
from bot.league.honours import honours
from bot.league.tournaments import status as tournaments
from bot.store import careers, players
from bot.store import standings as stored_standings
from bot.store import tournaments as stored_tournaments
from bot.store.careers import Turn
from bot.store.leagues import League
from bot.store.standings import Listing, Order, Standing
from core.elo import WIN
from core.replay import Totals

CLOSE_OPPONENTS = 3


class Rival(NamedTuple):
    name: str
    record: list[int]  # losses, draws and wins against them


class Profile(NamedTuple):
    name: str
    retired: bool
    season: int
    rank: int | None
    totals: Totals
    career: list[Turn]
    games: list[Turn]
    peak: int
    best_win: tuple[str, Turn] | None
    rival: Rival | None
    honours: list[tuple[str, str]]  # what, and in which season or tournament
    opponents: list[Standing]

    @property
    def streak(self) -> list[Turn]:
        last = self.games[-1].outcome if self.games else None
        return list(takewhile(lambda game: game.outcome == last, reversed(self.games)))


def record_of(games: list[Turn]) -> list[int]:
    outcomes = Counter(game.outcome for game in games)
    return [outcomes[outcome] for outcome in range(3)]


def profile(league: League, typed: str | None) -> Profile:
    """With no name, the caller's."""
    player = (
        finding.find_caller(league, ", or name a `player`")
        if typed is None
        else finding.find(league, typed)
    )
    totals, career = (
        stored_standings.totals_of(league, player.id),
        careers.career(league, player.id),
    )
    games = [turn for turn in career if turn.opponent]
    wins = [game for game in games if game.outcome == WIN and not game.forfeit]
    best = max(wins, key=lambda game: game.opponent_rating, default=None)
    rival = max(met := Counter(game.opponent for game in games), key=met.__getitem__, default=0)
    names = players.names(league, [rival, best and best.opponent])
    ratings = [totals.rating, *(max(turn.before, turn.after) for turn in career)]
    nearby = Listing(league, league.season, Order.rating, 0, ranked=True)
    return Profile(
        player.name,
        player.retired,
        league.season,
        standings.rank_of(league, player.id, totals),
        totals,
        career,
        games,
        max(ratings),
        (names[best.opponent], best) if best else None,
        Rival(names[rival], record_of([g for g in games if g.opponent == rival]))
        if rival
        else None,
        _honours(league, player.id, {turn.season for turn in career}),
        nearby.nearest(player.id, totals.rating, CLOSE_OPPONENTS),
    )


def _honours(league: League, player: int, played: set[int]) -> list[tuple[str, str]]:
    """Newest first, and titles before the rest."""
    titles, others = [], []
    for number in sorted(played - {league.season}, reverse=True):
        given, season = honours(league, number), f"season {number}"
        if any(standing.player == player for standing in given.champions):
            titles.append(("Champion", season))
        for what, honour in (
            ("Highest rating", given.highest_rating),
            ("Most improved", given.most_improved),
        ):
            if honour and any(standing.player == player for standing in honour.holders):
                others.append((what, season))
        if (upset := given.upset) and player == (
            upset.entry.a if upset.entry.outcome else upset.entry.b
        ):
            others.append(("Biggest upset", season))
    entered = stored_tournaments.entered_by(league, player) - stored_tournaments.unfinished(league)
    scenes = (
        tournaments.scene_of(league, t) for t in stored_tournaments.every(league) if t.id in entered
    )
    won = [s for s in scenes if s.finished and any(p[:2] == (player, 1) for p in s.table)]
    return titles + [("Winner", scene.tournament.name) for scene in won] + others
