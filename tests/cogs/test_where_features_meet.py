"""One way in for a game, effects that are worked out, and a Confirm that writes what was shown."""

import sqlite3
from contextlib import closing

import pytest

from bot.client.publisher import Publisher
from tests.club import Answer
from tests.cogs.test_tournaments import begin, games_in, points


@pytest.fixture
async def pair(club):
    """Robin and Kim are members who may report, and Ana and Ben are guests."""
    robin, kim = club.member, club.person("Kim")
    for member in robin, kim:
        await member("join")
    await club.add("Ana", "Ben")
    await club.mod("league settings", member_reports=True)
    return robin, kim


async def night(club, text, date=""):
    return await club.mod.submit(await club.mod("game bulk"), text, date)


@pytest.mark.parametrize("how", ["leave", "player retire", "player erase"])
async def test_leaving_a_round_robin_names_the_games_and_who_moves(club, pair, how):
    robin = pair[0]
    await begin(club, ["Robin", "Kim", "Ana", "Ben"])
    await club.play("Robin Kim A")
    question = await (robin(how) if how == "leave" else club.mod(how, player="Robin"))
    assert question.text.count(" v ") == 2
    assert [row for row in question.rows if "0→1" in row] == ["Ana 0→1 2→1", "Ben 0→1 2→1"]
    assert "nobody else" not in question
    assert await points(club) == {"Robin": 1, "Kim": 0, "Ana": 0, "Ben": 0}


async def test_coming_back_reopens_the_games(club, pair):
    robin = pair[0]
    await begin(club, ["Robin", "Kim", "Ana"])
    await robin.confirmed("leave")
    assert "To play after all in Cup" in await robin.confirmed("join")
    assert len(set(games_in(await robin("tournament show")))) == 3
    await robin.confirmed("tournament withdraw")
    await robin.confirmed("leave")
    await robin.confirmed("join")
    assert len(games_in(await robin("tournament show"))) == 1


async def test_only_a_moderator_reopens_a_tournament_that_leaving_ended(club, pair):
    robin = pair[0]
    await begin(club, ["Robin", "Kim"])
    assert "That ends Cup, with Kim on top" in await robin.confirmed("leave")
    await robin("join")
    assert "is over" in await robin("tournament enter")
    question = await club.mod("tournament enter", player="Robin")
    assert "no longer won by Kim" in question
    await club.mod.click(question, "Confirm")
    assert await points(club) == {"Robin": 0, "Kim": 0}


async def test_leaving_names_those_whom_a_tiebreak_then_parts(club):
    await club.add("Ana", "Ben", "Cy")
    await club.use_tiebreaks("head-to-head")
    await club.play("Ana Ben A", "Ben Cy A", "Cy Ana A")
    assert "Places change on tie-breaks: Ana 1, Ben 1→2." in await club.mod(
        "player retire", player="Cy"
    )


async def test_one_game_reported_by_both_players_counts_once(club, pair):
    robin, kim = pair
    first = await robin.record("Robin", "Kim", "A")
    second = await kim.record("Kim", "Robin", "2-3")
    assert "Game 1: Robin beat Kim 3-2" in second
    assert "Game 1: Robin beat Kim 3-2" in first.now()
    again = await kim.record("Kim", "Robin", "B")
    assert "That is game 1" in again
    assert (await club.table())["Robin"] == (3, 1516)
    assert "not in the league" in await club.person("Lee").click(second, "It was another game")
    rematch = await kim.click(second, "It was another game")
    assert "already" in await kim.click(again, "It was another game")
    assert "Game 2:" in await robin.click(rematch, "Confirm")


@pytest.mark.parametrize("counted", [False, True])
async def test_another_game_asks_for_the_note_that_it_was_reported_with(club, pair, counted):
    robin, kim = pair
    await (club.mod if counted else robin).record("Robin", "Kim", "A", note="morning")
    taken = await kim.record("Robin", "Kim", "A", note="evening")
    form = await kim.click(taken, "It was another game")
    assert "up to 200" in await kim.submit(form, "x" * 201)
    report = await kim.submit(await kim.click(taken, "It was another game"), "evening `rematch`")
    assert "Game 2:" in await robin.click(report, "Confirm")
    assert "> morning" in await club.member("game show", game=1)
    assert r"> evening \`rematch\`" in await club.member("game show", game=2)


async def test_an_older_twin_of_a_report_is_asked_about(club, pair):
    robin, kim = pair
    first = await robin.record("Robin", "Kim", "3-2")
    await club.env.advance_time(2 * 3600)
    question = await kim.record("Kim", "Robin", "B")
    assert "reported already" in question
    await robin.click(await kim.click(question, "Confirm"), "Confirm")
    assert "Game 1 has the same result" in await kim.click(first, "Confirm")
    assert (await club.table())["Robin"] == (3, 1516)


