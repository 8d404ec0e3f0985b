"""The real bot on SimCord's imitation of Discord, in a browser, on throwaway data."""

import asyncio
import signal
import tempfile
import webbrowser
from datetime import UTC, datetime
from pathlib import Path

import discord
import simcord

from bot.app import Leaderboard

# Name, points and rating, in joining order.
SAMPLE = [
    ("Ana", 9, 1620),
    ("Ben", 7, 1555),
    ("Chloe", 7, 1580),
    ("Dev", 7, 1490),
    ("Eli", 4, 1450),
    ("Fay", 4, 1530),
    ("Gus", 1, 1400),
]
TOPIC = 'Type / to begin. "Viewing as" switches between a moderator and a member.'
HINT = "If a reply is out of sight, scroll down. Ctrl-C ends the demo, and nothing is kept."


async def show(*, open_browser: bool) -> None:
    signal.signal(signal.SIGTERM, signal.getsignal(signal.SIGINT))  # asyncio's, which ends cleanly
    with tempfile.TemporaryDirectory(prefix="leaderboard-demo-") as data:
        bot = Leaderboard(Path(data))
        try:
            async with simcord.run(bot, settle_timeout=120) as env:
                await _host(env, open_browser=open_browser)
        finally:
            await bot.folder.close()


async def _host(env: simcord.Env, *, open_browser: bool) -> None:
    await env.advance_time(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
    guild = env.create_guild("The club")
    channel = guild.create_text_channel("league", topic=TOPIC)
    role = guild.create_role("Organisers", permissions=discord.Permissions(manage_guild=True))
    moderator = guild.add_member(env.create_user("Moderator"), roles=[role])
    member = guild.add_member(env.create_user("Member"))

    backstage = guild.create_text_channel("setup")
    for name, points, rating in SAMPLE:
        await moderator.slash(backstage, "join", name=name, rating=rating, points=points)
    await moderator.slash(channel, "standings")

    async with env.preview(channel, viewers=[moderator, member], layout="channel") as preview:
        print(f"The demo is at {preview.url}\n{HINT}", flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        await preview.wait_closed()
