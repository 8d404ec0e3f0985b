"""A connection that drops, before or after Discord has acted: the answer comes, and once."""

import pytest

from tests.process.league import GAME, enrol

WHEN = pytest.mark.parametrize("when", ["before", "after"])


async def texts(bot, exchange):
    """All that was said to it, once the bot has finished what it had in hand."""
    assert await bot.stop() == 0
    assert "ERROR" not in bot.log
    return [answer.get("content") or answer["embeds"][0]["title"] for answer in exchange.answers]


@WHEN
async def test_a_first_response(bot, discord, when):
    await enrol(discord)
    discord.drops = [when, "before"]
    [text] = await texts(bot, await discord.ask("record", GAME))
    assert "Game 1:" in text


@WHEN
async def test_a_deferral_and_then_its_upload(bot, discord, when):
    await enrol(discord)
    discord.drops = [when, None, "before"]
    export = await discord.ask("export")
    assert await texts(bot, export) == ["Here it is."]
    assert export.deferred
    assert export.last["attachments"]


@pytest.mark.parametrize(("when", "posted"), [("before", 0), ("after", 1)])
async def test_a_follow_up_is_never_posted_twice(bot, discord, when, posted):
    await enrol(discord)
    preview = await discord.ask("player merge", {"player": "Ben", "into": "Ana"})
    discord.drops = [None, when]
    merged = await (await discord.press(preview, "Confirm")).until("has the games of both")
    assert (await texts(bot, merged))[-1] == "Ben is merged into Ana"
    assert merged.follow_ups == posted
    assert len(merged.answers) == 2 + posted  # "Done.", and the private copy that replaces it
