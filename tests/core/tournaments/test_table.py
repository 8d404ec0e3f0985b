"""Fixtures and tie-breaks, against published tables and the gacrux checker."""

import itertools
import random
from collections import Counter

import pytest
from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from bot.files import trf
from bot.league.tournaments import swiss
from core.results import ABSENT, Result
from core.rules import Rules
from core.tiebreaks import TieBreak
from core.tournaments import berger
from core.tournaments.table import BYE, Crosstable, Entrant, Format, Pairing

CODES = {TieBreak.buchholz: "BH", TieBreak.sonneborn_berger: "SB", TieBreak.wins: "WIN"}
CODES |= {TieBreak.head_to_head: "DE"}


def test_the_berger_table_for_six():
    shown = " | ".join(" ".join(f"{a}-{b}" for a, b in games) for games in berger.rounds(6))
    assert shown == "1-6 2-5 3-4 | 6-4 5-3 1-2 | 2-6 3-1 4-5 | 6-5 1-4 2-3 | 3-6 4-2 5-1"


@pytest.mark.parametrize("double", [False, True])
def test_everyone_meets_everyone_with_balanced_sides(double):
    for players in range(2, 65):
        rounds = berger.rounds(players, double=double)
        games = [game for games in rounds for game in games if max(game) <= players]
        everyone = itertools.permutations if double else itertools.combinations
        met = games if double else [tuple(sorted(game)) for game in games]
        assert sorted(met) == list(everyone(range(1, players + 1), 2))
        assert all(
            len({seed for game in games for seed in game}) == 2 * len(games) for games in rounds
        )
        for seed in range(1, players + 1):
            sides = "".join("ab"[game.index(seed)] for game in games if seed in game)
            assert abs(sides.count("a") - sides.count("b")) <= (0 if double else 1)
            if players > 4 and players % 2 == 0:
                assert "aaa" not in sides
                assert "bbb" not in sides


def played(chance, number, a, b):
    if b == BYE:
        return Pairing(number, a, b)
    if chance.random() < 0.1:
        return Pairing(number, a, b, *chance.choice([(True, False), (False, True), (True, True)]))
    if chance.random() < 0.05:
        return Pairing(number, a, b, result=Result(ABSENT), forfeit=True)
    forfeit = chance.random() < 0.1
    return Pairing(
        number,
        a,
        b,
        result=Result(chance.choice([0, 2] if forfeit else [0, 1, 2])),
        forfeit=forfeit,
    )


def random_event(seed, form):
    chance = random.Random(seed)
    win, draw = chance.choice([(2, 1), (6, 2)])
    rules = Rules(win=win, draw=draw, tiebreaks=tuple(chance.sample(list(CODES), 4)))
    entrants = [Entrant(n, 2000 - n) for n in range(1, chance.randint(5, 14))]
    pairings = []
    if form is not Format.swiss:
        for number, games in enumerate(berger.rounds(len(entrants), double=seed % 2), 1):
            real = [game for game in games if max(game) <= len(entrants)]
            pairings += [played(chance, number, *game) for game in real]
        return Crosstable(form, rules, entrants, pairings)
    for number in range(1, 6):
        # Some miss a round, as late entries, withdrawals and returns do.
        present = [entrant._replace(withdrawn=chance.random() < 0.12) for entrant in entrants]
        games = swiss.pair(Crosstable(form, rules, present, pairings), 5)
        if not games:
            break
        seated = sorted(side for game in games for side in game if side)
        assert seated == [entrant.player for entrant in present if not entrant.withdrawn]
        pairings += [played(chance, number, *game) for game in games]
        resting = [e.player for e in present if e.withdrawn and chance.random() < 0.5]
        pairings += [Pairing(number, player, BYE, rests=True) for player in resting]
    return Crosstable(form, rules, entrants, pairings)


@pytest.mark.parametrize("seed", range(30))
def test_a_swiss_never_repeats_a_pairing_or_a_bye(seed):
    crosstable = random_event(seed, Format.swiss)
    # FIDE lets a pairing that was forfeited be made again.
    real = [
        p
        for p in crosstable.pairings
        if (p.b == BYE and not p.rests) or (p.result and not p.forfeit)
    ]
    assert set(Counter(frozenset(p[1:3]) for p in real).values()) == {1}


@pytest.mark.parametrize("form", [Format.swiss, Format.round_robin])
@pytest.mark.parametrize("seed", range(40))
def test_tiebreaks_agree_with_gacrux(seed, form):
    crosstable = random_event(seed, form)
    reader = trf2json()
    reader.parse_file(trf.report(crosstable, crosstable.round), 0)
    tournament = reader.get_tournament(1)
    codes = ["PTS", *(CODES[by] for by in crosstable.rules.tiebreaks)]
    options = {"tiebreak": codes, "is_rr": not crosstable.swiss, "check": False}
    options |= {"swiss": crosstable.swiss, "pre_determined": not crosstable.swiss}
    checked = tiebreak(tournament, -1, options).compute_tiebreaks(tournament, options)

    theirs = {row["cid"]: row for row in checked["competitors"]}
    for placed in crosstable.table():
        values = dict(zip(codes, theirs[placed.player]["tiebreakScore"], strict=True))
        # The report gives points in halves, and our tie-breaks are in quarters.
        assert (placed.rank, placed.points) == (theirs[placed.player]["rank"], values["PTS"])
        assert placed.values[TieBreak.buchholz] == 2 * values["BH"]
        assert placed.values[TieBreak.sonneborn_berger] == values["SB"]
        assert placed.values[TieBreak.wins] == 4 * values["WIN"]
