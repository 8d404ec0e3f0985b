import pytest


@pytest.fixture
async def three(club):
    """From 1000 each, A beats B, A beats C and C beats B."""
    await club.add("Ana", "Ben", "Cy", rating=1000)
    await club.play("Ana Ben A", "Ana Cy A", "Cy Ben A")
    return club


PLAYED = {"Ana": (6, 1031), "Ben": (0, 968), "Cy": (3, 1001)}
FIRST_VOID = {"Ana": (3, 1016), "Ben": (0, 983), "Cy": (3, 1001)}


async def test_voiding_replays_rather_than_subtracts(three):
    assert await three.table() == PLAYED
    voided = await three.mod("game void", game=1, reason="wrong night")
    assert voided.rows == ["Ana 6→3 1031→1016", "Ben 0 968→983"]
    assert await three.table() == FIRST_VOID
    assert "void already" in await three.mod("game void", game=1)
    await three.mod("game restore", game=1)
    assert await three.table() == PLAYED
    assert "counts already" in await three.mod("game restore", game=1)
    assert "no game 9" in await three.mod("game void", game=9)


async def test_undo_is_for_moderators_and_survives_a_restart(three):
    game = await three.mod.record("Ben", "Ana", "A")
    await three.restart()
    assert "Only a moderator" in await three.member.click(game, "Undo")
    undone = await three.mod.click(game, "Undo")
    assert (undone.message.id, undone.buttons) == (game.message.id, ["Restore"])
    assert await three.table() == PLAYED
    assert "Game 5:" in await three.mod.record("Ben", "Ana", "A")


async def test_a_twin_is_recorded_and_pointed_at(three):
    assert "Game 3 has the same result" in await three.mod.record("Ben", "Cy", "B")
    assert "same result" not in await three.mod.record("Ben", "Cy", "draw")
    await three.days_pass(1)
    assert "same result" not in await three.mod.record("Ben", "Cy", "draw")
    assert (await three.table())["Cy"][0] == 8


async def test_a_back_dated_game_takes_its_place(club):
    await club.add("Ana", "Ben", "Cy", rating=1000)
    await club.play("Ana Cy A", "Cy Ben A")
    answer = await club.mod.record("Ana", "Ben", "A", date="yesterday")
    assert "Wednesday 31 December 2025" in answer
    assert "Ana +16 to 1016, Ben -16 to 984." in answer
    assert "Later games were replayed" in answer
    assert await club.table() == PLAYED


async def test_dates_as_people_type_them(club):
    await club.add("Ana", "Ben")
    await club.days_pass(77)  # Thursday 19 March 2026
    for typed, understood in {
        "2026-03-04": "4 March 2026",
        " Today": "19 March 2026",
        "Tuesday": "17 March 2026",
        "thu": "19 March 2026",
        "last Thursday": "12 March 2026",
        "14 March": "14 March 2026",
        "March 14th": "14 March 2026",
        "20 Dec": "20 December 2025",
        "14/3/2026": "14 March 2026",
        "3/14/25": "14 March 2025",
        "25/12": "25 December 2025",
        "2/2": "2 February 2026",
    }.items():
        assert understood in await club.mod.record("Ana", "Ben", "A", date=typed), typed
    for typed, why in {
        "tomorrow": "future",
        "2026-03-20": "future",
        "25 March": "future",
        "02/03/2026": "could be 3 Feb 2026 or 2 Mar 2026",
        "26-03-14": "which part is the year",
        "March": "a day and a month",
        "14": "a day and a month",
        "31 February": "cannot read",
        "soon": "cannot read",
        "9" * 40: "cannot read",
    }.items():
        answer = await club.mod.record("Ana", "Ben", "A", date=typed)
        assert why in answer, typed
        assert answer.private


async def test_a_forfeit_gives_points_and_moves_no_rating(three):
    assert "by forfeit" in await three.mod.record("Ben", "Ana", "A", forfeit=True)
    assert await three.table() == PLAYED | {"Ben": (3, 968)}


async def test_a_note_stays_text_and_has_a_limit(three):
    assert r"> \*\*close\*\*" in await three.mod.record("Ben", "Ana", "A", note="**close**")
    assert "200 characters" in await three.mod.record("Ben", "Ana", "A", note="x" * 201)
    await three.mod("game edit", game=4, note="-")
    assert "close" not in await three.member("history")


async def test_a_game_keeps_its_story(three):
    edited = await three.mod("game edit", game=1, result="1-3", reason="misheard")
    assert "Was: Ana beat Ben" in edited
    assert "Now: Ben beat Ana 3-1" in edited
    await three.mod("game void", game=1)
    story = await three.member("game show", game=1)
    for words in "It was: Ana beat Ben", "misheard", "voided", "Morgan recorded":
        assert words in story
    assert "Ana (1000) was expected to score 50.0%" in await three.member("game show", game=2)
    log = await three.mod("league log")
    assert "Morgan edited game 1" in log
    assert "misheard" in log
    assert await three.mod.suggestions("game edit", "result", "3-1", game=3) == ["3-1: Cy wins"]
    assert "change nothing" in await three.mod("game edit", game=1)
    assert "themselves" in await three.mod("game edit", game=1, player_b="Ana")
    assert (await three.mod.suggestions("game void", "game", ""))[0] == "3, 1 Jan 2026: Cy beat Ben"


async def test_history_by_player_and_pair_with_pages(three):
    def numbers(answer):
        return [int(part.split("`")[0]) for part in answer.text.split("`#")[1:]]

    assert numbers(await three.member("history")) == [3, 2, 1]
    assert numbers(await three.member("history", player="Ben")) == [3, 1]
    pair = await three.member("history", player="Ben", opponent="Cy")
    assert "`#3` Cy beat Ben (+16, -16)" in pair
    assert numbers(pair) == [3]
    await three.play(*["Ben Ana A"] * 10)
    first = await three.member("history", player="Ana")
    assert numbers(await three.member.click(first, "Next")) == [2, 1]
