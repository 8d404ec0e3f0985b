"""Results as people type them, and as they tap them."""

import pytest


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Ben", "Ben beat Ana."),
        ("ben won", "Ben beat Ana."),
        ("3x1", "Ana beat Ben 3-1."),
        ("3 to 1", "Ana beat Ben 3-1."),
        ("3 1", "Ana beat Ben 3-1."),
        ("Ben 3-1", "Ben beat Ana 3-1."),
        ("6-4 3-6 7-5", "Ana beat Ben 2-1 (6-4 3-6 7-5)."),
        ("15-21, 21-18, 19-21", "Ben beat Ana 2-1 (21-15 18-21 21-19)."),
        ("1-1 (1-0)", "Ana drew with Ben 1-1."),
    ],
)
async def test_results_as_people_type_them(sample, typed, said):
    assert f"Game 1: {said}" in await sample.mod.record("Ana", "Ben", typed)


@pytest.mark.parametrize("typed", ["1-1 (5-4)", "1-1 pens 5-4", "Ana 1-1 pens 5-4"])
async def test_a_shoot_out_is_a_draw_in_the_league(sample, typed):
    assert "5-4" in await sample.mod.record("Ana", "Ben", typed)
    table = await sample.table()
    assert (table["Ana"], table["Ben"]) == ((10, 1617), (8, 1558))


@pytest.mark.parametrize("typed", ["win", "won", "lost"])
async def test_a_result_must_say_who(sample, typed):
    assert "Type A, B or draw." in await sample.mod.record("Ana", "Ben", typed)


async def test_level_sets_are_asked_about(sample):
    question = await sample.mod.record("Ana", "Ben", "6-4 3-6")
    assert question.private
    assert (await sample.table())["Ana"] == (9, 1620)
    assert "drew with" in await sample.mod.click(question, question.buttons[0])


async def test_a_player_called_b_does_not_change_what_b_means(club):
    await club.add("B", "Draw")
    assert "Draw beat B" in await club.mod.record("B", "Draw", "B")
    assert "drew with" in await club.mod.record("B", "Draw", "draw")


async def test_every_suggested_label_is_a_result(sample):
    players = {"player_a": "Ana", "player_b": "Ben"}
    for label, value in (await sample.mod.choices("record", "result", "", **players)).items():
        said = [await sample.mod.record("Ana", "Ben", typed) for typed in (label, value)]
        assert len({answer.text.splitlines()[0].split(":")[1] for answer in said}) == 1


async def test_both_absent_scores_nothing_and_survives_an_export(sample):
    await sample.mod("league rules", loss=1, draw=2)
    before = await sample.table()
    assert not (await sample.mod.record("Ana", "Ben", "both absent")).private
    assert await sample.table() == before
    assert "lost 1" in await sample.member("profile", player="Ben")
    other = type(sample)(sample.env, sample.data)
    await other.mod.imports(await (await sample.mod("export", what="league")).download())
    assert await other.table() == before
    await sample.mod.confirmed("game edit", game=1, result="A")
    assert (await sample.table())["Ana"] == (12, 1633)


async def test_suggestions_overlook_accents(club):
    await club.add("Müller", "Ana")
    assert (await club.member.suggestions("odds", "player_a", "mull"))[0].startswith("Müller")


async def test_a_result_takes_two_taps_from_the_odds(sample):
    odds = await sample.mod("odds", player_a="Dev", player_b="Ana")
    assert "Only a moderator" in await sample.member.click(odds, "Record")
    choice = await sample.mod.click(odds, "Record")
    assert choice.buttons == ["Dev won", "Draw", "Ana won", "Score…"]
    game = await sample.mod.click(choice, "Dev won")
    assert ("Dev +22 to 1512, Ana -22 to 1598." in game, game.private) == (True, False)

    form = await sample.mod.click(await sample.mod.click(odds, "Record"), "Score…")
    assert "Ana beat Dev 2-0" in await sample.mod.submit(form, "0-2")


async def test_odds_are_never_certain_and_say_who_has_left(club):
    await club.add("Ana", rating=3000)
    await club.add("Ben", rating=100)
    await club.play("Ana Ben draw")
    await club.mod("player retire", player="Ben")
    odds = await club.member("odds", player_a="Ana", player_b="Ben")
    assert "Ben has left" in odds
    assert not {"100%", "0%"} & set(odds.text.replace(",", " ").replace(".", " .").split())


async def test_both_absent_in_a_sheet_of_winners_and_losers(club):
    await club.mod.imports("winner,loser,result\nAl,Bo,3-1\nDi,Cy,both absent\n")
    assert (await club.table())["Di"] == (0, 1500)
