from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import rankdata

from core.rankings import ranks


@given(st.lists(st.integers(-3, 9), min_size=1, max_size=40), st.integers(0, 40))
def test_the_five_rankings_agree_with_scipy(points, skip):
    order = sorted(range(len(points)), key=lambda player: -points[player])
    sizes = [points.count(total) for total in sorted(set(points), reverse=True)]
    methods = ["min", "max", "dense", "ordinal", "average"]
    columns = [rankdata([-p for p in points], method) for method in methods]
    columns[-1] *= 2
    wanted = [tuple(column[player] for column in columns) for player in order]
    assert list(ranks(sizes, skip)) == wanted[skip:]
