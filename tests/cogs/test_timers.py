"""Reports as time passes, with restarts on the way."""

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
    assert "lapsed" in await club.mod("game log")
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
    disputed = await kim.record("Kim", "Robin", "5-0")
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
    assert "disputed" in await club.mod("game log")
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
    await club.mod("league settings", self_join=False)
    assert "`/join`" not in await club.person("Lee")("help")