async def test_scores_that_contradict_and_different_pairings_are_not_twins(club, pair):
    await club.play("Ana Ben 3-1")
    assert "same result" not in await club.mod.record("Ana", "Ben", "3-2")
    assert "same result" in await club.mod.record("Ben", "Ana", "B")
    await begin(club, ["Robin", "Kim"], format="double round robin")
    await club.play("Robin Kim A")
    assert "same result" not in await club.mod.record("Robin", "Kim", "A")


@pytest.mark.parametrize("again", ["A", "draw"])
async def test_restoring_a_game_that_was_recorded_again_asks_first(sample, again):
    await begin(sample, ["Ana", "Ben", "Gus"])
    await sample.mod.click(await sample.mod.record("Ana", "Ben", "A"), "Undo")
    await sample.play(f"Ana Ben {again}")
    before = await sample.table()
    assert "Game 2 counts already" in await sample.mod("game restore", game=1)
    assert await sample.table() == before


async def test_a_night_points_out_a_twin_and_has_one_undo(club, pair):
    preview = await night(club, "Ana beat Ben\nKim beat Robin\nBen lost to Ana")
    assert "Ana beat Ben · **the same as an earlier line**" in preview
    done = await club.mod.click(preview, "Confirm")
    assert (await club.table())["Ana"][0] == 6
    undone = await club.mod.click(done, "Undo")
    assert set((await club.table()).values()) == {(0, 1500)}
    await club.mod.click(undone, "Restore")
    assert (await club.table())["Kim"] == (3, 1516)


async def test_edit_returns_the_text_of_a_preview_that_has_expired(club, pair):
    text = "Ana beat Ben\n```\n\n  *what* a night"
    preview = await night(club, text, "yesterday")
    await club.restart()
    fields = (await club.mod.click(preview, "Edit")).modal["components"]
    assert [field["component"]["value"] for field in fields] == [text, "yesterday"]


async def test_confirm_saves_the_day_that_was_shown(club, pair):
    await club.env.advance_time(24 * 3600 - 60)
    preview = await night(club, "Ana beat Ben", "yesterday")
    assert "Wednesday 31 December" in preview
    await club.env.advance_time(120)
    await club.mod.click(preview, "Confirm")
    assert "31 Dec 2025" in await club.member("game show", game=1)


async def test_a_game_on_the_day_of_a_close_names_its_season_and_offers_the_other(club, pair):
    await club.mod.record("Ana", "Ben", "A", date="yesterday")
    await club.mod.confirmed("season close")
    forgotten = await club.mod.record("Kim", "Robin", "A")
    assert "It is in season 2." in forgotten
    await club.mod.click(await club.mod.click(forgotten, "Move to season 1"), "Confirm")
    assert (await club.table(season=1))["Kim"] == (3, 1516)

    edited = await club.mod.confirmed("game edit", game=1, date="today")
    assert "It is in season 1." in edited
    assert "Move to season 2" in edited.buttons
    done = await club.mod.click(await night(club, "Ana beat Kim\nBen beat Robin"), "Confirm")
    assert ("They are in season 2." in done, "Move to season 1" in done.buttons) == (True, True)
    await club.days_pass(1)
    assert "season" not in await club.mod.record("Ana", "Ben", "B")


async def test_a_game_from_before_a_tournament_is_a_friendly_until_it_is_counted(sample):
    await begin(sample, ["Ana", "Ben", "Gus"])
    early = await sample.mod.record("Ana", "Ben", "A", date="yesterday")
    assert (await points(sample))["Ana"] == 0
    assert "Only a moderator" in await sample.member.click(early, "Count it for Cup")
    assert "Game 1 counts in Cup" in await sample.mod.click(early, "Count it for Cup")
    assert "No open pairing" in await sample.mod.click(early, "Count it for Cup")

    undated = await sample.mod.imports("Winner,Loser\nGus,Ana\nDev,Eli")
    assert await points(sample) == {"Ana": 1, "Ben": 0, "Gus": 0}
    await sample.mod.click(undated, "Count it for Cup")
    preview = await sample.mod.upload("Date,Winner,Loser\n2026-01-01,Gus,Ben")
    assert "1 game counts in Cup." in preview
    await sample.mod.click(preview, "Confirm")
    assert await points(sample) == {"Gus": 2, "Ana": 1, "Ben": 0}
    assert "no longer won by Gus" in await sample.mod("import undo")


