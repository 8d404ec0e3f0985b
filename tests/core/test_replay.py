"""`replay` and `rewind`, against a naive model built on the textbook formula."""

import random
from copy import deepcopy
from dataclasses import asdict
from typing import NamedTuple

import pytest

from core.elo import DRAW, LOSS, WIN
from core.replay import ADJUSTMENT, FORFEIT, PLAYED, Totals, replay, rewind, stakes
from core.rules import Rules
from tests import reference

SEEDS = range(25)
SCORES = {WIN: 1, DRAW: 0.5, LOSS: 0}
RATINGS = "before_a", "before_b", "change_a", "change_b"


class Step(NamedTuple):
    number: int
    a: int
    b: int = 0
    outcome: int = WIN
    kind: int = PLAYED
    score_a: int = 0
    score_b: int = 0
    points: int = 0
    before_a: int = 0
    before_b: int = 0
    change_a: int = 0
    change_b: int = 0


def starting(*ratings):
    return {player: Totals(rating) for player, rating in enumerate(ratings, 1)}


def ratings_of(totals):
    return [own.rating for own in totals.values()]


def reported(step):
    return step.before_a, step.before_b, step.change_a, step.change_b, step.number


def modelled(start, steps, rules):
    """The totals after the steps, and the steps with their true ratings filled in."""
    totals = {player: asdict(own) for player, own in start.items()}
    rated = []
    for step in steps:
        a = totals[step.a]
        if step.kind == ADJUSTMENT:
            rated.append(step._replace(before_a=a["rating"]))
            a["rating"] += step.change_a
            a["points"] += step.points
            continue
        b, score = totals[step.b], SCORES[step.outcome]
        before_a, before_b = a["rating"], b["rating"]
        if step.kind == PLAYED:
            expected = reference.expected(before_a - before_b, rules.divisor)
            a["evenness"] += reference.rounded(10_000 * expected * (1 - expected))
            _rate(a, before_a - before_b, score, rules)
            _rate(b, before_b - before_a, 1 - score, rules)
        _count(a, score, step.score_a, step.score_b, rules)
        _count(b, 1 - score, step.score_b, step.score_a, rules)
        found = before_a, before_b, a["rating"] - before_a, b["rating"] - before_b
        rated.append(step._replace(**dict(zip(RATINGS, found, strict=True))))
    return {player: Totals(**own) for player, own in totals.items()}, rated


def _rate(own, lead, score, rules):
    k = rules.newcomer_k if own["rated"] < rules.newcomer_games else rules.k
    own["rating"] += reference.change(lead, score, k, rules.divisor)
    own["rated"] += 1


def _count(own, score, scored, conceded, rules):
    own["points"] += {1: rules.win, 0.5: rules.draw, 0: rules.loss}[score]
    own[{1: "wins", 0.5: "draws", 0: "losses"}[score]] += 1
    own["scored"] += scored
    own["conceded"] += conceded


def random_league(seed):
    """Opening totals, a log that has never been rated, and rules."""
    chance = random.Random(seed)
    loss, draw, win = sorted(chance.sample(range(-2, 9), 3))
    rules = Rules(
        k=chance.choice([10, 32, 33]),
        divisor=chance.choice([250, 400]),
        win=win,
        draw=draw,
        loss=loss,
        newcomer_k=chance.choice([5, 64]),
        newcomer_games=chance.choice([0, 3, 8]),
    )
    start = {
        player: Totals(chance.randint(1100, 1900), rated=chance.randrange(5), listed=player % 2)
        for player in range(1, 6)
    }
    return start, [random_step(chance, number, list(start)) for number in range(1, 41)], rules


def random_step(chance, number, players):
    a, b = chance.sample(players, 2)
    [kind] = chance.choices([PLAYED, FORFEIT, ADJUSTMENT], [4, 1, 1])
    if kind == ADJUSTMENT:
        points, change = chance.randint(-6, 6), chance.randint(-50, 50)
        return Step(-number, a, kind=kind, points=points, change_a=change)
    if chance.random() < 0.5:
        return Step(number, a, b, chance.choice(list(SCORES)), kind)
    score_a, score_b = chance.randrange(4), chance.randrange(4)
    outcome = WIN if score_a > score_b else LOSS if score_a < score_b else DRAW
    return Step(number, a, b, outcome, kind, score_a, score_b)


def test_the_sample_leagues_first_two_games():
    ana, ben, chloe, dev = Totals(1620, 18), Totals(1555, 14), Totals(1580, 14), Totals(1490, 14)
    totals = {1: ana, 2: ben, 3: chloe, 4: dev}
    differing = replay(totals, [Step(1, 4, 1), Step(2, 2, 3, DRAW)], Rules())
    assert differing == [(1490, 1620, 22, -22, 1), (1555, 1580, 1, -1, 2)]
    assert ratings_of(totals) == [1598, 1556, 1579, 1512]
    assert [own.points / 2 for own in totals.values()] == [9, 8, 8, 10]


