"""What needs the bot as a member of the server, and not only its commands."""

import asyncio

from tests.loopback.standin import GUILD
from tests.process.league import GAME, enrol


async def test_an_install_with_no_bot_user_keeps_a_league_and_explains_the_rest(bot, discord):
    guild = GUILD + 9
    await enrol(discord, guild=guild)
    assert "Game 1:" in (await discord.ask("record", GAME, guild=guild)).text
    story = await discord.ask("game show", {"game": 1}, guild=guild, account=8)
    assert "Morgan recorded it" in story.text
    for command, options in ("league board", {}), ("league roles", {"champion": True}):
        refusal = await discord.ask(command, options, guild=guild)
        assert "Only my commands were added" in refusal.text
        assert f"guild_id={guild}" in refusal.text
    assert "no board" in (await discord.ask("league board", {"off": True}, guild=guild)).text
    assert "ERROR" not in bot.log


async def test_a_double_click_creates_one_role_which_is_given_before_the_cache_has_it(bot, discord):
    await discord.ask("join")
    offer = await discord.ask("league roles", {"lowest": 100})
    for click in [await discord.press(offer, "Create a role") for _ in range(2)]:
        await click.until()
    [role] = discord.roles.values()
    assert (role["name"], role["permissions"]) == ("Rated 100 and above", "0")
    await asyncio.wait_for(discord.role_changed.wait(), 30)
    assert discord.held == {("7", role["id"])}