@pytest.mark.parametrize("leaves", [True, False])
async def test_whoever_comes_back_is_on_the_table(club, pair, leaves):
    await club.play("Ana Ben A")
    await club.mod.confirmed("season close")
    if leaves:
        await pair[0]("leave")
    assert "Robin is back" in await pair[0]("join")
    await club.mod.confirmed("game edit", game=1, result="B")
    assert (await club.table())["Robin"] == (0, 1500)


async def test_joining_under_the_name_of_someone_who_left_is_a_question(club, pair):
    await pair[0]("leave")
    question = await club.mod("join", name="Robin", rating=1200, points=5)
    assert "would come back on 0 points, rated 1500" in question
    assert "Not used: `rating`, `points`" in question
    assert "Robin" not in await club.table()


async def test_join_undoes_leaving_and_never_a_moderator(club, pair):
    robin, kim = pair
    assert "/join" not in await club.mod("player retire", player="Robin")
    assert "only one can bring you back" in await robin("join")
    await club.mod("league settings", open_joining=False)
    assert "`/join` brings them back" in await kim("leave")
    assert "Kim is back" in await kim("join")


async def test_an_undo_takes_exactly_the_import(club, pair):
    await club.mod.imports("Winner,Loser\nKit,Ana\nLou,Ana")
    kit = club.person("Katherine")
    await club.mod("player edit", player="Kit", member=kit)
    await kit.record("Kit", "Ben", "A")
    await club.mod("player edit", player="Kit", unlink=True)
    await club.play("Lou Ben A")
    await club.mod("game edit", game=3, player_a="Ana", reason="not Lou")
    await club.mod.confirmed("import undo")
    assert "Kit beat Ben" in await club.mod("game pending")
    assert "Lou" not in await club.table()
    assert "not Lou" in await club.member("game show", game=3)


async def test_undoing_two_overlapping_imports_leaves_nobody_behind(club):
    first = await club.mod.imports("Winner,Loser\nKit,Lou\nKitt,Lou")
    await club.mod.confirmed("player merge", player="Kitt", into="Kit")
    await club.mod.imports("Winner,Loser\nMax,Kit")
    await club.mod.click(await club.mod.click(first, "Undo the import"), "Confirm")
    await club.mod.confirmed("import undo")
    assert await club.mod.suggestions("history", "player", "") == []


async def test_merging_two_who_were_in_a_cancelled_tournament(sample):
    await begin(sample, ["Ana", "Ben", "Dev", "Gus"])
    await sample.play("Ana Dev A", "Ben Gus A")
    await sample.mod.confirmed("tournament cancel")
    assert "Out of Cup: Ben." in await sample.mod.confirmed(
        "player merge", player="Ben", into="Ana"
    )
    assert set(await points(sample)) == {"Ana", "Dev", "Gus"}


@pytest.mark.parametrize("joining_order", [("Ana", "Anna"), ("Anna", "Ana")])
async def test_a_merge_shows_the_survivors_own_numbers_before_it(club, joining_order):
    await club.add(*joining_order, "Ben")
    await club.play("Ben Ana A", "Anna Ben A")
    preview = await club.mod("player merge", player="Anna", into="Ana")
    assert "Ana 0→3 1484→1501" in preview.rows


async def test_a_merge_into_a_closed_season_shows_one_effect(club):
    await club.add("Rob", "Ben", "Robin")
    await club.play("Rob Ben A")
    await club.mod.confirmed("season close")
    question = await club.mod("player merge", player="Rob", into="Robin")
    assert "The champion stays Robin." in question
    assert question.rows == ["Robin 0→3 1500→1516"]
    assert question.text.count("```") == 4  # that season's table, and the open one's


async def test_correcting_a_closed_season_names_the_game_and_who_moves(club, pair):
    await club.play("Ana Ben A")
    await club.mod.confirmed("season close")
    question = await club.mod("game edit", game=1, result="B")
    for words in "Game 1", "Was: Ana beat Ben", "Now: Ben beat Ana", "changes from Ana to Ben":
        assert words in question
    assert question.rows == ["Ana 3→0 1516→1484", "Ben 0→3 1484→1516"]


async def test_the_log_says_what_a_game_was_and_what_it_became(club, pair):
    await club.play("Ana Ben A")
    for result in "draw", "B":
        await club.mod("game edit", game=1, result=result)
    log = await club.mod("league log")
    assert "was: Ana beat Ben, 1 Jan 2026. It became: Ana drew with Ben" in log
    assert "was: Ana drew with Ben, 1 Jan 2026. It became: Ben beat Ana" in log


