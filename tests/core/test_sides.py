"""The fast loop for one against one is the general rule."""

from hypothesis import given
from hypothesis import strategies as st

from core.replay import FORFEIT, NO_SHOW, PLAYED, SIDES, SIDES_FORFEIT, Totals, replay, rewind
from core.rules import Rules

RATINGS = st.lists(st.integers(100, 3000), min_size=5, max_size=5)
RULES = st.builds(
    Rules,
    k=st.integers(1, 100),
    divisor=st.sampled_from([100, 250, 400]),
    loss=st.integers(-2, 2),
    newcomer_games=st.integers(0, 3),
    places=st.sampled_from([(), (20, 12)]),
)
SINGLES = st.tuples(st.permutations(range(5)), st.integers(0, 3), st.booleans(), st.integers(0, 9))


def opening(ratings):
    return dict(enumerate(map(Totals, ratings)))


@given(RATINGS, RULES, st.lists(SINGLES, max_size=12))
def test_two_sides_of_one_are_one_against_one(ratings, rules, games):
    fast, general = opening(ratings), opening(ratings)
    for (a, b, *_rest), outcome, forfeit, score in games:
        kind = NO_SHOW if outcome == 3 else FORFEIT if forfeit else PLAYED
        rest = *((0, 0) if outcome == 3 else (score, 4)), 0, -1, 0, 0, 0
        [(*before, by_a, by_b, _)] = replay(fast, [(1, a, b, outcome, kind, *rest)], rules)
        seats, kind = [(a, 0, 0, -1, 0), (b, 1, 0, 0, 0)], SIDES_FORFEIT if kind else SIDES
        rated = replay(general, [(1, seats, 0, outcome, kind, *rest)], rules)
        assert (rated, general) == ([(before, 0, [by_a, by_b], 0, 1)], fast)


SHAPES = [[(0, 0), (0, 0), (1, 0), (1, 0)], [(0, 1), (1, 1), (2, 3), (2, 3), (3, 4)]]


@given(RATINGS, RULES, st.permutations(range(5)), st.sampled_from(SHAPES), st.integers(0, 2))
def test_a_game_with_sides_can_be_taken_back(ratings, rules, players, shape, outcome):
    def step(before, changes):
        seats = [(p, *at, *by) for p, at, *by in zip(players, shape, before, changes, strict=False)]
        return 1, seats, 0, outcome, SIDES, 0, 0, 0, 0, 0, 0, 0

    totals = opening(ratings)
    [(before, _, changes, _, _)] = replay(totals, [step([-1] * 5, [0] * 5)], rules)
    rewind(totals, [step(before, changes)], rules)
    assert totals == opening(ratings)
