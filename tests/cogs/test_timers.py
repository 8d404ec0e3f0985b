"""Reports as time passes, with restarts on the way."""

import discord
import pytest

from bot.client.publisher import Publisher

HOUR = 1 / 24


@pytest.fixture
async def pair(club, monkeypatch):
    monkeypatch.setattr(Publisher, "gap", 0)
    robin, kim = club.member, club.person("Kim")
    await robin("join")
    await kim("join")
    await club.mod("league settings", member_reports=True)
    return robin, kim


async def pinged_after(club, days):
    await club.restart()
    await club.days_pass(days)
    return [pinged for _text, pinged in club.posted()]


async def test_a_report_is_chased_then_lapses_and_can_still_count(club, pair):
    robin, kim = pair
    report = await robin.record("Robin", "Kim", "A")
    assert await pinged_after(club, 23 * HOUR) == []
    assert await pinged_after(club, 2 * HOUR) == [{kim.id}]
    assert await pinged_after(club, 2) == [{club.mod.id}]
    assert await pinged_after(club, 10) == []
    assert "lapsed" not in report.now()
    assert await pinged_after(club, 1) == []
    assert "It has lapsed" in report.now()
    assert "lapsed" in await club.mod("league log")
    assert "only a moderator" in await kim.click(report, "Count it after all")
    assert "Robin +16" in await club.mod.click(report, "Count it after all")
    assert await pinged_after(club, 30) == []


async def test_an_undisputed_report_counts_by_itself(club, pair):
    robin, kim = pair
    await club.add("Guest")
    early = await robin.record("Robin", "Kim", "draw")
    await club.mod("league settings", auto_confirm=48)
    counting = await robin.record("Robin", "Kim", "2-0")
    unpinged = await robin.record("Robin", "Guest", "A")
    disputed = await kim.confirmed("record", player_a="Kim", player_b="Robin", result="5-0")
    await robin.click(disputed, "Dispute")
    await pinged_after(club, 47 * HOUR)
    assert (await club.table())["Robin"] == (0, 1500)
    await pinged_after(club, 2 * HOUR)
    assert "Game 1: Robin beat Kim 2-0" in counting.now()
    await pinged_after(club, 5)
    assert (await club.table())["Robin"] == (3, 1516)
    assert all("Withdraw" in report.now().buttons for report in (early, unpinged, disputed))
    assert "only a moderator can confirm" in unpinged


async def test_an_admitted_loss_counts_until_it_is_disputed(club, pair):
    robin, kim = pair
    loss = await robin.record("Robin", "Kim", "B")
    assert (await club.table())["Kim"] == (3, 1516)
    assert "your own report" in await robin.click(loss, "Dispute")
    disputed = await kim.click(loss, "Dispute")
    assert (await club.table())["Kim"] == (0, 1500)
    assert disputed.buttons == ["Withdraw", "Count it after all"]
    await club.days_pass(HOUR)
    assert [pinged for _text, pinged in club.posted()] == [{club.mod.id, robin.id}]
    assert "disputed" in await club.mod("league log")
    await kim.click(loss, "Count it after all")
    assert (await club.table())["Kim"] == (3, 1516)


@pytest.mark.parametrize("options", [{"forfeit": True}, {"date": "2025-12-30"}])
async def test_other_losses_wait(club, pair, options):
    assert "Confirm" in (await pair[0].record("Robin", "Kim", "B", **options)).buttons
    assert (await club.table())["Kim"] == (0, 1500)


async def test_the_eleventh_loss_of_a_day_waits(club, pair):
    for goals in range(1, 12):
        last = await pair[0].record("Robin", "Kim", f"0-{goals}")
    assert "Confirm" in last.buttons
    assert (await club.table())["Kim"][0] == 30


async def test_a_report_settled_elsewhere_shows_that(club, pair):
    robin, _kim = pair
    won, drawn = [await robin.record("Robin", "Kim", result) for result in ("A", "draw")]
    copy = await club.mod.choose(await club.mod("game pending"), "Open", "Robin beat Kim")
    await club.mod.click(copy, "Confirm")
    assert "Game 1: Robin beat Kim" in won.now()
    await club.mod.confirmed("player erase", player="Kim")
    assert "Kim" not in drawn.now()
    assert drawn.now().buttons == []