@pytest.mark.parametrize("meant", ["Ben beat Ana 3-2", "Ana beat Ben 3-2"])
async def test_a_score_that_would_flip_the_winner_is_asked_about(club, pair, meant):
    await club.play("Ana Ben 1-3")
    question = await club.mod("game edit", game=1, result="3-2")
    assert (await club.table())["Ben"][0] == 3
    assert f"Now: {meant}" in await club.mod.click(question, meant)


async def test_new_points_mention_those_carried_in(sample):
    assert "7 players have points" in await sample.mod("league rules", win=1, draw=0.5)
    assert "carried" not in await sample.mod("league rules", k=10)


async def test_a_new_seasons_board_has_no_arrows(sample, monkeypatch):
    monkeypatch.setattr(Publisher, "gap", 0)
    wall = sample.guild.create_text_channel("table")
    await sample.mod("league board", channel=wall)
    await sample.play("Dev Ana A")
    await sample.mod.confirmed("season close")
    board = Answer(None, wall.last_message)
    assert "Season 2" in board
    assert not set("▲▼") & set(board.text)


async def test_no_option_is_ignored_silently(sample):
    role = sample.guild.create_role("Strong")
    for command, options, words in [
        ("league roles", {"lowest": 1600}, "Give the `role`"),
        ("league roles", {"role": role, "lowest": 1600, "remove": True}, "takes only a `role`"),
        ("league board", {"channel": sample.channel, "off": True}, "not both"),
        ("league settings", {"join_role": role, "open_joining": True}, "no `open_joining`"),
        ("season close", {"undo": True, "ratings": "reset"}, "no `ratings`"),
        ("export", {"what": "league", "season": 1}, "no `season`"),
    ]:
        answer = await sample.mod(command, **options)
        assert (words in answer, answer.private, "Confirm" in answer.buttons) == (True, True, False)


@pytest.mark.parametrize(
    ("tiebreak", "reason"),
    [
        ("Neustadtl", "Ana is above Ben on Neustadtl, 1.75 to 1.5."),
        ("Sonneborn-Berger", "Ben is above Ana on Sonneborn-Berger, 4 to 3.5."),
    ],
)
async def test_the_two_ways_to_weight_opponents(club, tiebreak, reason):
    """Ana beats a player on 0 and draws with one on 3.5. Ben's two are both on 1."""
    await club.add("Ana", "Ben", "Dev", "Gus")
    await club.mod("join", name="Eli", points=2.5)
    await club.mod("join", name="Fay", points=1)
    await club.play("Ana Dev A", "Ana Eli draw", "Ben Fay A", "Ben Gus draw")
    await club.use_tiebreaks(tiebreak)
    assert reason in await club.member("standings")


async def test_certain_allows_for_forfeits(club):
    """Any game that Ana plays takes her from 6 past Ben's 7, but a forfeit does not."""
    await club.add("Ana", "Ben", "Cy", "Dev")
    await begin(club, ["Ana", "Ben", "Cy", "Dev"], win=3, draw=2.5, loss=2)
    await club.play("Ana Ben A", "Ana Cy A", "Ben Cy B", "Cy Dev B", "Ben Dev A")
    await club.mod("game edit", game=4, forfeit=True)
    await club.mod("game edit", game=5, forfeit=True)
    assert await points(club) == {"Ben": 7, "Ana": 6, "Cy": 5, "Dev": 3}
    assert "certain" not in await club.member("tournament odds")


async def test_nothing_stored_is_english(sample):
    await sample.use_tiebreaks("head-to-head", "score difference")
    await sample.mod("league settings", full_names=True)
    await begin(sample, ["Ana", "Ben"], format="double round robin")
    await sample.play("Dev Eli A")
    await sample.mod.confirmed("player merge", player="Dev", into="Eli")
    await sample.mod.confirmed("player erase", player="Gus")
    with closing(sqlite3.connect(sample.file)) as db:
        stored = "\n".join(line for line in db.iterdump() if line.startswith("INSERT"))
    for english in "Carried", "Merged", "Erased", "Main", "round robin", "head-to", "score diff":
        assert english not in stored


async def test_merging_a_newcomer_brings_an_inactive_player_back(club):
    await club.add("Ana", "Ben")
    await club.mod("league settings", inactive_days=30)
    await club.mod.record("Ana", "Ben", "A")
    await club.days_pass(40)
    await club.add("Anna")
    await club.mod.confirmed("player merge", player="Anna", into="Ana")
    assert await club.table() == {"Ana": (3, 1516)}