@pytest.mark.parametrize(
    ("k", "divisor", "outcome", "after"),
    [
        (32, 400, WIN, [2813, 2570]),
        (32, 400, DRAW, [2797, 2586]),
        (32, 400, LOSS, [2781, 2602]),
        (10, 400, DRAW, [2803, 2580]),
        (10, 250, LOSS, [2797, 2586]),
    ],
)
def test_the_presets(k, divisor, outcome, after):
    totals = starting(2806, 2577)
    replay(totals, [Step(1, 1, 2, outcome)], Rules(k, divisor))
    assert ratings_of(totals) == after


def test_voiding_a_game_rates_the_later_ones_afresh():
    totals, steps = starting(1000, 1000, 1000), [Step(1, 1, 2), Step(2, 1, 3), Step(3, 3, 2)]
    _, rated = modelled(totals, steps, Rules())
    replay(totals, steps, Rules())
    assert ratings_of(totals) == [1031, 968, 1001]
    rewind(totals, rated, Rules())
    assert [number for *_, number in replay(totals, rated[1:], Rules())] == [2, 3]
    assert ratings_of(totals) == [1016, 983, 1001]


@pytest.mark.parametrize("outcome", range(3))
@pytest.mark.parametrize("rated", [(0, 0), (1, 2), (2, 1), (5, 5)])
def test_the_stakes_are_what_the_game_then_does(outcome, rated):
    rules = Rules(newcomer_games=2)
    totals = {1: Totals(1612, rated=rated[0]), 2: Totals(1475, rated=rated[1])}
    promised = stakes(totals[1], totals[2], rules).changes[outcome]
    replay(totals, [Step(1, 1, 2, outcome)], rules)
    assert promised == (totals[1].rating - 1612, totals[2].rating - 1475)


def test_a_newcomer_moves_by_their_own_k_until_they_have_played_enough():
    totals = {1: Totals(1500, rated=1), 2: Totals(1500, rated=2), 3: Totals(1532, rated=2)}
    differing = replay(totals, [Step(1, 1, 2), Step(2, 1, 3)], Rules(newcomer_games=2))
    assert differing == [(1500, 1500, 32, -16, 1), (1532, 1532, 16, -16, 2)]


def test_a_forfeit_gives_points_and_is_not_a_rated_game():
    totals = starting(1400, 1600)
    assert replay(totals, [Step(1, 1, 2, kind=FORFEIT)], Rules()) == [(1400, 1600, 0, 0, 1)]
    assert totals == {1: Totals(1400, points=6, wins=1), 2: Totals(1600, losses=1)}


def test_an_adjustment_gives_what_it_says_and_is_not_a_game():
    totals, step = starting(1500), Step(-1, 1, kind=ADJUSTMENT, points=-3, change_a=25)
    assert replay(totals, [step], Rules()) == [(1500, 0, 25, 0, -1)]
    assert totals == {1: Totals(1525, points=-3)}


def test_a_score_counts_for_one_side_and_against_the_other():
    totals = starting(1500, 1500)
    steps = [Step(1, 1, 2, score_a=6, score_b=2), Step(2, 1, 2, LOSS, score_b=1)]
    replay(totals, steps, Rules())
    assert [(own.scored, own.conceded) for own in totals.values()] == [(6, 3), (3, 6)]


@pytest.mark.parametrize("seed", SEEDS)
def test_any_log_agrees_with_the_model(seed):
    totals, steps, rules = random_league(seed)
    expected, rated = modelled(totals, steps, rules)
    assert replay(totals, iter(steps), rules) == list(map(reported, rated))
    assert totals == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_only_a_step_with_a_wrong_rating_is_reported(seed):
    start, steps, rules = random_league(seed)
    expected, rated = modelled(start, steps, rules)
    assert replay(deepcopy(start), rated, rules) == []
    for at, step in enumerate(rated):
        for field in ["before_a"] if step.kind == ADJUSTMENT else RATINGS:
            wrong = step._replace(**{field: getattr(step, field) + 1})
            totals = deepcopy(start)
            assert replay(totals, [*rated[:at], wrong, *rated[at + 1 :]], rules) == [reported(step)]
            assert totals == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_taking_a_step_out_reports_exactly_those_that_it_changes(seed):
    totals, steps, rules = random_league(seed)
    _, stale = modelled(totals, steps, rules)
    del stale[seed % len(stale)]
    expected, fresh = modelled(totals, stale, rules)
    changed = [reported(new) for old, new in zip(stale, fresh, strict=True) if old != new]
    assert replay(totals, stale, rules) == changed
    assert totals == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_rewind_undoes_any_suffix(seed):
    start, steps, rules = random_league(seed)
    end, rated = modelled(start, steps, rules)
    for kept in range(len(steps) + 1):
        totals = deepcopy(end)
        rewind(totals, rated[kept:], rules)
        assert totals == modelled(start, steps[:kept], rules)[0]
        assert replay(totals, rated[kept:], rules) == []
        assert totals == end


@pytest.mark.parametrize("seed", SEEDS)
def test_rewind_can_take_its_batches_oldest_first(seed):
    """That is the order in which the log is read."""
    start, steps, rules = random_league(seed)
    totals, rated = modelled(start, steps, rules)
    for at in range(0, len(rated), 7):
        rewind(totals, rated[at : at + 7], rules)
    assert totals == start
