"""What every command shares: rights, slowness, errors, repeats and users' text."""

import asyncio

import pytest

from bot.client import sending
from bot.league import ledger
from bot.store.file.folder import Folder
from bot.views import games as game_views
from tests.club import letters


async def test_the_moderator_role(sample):
    role = sample.guild.create_role("Arbiters")
    arbiter = sample.person("Ari", role)
    assert "Manage Server" in await arbiter.record("Ana", "Ben", "A")
    await sample.mod("league moderators", role=role)
    assert "Game 1:" in await arbiter.record("Ana", "Ben", "A")
    refusal = await sample.member.record("Ana", "Ben", "A")
    assert role.mention in refusal
    assert refusal.private
    assert "Only someone with Manage Server" in await arbiter("league moderators", clear=True)
    assert role.mention in await sample.mod("league moderators")
    assert "everyone" in await sample.mod("league moderators", role=sample.guild.default_role)
    await sample.mod("league moderators", clear=True)
    assert "Only a moderator" in await arbiter.record("Ana", "Ben", "A")


async def test_help_fits_the_caller(club):
    assert "Start by adding players" in await club.mod("help")
    answer = await club.member("help")
    assert "not in the league yet" in answer
    assert "/record" not in answer
    assert answer.private


async def test_an_interaction_delivered_twice_counts_once(sample):
    await sample.mod.record("Dev", "Ana", "A")
    await sample.deliver_again()
    assert (await sample.table())["Dev"] == (10, 1512)


async def test_a_refused_write_does_not_count_when_delivered_again(sample):
    await sample.mod.record("Dev", "Zed", "A")
    await sample.add("Zed")
    await sample.deliver_again(back=2)
    assert (await sample.table())["Dev"] == (7, 1490)


async def test_a_slow_command_defers_and_its_refusal_stays_private(sample, monkeypatch):
    run = Folder.write_here

    async def slowly(*args, **kwargs):
        await asyncio.sleep(0.1)
        return await run(*args, **kwargs)

    monkeypatch.setattr(sending, "DEFER_AFTER", 0.01)
    monkeypatch.setattr(Folder, "write_here", slowly)
    done = await sample.mod.record("Dev", "Ana", "A")
    assert "Dev +22 to 1512" in done
    assert not done.private
    refusal = await sample.mod.record("Zed", "Ana", "A")
    assert refusal.private
    assert refusal.result.response is None
    callbacks = [r for r in sample.env.http_requests if r.path.endswith("/callback")]
    assert [request.json["type"] for request in callbacks[-2:]] == [5, 5]


async def test_a_reply_that_cannot_be_worded_says_that_the_game_is_saved(
    sample, monkeypatch, errors
):
    monkeypatch.setattr(game_views, "arithmetic", lambda _game: 1 / 0)
    assert "The change is saved." in await sample.mod.record("Dev", "Ana", "A")
    assert errors.take().count("ZeroDivisionError") == 1
    assert (await sample.table())["Dev"] == (10, 1512)


async def test_an_unexpected_error_is_logged_and_undone(sample, monkeypatch, errors):
    before = await sample.table()
    with monkeypatch.context() as patch:
        patch.setattr(ledger, "replay", lambda *_: 1 / 0)
        answer = await sample.mod.record("Dev", "Ana", "A")
    assert answer.text.startswith("Sorry")
    assert answer.private
    assert "division" not in answer
    assert "ZeroDivisionError" in errors.take()
    assert await sample.table() == before
    assert "Game 1:" in await sample.mod.record("Dev", "Ana", "A")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("@everyone", "@\u200beveryone"),
        ("<@&1>", "\\<@\u200b&1>"),
        ("**x** `y`", r"\*\*x\*\* \`y\`"),
        ("[a](https://b.c)", r"\[a\](https\://b.c)"),
        ("a\n# b", "a # b"),
        ("{0} {x}", "{0} {x}"),
        ("'; DROP TABLE player; --", "'; DROP TABLE player; --"),
        ("x" * 6000, "x" * 99 + "…"),
    ],
    ids=range(8),
)
async def test_typed_text_stays_text(club, typed, shown):
    answer = await club.member("odds", player_a=typed, player_b="Ana")
    assert answer.text.startswith(f"Nobody called {shown} is in the league. Pick a name")
    assert club.env.http_requests[-1].json["data"]["allowed_mentions"] == {"parse": []}


async def test_players_complete_by_prefix_then_substring_then_near_miss(club):
    await club.add("Anna", "Diana", "Anabel", "Gus", "Ana")
    found = await club.member.suggestions("odds", "player_b", "ANA")
    assert found == ["Ana", "Anabel", "Diana", "Anna"]
    await club.add(*map(letters, range(26)))
    assert len(await club.member.suggestions("record", "player_a", "")) == 25


async def test_the_result_completes_with_the_players_names(club):
    async def complete(typed):
        return await club.mod.suggestions("record", "result", typed, player_a="Bo", player_b="Al")

    assert await complete("") == ["A: Bo wins", "B: Al wins", "draw"]
    assert await complete("b") == await complete("AL") == ["B: Al wins"]
    assert await complete("dr") == ["draw"]
    assert await complete("loss") == []
    assert await complete("1:3") == ["1-3: Al wins"]
