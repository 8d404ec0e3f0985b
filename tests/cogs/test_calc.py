import pytest

HISTORIC = ["Win 2808 (+2) 2575 (-2)", "Draw 2803 (-3) 2580 (+3)", "Loss 2798 (-8) 2585 (+8)"]
CHESSMAIL = ["Win 2807 (+1) 2576 (-1)", "Draw 2802 (-4) 2581 (+4)", "Loss 2797 (-9) 2586 (+9)"]
CLASSIC = ["Win 2813 (+7) 2570 (-7)", "Draw 2797 (-9) 2586 (+9)", "Loss 2781 (-25) 2602 (+25)"]


@pytest.mark.parametrize(
    ("options", "expected", "rows"),
    [
        ({}, "78.9%", CLASSIC),
        ({"preset": "historic"}, "78.9%", HISTORIC),
        ({"preset": "chessmail"}, "89.2%", CHESSMAIL),
        ({"preset": "historic", "divisor": 250}, "89.2%", CHESSMAIL),
        ({"k": 10}, "78.9%", HISTORIC),
    ],
)
async def test_2806_against_2577(club, options, expected, rows):
    answer = await club.member("calc game", rating_a=2806, rating_b=2577, **options)
    assert expected in answer
    assert answer.rows == rows


async def test_montreal_1979(club):
    for rating, score, expected, new, shown_abroad, new_abroad in [
        (2705, 12, "11.125", 2713, "11", 2715),
        (2615, 12, "8.875", 2646, "8.5", 2650),
        (2640, 10.5, "9.5", 2650, "9.5", 2650),
        (2625, 8.5, "9.125", 2619, "9", 2620),
        (2620, 5.5, "9", 2585, "9", 2585),
    ]:
        event = {"players": 10, "average": 2620, "rating": rating, "games": 18, "score": score}
        home = await club.member("calc tournament", **event)
        assert f"Expected score: {expected} of 18" in home
        assert f"New rating: {new} " in home
        assert "held" not in home
        abroad = await club.member("calc tournament", **event, international=True)
        assert f"Expected score: {shown_abroad} of 18" in abroad
        assert f"New rating: {new_abroad} " in abroad


async def test_a_perfect_score_never_loses_rating(club):
    event = {"players": 10, "average": 2000, "rating": 2500, "games": 9, "score": 9}
    answer = await club.member("calc tournament", **event)
    assert "average: +500" in answer
    assert "New rating: 2500 (0)" in answer
    assert "held" in answer


async def test_numbers_out_of_range(club):
    game = {"rating_a": 1500, "rating_b": 1500}
    event = {"players": 10, "average": 2000, "rating": 2000, "games": 9, "score": 5}
    for command, options, words in [
        ("game", game | {"k": 0}, "1 to 100"),
        ("game", game | {"divisor": 99}, "100 to 1000"),
        ("game", game | {"rating_b": 10**15}, "100 to 3000"),
        ("tournament", event | {"players": 1}, "2 to"),
        ("tournament", event | {"score": 9.5}, "0 to 9"),
        ("tournament", event | {"average": 5}, "100 to 3000"),
    ]:
        answer = await club.member(f"calc {command}", **options)
        assert words in answer
        assert answer.private
