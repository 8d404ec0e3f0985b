"""Brackets of every size, played out at random."""

import itertools
import random
from collections import Counter
from math import prod

import pytest

from core.results import ABSENT, Result
from core.tournaments import bracket, bracket_odds
from core.tournaments.bracket import Part, Shape
from core.tournaments.table import BYE, Entrant

FIELDS = range(2, 257)


def field(count):
    return [Entrant(n, 1500, seed=n) for n in range(1, count + 1)]


def play(count, decide, **options):
    """Returns the games, the ties and each player's place."""
    shape, entrants, games = Shape(bracket.columns_for(count), **options), field(count), []
    while True:
        ties = bracket.derive(shape, entrants, games)
        if not (due := [tie.pairing for tie in ties if tie.pairing and tie.pairing.is_open]):
            return games, ties, {p.player: p.rank for p in bracket.places(shape, entrants, ties)}
        games += [pairing._replace(result=Result(decide(pairing))) for pairing in due]


def at_random(seed, absences=0):
    chance = random.Random(seed)
    return lambda _pairing: ABSENT if chance.random() < absences else chance.choice([0, 2])


def losses(games):
    return Counter(game.b if game.result.outcome else game.a for game in games)


def test_the_usual_order_of_eight():
    games, _ties, _places = play(8, lambda pairing: 2)
    assert [game[1:3] for game in games[:4]] == [(1, 8), (4, 5), (2, 7), (3, 6)]


@pytest.mark.parametrize("third_place", [False, True])
def test_single_elimination(third_place):
    for count in FIELDS:
        games, ties, places = play(count, at_random(count), third_place=third_place)
        third = third_place and count > 3
        assert len(games) == count - 1 + third
        size = 2 ** (count - 1).bit_length()
        first = [t for t in ties if (t.slot.part, t.slot.column) == (Part.winners, 1)]
        assert sorted(t.winner for t in first if BYE in t.players) == [*range(1, size - count + 1)]
        wanted = [1] + [2 ** (n - 1).bit_length() // 2 + 1 for n in range(2, count + 1)]
        assert sorted(places.values()) == ([*wanted[:3], 4, *wanted[4:]] if third else wanted)
        assert [player for player in places if player not in losses(games)] == [
            min(places, key=places.get)
        ]


def test_double_elimination():
    for count in FIELDS:
        games, ties, places = play(count, at_random(count), double=True)
        again = ties[-2].winner != ties[-2].players[0]
        assert len(games) == 2 * count - 2 + again
        lost = losses(games)
        assert all(lost[player] == (again if place == 1 else 2) for player, place in places.items())
        # Going down the places, the groups are 1, 1, 1, 1, 2, 2, 4, 4, 8, 8 and so on.
        starts = itertools.accumulate([1, 1, 1, *(2 ** (n // 2) for n in range(16))])
        starts = [start for start in starts if start <= count]
        assert sorted(places.values()) == [
            max(s for s in starts if s <= n) for n in range(1, count + 1)
        ]


def test_the_places_of_41():
    places = Counter(play(41, at_random(0), double=True)[2].values())
    assert places == {1: 1, 2: 1, 3: 1, 4: 1, 5: 2, 7: 2, 9: 4, 13: 4, 17: 8, 25: 8, 33: 9}


def test_nobody_who_turns_up_is_out_with_fewer_than_two_losses():
    for count in FIELDS:
        games, _ties, places = play(count, at_random(count, absences=0.1), double=True)
        absent = {p for game in games if game.result.outcome == ABSENT for p in game[1:3]}
        lost = losses(game for game in games if game.result.outcome != ABSENT)
        assert all(lost[p] == 2 for p, place in places.items() if place > 1 and p not in absent)
        assert sum(place == 1 for place in places.values()) <= 1


@pytest.mark.parametrize("count", [8, 16, 32, 64])
def test_losers_drop_in_crossed(count):
    games, ties, _places = play(count, at_random(count), double=True)
    early = [
        g
        for g in games
        if ties[g.slot].slot.part is Part.winners
        or ties[g.slot].slot[:2] in ((Part.losers, 1), (Part.losers, 2))
    ]
    assert max(Counter(frozenset(game[1:3]) for game in early if game.round <= 3).values()) == 1


def beats(a, b):
    return b / (a + b)


def by_enumeration(count, **options):
    """Each player's chance, summed over every way that the games can go."""
    chances, seen = Counter(), set()
    for outcomes in itertools.product([0, 2], repeat=2 * count - 1):
        source = iter(outcomes)
        games, _ties, places = play(count, lambda _pairing, source=source: next(source), **options)
        if (key := tuple(games)) not in seen:
            seen.add(key)
            ways = (beats(*g[1:3]) if g.result.outcome else beats(g.b, g.a) for g in games)
            chances[min(places, key=places.get)] += prod(ways)
    return chances


@pytest.mark.parametrize("count", [2, 3, 5])
def test_the_odds_are_those_of_every_way_that_it_can_go(count):
    def opening(**options):
        return bracket.derive(Shape(bracket.columns_for(count), **options), field(count), [])

    exact = bracket_odds.exactly(opening(third_place=True), beats)
    assert exact == pytest.approx(by_enumeration(count))
    tried, _trials = bracket_odds.by_trials(opening(double=True), beats, 1)
    assert tried == pytest.approx(by_enumeration(count, double=True), abs=0.02)