async def test_help_says_what_waits_for_whom(club, pair):
    robin, kim = pair
    await robin.record("Robin", "Kim", "A")
    assert "1 report is waiting" in await club.mod("help")
    assert "`/record` reports a game" in await robin("help")
    opened = await kim.click(await kim("help"), "Open the report")
    assert "Robin +16" in await kim.click(opened, "Confirm")
    await kim.confirmed("leave")
    assert "You have left" in await kim("help")
    await club.mod("league settings", open_joining=False)
    assert "`/join`" not in await club.person("Lee")("help")


@pytest.mark.parametrize("answer", ["2-0", "1-2"])
async def test_answering_a_report_with_another_result_is_asked_about(club, pair, answer):
    robin, kim = pair
    await club.mod("league settings", auto_confirm=48)
    report = await robin.record("Robin", "Kim", "2-0")
    question = await kim.record("Kim", "Robin", answer)
    assert "Is this another game?" in question
    await kim.click(question, "Dispute it")
    await club.days_pass(3)
    assert "disputed" in report.now()
    assert (await club.table())["Robin"] == (0, 1500)


@pytest.mark.parametrize(
    ("command", "options", "said", "reminded"),
    [
        ("season close", {}, "only a moderator can confirm", False),
        ("player retire", {"player": "Kim"}, "has left the table", False),
        ("record", {"player_a": "Robin", "player_b": "Kim", "result": "A"}, "rematch", True),
    ],
)
async def test_a_report_promises_only_what_will_happen(
    club, pair, command, options, said, reminded
):
    await club.mod("league settings", auto_confirm=48)
    await club.play("Robin Kim draw")
    await club.days_pass(1)
    day = {"date": "yesterday"}
    report = await pair[0].record("Robin", "Kim", "A", **day)
    assert "counts by itself" in report
    await club.mod.confirmed(command, **options, **day if command == "record" else {})
    assert said in report.now()
    assert "counts by itself" not in report.now()
    assert bool(await pinged_after(club, 2.5)) == reminded
    assert "Withdraw" in report.now().buttons


async def test_silence_counts_nothing_that_is_in_doubt(club, pair):
    robin, _kim = pair
    await club.mod("league settings", auto_confirm=48)
    await robin.record("Robin", "Kim", "A")
    await club.days_pass(HOUR)
    await club.play("Robin Kim B")
    await club.days_pass(1)
    overwrites = {pair[1].actor: discord.PermissionOverwrite(view_channel=False)}
    hidden = robin.within(club.guild.create_text_channel("hidden", overwrites=overwrites))
    assert "counts by itself" not in (await hidden.record("Robin", "Kim", "draw")).now()
    await club.days_pass(5)
    assert (await club.table())["Robin"] == (0, 1484)


async def test_a_restore_does_not_turn_a_dispute_into_silence(club, pair):
    robin, kim = pair
    await club.mod("league settings", auto_confirm=48)
    report = await robin.record("Robin", "Kim", "A")
    backup = club.back_up()
    await kim.click(report, "Dispute")
    club.restore(backup)
    await pinged_after(club, 5)
    assert "Dispute" in report.now().buttons
    assert (await club.table())["Robin"] == (0, 1500)


async def test_a_reminder_follows_its_report_and_the_winner_is_announced(club, pair):
    await club.mod("league settings", auto_confirm=48)
    await club.mod("tournament create", name="Duel")
    for player in pair:
        await player("tournament enter")
    await club.mod.confirmed("tournament start")
    await pair[0].record("Robin", "Kim", "A")
    await club.days_pass(1)
    await club.days_pass(1)
    assert "Robin wins Duel" in club.posted()[-1][0]
    assert not any("still waits" in message.content for message in club.channel.history())


async def test_a_close_ends_the_time_to_dispute_an_admitted_loss(club, pair):
    loss = await pair[0].record("Robin", "Kim", "B")
    await club.mod.confirmed("season close")
    assert loss.now().buttons == ["Undo"]


async def test_different_sets_are_no_agreement(club, pair):
    await pair[0].record("Robin", "Kim", "6-4 6-4")
    assert "Is this another game?" in await pair[1].record("Robin", "Kim", "6-0 6-1")


async def test_a_dispute_ends_when_its_game_gets_other_players(club, pair):
    await club.add("Ana")
    loss = await pair[0].record("Robin", "Kim", "1-3")
    await pair[1].click(loss, "Dispute")
    await club.mod.confirmed("game edit", game=1, player_a="Ana")
    assert "Count it after all" not in loss.now().buttons
    assert (await club.table())["Ana"] == (0, 1500)
