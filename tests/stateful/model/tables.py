"""Each season's table, from a replay of the whole log."""

from collections import Counter, defaultdict
from decimal import Decimal
from typing import NamedTuple

from tests import reference
from tests.stateful.model.entries import Adjustment
from tests.stateful.model.ratings import change
from tests.stateful.model.tiebreaks import OUTCOMES, Tally

CARRIED = {"keep": 1, "halfway": Decimal("0.5"), "reset": 0}


class Table(NamedTuple):
    totals: dict  # points and rating, of those on the table and those who took part and left
    rows: list  # as `/standings ranking:all` has them
    champions: set  # nobody while it is open


def tables(league):
    found, active = [], set()
    for number, tally in enumerate(tallies(league)):
        season, is_open = league.seasons[number], number == league.open
        took_part = {p for p in league.players if tally.points[p] or tally.played[p]}
        fresh = {p for p in league.players if p.joined == number} | season.came_back
        present = took_part | (active | fresh if is_open else set())
        off = {p for p in present if p.retired} | league.inactive() if is_open else season.retired
        listed = [p for p in league.players if p in present - off]
        ranked = [p for p in listed if len(tally.played[p]) >= season.rules["min_games"]]
        if (league.by if is_open else season.by) == "rating":
            values = tally.ratings
            ahead = {p: sum(values[other] > values[p] for other in ranked) for p in ranked}
        else:
            values, ahead = tally.points, tally.ahead(ranked, season.rules["tiebreaks"])
        listed.sort(key=lambda p: -values[p])
        totals = {p: (tally.points[p], tally.ratings[p]) for p in took_part.union(listed)}
        champions = set() if is_open else {p for p in ranked if not ahead[p]}
        found.append(Table(totals, _rows(listed, ahead, totals), champions))
        active = took_part
    return found


def tallies(league):
    ratings, rated = {}, Counter()
    for number, season in enumerate(league.seasons):
        share, entries = CARRIED[season.carry], league.counting(number)
        ratings = {
            p: 1500 + reference.rounded(Decimal(r - 1500) * share) for p, r in ratings.items()
        }
        entered = {player for entry in entries for player in entry.players}
        for player in league.players:
            if player.joined <= number or player in entered:
                ratings.setdefault(player, player.rating)
        yield _play(entries, season.rules, ratings, rated)


def _worth(side, rules):
    if side.place and rules["places"]:
        return dict(enumerate(rules["places"], 1)).get(side.place, 0)
    return rules[OUTCOMES[side.outcome]]


def _play(entries, rules, ratings, rated):
    tally = Tally(Counter(), ratings, defaultdict(list), lambda side: _worth(side, rules))
    for entry in entries:
        if isinstance(entry, Adjustment):
            tally.points[entry.player] += entry.points
            ratings[entry.player] += entry.rating
            continue
        for side in entry.sides():
            tally.points[side.player] += tally.worth(side)
            tally.played[side.player].append(side)
        if not entry.forfeit:
            for player, by in _changes(entry, rules, ratings, rated).items():
                ratings[player] += by
                rated[player] += 1
                tally.moves[entry, player] = by, ratings[player]
    return tally


def _changes(game, rules, ratings, rated):
    before = [[ratings[player] for player in team] for team in game.teams]
    sides, changes = list(zip(before, game.places, strict=True)), {}
    for n, team in enumerate(game.teams):
        for player in team:
            k = rules["newcomer_k" if rated[player] < rules["newcomer_games"] else "k"]
            changes[player] = change(sides[n], sides[:n] + sides[n + 1 :], k, rules["divisor"])
    return changes


def _rows(listed, ahead, totals):
    rows, counts = [], list(ahead.values())
    for place, player in enumerate(sorted(ahead, key=ahead.get), 1):
        first = ahead[player] + 1
        last = ahead[player] + counts.count(ahead[player])
        dense = len({count for count in counts if count < first})
        rows.append((player, f"{first} {last} {dense} {place} {(first + last) / 2:g}"))
    rows += [(player, "- - - - -") for player in listed if player not in ahead]
    return [f"{p.name} {totals[p][0]:g} {totals[p][1]} {ranks}" for p, ranks in rows]
